"""Changes to what a scenario's files say, written as `--set` takes them: KEY=VALUE, KEY+=NUMBER or KEY*=NUMBER."""

import json
import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from wargame_stats.crt.legend import Legend, matching
from wargame_stats.crt.table import Table
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.play.guards import MAX_DEPTH, check_size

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

    def applied(self, old: Any) -> Any:
        """The new value. A whole number that is multiplied stays whole, with a half rounded up."""
        new = value_of(self.text)
        if not self.operator:
            return self.text if isinstance(old, str) and not isinstance(new, str | dict) else new
        if isinstance(old, list):
            return [self.applied(each) for each in old]
        if not (is_number(old) and is_number(new)):
            raise InputError(f"{self.place}: {self.operator}= needs numbers, and the value is {old!r}. Use a plain =.")
        if self.operator == "+":
            return old + new
        return math.floor(old * new + 0.5) if isinstance(old, int) else old * new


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


def change_tree(tree: dict[str, Any], path: Sequence[str], change: Change) -> None:
    """Items of a list go by their number from 1, or by their name. A key that is not there is added."""
    table: Any = tree
    for depth, part in enumerate(path, 1):
        if isinstance(table, list):
            places: dict[str, Any] = {str(i + 1): i for i in range(len(table))}
            places |= {
                spelled(each["name"]): i for i, each in enumerate(table) if isinstance(each, dict) and "name" in each
            }
            if spelled(part) not in places:
                raise unknown(change.place, part, places)
            at = places[spelled(part)]
        elif isinstance(table, dict):
            at = part if part in table else {spelled(name): name for name in table}.get(spelled(part), part)
            table.setdefault(at, None)
        else:
            raise InputError(f"{change.place}: {'.'.join(path[: depth - 1])} has no parts. Set it as a whole.")
        if depth < len(path):
            table[at] = {} if table[at] is None else table[at]
            table = table[at]
        elif is_marked(table[at]):
            table[at] = {"value": change.applied(table[at]["value"])}
        else:
            table[at] = change.applied(table[at])


def chosen_rows(change: Change, selector: str, names: Sequence[str], traits: Sequence[set[str]]) -> list[int]:
    """By a name; or by `all`, `#3` for the third, or traits that a row must all have, such as `soviet,armor`."""
    if selector in names:
        return [i for i, name in enumerate(names) if name == selector]
    named = [i for i, name in enumerate(names) if spelled(name) == spelled(selector)]
    terms, known = [spelled(term) for term in selector.split(",")], sorted({EVERY}.union(*traits))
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
