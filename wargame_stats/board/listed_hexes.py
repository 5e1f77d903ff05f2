"""From a list of hexes to a grid: where each lies, and how they are named."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import Grid, Layout
from wargame_stats.board.lists import add_names, cell
from wargame_stats.board.mapfile import HexMap, Kind
from wargame_stats.board.names import DOTTED, LETTERED, NAME, Style, are_doubled, key_of, letter_number, style_of
from wargame_stats.board.terrain_rows import MAX_SIZE, gridded
from wargame_stats.errors import InputError, Mistakes, spelled, unknown
from wargame_stats.jit.rules import Array
from wargame_stats.sheets.records import Record

Counts = tuple[int, int]


class Naming(NamedTuple):
    """What the settings say of a list's names."""

    style: Style | None = None
    """By default, as the list has them."""
    slant: int = 0
    """Where the second count runs diagonally: the half hexes by which each line is set off from the one before."""
    printed: bool = False
    """Whether results use the column `printed`."""


class _Hex(NamedTuple):
    row: int
    column: int
    record: Record


def listed_map(
    records: Sequence[Record],
    letters: Mapping[str, str],
    layout: Layout,
    naming: Naming,
    kinds: Mapping[str, Kind],
    mistakes: Mistakes,
) -> HexMap:
    """Any hex that the list leaves out is a hole."""
    style = _style([each.cells["hex"] for each in records if "hex" in each.cells], naming.style)
    hexes, is_regular = _located(records, style, layout, mistakes)
    if naming.slant and is_regular:
        hexes, is_regular = _straightened(hexes, layout, naming.slant), False
    hexes = _once_each(hexes, mistakes)
    grid, terrain, indexes = _laid(hexes, _terrains(hexes, letters, mistakes), layout)
    located = [(here, each.record) for here, each in zip(indexes, hexes, strict=True) if terrain[here]]
    if is_regular and any("hex" in each.cells for each in records):
        lettered = "" if style.first else "columns" if layout.column_first else "rows"
        grid = replace(grid, style=style, layout=layout._replace(lettered=lettered))
    if not is_regular:
        grid = replace(grid, labels=_labels(grid, located, "hex", mistakes))
    hex_map = HexMap.bare(_with_printed(grid, located, naming.printed, mistakes), terrain, kinds)
    hex_map.unmarked += 1
    add_names(hex_map, located, mistakes)
    return hex_map


def _style(names: Sequence[str], wanted: Style | None) -> Style:
    """That of most of the names. Those with a leading zero show the padding."""
    styles = Counter(filter(None, (style_of(name.zfill(4) if name.isdigit() else name) for name in names)))
    forms = Counter((not each.first, each.separator) for each in styles.elements())
    form = forms.most_common(1)[0][0] if forms else (False, "")
    alike = [each for each in styles if (not each.first, each.separator) == form]
    if form == (False, ""):
        return _digits_style(names, alike, wanted)
    second = max(each.second for each in alike)
    if form[1] == ".":
        second = _padding([parts[2] for parts in map(DOTTED.fullmatch, names) if parts])
    doubled = are_doubled(parts[1] for parts in map(LETTERED.fullmatch, names) if parts)
    return Style(max(each.first for each in alike), second, form[1], doubled or bool(wanted and wanted.doubled))


def _padding(seconds: Sequence[str]) -> int:
    """Of what follows the dots. Where 1.11 comes with no 1.10, a spreadsheet has made 1.1 of that."""
    padded = [len(each) for each in seconds if each.startswith("0")]
    is_trimmed = not any(each.endswith("0") for each in seconds)
    return max(padded, default=max(map(len, seconds)) if is_trimmed else 1)


def _digits_style(names: Sequence[str], found: Sequence[Style], wanted: Style | None) -> Style:
    """Five or six digits are parted where that leaves the fewest holes."""
    if wanted and wanted.is_digits:
        return wanted
    if set(found) <= {Style()}:
        return Style()

    def misfit(style: Style) -> float:
        counts = np.array([each for each in map(style.digits, names) if each] or [(0, 0)])
        spans = np.ptp(np.percentile(counts, (1, 99), axis=0), axis=0) + 1  # a slip of the pen does not count
        return float(spans.prod() + MAX_SIZE * (len(names) - len(counts)))

    return min(Style(), Style(3 if Style(3, 3) in found else 2, 3), key=misfit)


def _counts(name: str, style: Style) -> Counts | None:
    if style.is_digits:
        return style.digits(name)
    if style.first:
        return next(reversed(style.dotted(name)), None)  # the others are padded, so a short one has lost its zeros
    parts = LETTERED.fullmatch(name)
    letter = letter_number(parts[1], style.doubled) if parts else None
    return (letter, int(parts[2])) if parts and letter else None


def _whole(record: Record, column: str) -> int:
    text = cell(record, column)
    count = int(text) if text.isascii() and text.isdigit() and len(text) < 4 else None
    count = letter_number(text) if text.isascii() and text.isalpha() else count
    if count is None:
        raise InputError(f"{record.place}: its {column} is '{text}'. Give a whole number from 0 to 999.")
    return count


def _located(records: Sequence[Record], style: Style, layout: Layout, mistakes: Mistakes) -> tuple[list[_Hex], bool]:
    """And whether their names follow from where they lie. With a `column` and a `row`, they need not."""
    has_counts = any({"column", "row"} <= each.cells.keys() for each in records)
    has_names = any("hex" in each.cells for each in records)
    hexes, odd = [], []
    for record in records:
        with mistakes.noted():
            counts = _counts(cell(record, "hex"), style) if has_names else None
            named = (counts[1], counts[0]) if counts and layout.column_first else counts
            given = (_whole(record, "row"), _whole(record, "column")) if has_counts else named
            if given is None:
                raise InputError(
                    f"{record.place}: '{record.cells['hex']}' is not a hex number. Give one such as {style.name(7, 5)}."
                )
            hexes.append(_Hex(*given, record))
            odd += [hexes[-1]] * (has_names and given != named)
    if not hexes:
        raise InputError(*mistakes)
    if 2 * len(odd) > len(hexes):
        return hexes, False
    for row, column, (place, cells) in odd:
        with mistakes.noted():
            raise InputError(f"{place}: hex {cells['hex']} is not in column {column} and row {row}. Mend either.")
    return hexes, True


