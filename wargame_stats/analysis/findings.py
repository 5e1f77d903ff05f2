"""What looks wrong with a table. A finding is a place to look: the designer may have meant it."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from statistics import median

from wargame_stats.analysis.profiles import Column, columns, distance, possible_rolls
from wargame_stats.chance.distribution import percent
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.direction import better_roll
from wargame_stats.crt.drafts import guess_all
from wargame_stats.crt.forces import number
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import ALL, MATCH, Meaning, loosely
from wargame_stats.crt.table import Entry, Finding, Table, shown

CLIFF, CLIFF_IN_RESULTS = Fraction(1, 3), Fraction(2, 3)
"""A cliff is a step of at least so much, in the chance of the hex or in results, and twice the table's usual step."""


def find_all(conditions: Conditions) -> list[Finding]:
    return [
        *_label_faults(conditions),
        *_roll_faults(conditions),
        *_reversals(conditions),
        *_weaker_columns(conditions),
        *_duplicate_columns(conditions),
        *_dead_columns(conditions),
        *_cliffs(conditions),
        *_odd_codes(conditions),
    ]


def _cells(entries: Iterable[Entry]) -> tuple[tuple[int, int], ...]:
    return tuple(dict.fromkeys(entry.cell for entry in entries))


def _label_faults(conditions: Conditions) -> Iterator[Finding]:
    table = conditions.table
    for heading in table.headings:
        for c, (one, other) in enumerate(pairwise(heading.spans), heading.first):
            names = f"{table.label(c)} and {table.label(c + 1)}"
            cells = table.columns[c][0].cell, table.columns[c + 1][0].cell
            last, first = one.high - one.strict, other.low + other.strict
            ranged = any(span.low < span.high or span.strict for span in (one, other))
            if one.high >= other.low and not (one.strict or other.strict):
                yield Finding("overlap", f"The columns {names} both hold {number(other.low)}.", cells)
            elif conditions.kind != Kind.RATIO and ranged and first - last > 1:
                missing = _listed(range(math.floor(last) + 1, math.ceil(first))[:999])
                yield Finding("gap", f"Neither of the columns {names} holds {missing}.", cells)


def _listed(values: Sequence[int]) -> str:
    is_run = len(values) > 3 and values[-1] - values[0] < len(values)
    return f"{values[0]} to {values[-1]}" if is_run else ", ".join(map(str, values))


def _roll_faults(conditions: Conditions) -> Iterator[Finding]:
    """One finding for a fault that several columns share."""
    table, rolls = conditions.table, possible_rolls(conditions)
    faults: dict[tuple[str, tuple[int, ...]], dict[int, list[Entry]]] = defaultdict(dict)
    for c, entries in enumerate(table.columns):
        low, high = entries[0].rolls.low, entries[-1].rolls.high
        inside = [roll for roll in rolls if roll in conditions.dice.ways or low <= roll <= high]
        if twice := tuple(roll for roll in rolls if len(table.entries(c, roll)) > 1):
            faults["overlap", twice][c] = [entry for roll in twice for entry in table.entries(c, roll)]
        if missing := tuple(roll for roll in inside if not table.entries(c, roll)):
            faults["gap", missing][c] = [_nearest(entries, roll) for roll in missing]
    for (kind, which), at in faults.items():
        where = "every column" if len(at) == len(table.columns) else "column " + ", ".join(map(table.label, at))
        involved = [entry for each in at.values() for entry in each]
        holders = "two entries hold" if kind == "overlap" else "no entry holds"
        message = f"In {where}, {holders} the roll {_listed(which)}."
        strict = dict.fromkeys(entry.rolls.label for entry in involved if entry.rolls.strict)
        if strict and kind == "gap":
            message += f" {' and '.join(strict)} will be read as including the number."
        yield Finding(kind, message, _cells(involved))


def _nearest(entries: Iterable[Entry], roll: int) -> Entry:
    return min(entries, key=lambda entry: min(abs(entry.rolls.low - roll), abs(entry.rolls.high - roll)))


