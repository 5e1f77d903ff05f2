"""The tables of a web page or of Markdown, with the text around them as rows of one cell."""

import re
from collections.abc import Iterator
from functools import cache
from io import StringIO
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from wargame_stats.errors import InputError
from wargame_stats.sheets.rows import Row, filled_rows, raised

if TYPE_CHECKING:
    from bs4 import Tag

MAX_TABLES, MAX_SPANNED, MAX_MARKED_UP = 200, 30_000, 1000
"""A page's tables, its cells once their spans are filled in, and the characters of a Markdown cell that are read."""
RULER = re.compile(r"(?=.*?[-=\u2500\u2501\u2550]{2})[\s|:+=\u2500-\u257f-]*")
"""A line that is drawn between rows."""
BAR = re.compile(r"(?<!\\)[|\u2502\u2503\u2551]")
CELL_TAG = re.compile(r"<t[dh][\s>]", re.IGNORECASE)
_BLOCKS = ["p", "div", "li", "br", "tr", "dt", "dd", "title", "h1", "h2", "h3", "h4", "h5", "h6"]


def html_rows(path: Path, text: str) -> list[Row]:
    """Numbered as they would be if the page were pasted into a spreadsheet, with an empty row after each table."""
    from bs4 import BeautifulSoup

    too_large = InputError(
        f"{path}: has more than the limit of {MAX_TABLES} tables or {MAX_SPANNED:,} cells. Save the table by itself."
    )
    if text.lower().count("<table") > MAX_TABLES or len(CELL_TAG.findall(text)) > MAX_SPANNED:
        raise too_large
    page = BeautifulSoup(text, "lxml")
    for hidden in page(["script", "style"]):
        hidden.decompose()
    for superscript in page("sup"):
        superscript.replace_with(raised(superscript.get_text(), str(superscript.next_sibling or "")))
    if sum(_span(cell, "colspan") * _span(cell, "rowspan") for cell in page(["td", "th"])) > MAX_SPANNED:
        raise too_large
    tables = []
    for table in [each for each in page("table") if not each.table]:  # one that holds others only lays out the page
        caption = table.caption.extract().get_text() if table.caption else ""
        tables.append([[caption], *_table_cells(table), []])
        table.replace_with("\0")
    for block in page(_BLOCKS):  # a line ends only at these, and not where the source does
        block.insert_before("\f")
        block.insert_after("\f")
    rows: list[list[str]] = []
    for around, cells in zip(page.get_text().split("\0"), [*tables, []], strict=True):
        rows += [[line] for line in around.split("\f") if line.strip()]
        rows += cells[1:] if cells and not cells[0][0] else cells
    return filled_rows(enumerate(rows, 1))


def _span(cell: "Tag", name: str) -> int:
    """How many columns or rows a cell spans. As in a browser, a value that is no number is 1."""
    digits = re.match(r"\s*([1-9]\d{0,8})", str(cell.get(name, "")))
    cell[name] = digits[1] if digits else "1"
    return int(str(cell[name]))


def _table_cells(table: "Tag") -> list[list[str]]:
    """Every row alike, with a spanning cell repeated wherever it lies."""
    import pandas as pd

    if not table.get_text().strip():
        return []
    for cell in table(["th", "td"]):
        cell.name = "td"
        cell.string = "'" + cell.get_text(" " if cell.find(_BLOCKS) else "")  # so that pandas takes none for a number
    for head in table("thead"):
        head.name = "tbody"
    frames = pd.read_html(StringIO(str(table)), flavor="lxml", displayed_only=False) if table.td else []
    return [[cell[1:] for cell in row if isinstance(cell, str)] for frame in frames for row in frame.to_numpy()]


def markdown_rows(text: str) -> list[Row]:
    """Lines split at their bars, without their markup. Rulers and fences are left out."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt()

    @cache
    def shown(cell: str) -> str:
        cell = re.sub(r"\[\^\w+\]", "", cell[:MAX_MARKED_UP]).strip()
        cell = re.sub(r"<sup>([^<]*)</sup>(?=(.?))", lambda found: raised(found[1], found[2]), cell)
        tokens = parser.parseInline(cell)[0].children or []
        return "".join(" " * x.content.startswith("<br") if x.type == "html_inline" else x.content for x in tokens)

    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    runs = (list(run) for _, run in groupby(lines, lambda line: bool(BAR.search(line[1]) or RULER.fullmatch(line[1]))))
    return filled_rows((number, map(shown, cells)) for run in runs for number, cells in _split(run))


def _split(lines: list[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Where most lines begin with a bar it is a border. Otherwise it ends an empty cell."""
    has_border = 2 * sum(bool(BAR.match(line)) for _, line in lines) > len(lines)
    for at, (number, line) in enumerate(lines):
        is_ruler = RULER.fullmatch(line) or (at == 1 and re.fullmatch(r"[\s|:-]+", line))
        if not is_ruler and not line.startswith("```"):
            cells = BAR.split(line)
            yield number, cells[has_border and not cells[0] : len(cells) - (not cells[-1])]
