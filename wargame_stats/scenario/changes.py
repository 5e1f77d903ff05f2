"""Changes to what a scenario's files say, written as `--set` takes them: KEY=VALUE, KEY+=NUMBER or KEY*=NUMBER."""

import json
import math
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from wargame_stats.crt.legend import Legend, matching
from wargame_stats.crt.table import Table
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.scenario.guards import MAX_DEPTH, check_size
from wargame_stats.scenario.names import key_of
from wargame_stats.scenario.schema import TypedNumber

Changes: TypeAlias = Mapping[str, Any] | Sequence[str] | str | None
EVERY = "all"
MAX_CHANGES = 1000


class Change(NamedTuple):
    key: str
    operator: str
    """Empty, + or *."""
    text: str

    def __str__(self) -> str:
        return f"{self.key}{self.operator}={self.text}"

    @property
    def place(self) -> str:
        return f"set {self}"

    @property
    def is_neutral(self) -> bool:
        """Whether it adds 0 or multiplies by 1."""
        return (self.operator, value_of(self.text)) in (("+", 0), ("*", 1))

    def applied(self, old: Any, rounded: bool = True) -> Any:
        """The new value. If `rounded`, a whole number that is multiplied stays whole, with a half rounded up."""
        new = value_of(self.text)
        if old is None and isinstance(new, float) and not self.operator:
            return TypedNumber(self.text)
        if not self.operator:
            return self.text if isinstance(old, str) and not isinstance(new, str | dict) else new
        if isinstance(old, list):
            return [self.applied(each, rounded) for each in old]
        if isinstance(old, dict) and any(map(is_number, map(_number, old.values()))):  # such as a cost by mobility
            return {key: self.applied(each, rounded) if is_number(_number(each)) else each for key, each in old.items()}
        old, new = _number(old), _number(new)
        if not (is_number(old) and is_number(new)):
            found = "none is given" if old is None else f"the value is {old!r}"
            raise InputError(f"{self.place}: {self.operator}= needs numbers, and {found}. Use a plain =.")
        if self.operator == "+":
            return old + new
        return math.floor(old * new + 0.5) if isinstance(old, int) and (rounded or old * new % 1 == 0) else old * new


def _number(value: Any) -> Any:
    """A fraction such as "1/3" as a number, and anything else as it is."""
    parts = isinstance(value, str) and re.fullmatch(r"(\d{1,6}) */ *([1-9]\d{0,5})", value)
    return int(parts[1]) / int(parts[2]) if parts else value


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e9


def value_of(text: str) -> Any:
    """As TOML would read it, or else the text itself."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def text_of(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    return json.dumps(value, default=str) if isinstance(value, bool | list | tuple) else str(value)


def changes_of(given: Changes) -> list[Change]:
    if isinstance(given, Mapping):
        given = [f"{key}={text_of(value)}" for key, value in given.items()]
    found = []
    for text in [given] if isinstance(given, str) else given or ():
        key, equals, value = (part.strip() for part in str(text).partition("="))
        if not (equals and key.rstrip("+*")):
            raise InputError(f"set: '{text}' has no key, or no '='. Give KEY=VALUE.")
        operator = key[-1] if key[-1] in "+*" else ""
        found.append(Change(key.removesuffix(operator).strip(), operator, value))
    return found


def check_sizes(changes: Sequence[Change], place: str) -> None:
    if len(changes) > MAX_CHANGES:
        raise InputError(f"{place}: passes the limit of {MAX_CHANGES:,} changes. Edit the scenario's files instead.")
    for change in changes:
        tree = value_of(change.text)
        for part in change.key.split(".")[: MAX_DEPTH + 1]:
            tree = {part: tree}
        check_size(tree, f"set {change.key[:80]}")


def leaves(tree: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each value in nested tables, with its dotted key. A marked value counts as one, and so does a plain list."""
    if isinstance(tree, list) and any(isinstance(each, dict) for each in tree):
        tree = {str(number): each for number, each in enumerate(tree, 1)}
    if isinstance(tree, dict) and (tree or not key) and not is_marked(tree):
        for name, each in tree.items():
            yield from leaves(each, f"{key}.{name}" if key else name)
    else:
        yield key, tree


