"""The sequence of play, as one flat table of phases."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.errors import InputError, spelled
from wargame_stats.games.classic.loading import further
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.triggers import FIRST_CONDITION
from wargame_stats.games.classic.rules.state import NONE, Phase
from wargame_stats.games.classic.rules.tables import CHIT, EVERYONE, FIRST_SIDE, NO_LIMIT, PHASE, Does
from wargame_stats.jit.rules import Record, Records, record_type, records
from wargame_stats.scenario.log_names import names_of

MAX_PHASES = 200
NAMES = {"move": "movement", "bombard": "bombardment"}
_MOVE_AND_FIGHT = (further.Phase(do="move"), further.Phase(do="combat"))
Key = tuple[str | int, ...]


class Sequence(NamedTuple):
    """Of a turn."""

    phases: Records
    chits: Records
    names: list[str]
    """Of each phase."""
    logged: list[str]
    formations: list[str]
    """Of each chit."""


def reserved_routes(settings: Settings) -> list[str]:
    """Those that some phase goes along, in the order of their costs' layers."""
    phases = [each for outer in settings.phases for each in (outer, *outer.phases)]
    return list(dict.fromkeys(each.along for each in phases if each.along in ("road", *settings.routes)))


def _usual(settings: Settings) -> list[further.OuterPhase]:
    kinds: list[Any] = ["replacements", "move", "combat", *["attrition"] * settings.supply.attrition]
    return [further.OuterPhase(do=kind) for kind in kinds]


def _by_side(reading: Reading, given: list[further.OuterPhase]) -> Iterator[tuple[further.OuterPhase, int, Key]]:
    """Each phase as often as it is played, with its side and its key."""
    for is_shared, run in groupby(enumerate(given), lambda each: not each[1].side and each[1].do != "activations"):
        phases = list(run)
        for turn in range(1 + is_shared):
            for number, phase in phases:
                side = reading.side(phase.side, "phases", number, "side") if phase.side else FIRST_SIDE + turn
                yield phase, side, ("phases", number)


class _Table:
    def __init__(self, reading: Reading, classes: int) -> None:
        self.reading, self.classes = reading, classes
        self.phases: list[Record] = []
        self.chits: list[tuple[int, int, int]] = []
        self.names, self.formations, self.logged = list[str](), list[str](), list(names_of(Phase))

    def add(self, given: further.Phase, side: int, key: Key, formation: int = EVERYONE) -> Record:
        reading, phase, name = self.reading, records(1, PHASE)[0], given.name or NAMES.get(given.do, given.do)
        if len(self.phases) == MAX_PHASES:
            raise InputError(f"{reading.loader.place(*key)}: passes the limit of {MAX_PHASES} phases in a turn.")
        self.logged += [name] * (name not in self.logged)
        phase.does, phase.side, phase.logged, phase.traces = Does[given.do.upper()], side, self.logged.index(name), True
        phase.trigger, phase.next, phase.formation = reading.triggers.of(given, *key), len(self.phases) + 1, formation
        phase.units = reading.choices.row(given.units, *key, "units")
        if given.along:
            reading.require(given.do == "move", (*key, "along"), "is for a phase of moves. Leave it out.")
            if reading.among([given.along], ("road", *reading.settings.routes), *key, "along").any():
                phase.layer = self.classes * (1 + reserved_routes(reading.settings).index(given.along))
        self.phases.append(phase)
        self.names.append(spelled(name))
        return phase

    def add_activations(self, given: further.OuterPhase, key: Key) -> None:
        reading, number, phase = self.reading, len(self.phases), self.add(given, NONE, key)
        reading.require(given.formations, key, "has no formations. List them.")
        reading.require(not (given.side or given.units), key, "takes its side and units from its formations.")
        phase.first_chit, phase.count, phase.by_lot = len(self.chits), given.count or NO_LIMIT, given.order == "chits"
        for name in given.formations:
            row = reading.choices.row([name], *key, "formations")
            side = reading.choices.side_of(row, *key, "formations")
            reading.require(given.formations.count(name) == 1, (*key, "formations"), f"has {name} twice. Keep one.")
            self.chits.append(
                (len(self.phases), side, FIRST_CONDITION + len(reading.settings.conditions) + len(self.chits))
            )
            self.formations.append(name)
            for at, each in enumerate(given.phases or _MOVE_AND_FIGHT):
                last = self.add(each, side, (*key, "phases", at), row)
            last.next = number
        phase.last_chit, phase.next = len(self.chits), len(self.phases)


def read_sequence(reading: Reading, classes: int) -> Sequence:
    """The usual one logs a side's replacements as the beginning of its movement, and its attrition as its combat."""
    settings, table = reading.settings, _Table(reading, classes)
    for given, side, key in _by_side(reading, settings.phases or _usual(settings)):
        if given.do == "activations":
            table.add_activations(given, key)
        else:
            is_plain = not (given.formations or given.phases or given.count or given.order != "chits")
            reading.require(is_plain, key, "has keys that only a phase of activations takes. Leave them out.")
            chosen = table.add(given, side, key).units
            reading.expect_side(reading.choices.rows[chosen], [side] * bool(given.side), (*key, "units"))
    phases = np.array(table.phases, record_type(tuple(PHASE))).view(np.recarray)
    if not settings.phases:
        phases["logged"] = np.array([Phase.MOVEMENT, NONE, Phase.COMBAT, NONE, NONE])[phases["does"]]
        phases["traces"] = (phases["does"] != Does.MOVE) | settings.replacements.placed
    chits = np.array(table.chits, record_type(tuple(CHIT))).view(np.recarray)
    return Sequence(
        phases, chits, table.names, table.logged if settings.phases else list(names_of(Phase)), table.formations
    )
