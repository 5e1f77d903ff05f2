"""The rows of cells that every kind of file is read into."""

import re
from collections.abc import Iterable
from typing import NamedTuple

ERROR_VALUE = re.compile(r"#(N/A|[A-Z/0]+[!?])")
"""What a spreadsheet leaves where it took a text for a formula, such as `#NAME?`."""
COMMENT = re.compile(rf"(?!{ERROR_VALUE.pattern})#(?!(\d+|[IVX]+)\b) *[^\s,;]")
"""How a comment begins. `#` alone heads a column of numbers or marks a terrain, and `#3` or `#II` is a name."""


class Row(NamedTuple):
    """One row that holds something."""

    line: int
    """As a spreadsheet would number it."""
    cells: list[str]

    @property
    def texts(self) -> list[str]:
        """Its cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        """Whether it begins with a `#` and words."""
        return bool(COMMENT.match(self.texts[0]))


class Sheet(NamedTuple):
    """One sheet of a workbook, or one way to split a text into cells."""

    rows: list[Row]
    name: str = ""
    """Its name in a workbook."""
    fault: str = ""
    """A message, if it could not be read whole. Its rows then serve only to tell what it is."""


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """The numbered rows that hold anything, with their cells trimmed."""
    trimmed = (Row(line, [cell.strip() for cell in cells]) for line, cells in rows)
    return [row for row in trimmed if any(row.cells)]


def raised(text: str, after: str = "") -> str:
    """A superscript in plain text: `^2`. The ending of `1st` and the top of a fraction are as they are typed."""
    text = "".join(text.split())
    if after.startswith(("/", "\u2044")):
        return f" {text}"
    if re.fullmatch(r"\[\w+\]", text):  # a link to a footnote
        return ""
    return text if re.fullmatch(r"\W*|st|nd|rd|th", text) else f"^{text}"


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column that is counted from 0."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
