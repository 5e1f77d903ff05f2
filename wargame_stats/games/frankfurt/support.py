"""One side of a combat: which of its units fight, and what support it may have (6.2 to 6.4)."""

from dataclasses import dataclass
from functools import cached_property

from wargame_stats.crt.charts import Charts
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt.charts import count_of
from wargame_stats.games.frankfurt.markers import check_size
from wargame_stats.games.frankfurt.units import (
    ARTILLERY,
    DELIBERATE,
    HASTY,
    HELICOPTER,
    SOVIET,
    SUPPORT,
    US,
    Unit,
)

MOST_STRIKES = {HASTY: 0, DELIBERATE: 1}


@dataclass(frozen=True)
class Force:
    name: str
    nationality: str
    units: tuple[Unit, ...]
    artillery: int
    """A modifier that was given as a bare total."""
    air: int

    @property
    def defends(self) -> bool:
        return self.name == "defenders"

    def of_kind(self, kind: str) -> list[Unit]:
        return [unit for unit in self.units if unit.kind == kind]

    @cached_property
    def ground(self) -> list[Unit]:
        """Those that share the result."""
        present = [unit for unit in self.units if self.defends and (unit.kind == SUPPORT or unit.stacked)]
        return [unit for unit in self.units if unit.is_combat] + present

    @cached_property
    def fighting(self) -> list[Unit]:
        """A value in parentheses counts only with no combat unit there (6.1)."""
        return [unit for unit in self.ground if unit.is_combat] or self.ground

    @property
    def steps(self) -> int:
        return sum(unit.steps_of(self.nationality) for unit in self.ground)

    @property
    def jammed(self) -> bool:
        return any(unit.jammed for unit in self.fighting)

    @property
    def may_pair(self) -> bool:
        """Whether an air strike gains 1 from a helicopter (6.4)."""
        return self.nationality == US and self.air > 0 and bool(self.of_kind(HELICOPTER))

    def guns_modifier(self, attack_type: str | None) -> int:
        hasty = self.defends or attack_type == HASTY
        return self.artillery + sum(gun.hasty_modifier if hasty else gun.modifier for gun in self.of_kind(ARTILLERY))

    def check(self, attack_type: str | None) -> None:
        guns = self._guns()
        if not any(unit.marker or unit.strength for unit in self.fighting):
            raise InputError(f"{self.name}: have no unit on the ground with a strength above 0. Give one.")
        if not self.defends and self.of_kind(SUPPORT):
            raise InputError("attackers: support units do not attack. Leave them out.")
        if self.defends and any(unit.river or unit.from_clear for unit in self.units):
            raise InputError("defenders: river and from_clear are for the attackers. Move them there.")
        if not self.defends and len(guns) < len(self.of_kind(ARTILLERY)):
            raise InputError("attackers: artillery takes part only by its modifier (6.2). Give that, or leave it out.")
        for unit in (unit for unit in self.units if unit.marker):
            check_size(self.nationality, unit.steps or 0)
        if attack_type is None and (self.air or guns):
            raise InputError(f"attack_type: is missing, and limits the {self.name}' support. Give it.")
        if self.air > MOST_STRIKES.get(str(attack_type), self.air):
            most = MOST_STRIKES[str(attack_type)]
            raise InputError(f"air: a {attack_type} attack allows each side {most or 'no'} strike (6.4). Give fewer.")
        hasty = self.defends or attack_type == HASTY
        if any(not (gun.hasty_modifier if hasty else gun.modifier) for gun in guns):
            raise InputError(f"{self.name}: this artillery uses its {'hasty_' * hasty}modifier here (6.2). Give that.")
        self._check_calls(guns)

    def _guns(self) -> list[Unit]:
        return [gun for gun in self.of_kind(ARTILLERY) if gun.modifier or gun.hasty_modifier]

    def _check_calls(self, guns: list[Unit]) -> None:
        helicopters = self.of_kind(HELICOPTER)
        if any(unit.jammed for unit in guns + helicopters):
            raise InputError(f"{self.name}: jammed or disrupted units give no support (6.2, 6.3). Leave it out.")
        called = self.air or self.artillery or helicopters or any(not gun.stacked for gun in guns)
        callers = [unit for unit in self.ground if unit.kind != ARTILLERY]  # a defending HQ may call too
        if called and not callers:
            raise InputError("defenders: only a combat unit or an HQ may call support (6.2). Leave it out.")
        if called and all(unit.jammed for unit in callers):
            raise InputError(f"{self.name}: are all jammed or disrupted, and cannot call support (6.2). Leave it out.")
        if [unit for unit in self.fighting if unit.strength] in ([gun] for gun in guns if gun.stacked):
            raise InputError("defenders: artillery that is alone may not support itself (6.2). Give it no modifier.")

    def check_guns(self, attack_type: str | None, charts: Charts) -> None:
        """The limits by type of attack (6.2). Those of a hasty attack are lost, but for what the example shows."""
        guns = self._guns()
        strangers, limits = sum(gun.other_formation for gun in guns), {}
        if attack_type == DELIBERATE and self.nationality == SOVIET and strangers:
            raise InputError(f"{self.name}: guns of another division may support only an assault (6.2). Remove them.")
        if attack_type == HASTY and self.nationality == SOVIET:
            limits = {"soviet_unstacked": sum(not gun.stacked for gun in guns)}
        elif attack_type == HASTY:
            limits = {"nato": len(guns) * (len(guns) > 1), "nato_other_brigade": strangers}
        for name, count in limits.items():
            if count and count > (most := count_of(charts, f"hasty_artillery.{name}")):
                raise InputError(f"{self.name}: hasty_artillery.{name} allows {most} such units (6.2). Give fewer.")
