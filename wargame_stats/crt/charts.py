"""The charts of a game whose rules came without them: what is known, under whatever a user has typed in.

Nothing is invented unasked. A value that an answer needs and nobody has given raises `MissingChart`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np

from wargame_stats.crt.chart_values import FILE, Cell, Rolls, Value, read_entries, read_values
from wargame_stats.crt.options import Help
from wargame_stats.crt.table import BUILT_IN, Finding
from wargame_stats.errors import InputError, spelled
from wargame_stats.files import write_folder, writing
from wargame_stats.jit.rules import Array, Values

STAND_IN = "stand-in"
ENDINGS = (".csv", ".tsv", ".txt", ".md", ".xlsx")

Crt = Annotated[
    str | None, Help("A folder of charts from `new --charts`, the combat table's file, or stand-in for invented ones.")
]
Changes = Annotated[
    list[str] | None, Help("KEY=VALUE: one value of charts.toml, as section.key. May be repeated.", flag="--set")
]


class MissingChart(InputError):
    """An answer needs values that the rules do not print."""

    def __init__(self, needs: Iterable[str], how_to_fill: str) -> None:
        self.needs = tuple(dict.fromkeys(needs))
        self.known: dict[str, Any] = {}
        """What could be worked out all the same."""
        single = next((need for need in self.needs if " " not in need), None)
        hint = f" One value can be given as --set {single}=VALUE." if single else ""
        super().__init__(f"This needs what the rules do not print: {'; '.join(self.needs)}. {how_to_fill}{hint}")


@contextmanager
def known_so_far(**known: Any) -> Iterator[None]:
    """Should a chart be missing, these are still told."""
    try:
        yield
    except MissingChart as missing:
        missing.known = known | missing.known
        raise


class Term(NamedTuple):
    """A modifier: a value of the charts, taken so many times. With no key, the number itself."""

    key: str | None
    times: Values


@dataclass(frozen=True)
class ChartSet:
    """A game's files. `crt_tables/` has them twice: as far as they are known, and as the stand-in."""

    game: str
    tables: Mapping[str, Callable[[Path], Any]]
    """The reader of each table that has a file of its own. The first is the one that `--crt FILE` means."""
    faults: Callable[["Charts"], Iterable[Finding]]
    """What is unfilled in those tables, or against the rules."""

    def folder(self, which: str) -> Path:
        return BUILT_IN / self.game.replace("-", "_") / which

    def write(self, folder: Path) -> list[Path]:
        """The known charts, for an owner to fill."""
        sources = sorted(self.folder("known").iterdir())
        for source in sources:
            if (folder / source.name).exists():
                raise InputError(f"{folder / source.name}: already exists. Choose another folder.")
        with writing(folder):
            return write_folder(folder, {source.name: source.read_bytes() for source in sources})

    @cached_property
    def _models(self) -> dict[str, Any]:
        known, invented = (read_entries(self.folder(which) / FILE, self.game) for which in ("known", STAND_IN))
        return known | invented

    def _values(self, path: Path) -> dict[str, Value]:
        values = read_values(read_entries(path, self.game), self._models, str(path))
        return {key: value for key, value in values.items() if value is not None}

    @cached_property
    def known(self) -> dict[str, Value]:
        return dict.fromkeys(self._models) | self._values(self.folder("known") / FILE)

    def open(
        self, crt: str | Path | None, changes: Sequence[str] | Mapping[str, Any] | None = None, table: str = ""
    ) -> "Charts":
        """`table` is the one that a lone file is taken to be."""
        values, files = dict(self.known), self._files(self.folder("known"))
        is_stand_in = isinstance(crt, str) and spelled(crt) == STAND_IN
        if crt is not None:
            path = self.folder(STAND_IN) if is_stand_in else Path(crt)
            path = path.parent if path.name == FILE else path
            if not path.exists():
                raise InputError(f"crt: {crt} does not exist. Give a folder of charts, a table's file, or {STAND_IN}.")
            if path.is_dir():
                values |= self._values(path / FILE)
                files |= self._files(path)
            else:
                files[table if table in self.tables else next(iter(self.tables))] = path
        changed = read_values(change_pairs(changes), self._models, "set")
        return Charts(self, STAND_IN if is_stand_in else str(crt or ""), values | changed, files, tuple(changed))

    def _files(self, folder: Path) -> dict[str, Path]:
        """A table saved in another form than the template's counts in place of a template that is still unfilled."""
        files: dict[str, Path] = {}
        for name in self.tables:
            found = [each for each in sorted(folder.iterdir()) if each.name.lower() in [name + end for end in ENDINGS]]
            blank = (self.folder("known") / f"{name}.csv").read_bytes()
            filled = [each for each in found if each.stat().st_size != len(blank) or each.read_bytes() != blank]
            if len(filled) > 1:
                raise InputError(f"{folder}: has both {filled[0].name} and {filled[1].name}. Keep one.")
            files |= {name: (filled or found)[0]} if found else {}
        return files


