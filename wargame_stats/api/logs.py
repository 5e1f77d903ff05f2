"""A game's log of attacks and rolls, and how lucky it was."""

from pathlib import Path
from typing import Any

from wargame_stats.analysis.luck import EVERYONE, MAX_ROLLS, LuckReport, Roll, weigh
from wargame_stats.api.subjects import single_roll_subject
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Conditions, Position
from wargame_stats.crt.forces import Units
from wargame_stats.crt.labels import as_date, read_value, without_time
from wargame_stats.crt.legend import loosely
from wargame_stats.crt.odds import aftermath_of, for_question, placed
from wargame_stats.crt.options import from_text, parameters, whole_number
from wargame_stats.crt.table import shown
from wargame_stats.errors import InputError
from wargame_stats.files import read_records

OWN = ("roll", "attack", "defense", "column", "side", "result")
IGNORED = ("turn", "phase", "hex", "date", "time", "id", "no", "#")
ALIASES = {
    **dict.fromkeys(("die", "die_roll", "dice_roll"), "roll"),
    **dict.fromkeys(("defence", "defender"), "defense"),
    **dict.fromkeys(("modifier", "mod"), "drm"),
    "odds": "column",
    "shifts": "shift",
    "player": "side",
}


def luck(table: str | Path, log: str | Path, **options: Any) -> LuckReport:
    """Expected against actual losses, and the percentile, for a CSV file with a row for each attack.

    Its columns are `roll`; `attack` and `defense`, or `column`; and optionally `side`, `result` and any of the options.
    """
    subject = single_roll_subject(table)
    known = parameters(subject.question)
    aliases = ALIASES | ({} if "attacker" in known else {"attacker": "attack"})
    rows = list(read_records(Path(log), [*OWN, *known, *IGNORED], aliases))
    if not 1 <= len(rows) <= MAX_ROLLS:
        raise InputError(f"{log}: has {len(rows):,} attacks. Give from 1 to {MAX_ROLLS:,}.")

    seen: dict[tuple[tuple[str, str], ...], Conditions] = {}

    def conditions_for(texts: tuple[tuple[str, str], ...]) -> Conditions:
        if texts not in seen:
            seen[texts] = subject.conditions(options | from_text(subject.question, dict(texts), "column"))
        return seen[texts]

    rolls = []
    for place, row in rows:
        try:
            rolls.append(_roll(conditions_for(tuple(item for item in row.items() if item[0] in known)), row))
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    if len({bool(roll.side) for roll in rolls}) > 1:
        place = next(place for (place, _), roll in zip(rows, rolls, strict=True) if not roll.side)
        raise InputError(f"{place}: names no side, though other rows do. Fill it in.")
    names = {roll.side.casefold(): roll.side or EVERYONE for roll in reversed(rolls)}
    sides = weigh([roll._replace(side=names[roll.side.casefold()]) for roll in rolls])
    return LuckReport(sides, _notes(list(seen.values()), all(side.net is not None for side in sides)))


def _notes(met: list[Conditions], has_losses: bool) -> tuple[str, ...]:
    first = met[0]
    if first.has_own_results:
        notes, counted = list(first.notes), f"{first.counting()} Only the chart's results count."
    else:
        notes, stack = [note for each in met for note in each.defaults()], first.counts[1] or first.bare_stack(1, 1)
        counted = (
            f"Losses are in {first.legend.losses}. A bare total counts as {stack} of them; write 6+4 for two units."
        )
    unknown = "Losses are left out: they need a legend that says what every result means."
    return *dict.fromkeys(notes), counted if has_losses else unknown


def _roll(conditions: Conditions, row: dict[str, str]) -> Roll:
    if "roll" not in row:
        raise InputError("roll is missing. Give the dice as they fell, before modifiers.")
    roll = sum(whole_number(die, "roll") for die in row["roll"].lstrip("+").split("+"))
    if roll == 0 and conditions.dice.rolls in (range(1, 11), range(1, 101)):
        roll = conditions.dice.rolls[-1]
    if roll not in conditions.dice.ways:
        raise InputError(
            f"roll: {conditions.dice.name} cannot roll {roll}. Give the dice as they fell, before modifiers."
        )
    conditions, position, attackers, defenders = _attack(conditions, row)
    printed = conditions.printed(position, roll)
    result = conditions.converted(printed)
    if "result" in row and loosely(row["result"]) not in (loosely(printed), loosely(result)):
        raise InputError(
            f"result: the log has {row['result']}, but the table gives {shown(result)} "
            f"at {conditions.label(position)}. Check the roll and its modifiers."
        )
    could_happen = aftermath_of(conditions, conditions.results(position), attackers, defenders)
    stacks = conditions.stack(0, attackers), conditions.stack(1, defenders)
    happened = conditions.aftermath(result, *stacks) if could_happen else None
    side = row.get("side") or row.get("attacker", "")
    return Roll(side, roll, conditions.dice.distribution, happened, could_happen)


def _attack(conditions: Conditions, row: dict[str, str]) -> tuple[Conditions, Position, Units, Units]:
    if "attack" in row:
        conditions = for_question(conditions, "defense" in row)
        attackers = conditions.force(0, row["attack"], "attack").units
        defenders = conditions.force(1, row.get("defense", conditions.legend.usual_stack), "defense").units
        position = placed(conditions, forces.strength(attackers), forces.strength(defenders))[1]
        shifts = (-conditions.shift, 0) if "column" in row else ()  # a log may give the column after them, or before
        if shifts and all(_column(conditions, row["column"], shift) != position for shift in shifts):
            raise InputError(
                f"column: the log has {row['column']}, but the strengths give {conditions.label(position)}. Mend one."
            )
        return conditions, position, attackers, defenders
    if "column" not in row:
        raise InputError("attack is missing. Give attack and defense, or the column.")
    conditions = conditions if conditions.kind else for_question(conditions, has_defense=False)
    position = _column(conditions, row["column"])
    attack, defense = conditions.strengths(position)
    return conditions, position, ((attack,),), ((defense,),)


def _column(conditions: Conditions, label: str, shift: int = 0) -> Position:
    if as_date(label):
        raise InputError(f"column: '{label}' is a date that a spreadsheet made of a label. Type it as 2 to 1.")
    value = read_value(without_time(label), conditions.kind, "column")
    position = conditions.position(conditions.rung_of(value), shift)
    if position is None:
        raise InputError(f"column: no attack is allowed at {label}. Give a column of the table.")
    return position