def _merits(meaning: Meaning, states: Collection[str]) -> list[int]:
    """Everything that a result does, the more the better for the attacker. Elimination outdoes all else."""

    def harm(loses: int, retreats: int, state: str) -> list[int]:
        kinds = [1 if loses == MATCH else loses, retreats, *(int(state == name) for name in states)]
        return [ALL] * len(kinds) if loses == ALL else kinds

    suffered = harm(meaning.attacker_loses, meaning.attacker_retreats, meaning.attacker_state)
    dealt = harm(meaning.defender_loses, meaning.defender_retreats, meaning.defender_state)
    return [-each for each in suffered] + dealt


def _steps(conditions: Conditions) -> tuple[list[tuple[Entry, Entry]], list[tuple[Entry, Entry]]]:
    """Neighbouring entries: from a roll to the next higher, and from a column to the next stronger."""
    table = conditions.table
    down = [pair for entries in table.columns for pair in pairwise(entries)]
    across = {
        (one[0].cell, other[0].cell): (one[0], other[0])
        for c in range(len(table.columns) - 1)
        for roll in possible_rolls(conditions)
        if len(one := table.entries(c, roll)) == len(other := table.entries(c + 1, roll)) == 1
    }
    return down, list(across.values())


def _reversals(conditions: Conditions) -> Iterator[Finding]:
    """Plainly worse: no better for the attacker in anything, and worse in something."""
    table, legend = conditions.table, conditions.legend
    known = {code: meaning for code in table.results if (meaning := legend.meaning(code)) is not None}
    meanings = known if legend.results else guess_all(table.results)
    merits = {code: _merits(meaning, legend.states) for code, meaning in meanings.items()}

    def worse(one: Entry, than: Entry) -> bool:
        ours, theirs = merits.get(one.result), merits.get(than.result)
        return bool(ours and theirs and ours != theirs and all(map(int.__le__, ours, theirs)))

    down, across = _steps(conditions)
    if not legend.results and sum(worse(b, a) for a, b in across) > sum(worse(a, b) for a, b in across):
        merits = {}  # the guesses have the sides the wrong way round
    rising = sum(worse(a, b) - worse(b, a) for a, b in down)
    low_is_better = rising < 0 if rising and not legend.better_roll else better_roll(conditions) == "low"
    pairs = [(a, b, "roll") for a, b in ([pair[::-1] for pair in down] if low_is_better else down)]
    pairs += [(a, b, "column") for a, b in across]
    yield from _grouped(table, [(a, b, way) for a, b, way in pairs if worse(b, a)], provisional=not legend.results)
    yield from _lone_cells(table, merits)


def _named(table: Table, column: int, entry: Entry) -> str:
    return f"{shown(entry.result)} at {table.label(column)}, roll {entry.rolls.label}"


def _grouped(table: Table, clashes: list[tuple[Entry, Entry, str]], provisional: bool) -> Iterator[Finding]:
    """A cell that clashes with several neighbours is one finding."""
    column = {entry.cell: c for c, entries in enumerate(table.columns) for entry in entries}

    def name(entry: Entry) -> str:
        return _named(table, column[entry.cell], entry)

    counts = Counter(entry.cell for pair in clashes for entry in pair[:2])
    groups: dict[Entry, list[tuple[Entry, Entry, str]]] = defaultdict(list)
    for clash in clashes:
        groups[max(clash[1], clash[0], key=lambda entry: counts[entry.cell])].append(clash)
    for culprit, group in groups.items():
        parts = [
            f"{name(better)} is worse for the attacker than {name(lesser)}, though its {way} is better"
            for lesser, better, way in group
        ]
        others = [entry for lesser, better, _ in group for entry in (better, lesser)]
        yield Finding("reversal", "; ".join(parts) + f" ({culprit.address}).", _cells([culprit, *others]), provisional)


def _lone_cells(table: Table, merits: Mapping[str, object]) -> Iterator[Finding]:
    """Without meanings, a result that interrupts a run of another is still worth a look."""
    for c, entries in enumerate(table.columns):
        for before, entry, after in zip(entries, entries[1:], entries[2:], strict=False):
            is_known = entry.result in merits and after.result in merits
            if before.result == after.result != entry.result and not is_known:
                message = f"{_named(table, c, entry)}, stands between two of {shown(after.result)}"
                yield Finding("odd-cell", f"{message} ({entry.address}).", _cells([entry, before, after]))


