"""The rows of labels over a table's columns: finding them, joining their parts, and reading their scales."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wargame_stats.crt.labels import (
    DIE_WORDS,
    OPEN_ABOVE,
    OPEN_BELOW,
    Kind,
    Scale,
    Span,
    as_date,
    dated_scales,
    looks_like_label,
    read_scale,
    with_commas,
)
from wargame_stats.crt.misfits import Progress, misfit_at
from wargame_stats.crt.sheets import Cell, Grid, texts_of
from wargame_stats.crt.table import Heading

DASH = re.compile(r"[\s\u2010-\u2015\u2212.·•-]*|n/?a", re.IGNORECASE)
"""What stands where there is nothing."""
_ENDING = re.compile(f"{OPEN_BELOW}|{OPEN_ABOVE}", re.IGNORECASE)


class Headings(NamedTuple):
    """A table's rows of labels."""

    kind: Kind | None
    headings: tuple[Heading, ...]
    backward: bool
    """Whether the strongest attack stands first."""


def is_heading(row: Sequence[Cell]) -> bool:
    """Whether a row could be one of column labels."""
    texts = list(dict.fromkeys(texts_of(row)))
    labels = sum(map(looks_like_label, texts))
    return labels >= 2 and (labels >= len(texts) - 3 or bool(DIE_WORDS.search(texts[0])))


def joined_lines(grid: Grid) -> Grid:
    """Labels that run on to a second row, as `7` above `or more` does, are made whole."""
    rows = grid[:1]
    for row in grid[1:]:
        ends = {
            i: f"{above.text} {cell.text}"
            for i, (above, cell) in enumerate(zip(rows[-1], row, strict=True))
            if above.text and cell.text and not DIE_WORDS.search(f"{above.text} {cell.text}")
        }
        is_words = not any(looks_like_label(cell.text) for cell in row)
        if ends and is_words and is_heading(rows[-1]) and all(map(_is_open_ended, ends.values())):
            rows[-1] = [
                cell._replace(text=ends.get(i, f"{cell.text} {row[i].text}".strip())) for i, cell in enumerate(rows[-1])
            ]
        else:
            rows.append(row)
    return rows


def _is_open_ended(text: str) -> bool:
    return bool(_ENDING.search(text)) and looks_like_label(text)


def lone_heading(name: str) -> Headings:
    """For a table of one column, on which every attack is read."""
    scale = read_scale([name])
    span = scale.spans[0] if scale else Span(name, Fraction(1), Fraction(1), below=True, above=True)
    return Headings(scale.kind if scale else None, (Heading("", (span,), 0),), False)


def read_headings(place: str, heads: Grid, at: list[int], remarks: list[str]) -> Headings:
    """Each row of labels, as a scale. `at` has the columns of results."""
    heads = [head for head in heads if len(heads) == 1 or not _numbers_columns(head, at)] or heads[:1]
    read = [(head, *_scale(place, [head[i] for i in at], remarks)) for head in heads]
    kinds = {scale.kind for _, scale, _ in read}
    directions = {scale.spans[0].order > scale.spans[-1].order for _, scale, _ in read}
    if len(kinds - {None}) > 1 or len(directions) > 1 or (Kind.RATIO in kinds and None in kinds):
        cause = "begins labels unlike those above. Keep one kind of heading."
        raise misfit_at(place, Progress.AT_FAULT, heads[-1][at[0]], cause)
    backward = directions.pop()
    headings: list[Heading] = []
    for head, scale, first in read:
        name = next((cell.text for i, cell in enumerate(head) if cell.text and i not in at), "")
        if len(read) > 1 and (not name or name.casefold() in [each.name.casefold() for each in headings]):
            cause = "begins a heading with no name of its own. Name its terrain."
            raise misfit_at(place, Progress.AT_FAULT, head[at[first]], cause)
        spans = sorted(scale.spans, key=lambda span: span.order)
        headings.append(Heading(name, tuple(spans), len(at) - first - len(spans) if backward else first))
    return Headings(next(iter(kinds - {None}), None), tuple(headings), backward)


def _numbers_columns(head: list[Cell], at: list[int]) -> bool:
    """Whether a row only counts the columns, and is not a terrain's labels that happen to be 1, 2, 3."""
    name = " ".join(cell.text for i, cell in enumerate(head) if i not in at)
    is_nameless = (
        not re.search(r"[^\W\d]{3}", name) or re.search(r"col|num|spalte", name, re.I) or DIE_WORDS.search(name)
    )
    return bool(is_nameless) and [head[i].text for i in at] == [str(n) for n in range(1, len(at) + 1)]


def _scale(place: str, cells: list[Cell], remarks: list[str]) -> tuple[Scale, int]:
    """One heading, which may be blank at its ends, and where it begins."""
    filled = [i for i, cell in enumerate(cells) if not DASH.fullmatch(cell.text)]
    labelled = cells[filled[0] : filled[-1] + 1] if filled else cells
    labelled = [cell._replace(text=re.sub(r"\^[^\s^]+", "", cell.text)) for cell in labelled]  # raised footnote marks
    labels = with_commas([cell.text for cell in labelled])
    dated = [cell for cell in labelled if as_date(cell.text)]
    scales = dated_scales(labels) if dated else [scale for scale in [read_scale(labels)] if scale]
    if dated and len(scales) != 1:
        cause = "is a date that a spreadsheet made of a label, which could be read two ways. Type it as 2 to 1."
        raise misfit_at(place, Progress.BAD_CELL, dated[0], cause)
    if not scales or len(labels) < 2:
        count = next(n for n in range(len(labels), -1, -1) if n < 2 or read_scale(labels[:n]))
        culprit = labelled[count if looks_like_label(labels[0]) and count < len(labels) else 0]
        cause = "is no label, or is out of order. Give rising odds, numbers or ranges."
        if labels.count(culprit.text) > 1:
            cause = "labels two columns. Give each its own label, and put two tables one above the other."
        raise misfit_at(place, Progress.BAD_LABEL, culprit, cause)
    for cell, span in zip(labelled, scales[0].spans, strict=True):
        if cell.text != span.label:
            made = "decimals" if "," in span.label else "times or dates"
            remarks.append(
                f"A spreadsheet made {made} of labels. {cell.text} in {cell.address} is read as {span.label}."
            )
            break
    return scales[0], filled[0]
