"""The one-page odds card: for the terminal, as Markdown, as a workbook, and as a page that is also a calculator."""

import re
from collections.abc import Mapping
from fractions import Fraction
from io import BytesIO
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Any, NamedTuple

import pandas as pd

from wargame_stats.analysis.grids import (
    case_and_figure,
    cases_of,
    figure_named,
    figure_text,
    figure_title,
    frame_of,
    grids_of,
    odds_rows,
)
from wargame_stats.chance.distribution import percent
from wargame_stats.crt.answers import Grid
from wargame_stats.crt.conditions import Conditions, signed
from wargame_stats.crt.odds import FIGURES, SHORT_NAMES
from wargame_stats.crt.return_fire import one_fire_only
from wargame_stats.crt.source import READING
from wargame_stats.crt.unit_counts import counted_word, stated_stacks
from wargame_stats.report.calculator import Choices, Options, calculator

_UNSAID = (*READING, "crt", "changes")
MOST_ROWS, MOST_BLOCKS = 18, 3
"""The most cases that fit on a card: as rows, of all the figures; and by default as grids, of one."""


class Block(NamedTuple):
    title: str
    heads: list[list[str]]
    rows: list[tuple[str, str, list[Fraction | None]]]
    """Each row's label, the name of its figure, and its values."""

    def texts(self) -> list[list[str]]:
        return self.heads + [
            [label, *("" if value == 0 and name not in FIGURES else figure_text(name, value) for value in values)]
            for label, name, values in self.rows
        ]


class Card(NamedTuple):
    title: str
    blocks: list[Block]
    notes: list[str]
    credit: str = ""
    calculator: tuple[Conditions, Choices] | None = None


def card_of_grid(grid: Grid, value: str | None) -> Card:
    """By default its first figure; or, if it lacks a chart, all that it has."""
    across, down, *figures = grid.rows[0]
    wanted = figures if len(figures) < len(grid.titles) - 2 else figures[:1]
    blocks = []
    for name in [figure_named(frame_of(grid), value)] if value else wanted:
        rows = [(str(label), name, [row[name] for row in each]) for label, each in groupby(grid.rows, itemgetter(down))]
        head = ["", *dict.fromkeys(str(row[across]) for row in grid.rows)]
        title = f"{grid.titles[name]}: {grid.titles[down].lower()} down, {grid.titles[across].lower()} across"
        blocks.append(Block(title, [head], rows))
    return Card(grid.title, blocks, list(grid.notes))


def card_of(conditions: Conditions, value: str | None, options: Options, choices: Choices | None = None) -> Card:
    table, heads = odds_rows(conditions), _heads(conditions, options)
    cases = sorted((len(cases_of(table, name)), name) for name in FIGURES)
    rows_used = accumulate(count for count, _ in cases)
    crowded = [name for (_, name), used in zip(cases, rows_used, strict=True) if used > MOST_ROWS]
    blocks = [Block("With no further modifier", heads, _plain_rows(table, crowded))]
    if value is not None or ("clears_hex" in table and len(cases_of(table, "clears_hex")) <= MOST_BLOCKS):
        name = figure_named(table, value or "clears_hex")
        for case, grid in grids_of(table, name).items():
            rows = [(f"{drm:+d}", case_and_figure(name)[1], _values(row)) for drm, row in grid.iterrows()]
            blocks.append(Block(f"{figure_title(name)}{f', {case}' * bool(case)}, by further modifier", heads, rows))
    notes = [f"Exact odds on {conditions.dice.name}{situation_of(conditions.modifiers, options)}.", *conditions.notes]
    if set(FIGURES) & set(table):
        notes += [stated_stacks(conditions), *one_fire_only(conditions), *_of_cases(conditions, table, crowded)]
    if any(None in values for block in blocks for _, _, values in block.rows):
        notes.append(
            "? marks a figure that depends on the strengths, or a column where a roll has two results or none."
        )
    return Card(conditions.title, blocks, notes, conditions.legend.credit, choices and (conditions, choices))


def _values(row: "pd.Series[Any]") -> list[Fraction | None]:
    return [None if pd.isna(each) else each for each in row]


def _plain_rows(table: pd.DataFrame, left_out: list[str]) -> list[tuple[str, str, list[Fraction | None]]]:
    """Each result that can come up with no further modifier, and each figure or else its cases."""
    plain, rows = table[table["drm"] == 0].set_index("column").drop(columns="drm"), []
    for column in plain.columns:
        (case, name), values = case_and_figure(column), _values(plain[column])
        if name not in left_out and not cases_of(table, column) and (name in FIGURES or any(values)):
            rows.append((SHORT_NAMES.get(name, name) + f", {case}" * bool(case), name, values))
    return rows


