"""One reading of a scenario's folder: the files that it took, the changes laid over them, and every mistake found."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from wargame_stats.board.mapfile import HexMap
from wargame_stats.crt.legend import Legend, read_legend
from wargame_stats.crt.table import Table
from wargame_stats.errors import InputError, Mistakes, spelled, unknown
from wargame_stats.files import read_bytes, read_records, read_text, read_toml
from wargame_stats.play import changes, weights
from wargame_stats.play.changes import Change, Changes, changes_of, is_marked, is_number, leaves
from wargame_stats.play.field import MAX_TURNS, MAX_UNITS
from wargame_stats.play.game import SETTINGS
from wargame_stats.play.guards import check_size, own_file
from wargame_stats.play.scenario import Piece, Scenario
from wargame_stats.play.schema import complaint, dotted, errors_of, keys_at
from wargame_stats.play.spans import Span, read_span
from wargame_stats.play.toml_lines import key_lines, line_of
from wargame_stats.sources import Source, read_range

FORMAT, CHANGES = 1, "changes.toml"
HANDICAP, RANGES = "handicap", "ranges"
MOST_HINTS = 5
"""Finding the nearest of a large scenario's keys takes seconds."""
_NOT_VALUES = ("format", "game", "source")

Model = TypeVar("Model", bound=BaseModel)


class Value(NamedTuple):
    """One that `--set` can reach."""

    key: str
    value: Any
    span: Span | None = None
    """Its plausible range, if it is assumed and has not been changed."""
    group: str = ""
    """The values that are likely to be wrong together with it."""
    place: str = ""
    """Of its row, if it is in a list."""


class Sketch(NamedTuple):
    """What can be drawn of a scenario, even if it has mistakes."""

    map: HexMap
    pieces: Sequence[Piece]
    home: Any
    objectives: Any
    colours: Mapping[str, str]


class Listing(NamedTuple):
    """How the rows of a list are named in a change, such as `units.soviet,armor.strength`."""

    label: str
    name: str = "name"
    traits: tuple[str, ...] = ()
    groups: Mapping[str, tuple[str, ...]] = {}
    """By column: the traits of rows whose values in it are likely to be wrong together."""
    aliases: Mapping[str, str] = {}


