"""A table whose cells are parted by single spaces, though a label or a result may have spaces of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

from wargame_stats.crt.labels import DIE_WORDS, OPEN_ABOVE, OPEN_BELOW, follows, looks_like_label, open_word, read_scale
from wargame_stats.errors import InputError
from wargame_stats.sheets.rows import Row, Sheet

MOST_WRAPS, MOST_DOUBTFUL_WORDS = 8, 10
"""The lines that a heading may take, and the words of which it is unknown whether they begin a result."""
_FIGURE = r"[^\s\d]{0,2}\d\S*"
_LABEL = re.compile(
    rf"(?:(?:[<>≤≥]=?|up to|at least|at most|\w+ than) )?{_FIGURE}"
    rf"(?:(?<=,) {_FIGURE}| (?:to|thru|zu|[-–:]) {_FIGURE})*(?: (?:{OPEN_BELOW}|{OPEN_ABOVE}))?(?!\S)|\S+",
    re.IGNORECASE,
)
"""A label of several words, such as `2 to 1` or `7 or more`; or else one word."""
_WRAPPED = re.compile(rf"{DIE_WORDS.pattern}|or|and|less|fewer|more|worse|better|lower|higher", re.IGNORECASE)


class Line(NamedTuple):
    """A line that is not empty."""

    number: int
    text: str


class Head(NamedTuple):
    """A line of column labels."""

    corner: str
    labels: list[str]
    names: list[str]
    """The words after the labels, which may head further columns."""


def spaced_sheet(path: Path, lines: Sequence[Line]) -> Sheet:
    """Each heading is split, with the rows under it. Any other line is one cell."""
    rows: list[Row] = []
    at = 0
    try:
        while at < len(lines):
            table, at = _table_at(path, lines, at)
            rows += table
    except InputError as error:
        return Sheet(rows, fault=str(error))
    return Sheet(rows)


def _head(text: str) -> Head | None:
    """An ending that wrapped to the next line, such as `or less`, rejoins its label."""
    parts = _LABEL.findall(" ".join(text.split()))
    at = [i for i, part in enumerate(parts) if looks_like_label(part)]
    if len(at) < 2:
        return None
    labels, after = parts[at[0] : at[-1] + 1], " ".join(parts[at[-1] + 1 :])
    for end, words in ((0, OPEN_BELOW), (-1, OPEN_ABOVE)):
        if ending := re.search(words, after, re.IGNORECASE):
            labels[end], after = f"{labels[end]} {ending[0]}", after.replace(ending[0], "")
    names = [after.strip()] if DIE_WORDS.search(after) else after.split()
    is_scale = read_scale(labels) or (len(labels) > 2 and DIE_WORDS.search(" ".join(parts[: at[0]])) and not names)
    return Head(" ".join(parts[: at[0]]), labels, names) if is_scale else None


def _wrapped_head(lines: Sequence[Line], at: int) -> tuple[Head | None, int]:
    """The heading that begins on a line, with as many lines as go on with it; and the line after those."""
    text, found = lines[at].text, (_head(lines[at].text), at + 1)
    if found[0] or _is_scrap(text):
        for stop, line in enumerate(lines[at + 1 : at + MOST_WRAPS], at + 2):
            if not _is_scrap(line.text) or (found[0] and (own := _head(line.text)) and own.corner):
                break
            text = f"{text} {line.text}"
            if (head := _head(text)) and read_scale(head.labels):
                found = head, stop
            elif len(line.text.split()) > 2:
                break
    return found


def _is_scrap(text: str) -> bool:
    return all(looks_like_label(part) or _WRAPPED.fullmatch(part) for part in _LABEL.findall(text))


def _table_at(path: Path, lines: Sequence[Line], at: int) -> tuple[list[Row], int]:
    """The rows of the table that begins on a line, or that line alone; and the line after them."""
    head, start = _wrapped_head(lines, at)
    alone = [Row(lines[at].number, [lines[at].text])], at + 1
    if head is None or start == len(lines):
        return alone
    labels, under = head.labels, lines[start].text.split()
    pair = under[-2 * len(labels) :]
    heads = [Row(lines[start - 1].number, [head.corner, *labels, *head.names])]
    if pair == pair[:2] * len(labels) and pair[0] != pair[1] and not any(map(looks_like_label, under)):
        doubled = [head.corner, *(label for label in labels for _ in "12")]
        heads = [heads[0]._replace(cells=doubled), Row(lines[start].number, [" ".join(under[: -len(pair)]), *pair])]
        start += 1
    rows = _rows_under(lines, start, len(heads[0].cells) - 1)
    body = [row for row in rows if len(row.cells) > 1]
    if len(body) < 2:
        if head.corner and (other := _head(lines[start].text)) and other.corner and len(other.labels) != len(labels):
            raise InputError(_unplaced(path, lines[start].number, len(other.labels), len(labels)))
        return alone
    if head.names and all(len(row.cells) == 1 + len(labels) for row in body):  # then those words head no column
        heads[0] = heads[0]._replace(cells=[head.corner, *labels])
    joined = {row.line: row for row in _with_whole_results(path, body, len(heads[0].cells) - 1)}
    return [*heads, *(joined.get(row.line, row) for row in rows)], start + len(rows)


def _rows_under(lines: Sequence[Line], start: int, width: int) -> list[Row]:
    """Down to the last row before another heading. A row is its label and its words; a note among them is one cell."""
    rows, words, last = list[Row](), set[str](), 0
    for number, text in lines[start:]:
        cells, is_next = _label_and_words(text, width), last == len(rows)
        fits = len(cells) == width + 1
        is_alike = 2 * sum(word in words for word in cells[1:]) >= max(len(cells) - 1, width)
        goes_on = bool(cells and last) and follows(rows[last - 1].cells[0], cells[0])
        is_row = bool(cells) and not (last > 1 and _is_prose(cells[1:], words))
        if is_row and ((fits or is_alike or goes_on or not last) if is_next else is_alike or (goes_on and fits)):
            rows.append(Row(number, cells))
            words, last = words | set(cells[1:]), len(rows)
        elif not last or _head(text) or len(rows) > last + MOST_WRAPS:
            break
        else:
            rows.append(Row(number, [text]))
    return rows[:last]


def _is_prose(words: list[str], known: set[str]) -> bool:
    """Whether they are all new, all different, and partly in lower case, as a note's are and no row's so far."""
    lettered = [word for word in words if word.isalpha()]
    is_new = not known & set(lettered) and len(set(words)) == len(words) > 1
    return is_new and any(word.islower() and len(word) > 1 for word in lettered)


def _label_and_words(text: str, width: int) -> list[str]:
    """A row that begins with its label, or a name with a label for each column; or nothing."""
    wide, words, parts = (
        re.split(r"\s{2,}|\t", text),
        re.findall(r"\S+(?: / \S+)*", text),
        _LABEL.findall(" ".join(text.split())),
    )
    led = [
        cells
        for cells in (wide, words, [parts[0], *words[len(parts[0].split()) :]])
        if len(cells) > 1 and (looks_like_label(cells[0]) or open_word(cells[0]) is not None)
    ]
    if led:
        return next((cells for cells in led if len(cells) == width + 1), led[-1])
    for name, spans in ((each[:-width], each[-width:]) for each in (wide, words, parts)):
        is_named = name and not any(map(looks_like_label, name))
        if is_named and all(looks_like_label(span) or len(span) == 1 for span in spans):
            return [" ".join(name), *spans]
    return []


def _with_whole_results(path: Path, body: list[Row], width: int) -> list[Row]:
    """Words are joined into results if just one choice of those that begin a result gives every row its width."""
    odd = [row for row in body if len(row.cells) != width + 1]
    if not odd:
        return body
    shapes = [[_shape(word) for word in row.cells[1:]] for row in body]
    sure = {shape for row in shapes for shape in (row if len(row) == width else row[:1])}
    doubtful = sorted({shape for row in shapes for shape in row} - sure)
    choices = [
        beginnings
        for count in range(len(doubtful) + 1 if len(doubtful) <= MOST_DOUBTFUL_WORDS else 0)
        for beginnings in (sure.union(more) for more in combinations(doubtful, count))
        if all(sum(shape in beginnings for shape in row) == width for row in shapes)
    ]
    if len(choices) != 1 or _has_stray_word(shapes, choices[0]):
        culprit = next((row for row in odd if len(row.cells) <= width), odd[0])
        raise InputError(_unplaced(path, culprit.line, len(culprit.cells) - 1, width))
    return [Row(row.line, [row.cells[0], *_grouped(row.cells[1:], choices[0])]) for row in body]


def _shape(word: str) -> str:
    return re.sub(r"\d+", "0", word)


def _has_stray_word(shapes: list[list[str]], beginnings: set[str]) -> bool:
    """A word that just once follows a whole result may belong to either neighbour, or to neither."""
    results = Counter(result for row in shapes for result in _grouped(row, beginnings))
    return any(count == 1 and once.startswith(f"{whole} ") for once, count in results.items() for whole in results)


def _grouped(words: Sequence[str], beginnings: set[str]) -> list[str]:
    starts = [at for at, word in enumerate(words) if _shape(word) in beginnings]
    return [" ".join(words[start:stop]) for start, stop in pairwise([*starts, len(words)])]


def _unplaced(path: Path, line: int, words: int, width: int) -> str:
    return (
        f"{path}, line {line}: has {words} entries for {width} columns, and spaces alone do not tell which is where. "
        "Mend the row, or part the cells with commas."
    )