def _of_cases(conditions: Conditions, table: pd.DataFrame, left_out: list[str]) -> list[str]:
    if not any(cases_of(table, name) for name in FIGURES):
        return []
    word, names = counted_word(conditions), ", ".join(SHORT_NAMES[name].lower() for name in left_out)
    return [
        f"A figure that depends on the number of {word} is given for each case: 1 on 2+ is one attacking two or more.",
        *[f"Left out, for having too many cases: {names}."] * bool(left_out),
        "--attacking-units and --defending-units make a card for one case.",
    ]


def situation_of(modifiers: Mapping[str, int], options: Options) -> str:
    chosen = {name.replace("_", " "): value for name, value in options.items() if value and name not in _UNSAID}
    words = [
        name if value is True else f"{name} {'+'.join(value) if isinstance(value, list) else value}"
        for name, value in chosen.items()
    ]
    implied = signed(modifiers)
    return "".join(f", {each}" for each in words) + (f"; modifiers are on top of {implied}" if implied else "")


def _heads(conditions: Conditions, options: Options) -> list[list[str]]:
    """With no terrain chosen, every terrain's labels stand over the columns, as they do in print."""
    positions, headings = conditions.positions(), conditions.table.headings
    if len(headings) == 1 or options.get("terrain"):
        return [["", *map(conditions.label, positions)]]
    at = [conditions.heading.first + position.column for position in positions]
    return [
        [each.name, *(each.spans[c - each.first].label if 0 <= c - each.first < len(each.spans) else "" for c in at)]
        for each in headings
    ]


def as_markdown(card: Card) -> bytes:
    def escaped(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~#!$])", r"\\\1", text)

    lines = [f"# {escaped(card.title)}"]
    for block in card.blocks:
        head, *rows = ("| " + " | ".join(map(escaped, row)) + " |" for row in block.texts())
        lines += ["", f"## {escaped(block.title)}", "", head, "|---" + "|--:" * (len(block.heads[0]) - 1) + "|", *rows]
    return "\n".join([*lines, "", *map(escaped, card.notes), ""]).encode()


def as_workbook(card: Card) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font, PatternFill

    book = Workbook()
    sheet, row = book.worksheets[0], 1

    def write(column: int, text: str, bold: bool = False) -> None:
        """As text, whatever it looks like: 2:1, 1-2 or =x."""
        cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub(" ", text))
        cell.data_type, cell.number_format, cell.font = "s", "@", Font(bold=bold)
        cell.alignment = Alignment(horizontal="right" if column > 1 else "left")

    write(1, card.title, bold=True)
    for block in card.blocks:
        row += 2
        write(1, block.title, bold=True)
        for head in block.heads:
            row += 1
            for column, text in enumerate(head, 1):
                write(column, text, bold=True)
        for label, name, values in block.rows:
            row += 1
            write(1, label)
            for column, value in enumerate(values, 2):
                if value is None:
                    write(column, "?")
                    continue
                cell, is_loss = sheet.cell(row, column, float(value)), name.endswith("_losses")
                near_an_end = 0 < min(value, 1 - value) <= Fraction(1, 200)
                cell.number_format = "0.00" if is_loss else f'"{percent(value, 0)}"' if near_an_end else "0%"
                if not is_loss:
                    cell.fill = PatternFill("solid", start_color=_shade(value)[1:])
    row += 1
    for note in card.notes:
        row += 1
        write(1, note)
    sheet.title, sheet.column_dimensions["A"].width = "Odds", 32
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
    book.save(buffer := BytesIO())
    return buffer.getvalue()


def _shade(chance: Fraction | None) -> str:
    share = float(chance or 0)
    return "#" + "".join(f"{round(255 - share * (255 - full)):02X}" for full in (0x8C, 0xC0, 0xE4))


def as_html(card: Card) -> bytes:
    from wargame_stats.report.pages import render

    shades = [
        [[_shade(None if name.endswith("_losses") else v) for v in values] for _, name, values in block.rows]
        for block in card.blocks
    ]
    texts = [block.texts() for block in card.blocks]
    letters = max(sum(max(map(len, column)) + 1.2 for column in zip(*rows, strict=True)) for rows in texts)
    line = 610 / sum(len(rows) + 2 for rows in texts)  # in points, to fit one page
    size = round(min(10, (line - 0.75) / 1.45, 780 / letters), 1)
    data = card.calculator and calculator(*card.calculator)
    return render("card.html", card=card, shades=shades, print_size=size, data=data).encode()
