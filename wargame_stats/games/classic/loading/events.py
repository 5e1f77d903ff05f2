"""Random events, such as the weather."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wargame_stats.chance.notation import read_dice
from wargame_stats.errors import InputError
from wargame_stats.games.classic.loading.chart import faces_of, multiplier
from wargame_stats.games.classic.loading.schema import RandomEvent, Settings
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import FACE, OUTCOME, Rules
from wargame_stats.jit.rules import Array, Records, records
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.names import side_named

NOTHING = "none"


class Events(NamedTuple):
    turns: Array
    faces: list[Records]
    outcomes: Records
    names: list[tuple[str, str]]
    """Of each outcome: its event's, and its own."""


def outcomes_by_face(rules: Rules) -> Records:
    """By event and face."""
    return rules.outcomes[rules.event_faces["outcome"][: len(rules.event_turns)]]


def quickening(rules: Rules) -> float:
    """The most by which the events and the effects together multiply a move. Any may be left out on some turn."""
    moves, effects = outcomes_by_face(rules)["move"], rules.effects["move"]
    return float(
        (moves[..., 0] / moves[..., 1]).max(1, initial=1).prod() * (effects[:, 0] / effects[:, 1]).clip(1).prod()
    )


def in_one_table(faces: list[Records]) -> Records:
    """Each row is filled out with its last face."""
    table = records((len(faces), max(map(len, faces), default=1)), FACE)
    for row, each in zip(table, faces, strict=True):
        row[:] = each.take(range(len(row)), mode="clip")
    return table


def numbers_in(text: str, place: str) -> set[int]:
    """Such as `1`, `5..6`, `5-6` or `2, 12`."""
    found: set[int] = set()
    for item in re.sub(r"\s*(\.\.|(?<=\d)[-–])\s*", "..", text).replace(",", " ").split():
        ends = re.fullmatch(r"(-?\d{1,4})(?:\.\.(-?\d{1,4}))?", item)
        if not (span := ends and range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise InputError(f'{place}: \'{text}\' cannot be read. Give such as 6, "5..6" or "2, 12".')
        found.update(span)
    return found


def read_events(settings: Settings, sides: Mapping[str, str], loader: Loader) -> Events:
    turns = np.zeros((len(settings.events), settings.turns + 1), bool)
    outcomes = records(sum(len(event.outcomes) + 1 for event in settings.events.values()), OUTCOME)
    outcomes["move"], outcomes["attack"], outcomes["side"] = 1, 1, NONE
    names: list[tuple[str, str]] = []
    faces = []
    for number, (name, event) in enumerate(settings.events.items()):
        first = len(names)
        names += [(name, each) for each in (*event.outcomes, NOTHING)]
        faces.append(faces_of(read_dice("1d2"), ""))
        with loader.mistakes.noted():
            rolled_on = numbers_in(event.turns or "1..99", loader.place("events", name, "turns"))
            turns[number] = np.isin(np.arange(settings.turns + 1), list(rolled_on))
            faces[-1] = _faces(name, event, first, loader)
        for record, (label, given) in zip(outcomes[first:], event.outcomes.items(), strict=False):
            record.move, record.attack = multiplier(given.move), multiplier(given.attack)
            record.shift, record.drm, record.points, record.delay = given.shift, given.drm, given.points, given.delay
            with loader.mistakes.noted():
                place = loader.place("events", name, "outcomes", label)
                if given.side or given.points:
                    record.side = list(sides).index(side_named(f"{place}, side", given.side or "", sides))
    return Events(turns, faces, outcomes, names)


def _faces(name: str, event: RandomEvent, first: int, loader: Loader) -> Records:
    place = loader.place("events", name, "dice")
    faces, nothing = faces_of(read_dice(event.dice, place), place), first + len(event.outcomes)
    faces["outcome"] = nothing
    for number, (label, given) in enumerate(event.outcomes.items(), first):
        place = loader.place("events", name, "outcomes", label)
        with loader.mistakes.noted():
            rolls = numbers_in(given.rolls, place)
            own = np.isin(faces["roll"], list(rolls))
            if not (rolls and {min(rolls), max(rolls)} <= set(faces["roll"].tolist())):
                raise InputError(
                    f"{place}: {event.dice} cannot roll all of {given.rolls}. Change the rolls or the dice."
                )
            if (faces["outcome"][own] != nothing).any():
                raise InputError(f"{place}: another outcome has one of the rolls {given.rolls}. Give each roll to one.")
            faces["outcome"][own] = number
    return faces
