"""Finds the table in a grid of cells: its headings, its rolls and its results, whichever way up it was saved."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from wargame_stats.chance.notation import Roller
from wargame_stats.crt.headings import DASH, is_heading, lone_heading, read_headings
from wargame_stats.crt.labels import (
    DIE_WORDS,
    Span,
    as_date,
    follows,
    looks_like_label,
    open_word,
    read_roll,
    without_time,
)
from wargame_stats.crt.misfits import NOT_A_LABEL, NOT_A_ROLL, Misfit, Progress, furthest, misfit_at
from wargame_stats.crt.sheets import MAX_TEXT, Cell, Grid, is_caption, texts_of, transposed
from wargame_stats.crt.table import Entry, Table
from wargame_stats.sheets.rows import ERROR_VALUE

MAX_ROLL, MAX_COLUMNS, MAX_ROWS = 1000, 100, 250
MOST_HEADINGS_TRIED = 12
_SAYS_WHAT_TO_ROLL = re.compile(r"\W*(roll|throw|use|dice|die)\b", re.I)
_SPEAKS_OF_DICE = re.compile(r"\b(\d*[dw]\d|dice|sided)", re.I)
_ON_THE_SCALE = re.compile(r"\b(even|equal|less|lower|fewer|worse|below|more|higher|greater|better|above)\b", re.I)
"""Words that make a column's name a place among the others."""


class Layout(NamedTuple):
    """Which way up a table is."""

    across: bool
    """Whether the rolls or results are labelled along the top."""
    inside_out: bool
    """Whether the cells hold the rolls."""


class Found(NamedTuple):
    """A table, as one layout reads it."""

    table: Table
    corner: str
    layout: Layout
    lines: set[int]
    """Those of the file that it was read from."""
    width: int
    """How many results each of its rows had, as it was saved."""


def find_table(place: str, grid: Grid, layout: Layout, dice: Roller | None, one_column: bool = False) -> Found:
    """Read the grid in one layout. The dice, if they are known, say what a last roll of 0 is."""
    titles = [texts_of(row)[0] for row in takewhile(is_caption, grid)]
    captions = [*titles, *_notes(grid[len(titles) :])]
    grid = transposed(grid) if layout.across else grid
    tops = [i for i, row in enumerate(grid) if (_is_lone_heading if one_column else is_heading)(row)]
    failures = [] if tops else [_without_heading(place, grid)]
    for top in tops[:MOST_HEADINGS_TRIED]:
        for side in range(min(3, len(grid[0]))) if not _has_rolls_at_right(grid, top) else [len(grid[0]) - 1]:
            try:
                found = _Reader(place, grid, layout, side, dice, one_column).read(top)
            except Misfit as misfit:
                failures.append(misfit)
                continue
            title = next(iter(titles), "").lstrip("# ")[:MAX_TEXT]
            words = " ".join([*captions[:4], found.table.captions])
            return found._replace(table=replace(found.table, title=title, captions=words))
        if furthest(failures).progress >= Progress.BAD_LABEL:
            break  # this is the table, and it is at fault; a later row of it must not pass for its heading
    raise furthest(failures)


def _notes(grid: Grid) -> list[str]:
    """Those that may say what the table is. One that speaks of dice may mean others, unless it says what to roll."""
    notes = [texts_of(row)[0] for row in grid if is_caption(row)]
    return [note for note in notes if _SAYS_WHAT_TO_ROLL.match(note) or not _SPEAKS_OF_DICE.search(note)]


def _without_heading(place: str, grid: Grid) -> Misfit:
    """What is wrong if no row is one of labels: by the row above the first rolls, if there are any."""
    rows = [[cell for cell in row if cell.text] for row in grid if len(texts_of(row)) > 1]
    rolled = [at for at, row in enumerate(rows) if read_roll(row[0].text)]
    if len(rolled) > 2 and rolled[0]:
        above = rows[rolled[0] - 1]
        if culprit := next((cell for cell in above[1:] if not looks_like_label(cell.text)), None):
            is_sure = DIE_WORDS.search(above[0].text) and len(above) == len(rows[rolled[0]])
            return misfit_at(place, Progress.NO_LABELS if is_sure else Progress.NO_ROLLS, culprit, NOT_A_LABEL)
    for cell in (cell for row in grid for cell in row if len(re.findall(r"\d ?[-:] ?\d", cell.text)) > 2):
        cause = "has labels, but neither they nor the rows under them can be told apart. Part the cells with commas."
        return misfit_at(place, Progress.NO_ROLLS, cell, cause)
    lacking = "no row of column labels, such as 1:2 1:1 2:1, was found. Add one above the rolls."
    has_only_rolls = len(rolled) == len(rows) > 2
    return Misfit(Progress.NO_LABELS if has_only_rolls else Progress.NO_HEADING, f"{place}: {lacking}")


