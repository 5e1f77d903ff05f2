"""Tables whose every column is a pair, such as `Def` and `Att`. Each pair is joined into one cell."""

from wargame_stats.crt.headings import is_heading
from wargame_stats.crt.labels import looks_like_label, open_word
from wargame_stats.crt.sheets import Cell, Grid, is_caption, texts_of, transposed
from wargame_stats.crt.table import paired


def joined_pairs(grid: Grid) -> tuple[Grid, tuple[str, ...]]:
    """The grid with its pairs of columns or of rows joined, and the names of a pair; or as it was, and none."""
    joined, names = _joined(grid)
    if names:
        return joined, names
    joined, names = _joined(transposed(grid))
    if not names:
        return grid, ()
    rows = transposed(joined)
    blank = [cell._replace(text="") for cell in rows[0][1:]]
    captions = [[next(cell for cell in row if cell.text), *blank] for row in grid if is_caption(row)]
    return [*captions, *rows], names


def _joined(grid: Grid) -> tuple[Grid, tuple[str, ...]]:
    for at, row in enumerate(grid[1:], 1):
        firsts = _pairs_in(row) if is_heading(grid[at - 1]) else []
        if firsts and all(_spans_both(grid[at - 1], i) for i in firsts):
            names = row[firsts[0]].text, row[firsts[0] + 1].text
            heading = [
                top if cell.text in (*names, top.text) else top._replace(text=f"{top.text} {cell.text}".strip())
                for top, cell in zip(grid[at - 1], row, strict=True)
            ]
            above = [_merged(each, firsts, are_results=False) for each in [*grid[: at - 1], heading]]
            return [*above, *(_merged(each, firsts, not is_caption(each)) for each in grid[at + 1 :])], names
    return grid, ()


def _pairs_in(row: list[Cell]) -> list[int]:
    """Where each pair begins, if the row is two words over and over, with no roll beside them."""
    texts = [cell.text for cell in row]
    if any(looks_like_label(text) or open_word(text) is not None for text in texts):
        return []
    for start in range(min(3, len(texts) - 3)):
        names = texts[start : start + 2]
        firsts = [i for i in range(start, len(texts), 2) if texts[i : i + 2] == names]
        if all(names) and names[0] != names[1] and len(firsts) > 1:
            return firsts
    return []


def _spans_both(heading: list[Cell], first: int) -> bool:
    return len(set(texts_of(heading[first : first + 2]))) == 1


def _merged(row: list[Cell], firsts: list[int], are_results: bool) -> list[Cell]:
    cells = list(row)
    for i in reversed(firsts):
        one, other = row[i : i + 2]
        if are_results and (one.text or other.text):
            cell = one._replace(text=paired(one.text, other.text), halves=(one.text, other.text))
        else:
            cell = one if one.text else other
        cells[i : i + 2] = [cell._replace(is_missing=other.is_missing)]
    return cells