class Reading:
    def __init__(self, folder: Path, given: Changes = None) -> None:
        self.folder, self.path, self.mistakes = folder, folder / SETTINGS, Mistakes()
        self.files: dict[str, bytes] = {}
        self.values: dict[str, Value] = {}
        self.changes, self._used = changes_of(given), set[int]()
        self.found: Any = None
        """The settings, once they are read."""
        self.sketch: Sketch | None = None
        self.own_table: Path | None = None
        """The combat table, if the folder has its own."""
        self._header: dict[str, Any] = {}
        self._lines: dict[tuple[str, ...], int] = {}

    def open(self) -> str:
        """Read the settings and any stored changes, and give the game's name."""
        self._header = self._tree(self.path)
        self._lines = key_lines(read_text(self.path))
        if self._header.get("format") != FORMAT:
            found = repr(self._header["format"]) if "format" in self._header else "missing"
            raise InputError(
                f"{self.path}: its format is {found}, and this version reads format {FORMAT}. "
                f"Begin the file with 'format = {FORMAT}', or upgrade wargame-stats if the file is newer."
            )
        if (self.folder / CHANGES).exists():
            stored = read_toml(own_file(self.folder, self.folder / CHANGES))
            if (
                stored.keys() - {"format", "set"}
                or stored.get("format") != FORMAT
                or not isinstance(stored.get("set"), list)
            ):
                raise InputError(
                    f'{self.folder / CHANGES}: is not as expected. Give format = 1 and set = ["KEY=VALUE"].'
                )
            self.changes[:0] = changes_of(stored["set"])
        changes.check_sizes(self.changes, f"{self.folder / CHANGES}, or --set")
        return str(self._header.get("game", ""))

    def keep(self, path: Path) -> Path:
        self.files[path.name] = read_bytes(own_file(self.folder, path))
        return path

    def _tree(self, path: Path) -> dict[str, Any]:
        tree = read_toml(self.keep(path))
        check_size(tree, str(path))
        return tree

    def place(self, *location: str | int) -> str:
        """Of a setting, for a message."""
        line = line_of(self._lines, location)
        return f"{self.path}{f', line {line}' if line else ''}, {dotted(location)}"

    def _take(self, wanted: Callable[[Change], bool]) -> list[Change]:
        taken = {i: change for i, change in enumerate(self.changes) if wanted(change)}
        self._used |= taken.keys()
        return list(taken.values())

    def settings(self, model: type[Model]) -> Model | None:
        """None if they are too broken to go on with."""
        found = self._mended(
            model, {key: value for key, value in self._header.items() if key not in (HANDICAP, RANGES)}
        )
        if found is None:
            return None
        tree, changed = found.model_dump(mode="json"), list[str]()
        full = {spelled(key): key for key, _ in leaves(tree)}
        for change in self._take(lambda change: bool(_path_of(change.key, full))):
            with self.mistakes.noted():
                trial = deepcopy(tree)
                changes.change_tree(trial, _path_of(change.key, full), change)
                tree = trial
                changed.append(spelled(".".join(_path_of(change.key, full))))
        if changed:
            try:
                found = model.model_validate(tree)
            except ValidationError as failure:
                self.mistakes += [complaint(model, error, "set") for error in errors_of(failure)]
        self.found = found
        for key, value in leaves(found.model_dump(mode="json")):
            span = Span(*value["range"]) if is_marked(value) and value["range"] else None
            self.values[key] = Value(key, value["value"] if is_marked(value) else value, span, key)
        return found

    def _mended(self, model: type[Model], given: dict[str, Any]) -> Model | None:
        """After each mistake is noted, a misspelt key is taken for the right one and a wrong value is left out."""
        try:
            return model.model_validate(given)
        except ValidationError as failure:
            errors, given, meant = errors_of(failure), deepcopy(given), set()
        for error in errors:
            *table, last = location = error["loc"] or ("",)
            if location not in meant:
                line = line_of(self._lines, location)
                self.mistakes.append(complaint(model, error, f"{self.path}{f', line {line}' if line else ''}"))
            with suppress(LookupError, TypeError, AttributeError):
                holder: Any = given
                for part in table:
                    holder = holder[part if part in holder or isinstance(part, int) else _as_written(holder, part)]
                value = holder.pop(last)
                if error["type"] == "extra_forbidden":
                    nearest = get_close_matches(str(last).casefold(), keys_at(model, table), n=1)[0]
                    holder.setdefault(nearest, value)
                    meant.add((*table, nearest))
        with suppress(ValidationError):
            return model.model_validate({"title": "", "turns": MAX_TURNS} | given)
        return None

    def rows(
        self, path: Path, model: type[Model], listing: Listing, more: Callable[[Model], BaseModel | None] | None = None
    ) -> list[tuple[str, Model]]:
        """Each sound row of a list, with its place. `more` gives a row of another list that holds its traits."""
        rows = self._sound_rows(path, model, listing)
        described = [(vars(more(row) or row) if more else {}) | vars(row) for _, row in rows]
        names = [str(each.get(listing.name, "")) for each in described]
        traits = [{spelled(str(each.get(name, ""))) for name in listing.traits} - {""} for each in described]
        trees = [dict(vars(row)) for _, row in rows]
        touched: dict[int, str] = {}
        for change in self._take(lambda change: _column_of(change.key, listing.label) in model.model_fields):
            with self.mistakes.noted():
                column = _column_of(change.key, listing.label)
                selector = change.key.partition(".")[2].rpartition(".")[0]
                for i in changes.chosen_rows(change, selector, names, traits):
                    trees[i] |= _changed_cell(trees[i], column, change)
                    touched[i] = change.place
        for i, cause in touched.items():
            with self.mistakes.noted():
                rows[i] = rows[i][0], _checked(model, trees[i], f"{rows[i][0]}, after {cause}")
        for number, (place, row) in enumerate(rows):
            name = names[number] if names[number] and "=" not in names[number] else f"#{number + 1}"
            with self.mistakes.noted():
                self._list_row(listing, name, place, vars(row), described[number])
        return rows

    def _sound_rows(self, path: Path, model: type[Model], listing: Listing) -> list[tuple[str, Model]]:
        given: list[tuple[str, dict[str, str]]] = []
        with self.mistakes.noted():
            records = read_records(self.keep(path), list(model.model_fields), listing.aliases, listing.label)
            given.extend(islice(records, MAX_UNITS + 1))
        if len(given) > MAX_UNITS:
            raise InputError(f"{given[-1][0]}: passes the limit of {MAX_UNITS:,} rows of {listing.label}. Give fewer.")
        rows: list[tuple[str, Model]] = []
        for place, cells in given:
            with self.mistakes.noted():
                rows.append((place, _checked(model, cells, place)))
        return rows

    def _list_row(self, listing: Listing, name: str, place: str, row: dict[str, Any], traits: dict[str, Any]) -> None:
        for column, value in row.items():
            if column not in (listing.name, *_NOT_VALUES) and not column.endswith("_range"):
                ends = read_range(row.get(f"{column}_range", ""), f"{place}, {column}_range")
                kinds = ",".join(spelled(str(traits[each])) for each in listing.groups.get(column, ()))
                key, group = (f"{listing.label}.{each}.{column}" for each in (name, kinds or name))
                span = ends and read_span(ends, f"{place}, {column}_range")
                self.values[key] = Value(key, value, span, group, place)

    def legend(self, path: Path) -> Legend:
        tree = self._tree(path)
        for change in self._take(lambda change: spelled(change.key).startswith("legend.")):
            changes.change_tree(tree, change.key.split(".")[1:], change)
        self.values |= {key: Value(key, value) for key, value in leaves(tree, "legend") if key != "legend.format"}
        return read_legend(path, tree)

    def table(self, table: Table, legend: Legend) -> Table:
        """The same one, unless some of its cells are changed."""
        for change in self._take(lambda change: spelled(change.key).startswith("chart.")):
            with self.mistakes.noted():
                table = changes.change_table(table, legend, change)
        for key, (column, row) in changes.cells_of(table).items():
            self.values[key] = Value(key, table.columns[column][row].result)
        return table

    def finish(self, scenario: Scenario) -> Scenario:
        """With what any scenario may have: a handicap, ranges, and weights for its players."""
        handicap, found = 0.0, weights.UNTRAINED
        with self.mistakes.noted():
            handicap = self._handicap(scenario)
        with self.mistakes.noted():
            if (self.folder / weights.FILE).exists():
                found = weights.read_weights(self.keep(self.folder / weights.FILE), weights.UNTRAINED)
        self.values = {key: value for key, value in self.values.items() if key not in _NOT_VALUES}
        self._add_ranges()
        if ranges := len(list(leaves(self._header.get(RANGES, {})))):
            scenario = replace(
                scenario, sources={"some settings": Counter({Source.ASSUMED: ranges}), **scenario.sources}
            )
        for number, change in enumerate(change for i, change in enumerate(self.changes) if i not in self._used):
            nearest = get_close_matches(change.key, self.values if number < MOST_HINTS else (), n=1)
            hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
            hint += " A name that has an '=' goes by its row, such as #3." * ("=" in change.text)
            self.mistakes.append(f"set: '{change.key}' is unknown.{hint} The command settings lists the keys.")
        self.sketch = Sketch(scenario.map, scenario.pieces, scenario.home, scenario.objectives, scenario.colours)
        made = tuple(map(str, self.changes))
        if made:
            self.files[CHANGES] = changes_toml(made).encode()
        return replace(scenario, files=self.files, weights=dict(found), changes=made, handicap=handicap)

    def _handicap(self, scenario: Scenario) -> float:
        handicap, taken = self._header.get(HANDICAP, 0), self._take(lambda change: spelled(change.key) == HANDICAP)
        for change in taken:
            handicap = change.applied(handicap)
        place = taken[-1].place if taken else self.place(HANDICAP)
        if not is_number(handicap):
            raise InputError(f"{place}: is {handicap!r:.40}. Give a number of victory points.")
        if scenario.scoring:
            self.values[HANDICAP] = Value(HANDICAP, handicap, None, HANDICAP)
        elif taken or handicap:
            raise InputError(f"{place}: this scenario is not scored in points. Change its forces or its aims instead.")
        return float(handicap)

    def _add_ranges(self) -> None:
        """Those of the table [ranges], by key."""
        known, changed = {spelled(key): key for key in self.values}, {spelled(each.key) for each in self.changes}
        for key, text in leaves(self._header.get(RANGES, {})):
            with self.mistakes.noted():
                if spelled(key) not in known:
                    raise unknown(self.place(RANGES, key), key, self.values)
                span, own = read_span(str(text), self.place(RANGES, key)), known[spelled(key)]
                if not any(spelled(own) == each or spelled(own).endswith(f".{each}") for each in changed):
                    self.values[own] = self.values[own]._replace(span=span, group=own)


