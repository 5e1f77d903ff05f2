"""One reading of a scenario's folder: the files that it took, the changes laid over them, and every mistake found."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from wargame_stats.board.mapfile import HexMap
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.legend import Legend, read_legend
from wargame_stats.crt.table import Table
from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.errors import InputError, Mistakes, spelled, unknown
from wargame_stats.files import read_bytes, read_text, read_toml
from wargame_stats.scenario import changes
from wargame_stats.scenario.changes import Change, Changes, changes_of, is_marked, is_number, leaves
from wargame_stats.scenario.guards import check_size, own_file
from wargame_stats.scenario.limits import MAX_TURNS, MAX_UNITS, SETTINGS
from wargame_stats.scenario.listings import Cells, Listing, changed_row, left_behind, twin_names, two_meanings
from wargame_stats.scenario.scenario import Piece, Scenario
from wargame_stats.scenario.schema import Model, checked, complaint, dotted, errors_of, keys_at
from wargame_stats.scenario.spans import Span, read_span
from wargame_stats.scenario.stored import SOMETIMES_USED, Stored
from wargame_stats.scenario.toml_lines import key_lines, line_of, read_typed_toml
from wargame_stats.sheets.migration import records_as_played
from wargame_stats.sheets.records import Columns, Record, read_records
from wargame_stats.sources import Source, read_range

FORMAT, CHANGES = 1, "changes.toml"
HANDICAP, RANGES, ACCEPT = "handicap", "ranges", "accept"
MOST_HINTS = 5
"""Finding the nearest of a large scenario's keys takes seconds."""
_NOT_VALUES = ("format", "game", "source")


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


