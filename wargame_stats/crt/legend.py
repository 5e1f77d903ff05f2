"""A table's legend: its dice, what its results mean, and its rules for rounding and edges."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wargame_stats.crt.labels import Kind
from wargame_stats.crt.options import one_of
from wargame_stats.errors import InputError, look_up, spelled, unknown
from wargame_stats.files import read_toml

FORMAT = 1
ALL, MATCH = 1_000_000, -1
"""Losses: everything; or at least as many factors as the other side lost."""
MOST = 1000

Choice = TypeVar("Choice", bound=StrEnum)


class Rounding(StrEnum):
    DEFENDER = "defender"
    ATTACKER = "attacker"
    NEAREST = "nearest"
    NEAREST_WHOLE = "nearest-whole"
    DROP_FRACTION = "drop-fraction"  # of the larger strength over the smaller, whichever side has it


class Timing(StrEnum):
    """When the defenders return fire."""

    AT_ONCE = "at-once"
    DEFENDER_FIRST = "defender-first"
    ATTACKER_FIRST = "attacker-first"
    NONE = "none"


class Counted(StrEnum):
    """What a loss of 1 is."""

    STEPS = "steps"
    UNITS = "units"
    FACTORS = "factors"
    FRICTION = "friction"  # counted as steps are


class Meaning(NamedTuple):
    name: str = ""
    attacker_loses: int = 0
    defender_loses: int = 0
    attacker_retreats: int = 0
    defender_retreats: int = 0
    attacker_state: str = ""
    defender_state: str = ""


class State(NamedTuple):
    """Such as disrupted. It lies on a whole side, and carries over to the next attack."""

    attack: Fraction = Fraction(1)
    defense: Fraction = Fraction(1)
    """What the side's strength is multiplied by."""
    again: str | None = None
    """The result that a side suffers, if it is put in this state while it is in it."""
    turns: int | None = None
    """The later turns through which it lasts; None for good."""


class Situation(NamedTuple):
    convert: Mapping[str, str]
    drm: int
    shift: int
    defending_drm: int = 0
    defending_shift: int = 0
    """These two are for the return fire, and all the others for the attacker's."""


class ReturnFire(NamedTuple):
    """Whether the defenders fire too, and on what. What is None is as for the attacker."""

    when: Timing | None = None
    """None leaves it to the kind of table."""
    table: str | None = None
    sheet: str | None = None
    terrain: str | None = None
    """The row of column labels, in a table that has several."""
    drm: int = 0
    shift: int = 0


class Edge(NamedTuple):
    """What lies beyond one end of the columns. With nothing set, the end column."""

    no_attack: bool = False
    result: str | None = None
    drm: int = 0
    begins: str | None = None


@dataclass(frozen=True)
class Legend:
    place: str = ""
    title: str = ""
    credit: str = ""
    source: str = ""
    dice: str | None = None
    sheet: str | None = None
    rolls: str | None = None
    pairs: str | None = None
    columns: Kind | None = None
    rounding: Rounding | None = None
    losses: Counted = Counted.STEPS
    stack: int | None = None
    better_roll: str | None = None
    drm_limit: int | None = None
    below: Edge | None = None
    above: Edge | None = None
    shifts_leave: bool | None = None
    return_fire: ReturnFire = field(default_factory=ReturnFire)
    targets: tuple[str, ...] = ()
    results: Mapping[str, Meaning] = field(default_factory=dict)
    states: Mapping[str, State] = field(default_factory=dict)
    situations: Mapping[str, Situation] = field(default_factory=dict)

    def meaning(self, result: str) -> Meaning | None:
        code = matching(result, self.results)
        return None if code is None else self.results[code]

    @property
    def has_walkover(self) -> bool:
        """Whether an attack past the last column has an automatic result, as one on a defense of 0 then does."""
        return self.above is not None and self.above.result is not None

    @property
    def goes_by_strength(self) -> bool:
        """Whether what a result does depends on the units' strengths, and not only on their number."""
        matches = any(MATCH in (each.attacker_loses, each.defender_loses) for each in self.results.values())
        return matches or self.losses == Counted.FACTORS

    @property
    def usual_stack(self) -> int:
        """The `stack`; or else the fewest units that survive any numbered loss."""
        numbered = [n for each in self.results.values() for n in (each.attacker_loses, each.defender_loses) if n < ALL]
        return self.stack or 1 + max([0, *numbered])


