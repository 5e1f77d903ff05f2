"""Lists a board's options by name, and gives the order for one."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, Stage, has_path, next_battle
from wargame_stats.engine.options import KINDS, Option
from wargame_stats.engine.position import Status
from wargame_stats.jit.rules import read
from wargame_stats.players.protocols import DecisionEngine
from wargame_stats.scenario.scenario import Scenario

NO_ORDER = (NONE, NONE, NONE, 0)
_KIND_NAMES = {kind.value: name for name, kind in KINDS.items()}


class Door:
    """To any board of one scenario. It holds no game and no dice."""

    def __init__(self, scenario: Scenario, engine: DecisionEngine) -> None:
        self.scenario, self.engine, grid = scenario, engine, scenario.map.grid
        self.units: dict[str | None, int] = {piece.name: u for u, piece in enumerate(scenario.pieces)} | {None: NONE}
        self.hexes: dict[str | None, int] = {grid.number(here): here for here in range(len(grid))} | {None: NONE}
        # None stands last, where `NONE` finds it.
        self._unit_names: list[Any] = list(self.units)
        self._hex_names: list[Any] = list(self.hexes)
        names = scenario.log_names
        self._whats: dict[int, Sequence[Any]] = {
            Kind.ACTIVATE: names.formations,
            Kind.SUPPORT: [*names.support, None],
            Kind.DEMOLISH: self._hex_names,
        }

    def _what(self, kind: int, detail: int) -> Any:
        return self._whats[kind][detail] if kind in self._whats else None

    def go_on(self, board: Any, last_turn: int) -> None:
        """To the next decision, if there is one by the end of a turn."""
        self.engine.ask(board, NO_ORDER, last_turn, EVERY_UNIT)

    def options(self, board: Any) -> list[Option]:
        """By unit in the scenario's order, and then by kind, hex and path. `done` is last."""
        decision, units = board.state.decision, np.asarray(board.state.position.units)
        found, stage = list(self._offered(board, EVERY_UNIT)), read(decision, "stage")
        if stage in (Stage.MOVE, Stage.RETREAT):
            free = (
                units["must_retreat"] if stage == Stage.RETREAT else ~units["done"] & (units["status"] <= Status.ON_MAP)
            )
            found += [option for u in np.flatnonzero(free).tolist() for option in self._offered(board, u)]
        found.sort(key=lambda option: (self.units[option.unit] % len(self.units), option.kind == "done", option))
        if stage == Stage.RETREAT:  # what would follow a unit's last step tells no paths apart
            return list({(*each[:3], self._effect(board, each)): each for each in found}.values())
        return found

    def _offered(self, board: Any, unit: int) -> Iterator[Option]:
        state, count = board.state, self.engine.ask(board, NO_ORDER, NONE, unit)
        routes = np.asarray(state.routes.found)[: read(state.routes.head, "count") * (unit != EVERY_UNIT)]
        hexes, before = routes["hex"].tolist(), routes["before"].tolist()
        begins_on_map = unit != EVERY_UNIT and read(state.position.units[unit], "status") == Status.ON_MAP

        @cache
        def path(route: int) -> tuple[str, ...]:
            if route == NONE or (begins_on_map and before[route] == NONE):
                return ()
            return (*path(before[route]), self._hex_names[hexes[route]])

        for kind, u, here, route, detail, _ in np.asarray(state.options.listed)[:count].tolist():
            yield Option(
                _KIND_NAMES[kind], self._unit_names[u], self._hex_names[here], path(route), self._what(kind, detail)
            )

    def _effect(self, board: Any, option: Option) -> frozenset[Any]:
        entered = [self.hexes[each] for each in option.path]
        return self.engine.effect_of(board, KINDS[option.kind], self.units[option.unit], entered)

    def give(self, board: Any, option: Option, last_turn: int) -> None:
        """And `go_on`. An illegal option fails an assertion, and may spoil the board."""
        state, kind, unit, detail = board.state, KINDS[option.kind], self.units[option.unit], 0
        if has_path(kind):
            start = int(read(state.position.units[unit], "hex"))
            back = [self.hexes[each] for each in reversed(option.path)] + [start] * (start != NONE)
            state.path[: len(back)], detail = back, len(back)
        elif kind == Kind.ATTACK:
            detail = next_battle(state)
        elif kind == Kind.ACTIVATE:  # two phases may have formations of one name
            listed = state.options.listed["detail"][: self.engine.ask(board, NO_ORDER, NONE, EVERY_UNIT)].tolist()
            detail = next(each for each in listed if self._what(kind, each) == option.what)
        elif kind in self._whats:
            detail = NONE if option.what is None else self._whats[kind].index(option.what)
        self.engine.ask(board, (kind.value, unit, self.hexes[option.hex], detail), last_turn, EVERY_UNIT)

    def first_order(self, board: Any, before: Any, options: Sequence[Option]) -> Option:
        """Of the options at `before`, the one that is nearest in effect to the first order given on a copy since."""
        first = board.state.options.first
        back = board.state.options.first_path[: first["detail"] * has_path(first["kind"])].tolist()
        entered = back[::-1][int(before.state.position.units[first["unit"]]["hex"] != NONE) :]
        path = tuple(self._hex_names[here] for here in entered)
        given = Option(_KIND_NAMES[first["kind"]], self._unit_names[first["unit"]], self._hex_names[first["hex"]], path)
        what = self._what(first["kind"], first["detail"])
        alike = [option for option in options if option[:3] == given[:3] and option.what == what]
        if len(alike) == 1:
            return alike[0]
        effect = self._effect(before, given)
        return min(alike, key=lambda option: len(self._effect(before, option) ^ effect))
