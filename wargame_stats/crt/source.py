"""A user's own table as the subject of a question: its file, its legend and the options that go with them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Annotated

from wargame_stats.chance import inputs
from wargame_stats.chance.notation import Roller, read_dice
from wargame_stats.crt.conditions import Conditions, Reply
from wargame_stats.crt.forces import MAX_STEPS
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import MOST, Legend, Timing, matching, read_legend
from wargame_stats.crt.options import COUNTS, EXTRA, Help, one_of, whole_number
from wargame_stats.crt.return_fire import timing
from wargame_stats.crt.settling import settle_dice, settle_kind, settle_pairs
from wargame_stats.crt.table import Heading, Table
from wargame_stats.crt.table_files import read_table
from wargame_stats.errors import InputError, look_up, spelled, unknown

UnitCount = Annotated[int | None, Help("How many units make up a bare total.", COUNTS)]
Situations = Annotated[list[str] | None, Help("A situation of the legend, such as surrounded. May be repeated.")]
Shift = Annotated[int, Help("Columns toward the stronger attack, or away if negative.", EXTRA)]
Drm = Annotated[int, Help("Added to the roll.", EXTRA)]

READING = ("dice", "sheet", "legend", "columns", "rolls", "pairs")
"""The options that say how to read a file, and nothing of an attack."""


def open_table(
    path: Path, legend: Legend, sheet: str | None, rolls: str | None, dice: str | None
) -> tuple[Table, Roller | None]:
    """The table, and the dice if an option or the legend gives them."""
    name = dice or legend.dice
    given = read_dice(str(name), "dice" if dice else f"{legend.place}, dice") if name else None
    status = path.stat() if path.is_file() else None
    stamp = status and (path.resolve(), status.st_mtime_ns, status.st_size)
    table = _read_once(path, stamp, sheet or legend.sheet, rolls or legend.rolls, given)
    table, note = settle_pairs(table, legend.pairs)
    table = replace(table, remarks=(*table.remarks, note)) if note else table
    _check_codes(legend, table)
    return table, given


@lru_cache(8)
def _read_once(path: Path, stamp: object, sheet: str | None, rolls: str | None, dice: Roller | None) -> Table:
    """A plan or a log asks for one table under many options."""
    return read_table(path, sheet, rolls, dice)


def find_legend(path: Path, legend: str | Path | None) -> Legend:
    """The one that is named, or else the one beside the table with its name and the ending .toml."""
    beside = path.parent / f"{path.stem}.toml"
    if legend is None and not beside.is_file():
        return Legend()
    return read_legend(Path(legend or beside))


def _check_codes(legend: Legend, table: Table) -> None:
    known = [*table.results, *legend.results]
    for name, situation in legend.situations.items():
        for code in (*situation.convert, *situation.convert.values()):
            if matching(code, dict.fromkeys(known)) is None:
                raise unknown(f"{legend.place}, situations.{name}.convert", code, dict.fromkeys(known))


def pick_heading(table: Table, terrain: str | None) -> Heading:
    if len(table.headings) == 1:
        return table.headings[0]
    if terrain is None:
        names = ", ".join(heading.name for heading in table.headings)
        raise InputError(f"{table.place}: has columns for each terrain: {names}. Choose one with --terrain.")
    named = {spelled(heading.name): heading for heading in table.headings}
    # One heading may serve several terrains, as in "Woods, Town".
    parts = [(spelled(part), each) for each in table.headings for part in each.name.replace("/", ",").split(",")]
    single = {part: each for part, each in parts if [name for name, _ in parts].count(part) == 1}
    return look_up("terrain", terrain, single | named if spelled(terrain) in single else named)


def conditions(
    path: Path,
    *,
    dice: Annotated[str | None, Help("Such as 1d6, 2d6, 1d10, 1d10-1 (0 to 9), d66 or d100.")] = None,
    sheet: Annotated[str | None, Help("The sheet of a workbook, or the title of one of several tables.")] = None,
    legend: Annotated[str | None, Help("The legend; by default the .toml file of the table's name.")] = None,
    terrain: Annotated[str | None, Help("Which row of column labels, or a situation of the legend.")] = None,
    situation: Situations = None,
    columns: Annotated[
        str | None, Help("What plain numbers count: differential, firepower, ratio, percentage.")
    ] = None,
    rolls: Annotated[str | None, Help("Where the rolls are, if that is unclear: down, across or cells.")] = None,
    pairs: Annotated[str | None, Help("How paired columns are read: one-roll or two-rolls.")] = None,
    pair_drm: Annotated[
        list[str] | None, Help("Added to the roll for one of paired columns, as in Def=+2. May be repeated.", EXTRA)
    ] = None,
    attacking_units: UnitCount = None,
    defending_units: UnitCount = None,
    shift: Shift = 0,
    drm: Drm = 0,
    return_fire: Annotated[
        str | None, Help("When the defenders fire back: at-once, defender-first, attacker-first or none.")
    ] = None,
    defending_shift: Annotated[int, Help("Columns for the return fire, as --shift is for the attack.", EXTRA)] = 0,
    defending_drm: Annotated[int, Help("Added to the roll of the return fire.", EXTRA)] = 0,
    return_sheet: Annotated[str | None, Help("The sheet or title of the return fire's table.", EXTRA)] = None,
    return_terrain: Annotated[str | None, Help("The row of column labels for the return fire.", EXTRA)] = None,
) -> Conditions:
    rules = find_legend(path, legend)
    rules = replace(
        rules,
        pairs=pairs or rules.pairs,
        columns=rules.columns if columns is None else one_of("columns", columns, Kind),
        return_fire=rules.return_fire._replace(
            when=rules.return_fire.when if return_fire is None else one_of("return_fire", return_fire, Timing),
            sheet=return_sheet or rules.return_fire.sheet,
            terrain=return_terrain or rules.return_fire.terrain,
            shift=rules.return_fire.shift + inputs.one_whole("defending_shift", defending_shift, -MOST, MOST),
            drm=rules.return_fire.drm + inputs.one_whole("defending_drm", defending_drm, -MOST, MOST),
        ),
    )
    table, given = open_table(path, rules, sheet, rolls, dice)
    bare = conditions_of(table, rules, given, terrain, listed_situations(situation))
    bare = replace(bare, pair_drms=_pair_drms(table, listed_situations(pair_drm)))
    found = with_return_fire(adjusted(bare, shift, drm, attacking_units, defending_units), path)
    if found.reply is None and (defending_shift or defending_drm or return_sheet or return_terrain):
        raise InputError(
            f"{table.place}: the defenders do not fire on it, so the options for their fire would do nothing. "
            "Leave them out, or give --return-fire at-once."
        )
    return found


def _pair_drms(table: Table, given: Sequence[str]) -> tuple[int, int]:
    if given and not table.has_two_rolls:
        raise InputError(f"pair_drm: {table.place} has no paired columns with a roll each. Leave it out.")
    drms, places = [0, 0], {spelled(name): at for at, name in enumerate(table.pair)}
    for name, _, size in (each.rpartition("=") for each in given):
        drm = inputs.one_whole("pair_drm", whole_number(size, "pair_drm"), -MOST, MOST)
        drms[look_up("pair_drm", name, places)] += drm
    return drms[0], drms[1]


def listed_situations(given: str | Sequence[str] | None) -> list[str]:
    """One name or several, as a list."""
    return [given] if isinstance(given, str) else list(given or ())


def adjusted(bare: Conditions, shift: int, drm: int, attacking: int | None, defending: int | None) -> Conditions:
    """With a question's own shift, modifier and numbers of units."""
    return replace(
        bare,
        modifiers={**bare.modifiers, "other": inputs.one_whole("drm", drm, -MOST, MOST)},
        shift=bare.shift + inputs.one_whole("shift", shift, -MOST, MOST),
        counts=unit_counts(attacking, defending),
    )