def _is_lone_heading(row: list[Cell]) -> bool:
    """The dice and one name, with nothing in either that could be the labels of several columns."""
    return (
        len(row) == len(texts_of(row)) == 2
        and bool(DIE_WORDS.search(row[0].text))
        and len(re.findall(r"\S*\d\S*", row[1].text)) < 2
    )


def _has_rolls_at_right(grid: Grid, top: int) -> bool:
    return bool(DIE_WORDS.search(grid[top][-1].text)) and looks_like_label(grid[top][0].text)


class _Reader:
    def __init__(
        self, place: str, grid: Grid, layout: Layout, side: int, dice: Roller | None, one_column: bool
    ) -> None:
        self.place, self.grid, self.layout, self.side = place, grid, layout, side
        self.dice, self.one_column = dice, one_column
        self.remarks: list[str] = []

    def misfit(self, progress: Progress, cell: Cell, cause: str) -> Misfit:
        return misfit_at(self.place, progress, cell, cause)

    def read(self, top: int) -> Found:
        heads, start = self.heads(top)
        body = self.body(heads[0], start)
        if len(body) < 2:
            cause = "has no rolls under it. Put them in the first column."
            raise self.misfit(Progress.NO_ROLLS, self.grid[top][self.side], cause)
        at = [1 - self.side] if self.one_column else self.result_columns(heads, body)
        self.check_rest(top, heads, body, at)
        if len(at) > MAX_COLUMNS or len(body) > MAX_ROWS:
            limit = f"is past the limit of {MAX_COLUMNS} columns and {MAX_ROWS} rows. Merge some."
            raise Misfit(Progress.PAST_LIMIT, f"{self.place}: {limit}")
        columns = self.spans_in_cells(body, at) if self.layout.inside_out else self.results_in_cells(body, at)
        if self.one_column:
            kind, headings, backward = lone_heading(heads[0][at[0]].text)
        else:
            kind, headings, backward = read_headings(self.place, heads, at, self.remarks)
        self.check_lengths(heads[-1], body, at, backward)
        above = [text for row in self.grid[:start] for text in texts_of(row) if not looks_like_label(text)]
        corner = " ".join(row[self.side].text for row in self.grid[top:start])
        ordered = tuple(columns[:: -1 if backward else 1])
        table = Table(self.place, "", " ".join(above[-12:]), kind, headings, ordered, tuple(self.remarks))
        repeats = [row for row in self.grid if texts_of(row) in map(texts_of, heads)]
        lines = {row[i].line for row in (*repeats, *body) for i in (self.side, *at)}
        return Found(table, corner, self.layout, lines, len(body) if self.layout.across else len(at))

    def heads(self, top: int) -> tuple[Grid, int]:
        """The rows of labels from `top` on, and where the rolls begin."""
        heads = [self.aligned(top)]
        start = top + 1
        while start < len(self.grid) and not self.is_body(self.grid[start], heads[0]):
            row = self.grid[start]
            distinct = len(set(texts_of(row)))
            if is_heading(row):
                heads.append(row)
            elif distinct > 2 or (row[self.side].text and distinct > 1 and len(texts_of(row)) > 2):
                raise self.misfit(Progress.NO_ROLLS, row[self.side], NOT_A_ROLL)
            start += 1
        return heads, start

    def aligned(self, top: int) -> list[Cell]:
        """A heading that was pasted without its corner starts one cell too early."""
        head, below = self.grid[top], self.grid[top + 1 : top + 3]
        lacks_corner = self.side == 0 and looks_like_label(head[0].text) and not head[-1].text
        return [head[-1], *head[:-1]] if lacks_corner and all(row[-1].text for row in below) else head

    def is_body(self, row: list[Cell], head: list[Cell]) -> bool:
        name = row[self.side].text
        if not self.layout.inside_out:
            return read_roll(name) is not None or (open_word(name) is not None and len(texts_of(row)) > 1)
        others = [cell.text for cell, label in zip(row, head, strict=True) if looks_like_label(label.text)]
        is_repeated = others == [cell.text for cell in head if looks_like_label(cell.text)]
        spans = [text for text in others if not DASH.fullmatch(text)]
        if not spans:  # a result that no column gives
            return bool(name) and any(others)
        return bool(name) and not is_repeated and 2 * sum(read_roll(text) is not None for text in spans) > len(spans)

    def body(self, head: list[Cell], start: int) -> Grid:
        """The rows with a roll, but for notes at the end that begin with a number, as `+1 | in woods` does."""
        body = [row for row in self.grid[start:] if self.is_body(row, head)]
        while len(body) > 2 and not self.layout.inside_out and self.is_numbered_note(body[-1], body[:-1]):
            body.pop()
        return body

    def is_numbered_note(self, row: list[Cell], above: Grid) -> bool:
        last, texts = above[-1], texts_of(row)
        is_apart = row[self.side].line > last[self.side].line + 1 and not self.layout.across
        if (
            len(texts) > 2
            or self.one_column
            or any(cell.text in texts[1:] for each in above[:MAX_ROWS] for cell in each)
        ):
            return False
        if len(texts) == 1:  # a page's number, or a row whose results are all blank
            last = next((each for each in reversed(above) if len(texts_of(each)) > 1), last) if is_apart else last
            return is_apart + row[-1].is_missing > follows(last[self.side].text, texts[0])
        is_known = texts[0] in [each[self.side].text for each in above[:MAX_ROWS]]
        return bool(re.search(r"[^\W\d]{4}", texts[1])) and (is_apart or is_known or texts[0][0] in "+-(−")

    def result_columns(self, heads: Grid, body: Grid) -> list[int]:
        everywhere = [i for i in range(len(body[0])) if i != self.side]
        at = [i for i in everywhere if any(looks_like_label(head[i].text) for head in heads)]
        if len(at) < 2 or at[0] < self.side < at[-1] or any(looks_like_label(head[self.side].text) for head in heads):
            cause = "stands where the rolls' heading should. Put the rolls first, under a row of column labels."
            raise self.misfit(Progress.NO_ROLLS, heads[0][self.side], cause)
        for i in everywhere:
            texts = [row[i].text for row in body]
            if i not in at and any(texts) and texts != [row[self.side].text for row in body]:
                self.set_aside(i, heads, body, at)
        return at

    def set_aside(self, i: int, heads: Grid, body: Grid, at: list[int]) -> None:
        """A column with no label holds notes, or has a name of its own; or else it is a mistake."""
        head, is_within = next((head[i] for head in heads if head[i].text), heads[0][i]), at[0] < i < at[-1]
        if all(read_roll(row[i].text) for row in body) and (DIE_WORDS.search(head.text) or not head.text):
            cause = "heads a second, different set of rolls or results. Label it, or remove it."
            raise self.misfit(Progress.AT_FAULT, head, cause)
        results = {row[j].text for row in body for j in at}
        strays = [row[i] for row in body if row[i].text]
        like_results = [cell for cell in strays if cell.text in results or len(cell.text) <= 4]
        if like_results and not head.text and not is_within:
            cause = "stands under no label. Its row has a cell too many, or the heading one too few: mend it."
            raise self.misfit(Progress.AT_FAULT, like_results[0], cause)
        is_named = re.fullmatch(r"[^\d:]*[^\W\d]{2}[^\d:]*", head.text) and not _ON_THE_SCALE.search(head.text)
        holds_results = 2 * len(like_results) > len(strays)
        if is_within or (holds_results and not is_named) or re.search(r"\d ?[-:] ?\d", head.text):
            raise self.misfit(Progress.AT_FAULT, head, NOT_A_LABEL)
        self.remarks.append(
            f"'{head.text}' in {head.address} is not on the scale of the columns, so no attack is read on it."
            if holds_results
            else f"What stands under {head.address} is taken to be no part of the table."
        )

    def check_rest(self, top: int, heads: Grid, body: Grid, at: list[int]) -> None:
        """Any other row is a note or a repeated heading; or else it is a mistake."""
        labels, used = [[head[i].text for i in at] for head in heads], {id(row) for row in (*heads, *body)}
        for number, row in enumerate(self.grid):
            texts, name = [row[i].text for i in at], row[self.side]
            if id(row) in used or number == top or texts in labels:
                continue
            is_full = 2 * sum(map(bool, texts)) > len(texts) and max(map(len, texts)) < 25 and not is_caption(row)
            is_labels = 2 * sum(map(looks_like_label, texts)) > len(texts) and not is_caption(row)
            if number < top and is_full and (is_labels or read_roll(name.text)):
                cause = "stands above the heading. Move its row down, or mend its labels."
                raise self.misfit(Progress.AT_FAULT, next(cell for cell in row if cell.text), cause)
            if number > top and is_full and not self.is_body(row, heads[0]):
                raise self.misfit(Progress.AT_FAULT, name, NOT_A_ROLL)

    def check_lengths(self, head: list[Cell], body: Grid, at: list[int], backward: bool) -> None:
        """In a table with no other blank, a row that ends early has lost a cell, and a blank last column is none."""
        blanks = [row[i] for row in body for i in at if not row[i].text]
        if len(at) > 1 and blanks == [row[at[-1]] for row in body] and not backward:
            raise self.misfit(Progress.AT_FAULT, head[at[-1]], "has no results under it. Fill them in, or remove it.")
        if blanks and all(cell.is_missing for cell in blanks) and len({cell.line for cell in blanks}) == 1:
            raise Misfit(
                Progress.AT_FAULT,
                f"{self.place}, line {blanks[0].line}: has fewer cells than the other rows. "
                "Add the one that is lost; for a blank result, add its separator.",
            )

    def entry(self, rolls: Span, result: Cell, row: int, column: int, address: str) -> Entry:
        for text in result.halves or [result.text]:
            if as_date(text) or ERROR_VALUE.fullmatch(text):
                made = "a date" if as_date(text) else "an error"
                cause = f"is {made} that a spreadsheet made of a result. Type it again, as text."
                raise self.misfit(Progress.BAD_CELL, result, cause)
        if result.text.count('"') == 1 and re.search(r'\D"$', result.text):
            raise self.misfit(Progress.BAD_CELL, result, "has a quote that was never opened. Mend the cell.")
        if len(result.text) > MAX_TEXT:
            raise self.misfit(
                Progress.BAD_CELL, result, f"is longer than the limit of {MAX_TEXT} characters. Use a code."
            )
        if max(-rolls.low, rolls.high) > MAX_ROLL:
            cause = f"its roll is past the limit of {MAX_ROLL:,}. Check the label."
            raise Misfit(Progress.BAD_CELL, f"{self.place}, {address}: {cause}")
        cell = (column, row) if self.layout.across else (row, column)
        return Entry(rolls, without_time(result.text), cell, address, result.halves)

    def rolls(self, body: Grid) -> list[Span]:
        """Each row's. One at either end that is only `-` or `+` holds all that lies beyond the others."""
        names = [row[self.side] for row in body]
        rolls = [span for name in names if (span := read_roll(name.text))]
        if len({span.order for span in rolls}) < 2:
            raise self.misfit(
                Progress.NO_ROLLS, names[0], "does not begin a column of rolls. Put them in the first column."
            )
        counts_from_zero = self.dice is not None and 0 in self.dice.ways
        if rolls[-1].high == 0 and rolls[-2].high in (9, 99) and not counts_from_zero:  # a ten-sided die's 0, or 00
            rolls[-1] = rolls[-1]._replace(low=rolls[-2].high + 1, high=rolls[-2].high + 1)
        least, most = min(span.low for span in rolls) - 1, max(span.high for span in rolls) + 1
        for at, name in enumerate(names):
            if (above := open_word(name.text)) is not None:
                if at not in (0, len(names) - 1):
                    raise self.misfit(Progress.BAD_LABEL, name, NOT_A_ROLL)
                end = most if above else least
                rolls.insert(at, Span(name.text, end, end, below=not above, above=above))
        return rolls

    def results_in_cells(self, body: Grid, at: list[int]) -> list[tuple[Entry, ...]]:
        rolls = self.rolls(body)
        ends_with_zero = rolls[-1].high == 0 and rolls[-2].high in (9, 99)
        steps = list(pairwise(rolls[: len(rolls) - ends_with_zero]))
        rising = sum((one.order < other.order) - (one.order > other.order) for one, other in steps) >= 0
        for (one, other), row in zip(steps, body[1:], strict=False):
            if one.order != other.order and (one.order < other.order) != rising and not (one.listed or other.listed):
                cause = "is out of order. Put the rolls in order, and give a second table a heading of its own."
                raise self.misfit(Progress.AT_FAULT, row[self.side], cause)
        if len({span.order for span in rolls}) < len(rolls) - 2:
            cause = "does not begin a column of rolls, each named once. Put them in the first column."
            raise self.misfit(Progress.NO_ROLLS, body[0][self.side], cause)
        rows = list(enumerate(zip(rolls, body, strict=True), 1))[:: 1 if rising else -1]
        rows = [rows[-1], *rows[:-1]] if ends_with_zero else rows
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
                elif not DASH.fullmatch(row[i].text):
                    cause = "is not a span of rolls. Give one such as 11-16, or leave it blank."
                    raise self.misfit(Progress.BAD_LABEL, row[i], cause)
            spans = sorted((entry.rolls for entry in entries), key=lambda span: span.order)
            clashes = sum(
                one.high >= other.low and not (one.strict or other.strict or one.listed)
                for one, other in pairwise(spans)
            )
            if not entries or clashes > max(1, len(spans) // 4):
                raise self.misfit(Progress.NO_ROLLS, body[0][self.side], NOT_A_ROLL)
            columns.append(tuple(sorted(entries, key=lambda entry: entry.rolls.order)))
        return columns