def _whole(conditions: Conditions, *found: Column) -> tuple[tuple[int, int], ...]:
    printed = conditions.table.columns[conditions.heading.first :]
    return _cells(entry for column in found for entry in printed[column.position.column])


def _neighbours(conditions: Conditions) -> list[tuple[Column, Column]]:
    return [(a, b) for a, b in pairwise(columns(conditions)) if b.position.column == a.position.column + 1]


def _weaker_columns(conditions: Conditions) -> Iterator[Finding]:
    """Where a player would rather attack at the lower odds."""
    for one, other in _neighbours(conditions):
        if one.aftermath and other.aftermath:
            gains = [
                sign * (other.figures[name] - one.figures[name])
                for name, sign in (("attacker_losses", -1), ("defender_losses", 1), ("takes_hex", 1))
            ]
            if max(gains) <= 0 and min(gains) < 0:
                message = f"Column {other.label} is worse than {one.label}: no better in losses, nor in taking the hex."
                yield Finding("weaker-column", message, _whole(conditions, other))


def _duplicate_columns(conditions: Conditions) -> Iterator[Finding]:
    table = conditions.table
    seen: dict[tuple[tuple[str, ...], ...], int] = {}
    for c, entries in enumerate(table.columns):
        results = tuple(tuple(entry.result for entry in table.entries(c, roll)) for roll in possible_rolls(conditions))
        if (first := seen.setdefault(results, c)) != c:
            message = f"Column {table.label(c)} is the same as {table.label(first)}."
            yield Finding("duplicate-column", message, _cells(entries))


def _dead_columns(conditions: Conditions) -> Iterator[Finding]:
    for column in columns(replace(conditions, modifiers={})):
        meanings = [conditions.legend.meaning(code) for code in column.results]
        if all(meaning is not None and not any(meaning[1:]) for meaning in meanings):
            fault = "no unmodified roll has any effect"
        elif len(column.results) == 1:
            fault = f"every unmodified roll gives {shown(next(iter(column.results)))}"
        else:
            continue
        yield Finding("dead-column", f"In column {column.label} {fault}.", _whole(conditions, column))


def _cliffs(conditions: Conditions) -> Iterator[Finding]:
    pairs = _neighbours(conditions)
    has_figures = all(one.aftermath and other.aftermath for one, other in pairs)
    by_hex = has_figures and any(other.figures["takes_hex"] for _, other in pairs)
    steps = [
        abs(b.figures["takes_hex"] - a.figures["takes_hex"]) if by_hex else distance(a.results, b.results)
        for a, b in pairs
    ]
    for i, ((one, other), step) in enumerate(zip(pairs, steps, strict=True)):
        usual = median([each for each in steps[:i] + steps[i + 1 :] if each] or [Fraction(0)])
        if len(steps) > 2 and step >= max(CLIFF if by_hex else CLIFF_IN_RESULTS, 2 * usual):
            what = f"{percent(step, 0)} of the results change"
            if by_hex:
                before, after = (percent(column.figures["takes_hex"], 0) for column in (one, other))
                what = f"the chance of taking the hex goes from {before} to {after}"
            message = f"From {one.label} to {other.label} {what}; the usual step is {float(100 * usual):.0f} points."
            yield Finding("cliff", message, _whole(conditions, other, one))


def _odd_codes(conditions: Conditions) -> Iterator[Finding]:
    table, legend = conditions.table, conditions.legend
    entries = [entry for column in table.columns for entry in column]
    counts = Counter(entry.result for entry in entries)
    spellings: dict[str, list[str]] = defaultdict(list)
    for code, _ in counts.most_common():
        spellings[loosely(code)].append(code)
    for codes in spellings.values():
        if len(codes) > 1 and not set(codes) <= set(legend.results):
            message = f"{' and '.join(codes)} differ only in spelling, and are counted as different results."
            yield Finding("similar-codes", message, _cells(entry for entry in entries if entry.result in codes[1:]))
    for code in counts:
        if legend.meaning(code) is None and (legend.results or not code):
            message = "Some cells are blank, and count as a result of their own."
            if legend.results:
                message = f"The legend does not say what {shown(code)} means."
            cells = _cells(entry for entry in entries if entry.result == code)
            yield Finding("unknown-code" if code else "blank-cell", message, cells)
