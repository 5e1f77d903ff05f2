"""Reads a table from its file: finds those that the file holds, and picks the one that is asked for."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, tee
from pathlib import Path
from typing import NamedTuple

from wargame_stats.chance.notation import Roller
from wargame_stats.crt.headings import is_heading
from wargame_stats.crt.labels import DIE_WORDS, Kind, looks_like_label, read_scale
from wargame_stats.crt.layout import MAX_ROWS, Found
from wargame_stats.crt.misfits import Misfit, Progress, furthest, misfit_at
from wargame_stats.crt.orienting import oriented
from wargame_stats.crt.sections import Results, sections, titles
from wargame_stats.crt.settling import fitting_dice
from wargame_stats.crt.sheets import MAX_TEXT, Grid, grid_of, is_caption, table_sheets, texts_of
from wargame_stats.crt.table import Table
from wargame_stats.errors import MOST_LISTED, InputError, spelled, unknown
from wargame_stats.sheets.rows import Sheet
from wargame_stats.sheets.workbooks import is_workbook

_TITLE = re.compile(r"(?![-*] )[^;]{0,79}[^;.]")
"""A caption that is short, and no sentence."""


class Candidate(NamedTuple):
    """A part of a file that holds a table, sound or at fault."""

    names: list[str]
    """What it may be called by, the likeliest first."""
    text: str
    """All that stands above it."""
    table: Table | Misfit


class Request(NamedTuple):
    """What is known of a table before its file is read."""

    path: Path
    sheet: str | None
    rolls: str | None
    dice: Roller | None


def read_table(path: Path, sheet: str | None = None, rolls: str | None = None, dice: Roller | None = None) -> Table:
    """`sheet` names a workbook's sheet, or a table's title. `rolls` and `dice` settle what could be read two ways."""
    request = Request(path, sheet, rolls, dice)
    misfits, names = [Misfit(Progress.EMPTY, f"{path}: is empty. Save the table in it.")], list[str]()
    # Almost anything may pass for a table of one column, so that is tried last.
    for one_column, sheets in zip((False, True), tee(table_sheets(path)), strict=True):
        candidates = (_of_workbook if is_workbook(path) else _of_text)(request, sheets, misfits, one_column)
        table = _chosen(path, candidates, sheet)
        if isinstance(table, Misfit):
            raise InputError(str(table))
        if table is not None:
            return table
        names = names or _shown_names(candidates)
    raise unknown(f"{path}, sheet", sheet, names) if names else InputError(str(furthest(misfits)))


def _of_workbook(request: Request, every: Iterable[Sheet], misfits: list[Misfit], one_column: bool) -> list[Candidate]:
    """The tables of every sheet. One that has a sheet to itself goes by that name."""
    sheets, candidates = list(every), []
    for sheet in [each for each in sheets if spelled(each.name) == spelled(request.sheet or "")] or sheets:
        found = _candidates(request, sheet, misfits, one_column)
        candidates += [each._replace(names=[sheet.name, *each.names][len(found) > 1 :]) for each in found]
    return candidates


def _of_text(request: Request, splits: Iterable[Sheet], misfits: list[Misfit], one_column: bool) -> list[Candidate]:
    """The tables of the first split into cells that gives a sound one, or one that is surely at fault."""
    doubtful = list[Candidate]()
    for split in splits:
        found = _candidates(request, split, misfits, one_column)
        if any(isinstance(each.table, Table) or each.table.progress >= Progress.AT_FAULT for each in found):
            return found
        doubtful = doubtful or found
    return doubtful


def _candidates(request: Request, sheet: Sheet, misfits: list[Misfit], one_column: bool) -> list[Candidate]:
    """The tables of one sheet. Why its other parts are none is added to `misfits`."""
    grid = grid_of(request.path, sheet)
    if sheet.fault:
        misfits.append(Misfit(Progress.NOT_SPLIT, sheet.fault))
        is_table = sum(len(texts_of(row)) > 1 for row in grid) > 2 and any(map(is_heading, grid))
        return [Candidate([], "", Misfit(Progress.AT_FAULT, sheet.fault))] if is_table else []
    if sum(len(row.texts) > 1 for row in sheet.rows) < 2:  # then it is no table, and its beginning will show why
        grid = grid[:MAX_ROWS]
    parts = sections(grid) if grid else []
    place = str(request.path) + (f", sheet {request.sheet}" if request.sheet else "")
    read = [(part, oriented(place, part, request.rolls, request.dice, one_column)) for part in parts]
    misfits += [found for _, found in read if isinstance(found, Misfit) and not one_column]
    tables = _tables_among(read)
    others = [row for part in parts if all(part is not each for each, _ in tables) for row in part]
    return [Candidate(_names(part), " ".join(titles(part)), _checked(found, part, others)) for part, found in tables]


def _tables_among(read: list[tuple[Grid, Found | Misfit]]) -> list[tuple[Grid, Found | Misfit]]:
    """The parts that are plainly tables, and any with the heading of one; or failing those, any that may be."""
    headings = [{tuple(texts_of(row)) for row in part[:20] if is_heading(row)} for part, _ in read]
    plain = [_is_plainly_table(*each) for each in read]
    known = {heading for own in compress(headings, plain) for heading in own if not looks_like_label(heading[0])}
    tables = [each for each, own, is_plain in zip(read, headings, plain, strict=True) if is_plain or own & known]
    return tables or [each for each in read if _may_be_table(*each)]


def _may_be_table(part: Grid, found: Found | Misfit) -> bool:
    """Two rows alone are at most a table of one column, on its side."""
    return isinstance(found, Found) or (
        found.progress >= Progress.BAD_LABEL and sum(not is_caption(x) for x in part) > 2
    )


def _is_plainly_table(part: Grid, found: Found | Misfit) -> bool:
    """Whether it has odds or dice, as a chart of terrain has not, though it may have a slip in it."""
    scales = [read_scale(list(filter(looks_like_label, texts_of(row)))) for row in part[:20] if is_heading(row)]
    if any(scale and scale.kind == Kind.RATIO for scale in scales):
        return True
    names_dice = any(map(DIE_WORDS.search, [*_names(part), found.corner if isinstance(found, Found) else ""]))
    if isinstance(found, Misfit):
        has_labels = is_heading(next((row for row in part if not is_caption(row)), []))
        return names_dice and has_labels and _may_be_table(part, found)
    return names_dice or found.table.kind == Kind.RATIO or bool(fitting_dice(found.table, None))


def _names(part: Grid) -> list[str]:
    corner = [texts_of(row)[0] for row in part if not is_caption(row)][:1]
    return [*(title for title in titles(part) if _TITLE.fullmatch(title)), *corner]


def _checked(found: Found | Misfit, part: Grid, others: Grid) -> Table | Misfit:
    """The table, unless one of its rows was not split like the rest, or has strayed to another part of the file."""
    if isinstance(found, Misfit):
        return found
    results = Results(found.table, found.width)
    strays = [row for row in part if row[0].line not in found.lines and results.fill(row, is_near=True)]
    for row in strays or (row for row in others if results.fill(row, is_near=False)):
        cause = "begins what looks like a row of the table. Put it among the others, labelled and split as they are."
        return misfit_at(found.table.place, Progress.AT_FAULT, next(cell for cell in row if cell.text), cause)
    return found.table


def _own_names(candidates: list[Candidate]) -> list[list[str]]:
    counts = Counter(name for each in candidates for name in set(map(spelled, each.names)))
    return [[name for name in each.names if counts[spelled(name)] == 1] for each in candidates]


def _shown_names(candidates: list[Candidate]) -> list[str]:
    return [names[0] if names else str(number) for number, names in enumerate(_own_names(candidates), 1)]


def _chosen(path: Path, candidates: list[Candidate], wanted: str | None) -> Table | Misfit | None:
    """By one of its names, by its number, or by words of a name or of the text above it."""
    shown = _shown_names(candidates)
    if wanted is None and len(candidates) > 1:
        listed = ", ".join(shown[:MOST_LISTED]) + " and others" * (len(shown) > MOST_LISTED)
        raise InputError(f"{path}: holds {len(shown)} tables: {listed}. Choose one with --sheet.")
    if wanted is None:
        return candidates[0].table if candidates else None
    key, phrase = spelled(wanted), re.compile(rf"(?<!\w){re.escape(' '.join(wanted.split()))}(?!\w)", re.IGNORECASE)
    own = _own_names(candidates)
    for matches in (
        [key in map(spelled, names) for names in own],
        [key == str(number) for number in range(1, len(own) + 1)],
        [any(map(phrase.search, names)) for names in own],
        [bool(phrase.search(each.text)) for each in candidates],
    ):
        if sum(matches) == 1:
            table, title = candidates[matches.index(True)].table, shown[matches.index(True)]
            if isinstance(table, Table) and len(candidates) > 1:
                return replace(table, title=(wanted if title.isdigit() else title)[:MAX_TEXT])
            return table
    return None