class Loader:
    def __init__(self, folder: Path, given: Changes = None, as_played: bool = False) -> None:
        self.folder, self.path, self.mistakes = folder, folder / SETTINGS, Mistakes()
        self._as_played = as_played
        """Whether the folder is that of a run which version 0.1 stored."""
        self.files: dict[str, bytes] = {}
        self.damaged: dict[str, str] = {}
        """The message for each file that stops only the players who use it."""
        self.values: dict[str, Value] = {}
        self.changes, self._used = changes_of(given), set[int]()
        self._given = tuple(map(str, self.changes))
        self.found: Any = None
        """The settings, once they are read."""
        self.sketch: Sketch | None = None
        self.own_table: Conditions | None = None
        """The combat table in no terrain, if the folder has its own."""
        self.diagnostics: list[Diagnostic] = []
        """Those that only the reading could see."""
        self.accepted: list[str] = []
        """The keys of the diagnostics that are meant."""
        self.header: dict[str, Any] = {}
        self.legend_keys: dict[str, Any] = {}
        """These two are the TOML files, as they are written."""
        self._lines: dict[tuple[str, ...], int] = {}
        self._legend_path, self._changed = self.path, list[str]()

    def open(self) -> str:
        """Read the settings and any stored changes, and give the game's name."""
        self.header = self._tree(self.path)
        self._lines = key_lines(read_text(self.path))
        if self.header.get("format") != FORMAT:
            found = repr(self.header["format"]) if "format" in self.header else "missing"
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
        return str(self.header.get("game", ""))

    def keep(self, path: Path) -> Path:
        self.files[path.name] = read_bytes(own_file(self.folder, path))
        return path

    def _tree(self, path: Path) -> dict[str, Any]:
        tree = read_typed_toml(self.keep(path))
        check_size(tree, str(path))
        return tree

    def place(self, *location: str | int) -> str:
        """Of a setting, for a message. One of the legend begins with `legend`."""
        path, lines = self.path, self._lines
        if location[0] == "legend":
            path, lines, location = self._legend_path, key_lines(read_text(self._legend_path)), location[1:]
        line = line_of(lines, location)
        return f"{path}{f', line {line}' if line else ''}, {dotted(location)}"

    def diagnostic(self, location: Sequence[str | int], text: str, severity: Severity = Severity.WARNING) -> Diagnostic:
        """About a setting."""
        return Diagnostic(dotted(location), f"{self.place(*location)}: {text}", severity)

    def unused(self, location: Sequence[str | int], text: str, severity: Severity = Severity.WARNING) -> Diagnostic:
        """About a setting that can have no effect. To change it or give it a range earns a warning.

        To change one that the files do not even have is a slip.
        """
        start = f"{spelled(dotted(location))}."
        if any(f"{spelled(key)}.".startswith(start) for key in self._changed):
            written = leaves(self.header | {"legend": self.legend_keys})
            is_written = any(f"{spelled(key)}.".startswith(start) for key, _ in written)
            severity = Severity.WARNING if is_written else Severity.SLIP
            return self.diagnostic(location, f"a change to it does nothing, since {text}", severity)
        has_range = any(each.span and f"{spelled(key)}.".startswith(start) for key, each in self.values.items())
        return self.diagnostic(location, text, max(severity, Severity.WARNING) if has_range else severity)

    def _take(self, wanted: Callable[[Change], bool]) -> list[Change]:
        taken = {i: change for i, change in enumerate(self.changes) if wanted(change)}
        self._used |= taken.keys()
        return list(taken.values())

    def settings(self, model: type[Model]) -> Model | None:
        """None if they are too broken to go on with."""
        found = self._mended(
            model, {key: value for key, value in self.header.items() if key not in (HANDICAP, RANGES, ACCEPT)}
        )
        if found is None:
            return None
        tree = found.model_dump(mode="json")
        full = {spelled(key): key for key, _ in leaves(tree)}
        for change in self._take(lambda change: bool(_path_of(change.key, full))):
            with self.mistakes.noted():
                tree = self._changed_tree(tree, _path_of(change.key, full), change, model.model_validate)
        if self._changed:
            try:
                found = model.model_validate(tree)
            except ValidationError as failure:
                self.mistakes += [complaint(model, error, "set") for error in errors_of(failure)]
        self.found = found
        for key, value in leaves(found.model_dump(mode="json")):
            span = Span(*value["range"]) if is_marked(value) and value["range"] else None
            self.values[key] = Value(key, value["value"] if is_marked(value) else value, span, key)
        return found

    def _changed_tree(
        self, tree: Cells, path: Sequence[str], change: Change, read: Callable[[Cells], object], under: str = ""
    ) -> Cells:
        """A product is rounded only if the tree cannot be `read` with its fraction."""
        trial, exact = deepcopy(tree), deepcopy(tree)
        key = changes.change_tree(trial, path, change)
        if change.operator == "*":
            with suppress(ValidationError, InputError):
                changes.change_tree(exact, path, change, rounded=False)
                read(exact)
                trial = exact
        if trial == tree:
            self._note_idle(change)
        else:
            self._changed.append(f"{under}.{key}" if under else key)
        return trial

    def _note_idle(self, change: Change) -> None:
        if change.operator and not change.is_neutral:
            text = "alters no value, since whole numbers are rounded and a set-up has no turn. Give another change."
            self.diagnostics.append(Diagnostic(spelled(change.key), f"{change.place}: {text}"))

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
                place = f"{self.path}{f', line {line}' if line else ''}"
                self.mistakes.append(complaint(model, error, place) + _if_misplaced(model, error))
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
        self.diagnostics += twin_names(listing, [place for place, _ in rows], described)
        chosen: list[tuple[Change, str, list[int]]] = []
        traits = [{word for trait in listing.traits for word in listing.words_of(each, trait)} for each in described]
        for change in self._take(lambda change: listing.column_of(change.key) in model.model_fields):
            with self.mistakes.noted():
                selector = change.key.partition(".")[2].rpartition(".")[0]
                chosen.append(
                    (change, listing.column_of(change.key), changes.chosen_rows(change, selector, names, traits))
                )
                self.diagnostics += () if selector in names else two_meanings(listing, change, selector, described)
        rows = self._changed_rows(rows, listing, chosen)
        for number, (place, row) in enumerate(rows):
            name = names[number] if names[number] and "=" not in names[number] else f"#{number + 1}"
            with self.mistakes.noted():
                self._list_row(listing, name, place, vars(row), described[number])
        return rows

    def _changed_rows(
        self,
        rows: list[tuple[str, Model]],
        listing: Listing,
        chosen: Sequence[tuple[Change, str, list[int]]],
    ) -> list[tuple[str, Model]]:
        """`chosen` has each change, with its column and its rows."""
        by_row: dict[int, list[tuple[Change, str]]] = {}
        for change, column, picked in chosen:
            for i in picked:
                by_row.setdefault(i, []).append((change, column))
        rows, before, effective = list(rows), len(self.mistakes), set[Change]()
        for i, own in by_row.items():
            with self.mistakes.noted():
                place, row = rows[i]
                changed, altering = changed_row(row, own, listing, place)
                rows[i], effective = (place, changed), effective | altering
                self.diagnostics += left_behind(listing, place, vars(row), vars(changed), own)
        for change, _, _ in chosen if len(self.mistakes) == before else ():
            if change not in effective:
                self._note_idle(change)
        return rows

    def _sound_rows(self, path: Path, model: type[Model], listing: Listing) -> list[tuple[str, Model]]:
        given: list[tuple[str, dict[str, str]]] = []
        with self.mistakes.noted():
            columns = Columns(list(model.model_fields), listing.aliases)
            given.extend(islice(self._records(self.keep(path), columns, listing.label), MAX_UNITS + 1))
        if len(given) > MAX_UNITS:
            raise InputError(f"{given[-1][0]}: passes the limit of {MAX_UNITS:,} rows of {listing.label}. Give fewer.")
        rows: list[tuple[str, Model]] = []
        for place, cells in given:
            with self.mistakes.noted():
                rows.append((place, checked(model, cells, place)))
        return rows

    def _records(self, path: Path, columns: Columns, label: str) -> Iterable[Record]:
        if not self._as_played:
            return read_records(path, columns, label)
        records, warning = records_as_played(path, columns, label)
        self.diagnostics += [Diagnostic("", warning)] * bool(warning)
        return records

    def _list_row(self, listing: Listing, name: str, place: str, row: dict[str, Any], traits: dict[str, Any]) -> None:
        for column, value in row.items():
            if column not in (listing.name, *_NOT_VALUES) and not column.endswith("_range"):
                ends = read_range(row.get(f"{column}_range", ""), f"{place}, {column}_range")
                kinds = ",".join(spelled(str(traits[each])) for each in listing.groups.get(column, ()))
                key, group = (f"{listing.label}.{each}.{column}" for each in (name, kinds or name))
                span = ends and read_span(ends, f"{place}, {column}_range")
                self.values[key] = Value(key, value, span, group, place)

    def legend(self, path: Path) -> Legend:
        self.legend_keys = tree = self._tree(path)
        self._legend_path = path
        for change in self._take(lambda change: spelled(change.key).startswith("legend.")):
            tree = self._changed_tree(tree, change.key.split(".")[1:], change, partial(read_legend, path), "legend")
        self.values |= {key: Value(key, value) for key, value in leaves(tree, "legend") if key != "legend.format"}
        return read_legend(path, tree, partial(line_of, key_lines(read_text(path))))

    def table(self, table: Table, legend: Legend) -> Table:
        """The same one, unless some of its cells are changed."""
        for change in self._take(lambda change: spelled(change.key).startswith("chart.")):
            with self.mistakes.noted():
                table = changes.change_table(table, legend, change)
        for key, (column, row) in changes.cells_of(table).items():
            self.values[key] = Value(key, table.columns[column][row].result)
        return table

    def finish(self, scenario: Scenario, readers: Mapping[str, Callable[[Path], Any]]) -> Scenario:
        """With what any scenario may have: a handicap, ranges, and the further files that have `readers`."""
        handicap = 0.0
        with self.mistakes.noted():
            handicap = self._handicap(scenario)
        stored = self._stored(readers)
        with self.mistakes.noted():
            self.accepted = self._accepted()
        self.values = {key: value for key, value in self.values.items() if key not in _NOT_VALUES}
        self._add_ranges()
        if ranges := len(list(leaves(self.header.get(RANGES, {})))):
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
        return replace(
            scenario, files=self.files, stored=stored, changes=made, given_changes=self._given, handicap=handicap
        )

    def _stored(self, readers: Mapping[str, Callable[[Path], Any]]) -> Stored:
        sound = {}
        for name in (name for name in readers if (self.folder / name).exists()):
            with self.mistakes.noted():
                path = self.keep(self.folder / name)
                try:
                    sound[name] = readers[name](path)
                except InputError as error:
                    if name not in SOMETIMES_USED:
                        raise
                    self.damaged[name] = str(error)
        return Stored(sound, self.damaged)

    def _accepted(self) -> list[str]:
        """A change adds to those of the file."""
        given = [self.header.get(ACCEPT, [])]
        given += [changes.value_of(each.text) for each in self._take(lambda change: spelled(change.key) == ACCEPT)]
        keys = [key for each in given for key in (each if isinstance(each, list) else [each])]
        if not all(isinstance(key, str) for key in keys):
            raise InputError(f'{self.place(ACCEPT)}: is not a list of keys. Give such as {ACCEPT} = ["levels.4"].')
        return keys

    def _handicap(self, scenario: Scenario) -> float:
        handicap, taken = self.header.get(HANDICAP, 0), self._take(lambda change: spelled(change.key) == HANDICAP)
        for change in taken:
            handicap = change.applied(handicap, rounded=False)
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
        for key, text in leaves(self.header.get(RANGES, {})):
            with self.mistakes.noted():
                if spelled(key) not in known:
                    raise unknown(self.place(RANGES, key), key, self.values)
                span, own = read_span(str(text), self.place(RANGES, key)), known[spelled(key)]
                if not any(spelled(own) == each or spelled(own).endswith(f".{each}") for each in changed):
                    self.values[own] = self.values[own]._replace(span=span, group=own)


