"""What the further mechanisms make of each unit: a gun, a leader, a store, an untried unit."""

from collections.abc import Iterator, Sequence

from wargame_stats.diagnostics import Diagnostic
from wargame_stats.engine.position import Status
from wargame_stats.errors import InputError
from wargame_stats.games.classic.loading.forces import Counter
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.schema import UnitRow
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.jit.rules import Record


def give_roles(reading: Reading, counters: Sequence[Counter]) -> None:
    """From the columns of its row, and from the settings that choose it."""
    settings, units, chosen = reading.settings, reading.units, reading.choices.units
    words: dict[str, dict[str, int]] = {"formation": {"": 0}, "untried": {"": 0}}
    for unit, (place, row, _) in zip(units, counters, strict=True):
        for column, numbers in words.items():
            unit[column] = numbers.setdefault(getattr(row, column), len(numbers))
        for column in ("barrage", "shots", "command"):
            unit[column] = NONE if getattr(row, column) is None else getattr(row, column)
        unit.range, unit.protective_fire, unit.drops = row.range * (row.range > 1), row.protective_fire, row.drop
        with reading.loader.mistakes.noted():
            _check(unit, row, place)
            _begin_reduced(unit, row)
            unit.trigger = reading.triggers.of_text(row.when, f"{place}, when") if row.when else 0
            if row.untried and unit.steps != units["steps"][units["untried"] == unit.untried][0]:
                raise InputError(f"{place}: has other steps than the first unit that is '{row.untried}'. Match them.")
    reading.loader.diagnostics += [*_lone_leaders(counters), *_lone_untried(counters)]
    units["identity"], units["commanded"], units["fed"] = NONE, True, True
    units["may_wait"] = chosen(settings.arrivals.may_wait, "arrivals", "may_wait")
    units["overruns"] = chosen(settings.overruns.units if settings.overruns else [], "overruns", "units")
    units["is_store"] = chosen(settings.stores.units if settings.stores else [], "stores", "units")


def _lone_leaders(counters: Sequence[Counter]) -> Iterator[Diagnostic]:
    """A formation that is spelt in two ways would leave its leader with nobody."""
    led = {(piece.side, row.formation) for _, row, piece in counters if row.command is None}
    for place, row, piece in counters:
        if row.command is not None and row.formation and (piece.side, row.formation) not in led:
            text = f"commands nobody, since no other unit has the formation '{row.formation}'. Mend it, or clear it."
            yield Diagnostic(f"units.{row.name}.formation", f"{place}: {text}")


def _lone_untried(counters: Sequence[Counter]) -> Iterator[Diagnostic]:
    """A misspelt word would leave a unit's strength known from the start."""
    words = [row.untried for _, row, _ in counters]
    for place, row, _ in counters:
        if row.untried and words.count(row.untried) == 1:
            text = f"is the only unit that is untried as '{row.untried}', so nothing is shuffled. Mend it, or clear it."
            yield Diagnostic(f"units.{row.name}.untried", f"{place}: {text}")


def _check(unit: Record, row: UnitRow, place: str) -> None:
    for is_wrong, cause in (
        (
            row.range < 2 and (row.barrage or row.protective_fire or row.shots),
            "fires from a distance, but has no range of 2 or more. Give it one",
        ),
        (row.range > 1 and row.defense == 0, "has a range, but does not fight. Give it a defense"),
        (row.untried and row.defense == 0, "is untried, but does not fight. Give it a defense"),
        ((row.start_steps or 0) > unit.steps, f"begins with more steps than its {unit.steps}. Lower start_steps"),
        (
            (row.drop or row.when) and not row.turn,
            "is there from the set-up, so drop and when cannot apply. Give it a turn",
        ),
    ):
        if is_wrong:
            raise InputError(f"{place}: {cause}.")


def _begin_reduced(unit: Record, row: UnitRow) -> None:
    unit.lost = unit.start_lost = 0 if row.start_steps is None else unit.steps - row.start_steps
    if row.start_steps == 0:
        unit.status = Status.ELIMINATED
    else:
        unit.attack, unit.defense = unit.attacks[unit.lost], unit.defenses[unit.lost]
