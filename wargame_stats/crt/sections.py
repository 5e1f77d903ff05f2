"""A grid cut where one table ends and another begins, and the check that no row of a table lies outside it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from wargame_stats.crt.headings import is_heading
from wargame_stats.crt.labels import looks_like_label, open_word
from wargame_stats.crt.sheets import Cell, Grid, is_caption, texts_of
from wargame_stats.crt.table import Table


def sections(grid: Grid) -> list[Grid]:
    """Each holds a table, or a chart of another kind, with the titles above it."""
    filled = [at for at, row in enumerate(grid) if not is_caption(row)]
    parts: list[list[int]] = [filled[:1]]
    for before, at in pairwise(filled):
        is_apart = at > before + 1 or grid[at][0].line > grid[before][0].line + 1
        if _begins_section(grid[at], [grid[i] for i in (parts[-1][0], before)], is_apart) and len(parts[-1]) > 1:
            parts.append([])
        parts[-1].append(at)
    joined = parts[:1]
    for part in parts[1:]:
        if _goes_on([grid[at] for at in joined[-1]], [grid[at] for at in part], part[0] > joined[-1][-1] + 1):
            joined[-1] += part
        else:
            joined.append(part)
    cuts = [_first_title(grid, one[-1] + 1, other[0]) for one, other in pairwise(joined)]
    return [_without_empty_columns(grid[start:stop]) for start, stop in pairwise([0, *cuts, len(grid)])]


def _is_labelled(row: Sequence[Cell]) -> bool:
    """Whether a row begins with a roll, or with odds."""
    lead = texts_of(row)[0]
    return looks_like_label(lead) or (open_word(lead) is not None and bool(row[0].text))


def _begins_section(row: list[Cell], first_and_last: Grid, is_apart: bool) -> bool:
    first, last = first_and_last
    if texts_of(row) == texts_of(first):
        return True
    if _is_labelled(row):  # a heading with a blank corner
        return is_apart and not row[0].text and bool(last[0].text) and is_heading(row) and _is_labelled(last)
    if _is_labelled(last):
        return is_apart or is_heading(row)
    corner = texts_of(row)[0]
    names_dice = re.search(r"\b(die|dice|roll)", corner, re.IGNORECASE)
    is_words = all(re.search(r"[^\W\d]{3}", text) and not looks_like_label(text) for text in texts_of(row))
    return is_apart and bool(names_dice or is_words or (corner == texts_of(first)[0] and is_heading(row)))


def _goes_on(table: Grid, more: Grid, has_title: bool) -> bool:
    """Whether what seemed to begin another table is a repeated heading, or a row whose roll is mistyped."""
    known, rolls = ({texts_of(row)[0] for row in rows if _is_labelled(row)} for rows in (table, more[1:]))
    if texts_of(more[0]) in map(texts_of, table):
        return not known & rolls if known else not {row[0].text for row in table} & {row[0].text for row in more[1:]}
    is_adjacent = more[0][0].line == table[-1][0].line + 1
    return bool(known) and is_adjacent and not has_title and not known & rolls


def _first_title(grid: Grid, start: int, heading: int) -> int:
    """Of the captions between two tables, those right under the first and set apart from the rest are its notes."""
    under = list(takewhile(lambda at: grid[at][0].line == grid[at - 1][0].line + 1, range(start, heading)))
    return start + len(under) if start + len(under) < heading else max(start, heading - 1) if under else start


def _without_empty_columns(grid: Grid) -> Grid:
    kept = [i for i in range(len(grid[0])) if any(row[i].text for row in grid)]
    return [[row[i] for i in kept] for row in grid]


def titles(section: Grid) -> list[str]:
    """The captions above its first row of cells, the nearest first."""
    return [texts_of(row)[0].strip("#: ") for row in takewhile(is_caption, section)][::-1]


def _words(texts: Iterable[str]) -> list[str]:
    return [word for text in texts for word in re.findall(r"[^\s,;|\"]+", text)]


class Results:
    """The words of a table's results, by which a row of the table is told from a note."""

    def __init__(self, table: Table, width: int) -> None:
        halves = [half for column in table.columns for entry in column for half in entry.halves]
        self.words, self.width = set(_words([*table.results, *halves])), width

    def fill(self, row: Sequence[Cell], is_near: bool) -> bool:
        """Whether they make up a row, or half of one, but for its label. Near the table, any repeated word counts."""
        words = _words(texts_of(row))
        counts, is_led = Counter(words), any(map(looks_like_label, words[:1]))
        hits = [word for word in words if word in self.words or (is_near and is_led and counts[word] > 1)]
        if is_led and any(texts_of(row)[0].count(separator) == self.width > 2 for separator in ",;"):
            return len(words) < 4 * self.width
        if not is_near and not re.search(r"[^\W\d]", "".join(hits)):  # any chart may hold numbers and dashes
            return is_led and min(len(hits), len(words) - 1) >= max(self.width, len(words) - 2, 2)
        return 2 * len(hits) >= max(self.width, 3) and len(words) - len(hits) <= 1 + len(hits) // 2
