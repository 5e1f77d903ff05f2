"""Guesses at what a table's results mean, and the draft legend that puts them to the user."""

import json
import re
from collections.abc import Sequence

from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.direction import worst_first
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import ALL, FORMAT, MATCH, Meaning
from wargame_stats.crt.return_fire import is_one_sided
from wargame_stats.crt.settling import settle_kind

_NOTHING = r"|ne|nr|ne?eff\.?|no effect|none|nil|miss|eng|engaged|c|contact|[-.•·]+"
_WORDS = (
    (r"attackers?|att?k?\b", "a"),
    (r"defenders?|def\b", "d"),
    (r"elim\w*|destroyed", "e"),
    (r"retreats?|back|ret\b", "r"),
    (r"loss|loses", "l"),
    (r"exchange|exch\b|^ee$", "ex"),
)
_WHOLE = {
    "ex": Meaning("", 1, 1),
    "x": Meaning("", 0, ALL),
    "e": Meaning("", 0, ALL),
    "k": Meaning("", 0, ALL),
    "br": Meaning("", 0, 0, 1, 1),
    "bl": Meaning("", 1, 1),
}
_SIDE = r"(?:e(?!e)|\d+(?!\d)|l\d*(?!\d)|r\d*(?!\d)|\\r)"


def guess_all(results: Sequence[str]) -> dict[str, Meaning]:
    """The customary meaning of each code that has one. No loss is worked out from these until a user confirms them."""
    guesses = {code: meaning for code in results if (meaning := _guess(code)) is not None}
    losses = [(each.attacker_loses, each.defender_loses) for code, each in guesses.items() if _squeezed(code) != "ex"]
    whole_stacks_die = not any(0 < loss < ALL for pair in losses for loss in pair)
    if whole_stacks_die:  # then an exchange is the old kind
        guesses |= {code: Meaning("", MATCH, ALL) for code in guesses if _squeezed(code) == "ex"}
    return guesses


def _squeezed(code: str) -> str:
    text = re.sub("[\u2010-\u2015\u2212]", "-", code.lower()).strip("*† ")
    if re.fullmatch(_NOTHING, text):
        return ""
    for words, letter in _WORDS:
        text = re.sub(words, letter, text)
    return re.sub(r"[\s,;+()]", "", text)


def _guess(code: str) -> Meaning | None:
    text = _squeezed(code)
    if not text:
        return Meaning()
    if text in _WHOLE:
        return _WHOLE[text]
    text = re.sub(r"^(\d+)([ad])", r"\2\1", text)  # 2D is D2
    text = re.sub(r"^(d[^a/]+)/?(a.+)", r"\2\1", text)
    sides = re.fullmatch(rf"(?:a({_SIDE}+))?/?(?:d({_SIDE}+))?", text) or re.fullmatch(
        rf"({_SIDE}*|-)[/-]({_SIDE}*|-)", text
    )
    if sides:
        attacker, defender = _side(sides[1] or ""), _side(sides[2] or "")
    elif re.fullmatch(rf"{_SIDE}+", text):
        attacker, defender = _side(""), _side(text)
    else:
        return None
    meaning = Meaning("", attacker[0], defender[0], attacker[1], defender[1])
    return meaning if all(n < 200 or n == ALL for n in (*attacker, *defender)) else None


def _side(text: str) -> tuple[int, int]:
    """A side's loss and retreat."""
    loss = retreat = 0
    for letter, number in re.findall(r"([elr]?)(\d*)", text):
        if letter == "r":
            retreat = int(number or 1)
        elif letter or number:
            loss = ALL if letter == "e" else int(number or 1)
    return loss, retreat


def _inline(meaning: Meaning) -> str:
    words = {ALL: '"all"', MATCH: '"match"'}
    effects = [f"{key} = {words.get(value, value)}" for key, value in meaning._asdict().items() if value]
    return "{ " + ", ".join(effects) + " }" if effects else "{}"


_DRAFT = """\
# A draft legend. Check each line against the game's rules, and save it beside the table as {name}.
format = {format}
dice = "{dice}"
{columns}losses = "steps"         # what a loss of 1 is: "steps", "units" or "factors"
# stack = 2              # the units in a bare total such as 12; without it, figures are given for each number
{return_fire}  # when the defenders fire too: "at-once", "defender-first", "attacker-first" or "none"
# rounding = "defender"  # or "attacker", "nearest", "nearest-whole", "drop-fraction"
# below = "end-column"   # or "no-attack", {{ result = "AE" }}, {{ drm = -1 }}
# above = "end-column"   # or {{ result = "DE", from = "7:1" }}, {{ drm = 1 }}
# targets = ["3:1 takes the hex 50-70% of the time"]

# These are guesses from custom. A side loses a number, "all", or "match" (as many factors as the other side).
# The keys are name, attacker_loses, attacker_retreats, attacker_state, and the same three for the defender.
[results]
{results}

# [states.disrupted]
# again = "DE"  # what a second disruption is

# [situations.surrounded]
# convert = {{ DR = "DE" }}
"""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def draft_legend(name: str, conditions: Conditions) -> str:
    results = worst_first(conditions, conditions.table.results)
    guesses = guess_all(results)
    lines = [
        f"{_quoted(code)} = {_inline(guesses[code])}"
        if code in guesses
        else f"# {_quoted(code)} = {{}}  # fill this in"
        for code in results
    ]
    columns = f'columns = "{conditions.kind}"    # a guess: "firepower", "differential", "ratio" or "percentage"\n'
    # Plain numbers are only guessed to be firepower, so for them the line is left for the user to switch on.
    fires_back = is_one_sided(guesses.values()) and settle_kind(conditions.table, None)[0] == Kind.FIREPOWER
    return _DRAFT.format(
        name=_quoted(name),
        format=FORMAT,
        dice=conditions.dice.name,
        columns="" if conditions.table.kind else columns,
        return_fire='return_fire = "at-once"' if fires_back else '# return_fire = "none" ',
        results="\n".join(lines),
    )
