"""What a question about combat is asked of: a built-in game, a table's file, or a scenario's table."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from wargame_stats.crt import source
from wargame_stats.crt.answers import Grid
from wargame_stats.crt.charts import Charts
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.options import check_options
from wargame_stats.crt.table import BUILT_IN
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games import REGISTRY, folder_of, get_game, is_scenario
from wargame_stats.games.game import Game, OwnTable

Options = Mapping[str, Any]
_SCENARIO_FILES = (".toml", ".csv", ".tsv", ".txt", ".md", ".xlsx")


class Subject(NamedTuple):
    name: str
    question: Callable[..., Conditions]
    path: Path | None = None
    game: Game | None = None
    own_table: OwnTable | None = None

    def charts(self, options: Options) -> Charts | None:
        """Of a game whose rules came without them."""
        if self.game is None or self.game.charts is None:
            return None
        return self.game.charts.open(options.get("crt"), options.get("changes"), spelled(options.get("use_table", "")))

    def files(self, options: Options) -> list[Path]:
        """Those that an answer is read from."""
        if self.own_table is not None:
            return [each for each in self.own_table.path.parent.iterdir() if each.suffix in _SCENARIO_FILES]
        if self.path is not None:
            legend = source.find_legend(self.path, options.get("legend"))
            named = [Path(legend.place).name, legend.return_fire.table]
            return [self.path, *(Path(legend.place).parent / name for name in named if name)]
        charts = self.charts(options)
        return [*BUILT_IN.rglob("*.*"), *(charts.files.values() if charts else ())]

    def grid(self, options: Options) -> Grid | None:
        if self.game is None or self.game.grid is None:
            return None
        check_options(self.game.grid, options)
        return self.game.grid(**options)

    def conditions(self, options: Options) -> Conditions:
        check_options(self.question, options)
        return self.question(**options)

    def choices(self, options: Options) -> tuple[Mapping[str, Options], Mapping[str, Options]]:
        """Its terrains, of which one holds; and its situations, of which any may. Each with the options that say so."""
        if self.own_table is not None:
            return self.own_table.choices()
        if self.path is None:
            assert self.game is not None
            return self.game.variants, self.game.toggles
        legend = source.find_legend(self.path, options.get("legend"))
        table, _ = source.open_table(self.path, legend, *map(options.get, ("sheet", "rolls", "dice")))
        terrains = {each.name: {"terrain": each.name} for each in table.headings if len(table.headings) > 1}
        return terrains, {name: {"situation": [name]} for name in legend.situations}

    def whole_table(self, options: Options) -> Conditions:
        """For questions about every column, which any terrain's heading will do for: by default the longest."""
        if self.path is None or options.get("terrain") or not self.choices(options)[0]:
            return self.conditions(options)
        if self.own_table is not None:
            first = self.conditions({**options, **next(iter(self.choices(options)[0].values()))})
            if len(first.table.headings) == 1:
                return self.conditions(options)
        every = [self.conditions({**options, **terrain}) for terrain in self.choices(options)[0].values()]
        return max(every, key=lambda each: len(each.heading.spans))


def is_game(name: str | Path) -> bool:
    return isinstance(name, str) and spelled(name) in REGISTRY


def subject_of(name: str | Path) -> Subject:
    if is_game(name):
        game = get_game(str(name))
        return Subject(game.name, game.question("check"), game=game)
    if is_scenario(name):
        return _of_scenario(folder_of(name))
    path = Path(name)
    if not path.suffix and not path.is_file():
        raise unknown("game (or the file of a table)", name, REGISTRY)
    if path.suffix.lower() == ".toml":
        raise InputError(f"{path}: is a legend. Give the table's own file.")
    return Subject(path.stem, partial(source.conditions, path), path)


def game_of(folder: Path) -> Game:
    """The game whose rules a scenario is played by."""
    from wargame_stats.scenario.loader import Loader

    loader = Loader(folder)
    game = get_game(loader.open(), loader.place("game"))
    if game.own_table is None and any(spelled(each.key).startswith(("chart.", "legend.")) for each in loader.changes):
        raise InputError(f"{folder}: changes its game's chart, which only play follows. Ask about {game.name} itself.")
    return game


def _of_scenario(folder: Path) -> Subject:
    game = game_of(folder)
    if game.own_table is None:
        return subject_of(game.name)
    own = game.own_table()(folder)
    return Subject(folder.resolve().name, own.conditions, own.path, own_table=own)


def single_roll_subject(name: str | Path) -> Subject:
    """For the questions that take an attack to be one roll on one table."""
    subject = subject_of(name)
    if subject.game and subject.game.situation:
        raise InputError(
            f"{subject.name}: an attack is more than one roll, which this question does not follow. "
            "Ask for its odds; or, for a table by itself, give that table's file."
        )
    return subject
