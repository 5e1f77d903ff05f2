"""Finds the table in a grid of cells: its headings, its rolls and its results, whichever way up it was saved."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from wargame_stats.crt.labels import (
    Kind,
    Scale,
    Span,
    as_date,
    dated_scales,
    looks_like_label,
    read_roll,
    read_scale,
    without_time,
)
from wargame_stats.crt.sheets import MAX_TEXT, Cell, Grid
from wargame_stats.crt.table import Entry, Heading, Table
from wargame_stats.errors import InputError

MAX_ROLL, MAX_COLUMNS, MAX_ROWS = 1000, 100, 250
DIE_WORDS = re.compile(r"\b(die|dice|rolls?|dr|\d*[dw]\d+)\b", re.IGNORECASE)
_NO_ROLL = re.compile(r"[\s\u2010-\u2015\u2212.·•-]*|n/?a", re.IGNORECASE)
_NOT_A_ROLL = "is not a roll. Give a number, or a span such as 2-4."


class Misfit(InputError):
    """The grid holds no table in this layout. The misfit that got furthest is the one to tell of.

    progress: 0, no heading; 1, no rolls under it; 2, a bad label or span; 3 or more, surely the table, but at fault.
    """

    def __init__(self, progress: int, message: str) -> None:
        super().__init__(message)
        self.progress = progress


class Found(NamedTuple):
    table: Table
    corner: str
    across: bool
    """Whether the rolls or results are labelled along the top."""
    inside_out: bool


def find_table(place: str, grid: Grid, across: bool, inside_out: bool) -> Found:
    """Read the grid with its rolls down the side, or `across` the top; or with results there and rolls in the cells."""
    captions = [row[0] for row in map(_distinct, grid) if len(row) == 1]
    if across:
        grid = [list(column) for column in zip(*(row for row in grid if len(_distinct(row)) > 1), strict=True)]
    lacking = "no row of column labels, such as 1:2 1:1 2:1, was found. Add one; part the cells with commas."
    failures = [Misfit(0, f"{place}: {lacking}")]
    for top in [i for i, row in enumerate(grid) if _is_heading(row)][:12]:
        for side in range(min(3, len(grid[0]))) if not _has_rolls_at_right(grid, top) else [len(grid[0]) - 1]:
            try:
                found = _Reader(place, grid, across, inside_out, side).read(top)
            except Misfit as misfit:
                failures.append(misfit)
                continue
            title = next((text for text in captions if not looks_like_label(text)), "")
            words = " ".join([*captions[:4], found.table.captions])
            return found._replace(table=replace(found.table, title=title[:MAX_TEXT], captions=words))
        if any(failure.progress > 1 for failure in failures):
            break  # this is the table, and it is at fault; a later row of it must not pass for its heading
    raise max(failures, key=lambda misfit: misfit.progress)


def _distinct(row: list[Cell]) -> list[str]:
    return list(dict.fromkeys(cell.text for cell in row if cell.text))


def _is_heading(row: list[Cell]) -> bool:
    texts = _distinct(row)
    labels = sum(map(looks_like_label, texts))
    return labels >= 2 and labels >= len(texts) - 3


def _has_rolls_at_right(grid: Grid, top: int) -> bool:
    return bool(DIE_WORDS.search(grid[top][-1].text)) and looks_like_label(grid[top][0].text)


class _Reader:
    def __init__(self, place: str, grid: Grid, across: bool, inside_out: bool, side: int) -> None:
        self.place, self.grid, self.across, self.inside_out, self.side = place, grid, across, inside_out, side
        self.remarks: list[str] = []

    def misfit(self, progress: int, cell: Cell, cause: str) -> Misfit:
        return Misfit(progress, f"{self.place}, {cell.address}: '{cell.text[:40]}' {cause}")

    def read(self, top: int) -> Found:
        heads = [self.aligned(top)]
        start = top + 1
        while start < len(self.grid) and not self.is_body(self.grid[start], heads[0]):
            if _is_heading(self.grid[start]):
                heads.append(self.grid[start])
            elif len(_distinct(self.grid[start])) > 2 or self.is_filled(self.grid[start]):
                raise self.misfit(1, self.grid[start][self.side], _NOT_A_ROLL)
            start += 1
        body = [row for row in self.grid[start:] if self.is_body(row, heads[0])]
        if len(body) < 2:
            raise self.misfit(1, self.grid[top][self.side], "has no rolls under it. Put them in the first column.")
        at = self.result_columns(heads, body)
        self.check_rest(self.grid[start:], heads, at)
        if len(at) > MAX_COLUMNS or len(body) > MAX_ROWS:
            raise Misfit(
                9, f"{self.place}: is past the limit of {MAX_COLUMNS} columns and {MAX_ROWS} rows. Merge some."
            )
        columns = self.spans_in_cells(body, at) if self.inside_out else self.results_in_cells(body, at)
        kind, headings, backward = self.headings(heads, at)
        above = [
            cell.text for row in self.grid[:start] for cell in row if cell.text and not looks_like_label(cell.text)
        ]
        corner = " ".join(row[self.side].text for row in self.grid[top:start])
        ordered = tuple(columns[:: -1 if backward else 1])
        table = Table(self.place, "", " ".join(above[-12:]), kind, headings, ordered, tuple(self.remarks))
        return Found(table, corner, self.across, self.inside_out)

    def aligned(self, top: int) -> list[Cell]:
        """A heading that was pasted without its corner starts one cell too early."""
        head, below = self.grid[top], self.grid[top + 1 : top + 3]
        lacks_corner = self.side == 0 and looks_like_label(head[0].text) and not head[-1].text
        return [head[-1], *head[:-1]] if lacks_corner and all(row[-1].text for row in below) else head

    def is_filled(self, row: list[Cell]) -> bool:
        """Whether a row has a label and results, and so is no caption."""
        return bool(row[self.side].text) and len(_distinct(row)) > 1 and sum(bool(cell.text) for cell in row) > 2

    def is_body(self, row: list[Cell], head: list[Cell]) -> bool:
        name = row[self.side].text
        others = [cell.text for cell, label in zip(row, head, strict=True) if looks_like_label(label.text)]
        if not self.inside_out:
            return read_roll(name) is not None
        is_heading = others == [cell.text for cell in head if looks_like_label(cell.text)]
        spans = [text for text in others if not _NO_ROLL.fullmatch(text)]
        if not spans:  # a result that no column gives
            return bool(name) and any(others)
        return bool(name) and not is_heading and 2 * sum(read_roll(text) is not None for text in spans) > len(spans)

    def result_columns(self, heads: list[list[Cell]], body: Grid) -> list[int]:
        everywhere = [i for i in range(len(body[0])) if i != self.side]
        at = [i for i in everywhere if any(looks_like_label(head[i].text) for head in heads)]
        if len(at) < 2 or any(looks_like_label(head[self.side].text) for head in heads):
            raise self.misfit(1, heads[0][self.side], "stands where the rolls' heading should. Put the rolls first.")
        for i in everywhere:
            texts = [row[i].text for row in body]
            if i in at or not any(texts) or texts == [row[self.side].text for row in body]:
                continue
            head = next((head[i] for head in heads if head[i].text), heads[0][i])
            if all(read_roll(text) for text in texts) and DIE_WORDS.search(head.text + " " + heads[0][self.side].text):
                raise self.misfit(3, head, "heads a second, different set of rolls or results. Label it, or remove it.")
            results = {row[j].text for row in body for j in at}
            strays = [cell for cell in (row[i] for row in body) if cell.text]
            like_results = [cell for cell in strays if cell.text in results or len(cell.text) <= 4]
            if like_results and not head.text and not at[0] < i < at[-1]:
                raise self.misfit(3, like_results[0], "stands under no label. Its row has a cell too many: mend it.")
            if at[0] < i < at[-1] or 2 * len(like_results) > len(strays) or re.search(r"\d ?[-:] ?\d", head.text):
                raise self.misfit(3, head, "is not a column's label. Give odds such as 3:1, a number, or a range.")
            self.remarks.append(f"What stands under {head.address} is taken to be no part of the table.")
        return at

    def check_rest(self, rows: Grid, heads: list[list[Cell]], at: list[int]) -> None:
        """A row among the rolls that is not one is a note, a repeated heading, or a mistake."""
        known = [[head[i].text for i in at] for head in heads]
        for row in rows:
            texts = [row[i].text for i in at]
            if self.is_body(row, heads[0]) or texts in known or len(_distinct(row)) == 1:
                continue
            if 2 * sum(map(bool, texts)) > len(texts) and max(map(len, texts)) < 25:
                is_second = _is_heading(row) and not row[self.side].text[:1].isdigit()
                cause = "heads a second table. Save each by itself." if is_second else _NOT_A_ROLL
                raise self.misfit(3, row[self.side], cause)

    def entry(self, rolls: Span, result: Cell, row: int, column: int, address: str) -> Entry:
        if as_date(result.text):
            raise self.misfit(4, result, "is a date that a spreadsheet made of a result. Type it again, as text.")
        if len(result.text) > MAX_TEXT:
            raise self.misfit(4, result, f"is longer than the limit of {MAX_TEXT} characters. Use a code.")
        if max(-rolls.low, rolls.high) > MAX_ROLL:
            raise Misfit(4, f"{self.place}, {address}: its roll is past the limit of {MAX_ROLL:,}. Check the label.")
        return Entry(rolls, without_time(result.text), (column, row) if self.across else (row, column), address)

    def results_in_cells(self, body: Grid, at: list[int]) -> list[tuple[Entry, ...]]:
        rolls = [span for row in body if (span := read_roll(row[self.side].text))]
        if rolls[-1].high == 0 and rolls[-2].high in (9, 99):  # the 0 of a ten-sided die, or the 00 of two
            rolls[-1] = rolls[-1]._replace(low=rolls[-2].high + 1, high=rolls[-2].high + 1)
        rising = sum((one.order < other.order) - (one.order > other.order) for one, other in pairwise(rolls)) >= 0
        for (one, other), row in zip(pairwise(rolls), body[1:], strict=True):
            if one.order != other.order and (one.order < other.order) != rising and not (one.listed or other.listed):
                raise self.misfit(3, row[self.side], "is out of order. Keep one table in a file, its rolls in order.")
        if len({span.order for span in rolls}) < max(2, len(rolls) - 2):
            raise self.misfit(1, body[0][self.side], "does not begin a column of rolls. Put them in the first column.")
        rows = list(enumerate(zip(rolls, body, strict=True), 1))[:: 1 if rising else -1]
        return [
            tuple(self.entry(span, row[i], r, c, row[i].address) for r, (span, row) in rows)
            for c, i in enumerate(at, 1)
        ]

    def spans_in_cells(self, body: Grid, at: list[int]) -> list[tuple[Entry, ...]]:
        columns = []
        for c, i in enumerate(at, 1):
            entries = []
            for r, row in enumerate(body, 1):
                if span := read_roll(row[i].text):
                    entries.append(self.entry(span, row[self.side], r, c, row[i].address))
                elif not _NO_ROLL.fullmatch(row[i].text):
                    raise self.misfit(2, row[i], "is not a span of rolls. Give one such as 11-16, or leave it blank.")
            spans = sorted((entry.rolls for entry in entries), key=lambda span: span.order)
            clashes = sum(
                one.high >= other.low and not (one.strict or other.strict or one.listed)
                for one, other in pairwise(spans)
            )
            if not entries or clashes > max(1, len(spans) // 4):
                raise self.misfit(1, body[0][self.side], _NOT_A_ROLL)
            columns.append(tuple(sorted(entries, key=lambda entry: entry.rolls.order)))
        return columns

    def headings(self, heads: list[list[Cell]], at: list[int]) -> tuple[Kind | None, tuple[Heading, ...], bool]:
        """Their kind, the headings, and whether the strongest attack stands first."""
        counting = [str(n) for n in range(1, len(at) + 1)]
        heads = [head for head in heads if len(heads) == 1 or [head[i].text for i in at] != counting] or heads[:1]
        read = [(head, *self.scale([head[i] for i in at])) for head in heads]
        kinds = {scale.kind for _, scale, _ in read}
        directions = {scale.spans[0].order > scale.spans[-1].order for _, scale, _ in read}
        if len(kinds - {None}) > 1 or len(directions) > 1 or (Kind.RATIO in kinds and None in kinds):
            raise self.misfit(3, heads[-1][at[0]], "begins labels unlike those above. Keep one kind of heading.")
        backward = directions.pop()
        headings: list[Heading] = []
        for head, scale, first in read:
            name = next((cell.text for i, cell in enumerate(head) if cell.text and i not in at), "")
            if len(read) > 1 and (not name or name.casefold() in [each.name.casefold() for each in headings]):
                raise self.misfit(3, head[at[first]], "begins a heading with no name of its own. Name its terrain.")
            spans = sorted(scale.spans, key=lambda span: span.order)
            headings.append(Heading(name, tuple(spans), len(at) - first - len(spans) if backward else first))
        return next(iter(kinds - {None}), None), tuple(headings), backward

    def scale(self, cells: list[Cell]) -> tuple[Scale, int]:
        """One heading, which may be blank at its ends, and where it begins."""
        filled = [i for i, cell in enumerate(cells) if not _NO_ROLL.fullmatch(cell.text)]
        labelled = cells[filled[0] : filled[-1] + 1] if filled else cells
        labels = [cell.text for cell in labelled]
        dated = [cell for cell in labelled if as_date(cell.text)]
        scales = dated_scales(labels) if dated else [scale for scale in [read_scale(labels)] if scale]
        if dated and len(scales) != 1:
            cause = "is a date that a spreadsheet made of a label, which could be read two ways. Type it as 2 to 1."
            raise self.misfit(4, dated[0], cause)
        if not scales:
            count = next(n for n in range(len(labels), -1, -1) if n < 2 or read_scale(labels[:n]))
            culprit = labelled[count if looks_like_label(labels[0]) and count < len(labels) else 0]
            raise self.misfit(2, culprit, "is no label, or is out of order. Give rising odds, numbers or ranges.")
        changed = [
            (cell, span) for cell, span in zip(labelled, scales[0].spans, strict=True) if cell.text != span.label
        ]
        if changed:
            cell, span = changed[0]
            self.remarks.append(
                f"A spreadsheet made times or dates of labels. {cell.text} in {cell.address} is read as {span.label}."
            )
        return scales[0], filled[0]