def changes_toml(made: Sequence[str]) -> str:
    lines = "".join(f"    {json.dumps(each, ensure_ascii=False)},\n" for each in made)
    return f"# Laid over this folder's other files, in order, as by --set.\nformat = {FORMAT}\nset = [\n{lines}]\n"


def _if_misplaced(model: type[BaseModel], error: Mapping[str, Any]) -> str:
    """TOML gives a key to the last [table] above it, however many empty lines lie between."""
    *table, last = error["loc"] or ("",)
    is_strange = error["type"] in ("extra_forbidden", "model_type") and not isinstance(error["input"], dict)
    is_of_top = last in (*model.model_fields, HANDICAP, ACCEPT)
    if table and is_strange and is_of_top and not any(isinstance(part, int) for part in table):
        return f" If it is the whole scenario's {last}, move it above the first [table]."
    return ""


def _as_written(table: Mapping[str, Any], key: str) -> str:
    return next((each for each in table if spelled(each) == spelled(key)), key)


def _path_of(key: str, full: Mapping[str, str]) -> list[str]:
    """The parts of a setting's key, of which the last few will do if only one ends so; or none if it is no setting."""
    ending = [each for short, each in full.items() if short.endswith(f".{spelled(key)}")]
    if spelled(key.partition(".")[0]) in {each.partition(".")[0] for each in full} - set(_NOT_VALUES):
        is_file = "." in key and spelled(key.partition(".")[0]) in ("units", "chart", "legend")
        return [] if is_file else key.split(".")
    return ending[0].split(".") if len(ending) == 1 else []
