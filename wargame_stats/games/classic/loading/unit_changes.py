"""How a change reaches the whole of a unit: its reduced strengths, and what its blank cells stand for."""

from collections.abc import Mapping
from functools import partial

from wargame_stats.games.classic.loading.forces import shares
from wargame_stats.games.classic.loading.schema import ALIASES, Settings
from wargame_stats.scenario.changes import Change
from wargame_stats.scenario.listings import Cells, Listing, Operand, operated
from wargame_stats.scenario.names import key_of, side_named

REDUCED = {"attack": "reduced_attack", "defense": "reduced_defense"}


def unit_listing(settings: Settings | None, sides: Mapping[str, str]) -> Listing:
    """A side is picked by its key or by its name, whichever its rows have."""
    synonyms: dict[str, set[str]] = {}
    for key, name in sides.items():
        short = key_of(name).removeprefix("the-")
        words = {key, *({short, f"the-{short}"} - sides.keys())}
        synonyms |= dict.fromkeys(words, words)
    return Listing(
        "units",
        traits=("side", "type", "formation", "mobility"),
        aliases=ALIASES,
        synonyms={"side": synonyms},
        followers=REDUCED,
        operate=partial(_operated, settings, sides),
    )


def _operated(settings: Settings | None, sides: Mapping[str, str], row: Operand, column: str, change: Change) -> Cells:
    """Listed reduced strengths go with the full one, unless another change names them."""
    filled = _filled(row, column, settings, sides) if row.cells[column] in (None, []) else {}
    cells = row.cells | filled
    new = filled | operated(row._replace(cells=cells), column, change)
    if column in REDUCED and REDUCED[column] not in row.named:
        reduced = [change.applied(each) if each else 0 for each in cells[REDUCED[column]]]
        new[REDUCED[column]] = _within(reduced, cells[REDUCED[column]], new[column])
    elif filled and column in REDUCED.values():
        new[column] = _within(new[column], filled[column], cells[column.removeprefix("reduced_")] or cells["attack"])
    return new


def _within(reduced: list[int], before: list[int], full: int) -> list[int]:
    """None is above the full strength, and none that had some strength is left with none."""
    return [min(max(new, min(old, 1)), full) for new, old in zip(reduced, before, strict=True)]


def _filled(row: Operand, column: str, settings: Settings | None, sides: Mapping[str, str]) -> Cells:
    """What a blank cell stands for. A defense is the attack before any `+=` or `*=`, so that neither counts twice."""
    cells, as_set = row.cells, row.as_set
    steps = cells["steps"] or 1 + max(len(cells[each]) for each in REDUCED.values())
    if column == "defense":
        return {column: as_set["attack"], "reduced_defense": cells["reduced_defense"] or as_set["reduced_attack"]}
    if column == "reduced_attack":
        return {column: shares(as_set["attack"], steps)}
    if column == "reduced_defense":
        listed = as_set["reduced_attack"] if as_set["defense"] is None else []
        return {column: listed or shares(as_set["defense"] or as_set["attack"], steps)}
    if column == "points" and settings:
        own = side_named(f"{cells['name']}, side", cells["side"], sides)
        return {column: next(side.kill for key, side in settings.sides.items() if key != own)}
    return {column: steps} if column == "steps" else {}
