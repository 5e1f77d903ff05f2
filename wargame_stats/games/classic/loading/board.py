"""From a scenario's settings to its map. docs/maps.md gives the formats."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import PlainValidator

from wargame_stats.board import lists, tiled_files
from wargame_stats.board.grid import Grid, Layout
from wargame_stats.board.listed_hexes import Naming, listed_map
from wargame_stats.board.mapfile import HexMap, Kind, add_sections, read_sections, terrain_lines
from wargame_stats.board.names import Style, style_of
from wargame_stats.board.terrain_rows import Rows, laid_out, rows_out_of_order, sheet_rows, text_rows
from wargame_stats.board.tiled import tiled_map
from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.schema import Strict, Word

if TYPE_CHECKING:
    from wargame_stats.games.classic.loading.schema import Settings

PRINTED, NO_HEX = "printed", "off-map"
HOLES = ("-", NO_HEX)
_SECTIONS = ("terrain", "area", "places")
_SLANTS = {None: 0, "rising": -1, "falling": 1}


def _example(given: Any) -> str | None:
    if given is None or spelled(str(given)) == PRINTED:
        return given and PRINTED
    if not (isinstance(given, str) and style_of(given.strip())):
        raise ValueError(f'Give the name of any hex, in quotes, such as "0705", "G5" or "7.05"; or "{PRINTED}"')
    return given.strip()


class GridSettings(Strict):
    """How the hexes stand, and how they are named."""

    hexes: Word[Literal["columns", "rows"]] = "columns"
    numbers: Word[Literal["column-row", "row-column"]] = "column-row"
    shifted: Word[Literal["even", "odd"]] = "even"
    first_row: Word[Literal["top", "bottom"]] = "top"
    blank: Word[str] | None = None
    names: Annotated[Any, PlainValidator(_example)] = None
    slant: Word[Literal["rising", "falling"]] | None = None


def read_board(settings: "Settings", loader: Loader) -> HexMap:
    """The file `map`, in any of its forms, with all that the `features` add."""
    hex_map = _read_terrain(loader.keep(loader.folder / settings.map), settings, loader)
    for name in dict.fromkeys(settings.features):
        with loader.mistakes.noted():
            _add_features(hex_map, loader.keep(loader.folder / name), settings, loader)
    return hex_map


def _read_terrain(path: Path, settings: "Settings", loader: Loader) -> HexMap:
    grid, kinds, mistakes = settings.grid, _kinds(settings, loader), loader.mistakes
    layout = Layout(
        grid.hexes == "columns", grid.numbers == "column-row", grid.first_row == "bottom", grid.shifted == "odd"
    )
    is_tiled = path.suffix.lower() in tiled_files.SUFFIXES
    heading = None if is_tiled else lists.terrain_heading(path)
    letters = _letters(settings, loader, is_drawn=not (is_tiled or heading))
    naming = Naming(style_of(grid.names or ""), _SLANTS[grid.slant], grid.names == PRINTED)
    sections = []
    if heading:
        hex_map = listed_map(lists.hex_rows(path, heading, mistakes), letters, layout, naming, kinds, mistakes)
    elif naming.slant or naming.printed:
        place = loader.place("grid", "slant" if naming.slant else "names")
        raise InputError(f"{place}: is for a list of hexes, and {path.name} is not one. Leave it out.")
    elif is_tiled:
        hex_map = tiled_map(path, letters, layout, kinds, loader.keep, mistakes)
        _check_stagger(hex_map.grid.layout, layout, path, loader)
    elif path.suffix.lower() == ".txt":
        sections = list(read_sections(path, mistakes))
        hex_map = _drawn(text_rows(terrain_lines(path, sections), letters), letters, layout, kinds, loader)
    else:
        hex_map = _drawn(sheet_rows(path, letters), letters, layout, kinds, loader)
    if naming.style:
        hex_map.grid = _restyled(hex_map.grid, naming.style, loader.place("grid", "names"))
    add_sections(hex_map, sections, mistakes)
    return hex_map


def _drawn(rows: Rows, letters: dict[str, str], layout: Layout, kinds: dict[str, Kind], loader: Loader) -> HexMap:
    hex_map = HexMap.bare(*laid_out(rows, letters, layout, loader.mistakes), kinds)
    hex_map.diagnostics += rows_out_of_order(rows)
    return hex_map


def _letters(settings: "Settings", loader: Loader, is_drawn: bool) -> dict[str, str]:
    """The terrain for each text. Only a map that is drawn in letters needs one for every terrain."""
    letters: dict[str, str] = {}
    for name, terrain in settings.terrain.items():
        letter = (terrain.letter or (name[:1] if is_drawn else name)).casefold()
        place, fix = loader.place("terrain", name, "letter"), f"Give {name} a letter of its own."
        if (owner := letters.setdefault(letter, name)) != name:
            loader.mistakes.append(f"{place}: '{letter}' is taken by {owner}, small or capital. {fix}")
        elif len(letter.split()) != 1 or "#" in letter:
            loader.mistakes.append(f"{place}: '{letter}' has a space or a #. {fix}")
    for text, terrain_name in (*((name, name) for name in settings.terrain), *((hole, "") for hole in HOLES)):
        letters.setdefault(text, terrain_name)
    unlettered = [name for name, terrain in settings.terrain.items() if not terrain.letter]
    initials = Counter(name[:1].casefold() for name in unlettered)
    for name in (name for name in unlettered if initials[name[:1].casefold()] == 1):
        letters.setdefault(name[:1].casefold(), name)
    if settings.grid.blank:
        choices = {NO_HEX: ""} | {name: name for name in settings.terrain}
        letters[""] = look_up(loader.place("grid", "blank"), settings.grid.blank, choices)
    return letters


def _kinds(settings: "Settings", loader: Loader) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for is_route, usual, table in ((False, "river", "hexsides"), (True, "road", "routes")):
        for name, given in ({usual: getattr(settings, usual)} | getattr(settings, table, {})).items():
            if spelled(name) in (*kinds, *_SECTIONS):
                loader.mistakes.append(f"{loader.place(table, name)}: the map uses this name already. Choose another.")
            kinds[spelled(name)] = Kind(is_route, getattr(given, "colour", None))
    return kinds


def _check_stagger(found: Layout, given: Layout, path: Path, loader: Loader) -> None:
    """Tiled's own settings hold, so any that are written must agree."""
    written = loader.header.get("grid", {})
    for key, differs, value in (
        ("hexes", found.upright != given.upright, "columns" if found.upright else "rows"),
        ("shifted", found.odd_shifted != given.odd_shifted, "odd" if found.odd_shifted else "even"),
    ):
        if differs and isinstance(written, dict) and key in written:
            loader.mistakes.append(f'{loader.place("grid", key)}: in {path.name} it is "{value}". Leave it out.')


def _restyled(grid: Grid, style: Style, place: str) -> Grid:
    """With its hexes named in another way."""
    if grid.labels:
        return grid
    if style.is_digits and grid.style.is_digits and style.second < grid.style.second:
        raise InputError(f"{place}: has too few digits for this map. Give such as {grid.number(0)}, or leave it out.")
    named = replace(grid, style=style._replace(doubled=style.doubled or grid.style.doubled))
    if not named.has_names:
        raise InputError(f"{place}: cannot name all of this map's hexes. Count letters from 1, or give more digits.")
    return named


def _add_features(hex_map: HexMap, path: Path, settings: "Settings", loader: Loader) -> None:
    headings = lists.feature_headings(path, is_the_map=path.name == settings.map)
    for heading in headings:
        lists.add_list(hex_map, path, heading, loader.mistakes)
    sections = [] if headings else list(read_sections(path, loader.mistakes))
    for section in (each for each in sections if each.kind == "terrain"):
        raise InputError(f"{section.place}: gives the terrain, and so does {settings.map}. Keep one.")
    add_sections(hex_map, sections, loader.mistakes)