def with_return_fire(attack: Conditions, path: Path) -> Conditions:
    """With the defenders' fire, if they have any. `path` is the file of the attack's table."""
    if attack.kind is None and attack.legend.return_fire.when not in (None, Timing.NONE):
        attack = replace(attack, kind=Kind.FIREPOWER)
    # Plain numbers that nothing has settled are firepower to any question that answers from them.
    when = timing(replace(attack, kind=attack.kind or Kind.FIREPOWER))
    return attack if when == Timing.NONE else replace(attack, reply=Reply(when, cache(partial(_reply, attack, path))))


def _reply(attack: Conditions, path: Path) -> Conditions:
    """The attacker's modifiers, shifts and conversions are its own, and none of them carries over."""
    given, place = attack.legend.return_fire, f"{attack.legend.place or attack.table.place}, return_fire"
    table, legend, dice = _reply_table(attack, path)
    if len(table.headings) > 1 and given.terrain is None:
        raise InputError(
            f"{place}: the table has columns for each terrain, and nothing says which the defenders fire on. Give "
            f"--return-terrain, or terrain under [return_fire]: {', '.join(each.name for each in table.headings)}."
        )
    if len(table.headings) == 1 and given.terrain is not None:
        raise InputError(f"{place}: names a terrain, but the table has one row of column labels. Leave it out.")
    reply = conditions_of(table, replace(legend, situations={}), dice, given.terrain, [])
    situations = {name: attack.legend.situations[name] for name in attack.situations}
    return replace(
        reply,
        kind=reply.kind or attack.kind or Kind.FIREPOWER,
        modifiers={name: each.defending_drm for name, each in situations.items()} | {"other": given.drm},
        shift=given.shift + sum(each.defending_shift for each in situations.values()),
    )


