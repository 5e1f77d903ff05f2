"""A game's log of attacks and rolls, and how lucky it was."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from wargame_stats.analysis.luck import EVERYONE, LuckReport, Roll, weigh
from wargame_stats.api.log_files import Log, read_log, rolls_in
from wargame_stats.api.subjects import Subject, single_roll_subject
from wargame_stats.api.winners import looks_like_slip, stem
from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.notation import Roller, read_dice
from wargame_stats.crt import unit_counts
from wargame_stats.crt.conditions import Aftermath, Conditions, Position
from wargame_stats.crt.labels import as_date, read_value, without_time
from wargame_stats.crt.legend import loosely
from wargame_stats.crt.odds import attack_of, for_question
from wargame_stats.crt.options import from_text, parameters
from wargame_stats.crt.table import shown
from wargame_stats.crt.unit_counts import Sides
from wargame_stats.errors import InputError

_SIDES = ("attack", "defense")
_LOSSES = {"attacker_losses", "defender_losses"}
_NO_LEGEND = "Losses are left out: they need a legend that says what every result means."
_NO_UNITS = (
    "Losses are left out, since they depend on how many units fought, as on {place}. Write the units out, as in 6+4 "
    "or 1x7, or add the columns attacking_units and defending_units."
)


class _Attack(NamedTuple):
    """One attack of a log, before its roll."""

    conditions: Conditions
    position: Position
    aftermaths: dict[str, Aftermath]
    """By result."""
    could_happen: Distribution[Aftermath] | None
    lack: str
    """Why its losses cannot be told, if they cannot."""


def luck(table: str | Path, log: str | Path | None = None, **options: Any) -> LuckReport:
    """How lucky the rolls of a log were: their mean, and with a table's legend the expected against the actual losses.

    The log's columns are `roll`, or `die 1` and `die 2`; `attack` and `defense`, or `column`; and optionally `side`,
    `result` and any of the options. A log with no odds gives the mean roll alone, and with `dice` needs no table.
    """
    if log is None:
        if set(options) != {"dice"}:
            raise InputError("log: is missing. Give it after the game or table; or give the log and --dice alone.")
        return _of_dice(read_log(Path(table), None), read_dice(options["dice"]))
    subject = single_roll_subject(table)
    entries = read_log(Path(log), list(parameters(subject.question)))
    if not entries.has_odds:
        return _of_dice(entries, subject.whole_table(options).dice)
    return _of_attacks(entries, subject, options)


def _of_attacks(log: Log, subject: Subject, options: Mapping[str, Any]) -> LuckReport:
    known = parameters(subject.question)
    met: list[Conditions] = []

    @cache
    def conditions_for(texts: tuple[tuple[str, str], ...]) -> Conditions:
        met.append(subject.conditions({**options, **from_text(subject.question, dict(texts), "column")}))
        return met[-1]

    rolls, lacks, attack_for = [], [], cache(_attack)
    summed = {name for _, row in log.records for name in _SIDES if "+" in row.get(name, "")}
    for place, row in log.records:
        with _at(place):
            conditions = conditions_for(tuple(item for item in row.items() if item[0] in known))
            sides = [_written_out(conditions, side, row.get(name), name in summed) for side, name in enumerate(_SIDES)]
            attack = attack_for(conditions, *sides, row.get("column"))
            rolls.append((place, _roll(attack, row)))
        if attack.lack:
            lacks.append(attack.lack.format(place=place.rpartition(", ")[2]))
    notes = [note for each in met for note in (each.notes if each.has_own_results else each.defaults())]
    counted = met[0].counting() + " Only the chart's results count." * met[0].has_own_results
    counted += " Each side's fire is a row of its own." * (met[0].reply is not None)
    counted += " In a column that adds units up, a number by itself is one unit." * bool(summed)
    if lacks:
        rolls = [(place, roll._replace(happened=None)) for place, roll in rolls]
    return LuckReport(weigh(_by_side(rolls)), (*dict.fromkeys(notes), lacks[0] if lacks else counted))


def _written_out(conditions: Conditions, side: int, strength: str | None, lists_units: bool) -> str | None:
    """In a column that writes its stacks as sums, a number by itself is one unit, unless something says how many."""
    is_lone = strength and lists_units and re.fullmatch(r"[\d.]+\w?", strength)
    return (
        f"1x{strength}" if is_lone and not conditions.stated_count(side) and conditions.fewest(side) == 1 else strength
    )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _of_dice(log: Log, usual: Roller) -> LuckReport:
    rolls, names = [], dict[str, None]()
    for place, row in log.records:
        with _at(place):
            dice = read_dice(row["dice"]) if "dice" in row else usual
            side = next((row[name] for name in ("side", "attacker", "attack", "name") if name in row), "")
            rolls += [(place, Roll(side, roll, dice.distribution, None, None)) for roll in rolls_in(row, dice)]
            names[dice.name] = None
    note = f"The log gives no odds, so only the rolls of {' and '.join(names)} are weighed, and not what they cost."
    return LuckReport(weigh(_by_side(rolls)), (note,))


def _by_side(rolls: list[tuple[str, Roll]]) -> list[Roll]:
    """Each side under one spelling."""
    names: dict[str, str] = {}
    has_sides = any(roll.side for _, roll in rolls)
    for place, roll in rolls:
        if has_sides and not roll.side:
            raise InputError(f"{place}: names no side, though other rows do. Fill it in.")
        if stem(roll.side) in ("total", "sum", "mean", "average"):
            raise InputError(f"{place}: is a total, and no roll. Remove it, or begin it with a #.")
        names.setdefault(stem(roll.side), roll.side or EVERYONE)
    if len(names) == 3:
        _check_third_side(rolls, names)
    return [roll._replace(side=names[stem(roll.side)]) for _, roll in rolls]


def _check_third_side(rolls: list[tuple[str, Roll]], names: Mapping[str, str]) -> None:
    """A rare name that is nearly another's is a slip, which would change what each side's losses count."""
    counts = Counter(stem(roll.side) for _, roll in rolls)
    *usual, (rare, count) = counts.most_common()
    for other in (names[key] for key, _ in usual if count <= 2 and looks_like_slip(rare, key)):
        place = next(place for place, roll in rolls if stem(roll.side) == rare)
        raise InputError(f"{place}: '{names[rare]}' looks like a slip for {other}. Mend it, or name it less alike.")


def _roll(attack: _Attack, row: Mapping[str, str]) -> Roll:
    conditions = attack.conditions
    roll, *more = rolls_in(row, conditions.dice)
    if more:
        raise InputError(f"roll: has {1 + len(more)} dice, but the table's are {conditions.dice.name}. Give those.")
    printed = conditions.printed(attack.position, roll)
    result = conditions.converted(printed)
    if "result" in row and loosely(row["result"]) not in (loosely(printed), loosely(result)):
        raise InputError(
            f"result: the log has {row['result']}, but the table gives {shown(result)} "
            f"at {conditions.label(attack.position)}. Check the roll and its modifiers."
        )
    side = row.get("side") or row.get("attacker", "")
    return Roll(side, roll, conditions.dice.distribution, attack.aftermaths.get(result), attack.could_happen)


def _attack(conditions: Conditions, attack: str | None, defense: str | None, column: str | None) -> _Attack:
    if conditions.table.has_two_rolls:
        raise InputError("each side has a roll on this table. Leave the odds out of the log, to weigh the rolls alone.")
    conditions, position, pairs = _placed(conditions, attack, defense, column)
    results = conditions.results(position)
    if any(conditions.legend.meaning(result) is None for result in results):
        return _Attack(conditions, position, {}, None, _NO_LEGEND)
    if _LOSSES & unit_counts.undetermined(conditions, results, pairs):
        return _Attack(conditions, position, {}, None, _NO_UNITS)
    stacks = [unit_counts.stack_of(conditions, side, force) for side, force in enumerate(pairs[0])]
    aftermaths = {result: conditions.aftermath(result, *stacks) for result in results}
    return _Attack(conditions, position, aftermaths, results.map(aftermaths.__getitem__), "")


def _placed(
    conditions: Conditions, attack: str | None, defense: str | None, column: str | None
) -> tuple[Conditions, Position, Sequence[Sides]]:
    if attack is not None:
        conditions = for_question(conditions, defense is not None)
        made = attack_of(conditions, attack, defense)
        shifts = (-conditions.shift, 0)  # a log may give the column after them, or before
        if column and all(_column(conditions, column, shift) != made.position for shift in shifts):
            label = conditions.label(made.position)
            raise InputError(f"column: the log has {column}, but the strengths give {label}. Mend one.")
        return conditions, made.position, made.pairs
    if column is None:
        raise InputError("attack is missing. Give attack and defense, or the column.")
    conditions = conditions if conditions.kind else for_question(conditions, has_defense=False)
    position = _column(conditions, column)
    return conditions, position, unit_counts.standing_for(conditions, position)


def _column(conditions: Conditions, label: str, shift: int = 0) -> Position:
    if as_date(label):
        raise InputError(f"column: '{label}' is a date that a spreadsheet made of a label. Type it as 2 to 1.")
    value = read_value(without_time(label), conditions.kind, "column")
    position = conditions.position(conditions.rung_of(value), shift)
    if position is None:
        raise InputError(f"column: no attack is allowed at {label}. Give a column of the table.")
    return position