def _straightened(hexes: Sequence[_Hex], layout: Layout, slant: int) -> list[_Hex]:
    """With the counts along each line beginning level, and not further over in each."""
    lines, along = np.array([each[:2] for each in hexes]).T[:: -1 if layout.upright else 1]
    shifted = (lines % 2 == layout.odd_shifted) * (-1 if layout.upright and layout.northward else 1)
    along = (2 * along + slant * (-1 if layout.northward else 1) * lines - shifted) // 2
    counts = np.column_stack((lines, along - along.min() + 1)[:: -1 if layout.upright else 1])
    return [_Hex(row, column, each.record) for (row, column), each in zip(counts.tolist(), hexes, strict=True)]


def _once_each(hexes: Sequence[_Hex], mistakes: Mistakes) -> list[_Hex]:
    first: dict[Counts, _Hex] = {}
    for each in hexes:
        if (earlier := first.setdefault(each[:2], each)) is not each:
            with mistakes.noted():
                line = earlier.record.place.rpartition(", ")[2]
                raise InputError(f"{each.record.place}: gives the same hex as {line}. Keep one.")
    return list(first.values())


def _terrains(hexes: Sequence[_Hex], letters: Mapping[str, str], mistakes: Mistakes) -> list[str]:
    """One that cannot be read is noted once, and taken for the first terrain."""
    known: dict[str, str] = {}
    texts = [each.record.cells.get("terrain", "") for each in hexes]
    for text, each in zip(texts, hexes, strict=True):
        if text not in known:
            known[text] = next(iter(letters.values()))
            with mistakes.noted():
                known[text] = terrain_named(text, letters, each.record.place)
    return [known[text] for text in texts]


def terrain_named(text: str, letters: Mapping[str, str], place: str) -> str:
    """By its name or its letter."""
    for key in (text.casefold(), spelled(text)):
        if key in letters:
            return letters[key]
    if not text:
        raise InputError(f"{place}: has no terrain. Give one, or say what an empty cell means with grid.blank.")
    error = unknown(place, text, dict.fromkeys(filter(None, letters.values())))
    raise InputError(f"{error} Or add it to [terrain].")


def _laid(hexes: Sequence[_Hex], terrains: Sequence[str], layout: Layout) -> tuple[Grid, Array, list[int]]:
    """The grid, the terrain by index, and the index of each of the hexes."""
    at = np.array([each[:2] for each in hexes])
    low, size = at.min(0), np.ptp(at, axis=0) + 1
    if size.max() > MAX_SIZE:
        furthest = hexes[abs(at - np.median(at, axis=0)).max(1).argmax()]
        raise InputError(
            f"{furthest.record.place}: with this hex the map has {size[1]} columns and {size[0]} rows. "
            f"Give at most {MAX_SIZE} of each."
        )
    if not any(terrains):
        raise InputError(f"{hexes[0].record.place}: every hex of the map is left out. Give some a terrain.")
    drawn, (rows, columns) = np.zeros(size, np.array(terrains).dtype), (at - low).T
    drawn[rows, columns] = terrains
    indexes = columns * size[0] + rows if layout.upright else rows * size[1] + columns
    return *gridded(drawn, int(low[0]), int(low[1]), layout), indexes.tolist()


def _labels(grid: Grid, located: Sequence[tuple[int, Record]], column: str, mistakes: Mistakes) -> tuple[str, ...]:
    """The names in a column, by index."""
    labels, taken = [""] * len(grid), set[str]()
    for here, record in located:
        with mistakes.noted():
            name = cell(record, column)
            if not NAME.fullmatch(name):
                raise InputError(f"{record.place}: '{name}' is no name for a hex. Give one such as 0705, G5 or 7.05.")
            if key_of(name) in taken:
                raise InputError(f"{record.place}: another hex is named {name} too. Give each its own name.")
            labels[here] = name.zfill(4) if name.isdigit() else name
            taken.add(key_of(name))
    return tuple(labels)


def _with_printed(grid: Grid, located: Sequence[tuple[int, Record]], is_used: bool, mistakes: Mistakes) -> Grid:
    """The column `printed` gives second names. Unless results are to use them, those that would confuse are dropped."""
    given = [(here, record) for here, record in located if "printed" in record.cells]
    if not given and is_used:
        raise InputError(f"{located[0][1].place}: has no column printed, which grid.names asks for. Add it.")
    if not given:
        return grid
    own = tuple(grid.number(here) * (here not in grid.holes) for here in range(len(grid)))
    taken, uses = set(map(key_of, own)), Counter(key_of(record.cells["printed"]) for _, record in given)
    aliases = [""] * len(grid)
    for here, (place, cells) in given:
        name, key = cells["printed"], key_of(cells["printed"])
        is_anothers = key in taken and key != key_of(own[here])
        if is_used and is_anothers:
            raise InputError(f"{place}: its printed name, {name}, is another hex's number. Move the names to hex.")
        aliases[here] = name if uses[key] == 1 and not is_anothers and LETTERED.fullmatch(name) else ""
    if is_used:
        return replace(grid, labels=_labels(grid, located, "printed", mistakes), aliases=own)
    return replace(grid, aliases=tuple(aliases))
