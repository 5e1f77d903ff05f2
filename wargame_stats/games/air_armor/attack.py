"""The questions that are asked of a declared fire or operation."""

from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.streams import Rng
from wargame_stats.crt.answers import Answer, holding
from wargame_stats.crt.odds import FIGURES
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.charts import ANTI_AIRCRAFT, COMBAT, JAMMING, MOST_HITS, Tables
from wargame_stats.games.air_armor.declaration import Declaration
from wargame_stats.games.air_armor.exchange import Volley
from wargame_stats.games.air_armor.firing import PARTS, effective
from wargame_stats.games.air_armor.keys import idle_keys
from wargame_stats.games.air_armor.limits import breaches
from wargame_stats.games.air_armor.one_fire import OneFire
from wargame_stats.games.air_armor.operation import Operation
from wargame_stats.games.air_armor.point_blank import PointBlank
from wargame_stats.games.air_armor.protection import MOST_BONUS, on_the_move
from wargame_stats.games.air_armor.terms import ALWAYS, ASSAULT, HASTY, HOLD, SAVE, SURVIVE
from wargame_stats.games.air_armor.units import BLOCKING, REACTING, Unit

_POLICIES = {
    HOLD: "hold",
    SAVE: "retreat if that saves a step",
    SURVIVE: "retreat only to survive",
    ALWAYS: "retreat whenever they may",
}
_MORE_FIGURES = {
    "takes_hex": "Chance of taking it: cleared, and an attacker gets in",
    "disrupted": "Units left disrupted, on average",
    "reacted": "Chance that the reaction arrives",
    "jammer_lost": "Chance of losing the jammer",
}


class Hits(NamedTuple):
    hits: int
    steps_lost: int


class Attack(Declaration):
    def __post_init__(self) -> None:
        super().__post_init__()
        for breach in chain(breaches(self), idle_keys(self)):
            raise InputError(breach)

    def _exchange(self, wide: bool = False) -> OneFire | Operation:
        kind = OneFire if self.operation is None else Operation if self.operation in (HASTY, ASSAULT) else PointBlank
        return kind(self, Tables(self.charts, wide))

    @cached_property
    def _needs(self) -> list[str]:
        charts, exchange = self.charts, self._exchange()
        needs = [COMBAT] * (None in charts.table("combat")) + exchange.cover.unknown * exchange.uses_cover
        needs += charts.lacks(*ANTI_AIRCRAFT) * any(unit.path for unit in self.ours + self.theirs)
        if isinstance(exchange, PointBlank):
            return needs + charts.lacks(*exchange.needs)
        if self.jam and isinstance(exchange, Operation):
            return needs + charts.lacks(*JAMMING) + charts.lacks_terms(exchange.jamming_terms)
        return needs

    def sample(self, trials: int | None = None, rng: Rng = None) -> Any:
        if self._needs:
            raise self.charts.missing(*self._needs)
        return self._exchange().whole().sample(trials, rng)

    def odds(self) -> Answer:
        exchange, needs = self._exchange(wide=bool(self._needs)), self._needs
        possible = exchange.whole().exact()
        outcomes, figures = None if needs else possible, self._figures(next(iter(possible))._fields)
        fires = {volley.name: _strength(exchange.units(side), volley) for side, volley in exchange.volleys}
        moving = [on_the_move(unit, exchange.terrain) for unit in self.theirs]
        adjusted = exchange.cover.known if exchange.uses_cover else moving
        defenses = [each for unit, each in zip(self.theirs, adjusted, strict=True) if unit.is_inside]
        bounded = ["hits"] * (not self.operation) + [name for name in figures if name.endswith("_losses")]
        return Answer(
            self.charts,
            {name: _working(fire) for name, fire in fires.items()}
            | {"Adjusted defense": ", ".join("?" if each is None else str(each) for each in defenses)},
            {"column": None, "fires": fires, "defenses": defenses},
            self._remarks(exchange),
            outcomes.map(lambda o: Hits(o.hits, o.defender_losses)) if outcomes and not self.operation else None,
            outcomes,
            lambda outcome: f"{outcome.attacker_losses}/{outcome.defender_losses}{'R' * outcome.retreats}",
            figures,
            {name: _ends(possible, name) for name in bounded if needs},
            missing=self.charts.missing(*needs) if needs else None,
        )

    def _figures(self, fields: tuple[str, ...]) -> dict[str, str]:
        matters = {
            "attacker_losses": bool(self.operation) or any(unit.path for unit in self.ours),
            "retreats": self.retreat != HOLD or self.defender_withdraws_at > 0,
            "disrupted": self.fire == "strike",
            "reacted": any(unit.role == REACTING for unit in self.theirs),
            "jammer_lost": self.jam,
        }
        return {
            name: title
            for name, title in (FIGURES | _MORE_FIGURES).items()
            if name in fields and matters.get(name, True)
        }

    def _remarks(self, exchange: OneFire | Operation) -> list[str]:
        steps = sum(unit.size for unit in self.theirs if unit.is_inside)
        choice = "may not retreat" if exchange.is_pinned else _POLICIES[self.retreat]
        everyone, stands = self.ours + self.theirs, self.retreat == HOLD or exchange.is_pinned
        pursues = self.retreat_terrain != "clear" or any(unit.covers or unit.role == BLOCKING for unit in self.ours)
        unaimed = self.operation and len(self.hexes) > 1 and any(unit.target is None for unit in self.theirs)
        guessed = exchange.uses_cover and exchange.cover.unknown
        remarks = {
            f"Losses are steps, the attacker's first. The defenders' hex has {steps}.": True,
            f"They {choice}.": self.action in (HASTY, ASSAULT, "offensive"),
            "So covers, blocking units and the terrain of retreat count for nothing.": stands and pursues,
            "A strength with no kind is taken as modified already.": any(unit.kind is None for unit in everyone),
            "Each fire's strength is that of all who may join it, before any loss.": self.operation,
            f"Defenders with no target fire on hex {min(self.hexes, default=1)}.": unaimed,
            f"The bounds allow each unknown bonus for cover to be from +1 to +{MOST_BONUS}.": guessed,
        }
        return holding(remarks)


def _ends(possible: Distribution[Any], name: str) -> tuple[int, int]:
    values = [getattr(outcome, name) for outcome in possible]
    return min(values), max(values)


def _strength(units: list[Unit], volley: Volley) -> dict[str, Any]:
    joined = [(unit, int(parts)) for unit, parts, joins in zip(units, *volley[1:], strict=True) if joins]
    total = sum(unit.size * parts for unit, parts in joined)
    return {
        "basic": [unit.size * unit.attack for unit, _ in joined],
        "modified": [unit.size * parts / PARTS for unit, parts in joined],
        "total": total // PARTS,
        "effective": effective(total),
    }


def _working(fire: dict[str, Any]) -> str:
    pairs = zip(fire["basic"], fire["modified"], strict=True)
    terms = " + ".join(f"{basic:g}" if abs(now - basic) < 0.01 else f"{now:g} (from {basic:g})" for basic, now in pairs)
    hits = f"{max(fire['effective'] - MOST_HITS, 0)} to {fire['effective'] + MOST_HITS} hits"
    return f"{terms}: total {fire['total']}, effective {fire['effective']}, {hits}"