def unattainable(scenario: Scenario, least: float, most: float, reading: Reading) -> Iterator[str]:
    """A message for each level that no total from `least` to `most` reaches, once the handicap is added."""
    least = least + scenario.handicap
    most = most + scenario.handicap
    levels = scenario.scoring.levels if scenario.scoring else ()
    for number, (level, above) in enumerate(zip_longest(levels, levels[1:])):
        if (level.least is not None and level.least > most) or (above and (above.least or 0) <= least):
            yield (
                f"{reading.place('levels', number)}: {level.name} cannot be attained, since a game ends with "
                f"{least:g} to {most:g} points. Move the level, or change the points."
            )


def changes_toml(made: Sequence[str]) -> str:
    lines = "".join(f"    {json.dumps(each, ensure_ascii=False)},\n" for each in made)
    return f"# Laid over this folder's other files, in order, as by --set.\nformat = {FORMAT}\nset = [\n{lines}]\n"


def _checked(model: type[Model], given: Mapping[str, Any], place: str) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        raise InputError(*(complaint(model, error, place) for error in errors_of(failure))) from None


def _as_written(table: Mapping[str, Any], key: str) -> str:
    return next((each for each in table if spelled(each) == spelled(key)), key)


def _path_of(key: str, full: Mapping[str, str]) -> list[str]:
    """The parts of a setting's key, of which the last few will do if only one ends so; or none if it is no setting."""
    ending = [each for short, each in full.items() if short.endswith(f".{spelled(key)}")]
    if spelled(key.partition(".")[0]) in {each.partition(".")[0] for each in full} - set(_NOT_VALUES):
        is_file = "." in key and spelled(key.partition(".")[0]) in ("units", "chart", "legend")
        return [] if is_file else key.split(".")
    return ending[0].split(".") if len(ending) == 1 else []


def _column_of(key: str, label: str) -> str:
    first, *middle = key.split(".")
    return spelled(middle[-1]).replace("-", "_") if spelled(first) == label and len(middle) > 1 else ""


def _changed_cell(row: Mapping[str, Any], column: str, change: Change) -> dict[str, Any]:
    """It is then no longer assumed to lie in a range. Shifting a turn moves only reinforcements, to turn 1 at best."""
    new = change.applied(row[column]) if change.operator else change.text
    if column == "turn" and change.operator:
        new = row[column] and max(new, 1)
    return {column: new} | ({f"{column}_range": ""} if f"{column}_range" in row else {})
