"""What each side plays for."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import numpy as np

from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games.classic.loading.forces import Entries
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.schema import Settings, Side
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import SIDE, Per
from wargame_stats.jit.rules import Array, Record, Records, records
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.names import capitalised, is_plural, side_named
from wargame_stats.scenario.victory import DRAW, Scoring, VictoryLevel, levels_of

RESERVED = (
    DRAW,
    "none",
    "all",
    "game",
    "games",
    "winner",
    "turns",
    "vp",
    "level",
    "sudden",
    "checksum",
    "lot",
    "lot-each-turn",
)
"""Words that results and settings use, and so no side may."""


def side_names(settings: Settings, loader: Loader) -> dict[str, str]:
    for key in settings.sides.keys() & RESERVED:
        loader.mistakes.append(
            f"{loader.place('sides', key)}: '{key}' means something else. Give the side another name."
        )
    return {key: side.name or " ".join(map(capitalised, key.split("-"))) for key, side in settings.sides.items()}


def plural_sides(settings: Settings, names: dict[str, str]) -> frozenset[str]:
    """Those that take a plural verb: as the side says, or else by the look of its name."""
    sides = settings.sides.items()
    return frozenset(key for key, side in sides if (is_plural(names[key]) if side.plural is None else side.plural))


def mark_sides(reading: Reading, tallies: Records, entries: Entries) -> tuple[Records, Array]:
    """`Rules.sides`, and who controls each hex at first. Objectives, exits and sources are marked on the ground."""
    sides, ground, home = records(2, SIDE), reading.ground, np.full(len(reading.ground), NONE)
    for number, (name, given) in enumerate(reading.settings.sides.items()):
        side, key = sides[number], ("sides", name)
        own = reading.hexes(given.home, *key, "home")
        reading.require((home[own] == NONE).all(), (*key, "home"), "overlaps the other side's. Give each hex to one.")
        home[own], side.step, side.has_sources = number, given.step, given.supply is not None
        side.has_stores = reading.units["is_store"][reading.units["side"] == number].any()
        for column, setting in _MARKED.items():
            ground[column][reading.hexes(getattr(given, setting), *key, setting)] |= 1 << number
        _mark_points(reading, tallies, number, given, key)
        if given.exit:
            ground["exits"][reading.hexes(given.exit.hexes, *key, "exit")] |= 1 << number
            side.exit_points, side.exit_per = given.exit.points, Per[given.exit.per.upper()]
        for column, setting in (("rebuild_entry", "rebuild_at"), ("port_entry", "ports")):
            with reading.loader.mistakes.noted():
                if at := reading.hexes(getattr(given, setting), *key, setting):
                    side[column] = entries.bit(at, reading.loader.place(*key, setting))
        if given.sudden_death:
            held = reading.hexes(given.sudden_death.holds, *key, "sudden_death", "holds")
            ground["sudden"][held] |= 1 << number
            with reading.loader.mistakes.noted():
                _sudden_death(side, given, len(held), reading.loader.place(*key, "sudden_death"))
    ground["counts"] |= (ground["sudden"] > 0) | (ground["at_the_end"] + ground["each_turn"]).any(1)
    return sides, home


_MARKED = {"sources": "supply", "ports": "ports", "rebuilds": "rebuild_in", "needs_no_supply": "needs_no_supply"}


def _mark_points(reading: Reading, tallies: Records, side: int, given: Side, key: tuple[str, str]) -> None:
    names = list(reading.settings.tallies)
    for column, setting in (("at_the_end", "objectives"), ("each_turn", "each_turn")):
        for text, points in getattr(given, setting).items():
            if spelled(text) in names:
                is_clear = spelled(text) not in reading.map.named
                reading.require(is_clear, (*key, setting, text), "names both a tally and some hexes. Rename the tally.")
                tallies[column][names.index(spelled(text)), side] += points
            elif spelled(text) not in reading.map.named and get_close_matches(spelled(text), names, cutoff=0.8):
                reading.loader.mistakes.append(str(unknown(reading.loader.place(*key, setting), text, names)))
            else:
                reading.ground[column][reading.hexes(text, *key, setting, text), side] += points


def _sudden_death(side: Record, given: Side, hexes: int, place: str) -> None:
    death = given.sudden_death
    assert death is not None
    if not (death.holds or death.kills or death.exits or death.lead) or (death.exits and not given.exit):
        raise InputError(f"{place}: cannot happen. Give holds, kills or lead; or exits, and the side an exit.")
    if death.count and death.count > hexes and (hexes or not death.holds):
        raise InputError(f"{place}: needs {death.count} hexes of {hexes}. Need fewer, or give more in holds.")
    side.holds, side.kills, side.exits = death.count or hexes, death.kills or 0, death.exits or 0
    side.lead, side.from_turn = death.lead or 0, death.from_turn


def exit_points(sides: Records, units: Records) -> Array:
    """The most that each unit could score by leaving the map."""
    side = sides[units["side"]]
    return np.asarray(side["exit_points"] * np.choose(side["exit_per"], [1, units["steps"], units["attacks"][:, 0]]))


def scoring_of(settings: Settings, names: dict[str, str], loader: Loader) -> Scoring:
    (first, first_name), (second, second_name) = names.items()
    levels: tuple[VictoryLevel, ...] = (
        VictoryLevel(_victory(second_name), None, second),
        VictoryLevel("Draw", 0, DRAW),
        VictoryLevel(_victory(first_name), 0.5, first),
    )
    with loader.mistakes.noted():
        levels = _levels(settings, names, loader) if settings.levels else levels
    parts = {
        "vp_objectives": "Objectives held at the end",
        "vp_each_turn": "Objectives held turn by turn",
        "vp_exits": "Exits",
        "vp_kills": f"Losses of {second_name}",
        "vp_losses": f"Losses of {first_name}",
        "vp_events": "Random events",
    }
    factors = {
        f"{key}_{column}": f"{label} {name}" for column, label in _FACTORS.items() for key, name in names.items()
    }
    sudden = [
        VictoryLevel(f"Sudden victory of {names[key]}", None, key)
        for key, side in settings.sides.items()
        if side.sudden_death
    ]
    with loader.mistakes.noted():
        sudden += _endings(settings, names, [*levels, *sudden], loader)
    for name in settings.tallies:
        if name in {*RESERVED, "pair", "vp-handicap"} or name.replace("-", "_") in {*parts, *factors}:
            loader.mistakes.append(f"{loader.place('tallies', name)}: is a column of the results already. Rename it.")
    factors |= {name: capitalised(name.replace("-", " ")) for name in settings.tallies}
    return Scoring(levels, parts, factors, tuple(sudden))


def _endings(
    settings: Settings, names: dict[str, str], others: Sequence[VictoryLevel], loader: Loader
) -> list[VictoryLevel]:
    """Each name once. One that is a level's too must have that level's winner."""
    found, winners = dict[str, VictoryLevel](), {level.name: level.winner for level in others}
    for number, given in enumerate(settings.victory):
        place = loader.place("victory", number)
        winner = side_named(loader.place("victory", number, "winner"), given.winner, names | {DRAW: DRAW})
        if winners.setdefault(given.name, winner) != winner or given.name in {*names} - {winner}:
            raise InputError(f"{place}: another outcome has the name {given.name}, with another winner. Rename it.")
        found[given.name] = levels_of([VictoryLevel(given.name, None, winner)], place)[0]
    return list(found.values())


_FACTORS = {"attacks": "Attacks by", "losses": "Units lost by", "exits": "Units exited by"}


def _victory(name: str) -> str:
    return f"{re.sub('^[Tt]he ', '', name)} victory"


def _levels(settings: Settings, names: dict[str, str], loader: Loader) -> tuple[VictoryLevel, ...]:
    winners = names | {DRAW: DRAW}
    levels = levels_of(settings.levels, loader.place("levels"))
    order = [side_named(loader.place("levels", i, "winner"), level.winner, winners) for i, level in enumerate(levels)]
    ranks = [[next(reversed(names)), DRAW, next(iter(names))].index(winner) for winner in order]
    if len(levels) < 2 or ranks != sorted(ranks):
        first, second = names
        raise InputError(
            f"{loader.place('levels')}: points are {first}'s less {second}'s. List two or more, {second}'s first."
        )
    return tuple(level._replace(winner=winner) for level, winner in zip(levels, order, strict=True))


def by_turn(lists: Sequence[list[int]], turns: int) -> Array:
    """By turn, from 0. A list's last number holds for the turns after it."""
    return np.array([np.take(each, np.arange(-1, turns), mode="clip") for each in lists], np.int64).T.copy()


def scoring_keys(settings: Settings) -> Iterator[tuple[int, tuple[str, ...], str]]:
    """Each side's objectives and exits: the side, the setting's location, and the hexes as written."""
    for number, (key, side) in enumerate(settings.sides.items()):
        for name in ("objectives", "each_turn"):
            yield from (
                (number, ("sides", key, name, text), text)
                for text in getattr(side, name)
                if spelled(text) not in settings.tallies
            )
        if side.exit:
            yield number, ("sides", key, "exit"), side.exit.hexes
        if side.sudden_death and side.sudden_death.holds:
            yield number, ("sides", key, "sudden_death"), side.sudden_death.holds
