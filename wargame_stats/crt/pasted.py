"""Text that was copied from a page, where only spaces or line ends part the cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from pathlib import Path

from wargame_stats.crt.labels import DIE_WORDS, looks_like_label, read_scale
from wargame_stats.crt.spaced import Line, spaced_sheet
from wargame_stats.sheets.markup import RULER
from wargame_stats.sheets.rows import Row, Sheet, filled_rows

MAX_FIGURED, MAX_LINE, MOST_STACKED = 1000, 2000, 40
"""The lines of figures, the characters read of a line, and the columns of a table that has a cell on each line."""


def pasted_sheets(path: Path, text: str) -> Iterator[Sheet]:
    """Cut at slashes, where the columns line up, or at every space; with a cell on each line; or as one column."""
    lines = [Line(number, line.rstrip("| ")) for number, line in enumerate(text.split("\n"), 1)]
    lines = [line for line in lines if line.text.strip() and not RULER.fullmatch(line.text)]
    lines = [line._replace(text=line.text[:MAX_LINE]) for line in lines]
    if sum(2 * len(re.findall(r"\d\S*", line.text)) >= len(line.text.split()) for line in lines) > MAX_FIGURED:
        yield Sheet(
            [], fault=f"{path}: has more than the limit of {MAX_FIGURED:,} lines of figures. Save the table alone."
        )
        return
    if any(re.match(r"[^\d/]*(/\w+)? / .* / ", line.text) for line in lines):  # a corner, then labels
        yield Sheet(filled_rows((number, line.split(" / ")) for number, line in lines))
    if "\t" not in text:
        yield Sheet(_aligned_rows(lines))
    lines = [line._replace(text=line.text.strip()) for line in lines]
    yield Sheet(_even_rows(lines, r"\s{2,}"))
    yield spaced_sheet(path, lines)
    yield Sheet(_even_rows(lines, r"\s+"))
    yield Sheet(_stacked_rows(lines))
    yield Sheet([Row(number, text.rsplit(None, 1) if _is_pair(text) else [text]) for number, text in lines])


def _is_pair(text: str) -> bool:
    """Whether a line could be one of a table with a single column."""
    *lead, _ = text.split()
    return len(lead) == 1 or all(map(DIE_WORDS.fullmatch, lead))


def _aligned_rows(lines: Sequence[Line]) -> list[Row]:
    """Cut where every line of the table has a space, so that a blank cell keeps its place."""
    table = {
        number: line for number, line in lines if re.search(r"\S\s{2,}\S", line) or re.match(r"\s*\S*\d\S*\s*$", line)
    }
    ink = [
        "x" if any(not letter.isspace() for letter in column) else " "
        for column in zip_longest(*table.values(), fillvalue=" ")
    ]
    cuts = [found.span() for found in re.finditer("x+(?: x+)*", "".join(ink))]
    cells = {number: [line[start:end] for start, end in cuts] for number, line in table.items()}
    if any(re.search(r"\S\s{2,}\S", cell) for row in cells.values() for cell in row):
        return []
    return filled_rows((number, cells.get(number, [line])) for number, line in lines)


def _even_rows(lines: Sequence[Line], gap: str) -> list[Row]:
    """Cut at the gaps, if all the rows then have as many cells."""
    rows = []
    for number, line in lines:
        words = re.match(r"[^\d+<>≤≥=\u2010-\u2015\u2212-]*[^\W\d]\s+(?=\S*\d)", line)  # such as "Die Roll"
        rest = re.split(gap, line[words.end() if words else 0 :])
        rows.append((number, [words[0], *rest] if words else rest))
    counts = [len(cells) for _, cells in rows if len(cells) > 2]
    return filled_rows(rows) if len(set(counts[1:])) == 1 and counts[1] - counts[0] in (0, 1) else []


def _stacked_rows(lines: Sequence[Line]) -> list[Row]:
    """A browser may give a cell to each line. The labels then tell how many make a row."""
    texts = [line.text for line in lines]
    for corner in (at for at, text in enumerate(texts) if not looks_like_label(text)):
        labels = list(takewhile(looks_like_label, texts[corner + 1 : corner + 1 + MOST_STACKED]))
        for count in (n for n in range(len(labels), 1, -1) if read_scale(labels[:n])):
            width = 1 + count + bool(DIE_WORDS.search("".join(texts[corner + 1 + count :][:1])))
            if stop := _stack_end(texts, corner, width):
                table = [Row(lines[at].number, texts[at : at + width]) for at in range(corner, stop, width)]
                return sorted([*table, *(Row(number, [text]) for number, text in (*lines[:corner], *lines[stop:]))])
    return []


def _stack_end(texts: Sequence[str], corner: int, width: int) -> int:
    """Where rows of this width end, or 0 if they do not fit. A blank cell leaves no line, and throws them out."""
    start = stop = corner + width
    while stop + width <= len(texts) and read_scale(texts[start : stop + 1 : width]):
        stop += width
    if stop < start + 3 * width:
        return 0
    results = {text for at, text in enumerate(texts[start : stop - 1]) if at % width}
    has_more = stop < len(texts) and (texts[stop] in results or read_scale(texts[start : stop + 1 : width]))
    took_a_note = len(texts[stop - 1]) > 2 + max(map(len, results))
    return 0 if has_more or took_a_note else stop