def matching(result: str, codes: Collection[str]) -> str | None:
    """The code that is this result; or else the only one that differs from it just in case, spaces or dashes."""
    if result in codes:
        return result
    alike = [code for code in codes if loosely(code) == loosely(result)]
    return alike[0] if len(alike) == 1 else None


def loosely(code: str) -> str:
    return "".join(code.casefold().split()).translate(dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"))


class _Place(NamedTuple):
    """Of a table in a legend's file."""

    path: Path
    line_of: Callable[[tuple[str, ...]], int | None]
    keys: tuple[str, ...] = ()

    def inner(self, *keys: str) -> "_Place":
        return self._replace(keys=self.keys + keys)

    def at(self, *key: str) -> str:
        """For a message, with the line of the table or of one of its keys."""
        line = self.line_of(self.keys + key)
        return ", ".join(filter(None, [str(self.path), f"line {line}" * bool(line), ".".join(self.keys)]))

    def __str__(self) -> str:
        return self.at()


class _Keys:
    """One TOML table, whose values are checked as they are taken."""

    def __init__(self, place: _Place, given: Any, known: Iterable[str] | None = None) -> None:
        if not isinstance(given, dict):
            raise InputError(f"{place}: is {given!r}. Give a table, such as {{ key = value }}.")
        self.place = place
        self.given = given if known is None else {spelled(key).replace("-", "_"): v for key, v in given.items()}
        known = list(self.given if known is None else known)
        for key in self.given:
            if key not in known:
                raise unknown(place.at(key), key, known)

    def take(self, key: str, kind: Any, wanted: str, default: Any = None) -> Any:
        value = self.given.get(key, default)
        if key in self.given and (not isinstance(value, kind) or isinstance(value, bool) != (kind is bool)):
            raise InputError(f"{self.place.at(key)}: {key} is {value!r}. Give {wanted}.")
        return value

    def text(self, key: str, default: Any = None) -> Any:
        return self.take(key, str, "text in quotes", default)

    def whole(self, key: str, low: int, default: Any = None, high: int = MOST) -> Any:
        wanted = f"a whole number from {low:,} to {high:,}"
        value = self.take(key, int, wanted, default)
        if key in self.given and not low <= value <= high:
            raise InputError(f"{self.place.at(key)}: {key} is {value}. Give {wanted}.")
        return value

    def choice(self, key: str, kind: type[Choice], default: Any = None) -> Any:
        name = self.text(key)
        return default if name is None else one_of(f"{self.place.at(key)}, {key}", name, kind)

    def tables(self, key: str, known: Iterable[str]) -> dict[str, "_Keys"]:
        named = _Keys(self.place.inner(key), self.given.get(key, {})).given
        return {name: _Keys(self.place.inner(key, name), given, known) for name, given in named.items()}


def read_legend(
    path: Path,
    given: Mapping[str, Any] | None = None,
    line_of: Callable[[tuple[str, ...]], int | None] = lambda keys: None,
) -> Legend:
    """From the file, unless its keys are `given`. A mistake is told with any line that `line_of` finds for its keys."""
    known = ["format", *(each.name for each in fields(Legend) if each.name != "place")]
    keys = _Keys(_Place(path, line_of), read_toml(path) if given is None else given, known)
    if keys.whole("format", 1, FORMAT) != FORMAT:
        raise InputError(f"{path}: is in a newer format than {FORMAT}. Upgrade wargame-stats.")
    better_roll, targets = keys.text("better_roll"), keys.take("targets", list, "a list of sentences", [])
    legend = Legend(
        str(path),
        title=keys.text("title", ""),
        credit=keys.text("credit", ""),
        source=keys.text("source", ""),
        dice=keys.text("dice"),
        sheet=keys.text("sheet"),
        rolls=keys.text("rolls"),
        pairs=keys.text("pairs"),
        columns=keys.choice("columns", Kind),
        rounding=keys.choice("rounding", Rounding),
        losses=keys.choice("losses", Counted, Counted.STEPS),
        stack=keys.whole("stack", 1, high=200),
        better_roll=better_roll and one_of(str(keys.place.inner("better_roll")), better_roll, ("high", "low")),
        drm_limit=keys.whole("drm_limit", 0),
        below=_edge(keys, "below"),
        above=_edge(keys, "above"),
        shifts_leave=keys.take("shifts_leave", bool, "true or false"),
        return_fire=_return_fire(keys),
        targets=tuple(map(str, targets)),
        results={
            " ".join(code.split()): _meaning(each) for code, each in keys.tables("results", Meaning._fields).items()
        },
        states={spelled(name): _state(each) for name, each in keys.tables("states", State._fields).items()},
        situations={
            spelled(name): _situation(each) for name, each in keys.tables("situations", Situation._fields).items()
        },
    )
    _check_names(legend, keys.place)
    return legend


def _meaning(keys: _Keys) -> Meaning:
    def loss(key: str) -> int:
        if isinstance(keys.given.get(key), str):
            place = f"{keys.place.at(key)}, {key} (or a number without quotes)"
            return look_up(place, keys.given[key], {"all": ALL, "match": MATCH})
        return int(keys.whole(key, 0, 0, 199))

    def retreat(key: str) -> int:
        return int(keys.given[key] if isinstance(keys.given.get(key), bool) else keys.whole(key, 0, 0))

    meaning = Meaning(
        keys.text("name", ""),
        loss("attacker_loses"),
        loss("defender_loses"),
        retreat("attacker_retreats"),
        retreat("defender_retreats"),
        spelled(keys.text("attacker_state", "")),
        spelled(keys.text("defender_state", "")),
    )
    if meaning.attacker_loses == meaning.defender_loses == MATCH:
        raise InputError(f"{keys.place}: each side's loss matches the other's. Give one of them a number, or \"all\".")
    return meaning


def _state(keys: _Keys) -> State:
    def multiplier(key: str) -> Fraction:
        value = keys.take(key, (int, float), "a number", 1)
        if not 0 <= value <= MOST:
            raise InputError(f"{keys.place.at(key)}: {key} is {value}. Give a multiplier from 0 to {MOST:,}.")
        return Fraction(value).limit_denominator(100)

    return State(multiplier("attack"), multiplier("defense"), keys.text("again"), keys.whole("turns", 0, high=10))


def _situation(keys: _Keys) -> Situation:
    convert = _Keys(keys.place.inner("convert"), keys.given.get("convert", {}))
    sizes = (keys.whole(key, -MOST, 0) for key in Situation._fields[1:])
    return Situation({code: convert.text(code) for code in convert.given}, *sizes)


def _return_fire(legend: _Keys) -> ReturnFire:
    given, place = legend.given.get("return_fire"), legend.place.inner("return_fire")
    if given is None:
        return ReturnFire()
    if isinstance(given, bool):
        return ReturnFire(Timing.AT_ONCE if given else Timing.NONE)
    if isinstance(given, str):
        return ReturnFire(one_of(str(place), given, Timing))
    keys = _Keys(place, given, ReturnFire._fields)
    return ReturnFire(
        keys.choice("when", Timing, Timing.AT_ONCE),
        *map(keys.text, ("table", "sheet", "terrain")),
        *(keys.whole(key, -MOST, 0) for key in ("drm", "shift")),
    )


def _edge(legend: _Keys, end: str) -> Edge | None:
    given, place = legend.given.get(end), legend.place.inner(end)
    if given is None:
        return None
    if isinstance(given, str):
        return look_up(str(place), given, {"end-column": Edge(), "no-attack": Edge(no_attack=True)})
    keys = _Keys(place, given, ["result", "drm", "no_attack", *(["from"] if end == "above" else [])])
    edge = Edge(keys.take("no_attack", bool, "true", False), keys.text("result"), keys.whole("drm", -MOST, 0))
    if edge.no_attack + (edge.result is not None) + bool(edge.drm) > 1:
        raise InputError(f"{place}: gives more than one of result, drm and no_attack. Keep one.")
    return edge._replace(begins=str(keys.given["from"]) if "from" in keys.given else None)


def _check_names(legend: Legend, place: _Place) -> None:
    for code, meaning in legend.results.items():
        for name in filter(None, (meaning.attacker_state, meaning.defender_state)):
            if name not in legend.states:
                raise InputError(f"{place.inner('results', code)}: the state is not defined. Add [states.{name}].")
    for name, state in legend.states.items():
        if state.again is not None and legend.meaning(state.again) is None:
            raise unknown(str(place.inner("states", name, "again")), state.again, legend.results)
