"""What a cell says of how a real play ended, and which words are the names of sides."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import NamedTuple
from unicodedata import normalize

from wargame_stats.errors import spelled


class Ending(Enum):
    """How a play ended for the side that is named."""

    WIN = auto()
    LOSS = auto()
    DRAW = auto()
    UNFINISHED = auto()
    UNCLEAR = auto()


class Said(NamedTuple):
    """What one cell says."""

    ending: Ending
    side: str = ""
    """As it was typed. A bare `win` names none."""


_DRAWN = r"draw|drawn|drew|tie|tied|stalemate|deadlock|remis|unentschieden"
_UNFINISHED = (
    r"incomplete|unfinished|(not|never) (yet )?(finished|completed?|played)|did ?n[o']t finish|dnf|abandoned|aborted|"
    r"adjourned|cancell?ed|postponed|suspended|interrupted|stopped|paused|unplayed|called off|in progress|ongoing|"
    r"pending|playing|(ran )?out of time|no (result|contest)|void|unknown|tb[acd]|n/a"
)
_WON = r"victory|victories|victorious|wins?|won|winner|triumph(s|ed)?|sieg"
_LOST = r"loss|lost|loses?|defeat(ed)?|resign(s|ed)?|concede[sd]?|surrender(s|ed)?|forfeit(s|ed)?"
_DEGREES = (
    r"decisive(ly)?|marginal(ly)?|major|minor|tactical|strategic|operational|substantive|substantial|narrow(ly)?|"
    r"total|automatic|auto|overwhelming|crushing|pyrrhic|moral|close|big|clear|easy|easily|sudden[ -]death"
)
_DETAIL = r"\s*\([^()]*\)|\s+(by|on|in|after|at|with)\s.*|\s+[-–—]\s.*|[,:;]\s.*|\s+\+?\d+\s?[-–:]\s?\d+$|!+$"
"""What may follow an outcome, as in `Red (turn 5)` or `Red won on points`."""
_NO_NAME = re.compile(
    rf"\b({_DRAWN}|{_UNFINISHED}|{_WON}|{_LOST}|no|not|none|nobody|neither|both|yes|true|false|me|i|we|us|him|her|them|"
    r"opponent|other|beats?|vs|or|maybe|probably|likely|time|timeout|turn|game|total|sum|average|mean|see|error|"
    r"\w{3,}ed|\w{4,}ing)\b",
    re.IGNORECASE,
)
_SIDES = re.compile(
    r"red|blue|green|gr[ae]y|black|white|yellow|orange|brown|gold|purple|axis|allie[sd]|nato|pact|wp|union|usa?|u\.s\.|"
    r"csa|uk|un|ussr|confedera(cy|tes?)|rebels?|federals?|north|south|east|west|entente|coalition|central|soviets?|"
    r"attackers?|defenders?|empire|imperials?|commonwealth|communists?|republic(ans?)?|nationalists?|royalists?|"
    r"parliament|french|dutch|swiss|greeks?|arabs?|israelis?|turks?|france|germany|britain|england|italy|spain|japan|"
    r"china|poland|finland|sweden|israel|egypt|russia|prussia|austria|persia|rome|carthage|athens|sparta|york|lancaster|"
    r"army|united|combined|reich|[ab]"
)
_SAME_SIDE = (
    *(f"axis {name}" for name in ("german", "italian", "japanese")),
    *(f"allies {names}" for names in ("soviet ussr", "american us usa", "british uk english commonwealth")),
    "soviet russian russia ussr pact wp",
    "nato american us usa",
    "union north federal us usa",
    "confederate confederacy csa south rebel",
)
"""Names that people use in turn for one side."""
_PEOPLE = re.compile(r"\w{2,}(ish|ese|ans?|[^s]s)")
"""The usual endings of a people's name, or of any plural."""


def read_ending(text: str) -> Said:
    """A side alone is its win. `Red victory` and `Red (turn 5)` are too, and `Red resigned` is its loss."""
    short = {"w": Ending.WIN, "l": Ending.LOSS, "d": Ending.DRAW}
    if text.casefold() in short:
        return Said(short[text.casefold()])
    if not re.search(r"\w", text):
        return Said(Ending.UNFINISHED)
    plain = re.sub(_DETAIL, "", text, flags=re.IGNORECASE).strip() or text
    for ending, words in ((Ending.DRAW, _DRAWN), (Ending.UNFINISHED, _UNFINISHED)):
        if re.fullmatch(rf"(a |game )?({words})( game)?\.?", plain, re.IGNORECASE):
            return Said(ending)
    won, lost = (bool(re.search(rf"\b({words})\b", plain, re.IGNORECASE)) for words in (_WON, _LOST))
    diagnostics = rf"\?|\b({_DRAWN}|{_UNFINISHED})\b" + (rf"|^[^,;:(]*\W+({_LOST})\b" if not won and not lost else "")
    side = " ".join(re.sub(rf"\b({_WON}|{_LOST}|{_DEGREES}|for)\b|^a\s", " ", plain, flags=re.IGNORECASE).split())
    if (won and lost) or not (side or won or lost) or re.search(diagnostics, text, re.IGNORECASE):
        return Said(Ending.UNCLEAR)
    return Said(Ending.LOSS if lost else Ending.WIN, side)


def stem(side: str) -> str:
    """The same for `the Allies` and `Allied`, or for `German`, `Germans` and `Germany`."""
    return re.sub(
        r"(?<=\w{3})(ie[sd]|y|s)$", "", spelled(normalize("NFKC", side)).removeprefix("the-").replace(".", "")
    )


def is_customary(name: str) -> bool:
    """Whether it is a name that sides often have."""
    return bool(_SIDES.fullmatch(name.casefold().removeprefix("the ")))


def is_usual(name: str) -> bool:
    """Whether one of its words is a customary name for a side, or a people's."""
    return any(is_customary(word) or _PEOPLE.fullmatch(word) for word in name.casefold().split())


def could_be_side(name: str) -> bool:
    """Whether it has the form of a name, and none of the words that tell how a play went."""
    words = name.casefold().split()
    others = " ".join(word for word in words if not is_customary(word))
    return len(words) <= 4 and not _NO_NAME.search(others) and bool(re.search(r"[^\W\d]", name))


def looks_like_slip(name: str, other: str) -> bool:
    """Whether two names are so alike that they may be one side's: misspelt, shortened, or as `Axis` and `German`."""
    one, two = stem(name), stem(other)
    if one[:-1] == two[:-1] and (one[-1:].isdigit() or one[-2:-1] in ("-", "")):  # Player 1 and Player 2
        return False
    if any({one, two} <= set(map(stem, names.split())) for names in _SAME_SIDE):
        return True
    likeness = SequenceMatcher(None, one, two).ratio()
    if is_customary(name) and is_customary(other):
        return one[:2] == two[:2] and likeness > 0.6 and not one.startswith("gre")
    is_part = {*one.split("-")} <= {*two.split("-")} or {*two.split("-")} <= {*one.split("-")}
    return is_part or sorted(one) == sorted(two) or likeness >= (0.6 if one[:2] == two[:2] else 0.85)
