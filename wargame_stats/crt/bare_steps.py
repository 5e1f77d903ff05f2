"""An attack of several rolls in which a side is only a number, so that its steps are not known."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import product

from wargame_stats.crt.answers import Answer
from wargame_stats.crt.unit_counts import FEWEST_SHOWN, Counts, Listing, distinct_cases
from wargame_stats.errors import InputError

MOST_TRIED = 9
_USUAL = "Losses are steps"
"""How the remark begins in which a game says what steps it counted."""


def without_guessed_steps(
    ask: Callable[[object, object], Answer], attack: object, defense: object, most: tuple[int, int]
) -> Answer:
    """The answer, with each figure that depends on a bare side's steps given by case. `most` is a unit's, by side."""
    usual = ask(attack, defense)
    ours, theirs = _with_steps(attack, most[0]), _with_steps(defense, most[1])
    if usual.outcomes is None or len(ours) == len(theirs) == 1:
        return usual
    answers: dict[Counts, Answer] = {}
    for counts in product(ours, theirs):
        with suppress(InputError):  # an option may call for more steps
            answers[counts] = ask(ours[counts[0]], theirs[counts[1]])
    tried, by_units = {counts: each.expected for counts, each in answers.items() if each.outcomes}, {}
    for name in usual.figures if tried else ():
        values = {counts: figures[name] for counts, figures in tried.items()}
        if cases := distinct_cases([values], (Listing(FEWEST_SHOWN),) * 2):
            by_units[name] = {case: values[counts] for case, counts in cases.items()}
    if not by_units:
        return usual
    is_general = not usual.advice and all(each.results == usual.results for each in answers.values())
    said = "For one case only, give each side's steps, as in '7 steps=2'."
    said += " The results and any advice are for one case:" * (not is_general)
    counted = [each for each in usual.remarks if each.startswith(_USUAL)]
    others = [each for each in usual.remarks if each not in counted]
    return replace(usual, by_units=by_units, remarks=[said, *([f"{_USUAL}."] if is_general else counted), *others])


def _with_steps(side: object, most: int) -> dict[int | None, object]:
    """A bare side with each number of steps, of which a second unit of no strength carries any that one cannot."""
    if not most or isinstance(side, list | tuple) or not re.fullmatch(r"\d+(\.\d+)?", str(side).strip()):
        return {None: side}
    return {
        steps: f"{side} steps={min(steps, most)}" + f" + 0 steps={steps - most}" * (steps > most)
        for steps in (*range(1, FEWEST_SHOWN + 1), min(2 * most, MOST_TRIED))
    }
