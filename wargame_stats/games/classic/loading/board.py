"""From a scenario's settings to its map. docs/maps.md gives the formats."""

from typing import TYPE_CHECKING, Literal

from wargame_stats.board.grid import Layout
from wargame_stats.board.mapfile import HexMap, Kind, read_map
from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.schema import Strict, Word

if TYPE_CHECKING:
    from wargame_stats.games.classic.loading.schema import Settings


class GridSettings(Strict):
    hexes: Word[Literal["columns", "rows"]] = "columns"
    numbers: Word[Literal["column-row", "row-column"]] = "column-row"
    shifted: Word[Literal["even", "odd"]] = "even"
    first_row: Word[Literal["top", "bottom"]] = "top"
    blank: Word[str] | None = None


def read_board(settings: "Settings", loader: Loader) -> HexMap:
    letters: dict[str, str] = {}
    for name, terrain in settings.terrain.items():
        letter = (terrain.letter or name[:1]).casefold()
        if letters.setdefault(letter, name) != name or len(letter.split()) != 1 or "#" in letter:
            taken = f"{loader.place('terrain', name, 'letter')}: '{letter}' is taken, or has a space or a #."
            loader.mistakes.append(f"{taken} Give {name} a letter of its own.")
    letters = letters | {name: name for name in settings.terrain if name not in letters}
    grid, path = settings.grid, loader.keep(loader.folder / settings.map)
    if grid.blank:
        letters[""] = look_up(loader.place("grid", "blank"), grid.blank, {name: name for name in settings.terrain})
    layout = Layout(
        grid.hexes == "columns", grid.numbers == "column-row", grid.first_row == "bottom", grid.shifted == "odd"
    )
    features = loader.keep(loader.folder / settings.features[0]) if settings.features else None
    is_text = path.suffix.lower() == ".txt"
    if is_text and features:
        raise InputError(
            f"{loader.place('features')}: is for a map in a spreadsheet. Put these sections in {path.name}."
        )
    text, sheet = (path, None) if is_text else (features, path)
    return read_map(text, letters, loader.mistakes, (), layout, sheet, _kinds(settings))


def _kinds(settings: "Settings") -> dict[str, Kind]:
    kinds = {}
    for is_route, usual, table in ((False, "river", "hexsides"), (True, "road", "routes")):
        for name, given in ({usual: getattr(settings, usual)} | getattr(settings, table, {})).items():
            kinds[spelled(name)] = Kind(is_route, getattr(given, "colour", None))
    return kinds