def change_pairs(changes: Sequence[str] | Mapping[str, Any] | None) -> dict[str, Any]:
    if isinstance(changes, Mapping):
        return dict(changes)
    parts = [str(each).partition("=") for each in ([changes] if isinstance(changes, str) else changes or ())]
    for key, equals, _ in parts:
        if not equals:
            raise InputError(f"set: '{key}' has no '='. Give KEY=VALUE.")
    return {key.strip(): value.strip() for key, _, value in parts}


class Charts:
    def __init__(
        self, of: ChartSet, name: str, values: Mapping[str, Value], files: Mapping[str, Path], changed: Sequence[str]
    ) -> None:
        self.of, self.name, self.values, self.files, self.changed = of, name, values, files, changed
        self._tables: dict[str, Any] = {}

    @property
    def title(self) -> str:
        """For the heading of a page or a plot."""
        return "invented stand-in charts" if self.name == STAND_IN else f"charts from {self.name or 'the rules'}"

    @property
    def notes(self) -> list[str]:
        notes = [f"Charts: {self.name}."] if self.name else []
        if self.name == STAND_IN:
            notes = ["Charts: the stand-in, which is invented. These are not the printed game's odds."]
        return notes + [f"Set by option: {', '.join(self.changed)}."] * bool(self.changed)

    @property
    def how_to_fill(self) -> str:
        if self.name and Path(self.name).is_dir():
            return f"Fill in each ? for them in {self.name}."
        return (
            f"Type the charts into the files of 'wargame-stats new FOLDER --charts {self.of.game}' and give "
            f"--crt FOLDER, or ask for invented ones with --crt {STAND_IN}."
        )

    def missing(self, *needs: str) -> MissingChart:
        return MissingChart(needs, self.how_to_fill)

    def table(self, name: str) -> Any:
        if name not in self._tables:
            self._tables[name] = self.of.tables[name](self.files[name])
        return self._tables[name]

    def lacks(self, *keys: str) -> list[str]:
        return [key for key in keys if self.values[key] is None]

    def need(self, *keys: str) -> list[Any]:
        if lacking := self.lacks(*keys):
            raise self.missing(*lacking)
        return [self.values[key] for key in keys]

    def at_range(self, key: str, hexes: Values, read: Callable[[Any], Values] = int) -> Array:
        """A table by range: what `read` makes of the cell for each distance."""
        (table,), found = self.need(key), np.zeros((), int)
        for distance in np.unique(hexes):
            cell: Cell = next((cell for ranges, cell in table.items() if ranges.hold(distance)), None)
            if cell is None:
                raise self.missing(f"{key} at a range of {distance}")
            found = np.where(hexes == distance, read(cell), found)
        return found

    def named(self, terms: Mapping[str, Term]) -> dict[str, Values]:
        """The modifiers that apply, by name. One whose size is unknown is None."""
        sizes: dict[str, Any] = {name: 1 if key is None else self.values[key] for name, (key, _) in terms.items()}
        return {
            name: None if sizes[name] is None else sizes[name] * (times + 0)
            for name, (_, times) in terms.items()
            if np.any(times) and sizes[name] != 0
        }

    def lacks_terms(self, terms: Mapping[str, Term]) -> list[str]:
        return self.lacks(*(key for key, times in terms.values() if key and np.any(times)))

    def total(self, terms: Mapping[str, Term]) -> Values:
        self.need(*self.lacks_terms(terms))
        return sum(self.named(terms).values())

    def findings(self) -> list[Finding]:
        """What is still to fill, and what differs from the rules."""
        found = []
        if unfilled := [key for key, value in self.values.items() if value is None or _has_blank(value)]:
            found.append(Finding("unfilled", f"{FILE} still lacks {', '.join(unfilled)}."))
        for key, known in self.of.known.items():
            if not _agrees(self.values[key], known):
                found.append(Finding("contradiction", f"{key} differs from the value that the rules give or imply."))
        return [*found, *self.of.faults(self)]


def _has_blank(value: Value) -> bool:
    return isinstance(value, dict) and None in value.values()


def _agrees(value: Value, known: Value) -> bool:
    numbers = np.arange(-20, 100)
    if isinstance(known, dict) and isinstance(value, dict):
        return all(
            _agrees(cell, known_cell)
            for ranges, cell in value.items()
            for known_ranges, known_cell in known.items()
            if (ranges.hold(numbers) & known_ranges.hold(numbers)).any()
        )
    if isinstance(known, Rolls) and isinstance(value, Rolls):
        return bool((known.hold(numbers) == value.hold(numbers)).all())
    return known is None or value is None or value == known
