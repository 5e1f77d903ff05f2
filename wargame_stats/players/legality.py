"""Whether what a person or a script has chosen is legal, and if it is not, why."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from wargame_stats.engine.decisions import NONE, has_path
from wargame_stats.engine.options import KINDS, PHASES, Option
from wargame_stats.errors import InputError, unknown
from wargame_stats.players.door import Door

MOST_SHOWN = 8


def legal(door: Door, board: Any, options: Sequence[Option], chosen: object, place: str) -> Option:
    """One of the options, whose path may be left out if there is no other to its hex; or any other legal path."""
    option = _named(door, chosen, place)
    if option in options:
        return option
    alike = [each for each in options if each[:3] == option[:3] and option.what in (None, each.what)]
    if len(alike) == 1 and not option.path:
        return alike[0]
    if option.path and option.unit and has_path(KINDS[option.kind]) and _may_follow(door, board, option):
        return option
    cause = _fault_of_path(door, board, option, alike) if alike else _fault_of_order(board, option, options)
    raise InputError(f"{place}: {option!r} is not legal, since {cause}.")


def _named(door: Door, chosen: object, place: str) -> Option:
    if not (
        isinstance(chosen, Option)
        and isinstance(chosen.path, tuple | list)
        and all(isinstance(each, str) for each in (chosen.kind, *chosen.path))
        and all(isinstance(each, str | None) for each in (chosen.unit, chosen.hex, chosen.what))
    ):
        shown = tuple(chosen) if isinstance(chosen, Option) else chosen
        raise InputError(f"{place}: {shown!r:.80} is not an option. Give one of game.options.")
    if chosen.kind not in KINDS:
        raise unknown(f"{place}, kind", chosen.kind, KINDS)
    if chosen.unit not in door.units:
        raise unknown(f"{place}, unit", chosen.unit, filter(None, door.units))
    for here in (chosen.hex, *chosen.path):
        if here not in door.hexes:
            raise InputError(f"{place}: the map has no hex '{here}'. Name it as game.options does.")
    return chosen._replace(path=tuple(chosen.path))


def _may_follow(door: Door, board: Any, option: Option) -> bool:
    """The rules judge the path, on a copy."""
    if option.path[-1] != option.hex or len(option.path) >= len(board.state.path):
        return False
    try:
        door.give(door.engine.copied(board, None), option, NONE)
    except AssertionError:
        return False
    return True


def _fault_of_order(board: Any, option: Option, options: Sequence[Option]) -> str:
    of_kind = [each for each in options if each.kind == option.kind]
    of_unit = [each for each in of_kind if each.unit == option.unit]
    if not of_kind:
        phase = PHASES[board.state.decision["stage"]]
        return f"the kinds of option at this point of the {phase} phase are {_some([each.kind for each in options])}"
    if option.unit and of_kind[0].unit and not of_unit:
        return f"the units that may {option.kind} now are {_some([each.unit for each in of_kind])}"
    if of_unit and of_unit[0].what:
        return f"those on offer are {_some(of_unit)}"
    if of_unit and of_unit[0].hex:
        return f"the hexes that are open to it are {_some([each.hex for each in of_unit])}"
    return f"it is written as {tuple(of_kind[0][:3])}"


def _fault_of_path(door: Door, board: Any, option: Option, alike: Sequence[Option]) -> str:
    if not has_path(KINDS[option.kind]):
        return "it has no path" if option.path else f"it must say what. Give one of {_some(alike)}"
    if not option.path:
        return f"paths to that hex differ in effect. Give one of {_some(alike)}"
    if option.path[-1] != option.hex:
        return f"its path must end in {option.hex}"
    grid, start = door.scenario.map.grid, int(board.state.position.units[door.units[option.unit]]["hex"])
    for here, there in pairwise([*[start] * (start != NONE), *(door.hexes[each] for each in option.path)]):
        if there not in grid.neighbours[here]:
            return f"{grid.number(here)} and {grid.number(there)} do not touch"
    return f"that path is too long or too short, or terrain, an enemy or a zone bars it. A legal one is {alike[0]!r}"


def _some(items: Sequence[object]) -> str:
    names = list(dict.fromkeys(map(str, items)))
    return ", ".join(names[:MOST_SHOWN]) + " and others" * (len(names) > MOST_SHOWN)
