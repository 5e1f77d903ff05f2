"""Names as people type them: of sides, and of anything that must not be named twice."""

import re
from collections.abc import Iterable, Iterator, Mapping
from unicodedata import category, combining, normalize

from wargame_stats.errors import spelled, unknown

_ONE_THING = re.compile(r".*(ss|us|is|united states|netherlands|athens|thebes|wales|texas|naples|flanders|corps)")
_A_PEOPLE = re.compile(r".*([^\W\d]s|ish|ese|french|dutch|swiss|men|people)")


def key_of(name: str) -> str:
    """A name without its punctuation, for columns and files: `U.S. Army` is `us-army`."""
    letters = (" " if category(each)[0] in "PS" and each != "-" else each for each in name if each not in ".'\u2019")
    return spelled("".join(letters))


def side_named(place: str, name: str, sides: Mapping[str, str]) -> str:
    """A side's key, from that or from its name, with or without the article. `sides` has each key's name."""
    keys = {key_of(own).removeprefix("the-"): key for key, own in sides.items()} | {key: key for key in sides}
    wanted = key_of(str(name))
    if (found := keys.get(wanted) or keys.get(wanted.removeprefix("the-"))) is None:
        raise unknown(place, name, sides)
    return found


def is_plural(name: str) -> bool:
    """Whether English says `win` of it, as of the Allies or the French, and not the Axis or the Army of the Alps."""
    head = re.split(r" of | \(|,", name.casefold())[0]
    is_initials = name[: len(head)].rpartition(" ")[2].isupper() and len(head.rpartition(" ")[2]) <= 4
    one_thing = _ONE_THING.fullmatch(head) and not head.endswith("swiss")
    return " and " in head or " & " in head or bool(_A_PEOPLE.fullmatch(head) and not (one_thing or is_initials))


def capitalised(text: str) -> str:
    """To begin a sentence. The other letters stay as they are."""
    return text[:1].upper() + text[1:]


def bare(name: str) -> str:
    """What is left to tell names apart once case, accents, spaces and punctuation are gone. `1/11` is not `11/1`."""
    letters = "".join(each for each in normalize("NFD", name.casefold()) if not (combining(each) and each < "\u0370"))
    return re.sub(r"(?<!\d)[\s._'\u2019/-]+|[\s._'\u2019/-]+(?!\d)", "", letters)


def twins(names: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    """Each name that is much the same as an earlier one: its index, itself, and the earlier."""
    first: dict[str, str] = {}
    for index, name in enumerate(names):
        if bare(name) in first:
            yield index, name, first[bare(name)]
        first.setdefault(bare(name), name)


def in_points(number: float) -> str:
    """Such as `1 point` or `2.5 points`."""
    return f"{number:g} {'point' if abs(number) == 1 else 'points'}"