def _reply_table(attack: Conditions, path: Path) -> tuple[Table, Legend, Roller | None]:
    """Another file is read by the legend beside it, if it has one, and otherwise by the attack's."""
    legend, given = attack.legend, attack.legend.return_fire
    if given.table is None and given.sheet is None:
        return attack.table, legend, attack.dice
    if given.table is not None:
        path = Path(legend.place).parent / given.table
        own = find_legend(path, None)
        if own.place and (own.losses != legend.losses or not own.states.items() <= legend.states.items()):
            raise InputError(f"{own.place}: its losses or its states differ from {legend.place}'s. Make them alike.")
        legend = own if own.place else replace(legend, sheet=None)
    table, dice = open_table(path, replace(legend, situations={}), given.sheet, None, None)
    same_rows = table.rolls == attack.table.rolls
    return table, legend, dice or (attack.dice if same_rows else None)


def conditions_of(
    table: Table, rules: Legend, dice: Roller | None, terrain: str | None, situations: Sequence[str]
) -> Conditions:
    roller, dice_note = settle_dice(table, dice)
    kind, kind_note = settle_kind(table, rules.columns)
    names = situations_of(table, rules, terrain, situations)
    return Conditions(
        table,
        rules,
        roller,
        kind,
        pick_heading(table, terrain),
        modifiers={name: rules.situations[name].drm for name in names},
        shift=sum(rules.situations[name].shift for name in names),
        situations=names,
        notes=tuple(filter(None, (*table.remarks, dice_note, kind_note))),
    )


def unit_counts(attacking: int | None, defending: int | None) -> tuple[int | None, int | None]:
    return (
        None if attacking is None else inputs.one_whole("attacking_units", attacking, 1, MAX_STEPS),
        None if defending is None else inputs.one_whole("defending_units", defending, 1, MAX_STEPS),
    )


def situations_of(table: Table, legend: Legend, terrain: str | None, named: Sequence[str]) -> tuple[str, ...]:
    """Those that are named, in the legend's order, which is the order of their conversions."""
    chosen = {spelled(name) for name in named}
    if terrain is not None and (len(table.headings) == 1 or spelled(terrain) in legend.situations):
        chosen.add(spelled(terrain))
    for name in sorted(chosen - set(legend.situations)):
        if not legend.situations:
            raise InputError(
                f"{table.place}: knows no terrain or situation '{name}'. Add [situations.{name}] to its legend."
            )
        raise unknown("situation or terrain", name, legend.situations)
    return tuple(name for name in legend.situations if name in chosen)