def is_marked(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {"value", "source", "range"}


def change_tree(tree: dict[str, Any], path: Sequence[str], change: Change, rounded: bool = True) -> str:
    """Gives the key as the tree spells it. A key that is not there is added."""
    table: Any = tree
    walked: list[str] = []
    while True:
        if not isinstance(table, dict | list):
            raise InputError(f"{change.place}: {'.'.join(walked)} has no parts. Set it as a whole.")
        at, path = _step(table, path, change)
        walked.append(str(at + 1) if isinstance(at, int) else at)
        old: Any = table[at] if isinstance(table, list) else table.get(at)
        if not path:
            break
        table[at] = {} if old is None else old
        table = table[at]
    if isinstance(old, dict) and change.operator and not is_marked(old) and (len(walked) == 1 or None in old.values()):
        raise InputError(f"{change.place}: {at} has parts of several kinds. Name one of: {', '.join(old)}.")
    table[at] = {"value": change.applied(old["value"], rounded)} if is_marked(old) else change.applied(old, rounded)
    return ".".join(walked)


def _step(table: dict[str, Any] | list[Any], path: Sequence[str], change: Change) -> tuple[Any, Sequence[str]]:
    """The item that a path begins with, and the rest. It goes by its key, its number from 1, or its `name`.

    A name may have dots of its own, as in `sides.U.S..kill`.
    """
    items = dict(enumerate(table)) if isinstance(table, list) else table
    keys: dict[str, Any] = {str(at + 1) if isinstance(at, int) else at: at for at in items}
    if path[0] in keys and (len(path) == 1 or isinstance(items[keys[path[0]]], dict | list)):
        return keys[path[0]], path[1:]
    names = {str(each["name"]): at for at, each in items.items() if isinstance(each, dict) and each.get("name")}
    loose = {_undotted(name): at for name, at in (names | keys).items()}
    for length in range(len(path), 0, -1):
        if (name := _undotted(".".join(path[:length]))) in loose:
            return loose[name], path[length:]
    if isinstance(table, list):
        raise unknown(change.place, path[0], [*keys, *map(spelled, names)])
    is_hex = len(path) == 2 and all(map(str.isdigit, path))  # such as 7.05
    return (".".join(path), []) if is_hex else (path[0], path[1:])


def _undotted(name: str) -> str:
    return spelled(name).replace(".", "").strip('"')


def chosen_rows(change: Change, selector: str, names: Sequence[str], traits: Sequence[set[str]]) -> list[int]:
    """By a name; or by `all`, `#3` for the third, or traits that a row must all have, such as `soviet,armor`."""
    if selector in names:
        return [i for i, name in enumerate(names) if name == selector]
    named = [i for i, name in enumerate(names) if spelled(name) == spelled(selector)]
    terms, known = [spelled(term) for term in selector.split(",")], sorted({EVERY}.union(*traits))
    terms = [key_of(term) if term not in known and key_of(term) in known else term for term in terms]
    fitting = [i for i, own in enumerate(traits) if all(term in (EVERY, f"#{i + 1}", *own) for term in terms)]
    if named and fitting and named != fitting:
        raise InputError(
            f"{change.place}: '{selector}' is both a name and a kind. Write {names[named[0]]} or all,{selector}."
        )
    if not (named or fitting):
        stranger = next((term for term in terms if term not in known), None)
        if stranger is None:
            raise InputError(f"{change.place}: no row is all of these at once. Leave one out.")
        raise unknown(change.place, stranger, [*known, *filter(None, map(spelled, names))])
    return named or fitting


def cells_of(table: Table) -> dict[str, tuple[int, int]]:
    """By key, such as `chart.3:1.4`: each cell's column, and its place in that column."""
    return {
        ".".join(filter(None, ("chart", heading.name * (len(table.headings) > 1), span.label, str(roll)))): (
            column,
            table.columns[column].index(found[0]),
        )
        for heading in table.headings
        for column, span in enumerate(heading.spans, heading.first)
        for roll in table.rolls
        if (found := table.entries(column, roll))
    }


def change_table(table: Table, legend: Legend, change: Change) -> Table:
    cells = {spelled(key).replace(":", "-"): at for key, at in cells_of(table).items()}
    key = spelled(change.key).replace(":", "-")
    if key not in cells:
        raise unknown(f"{change.place} (chart.COLUMN.ROLL)", change.key, list(cells_of(table)))
    result = matching(change.text, dict.fromkeys([*table.results, *legend.results]))
    if result is None or change.operator:
        raise unknown(change.place, change.text, legend.results or table.results)
    (column, row), columns = cells[key], [list(each) for each in table.columns]
    columns[column][row] = columns[column][row]._replace(result=result)
    return replace(table, columns=tuple(map(tuple, columns)))
