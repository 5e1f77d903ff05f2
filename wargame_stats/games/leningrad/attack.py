"""The questions that are asked of a declared attack."""

from contextlib import suppress
from typing import Any, NamedTuple

from wargame_stats.chance.distribution import percent
from wargame_stats.chance.streams import Rng
from wargame_stats.crt.answers import Answer, holding, modifiers_text, net_of, only
from wargame_stats.crt.charts import MissingChart
from wargame_stats.crt.odds import FIGURES
from wargame_stats.games.leningrad.command import open_checks, placings
from wargame_stats.games.leningrad.declaration import Declaration
from wargame_stats.games.leningrad.mechanics import passes
from wargame_stats.games.leningrad.sequence import Check, Sequence
from wargame_stats.jit.rules import Values


class Partly(NamedTuple):
    """As `Before`, where the size of some modifier is unknown."""

    column: Values
    known_drm: Values
    attack: Values
    defense: Values
    no_retreat: Values


class Attack(Declaration):
    def sample(self, trials: int | None = None, rng: Rng = None) -> Any:
        return Sequence(self).whole.sample(trials, rng)

    def sample_before(self, trials: int | None = None, rng: Rng = None) -> Any:
        """The column and the modifier, which need no table."""
        sequence = Sequence(self)
        self.charts.need(*sequence.lacking)
        return sequence.to_the_roll.sample(trials, rng)

    def _points_to_place(self, sequence: Sequence) -> int:
        has_check = bool(open_checks(sequence, bool(self.defending_command_points)))
        return (self.command_points + self.defending_command_points) * has_check

    def odds(self) -> Answer:
        sequence, charts = Sequence(self), self.charts
        lacking, points = sequence.lacking, self._points_to_place(sequence)
        before = outcomes = ground = None
        advice, needs = [], []
        try:
            ground = sequence.ground_strength
            before = sequence.to_the_roll.exact()
            with suppress(MissingChart):
                advice = placings(self, points, bool(self.defending_command_points)) if points else []
            outcomes = sequence.whole.exact()
        except MissingChart as error:
            needs = [f"the {self.use_table} table"] * sequence.table.is_blank + [*error.needs, *lacking]
        needs += charts.lacks("command.point") * bool(points)
        sizes = charts.named(sequence.terms(sequence.start))
        modifiers = {name: None if size is None else int(size) for name, size in sizes.items()}
        checks = {check.name: self._check_text(check) for check in sequence.checks}
        facts = {
            **{name: only(before, name) for name in ("column", "attack", "defense")},
            "modifiers": modifiers,
            "drm": None if lacking else only(before, "drm"),
            "table": self.use_table,
            "mobile_allowed": not self.bars_to_mobile,
            "checks": checks,
        }
        working = {
            "Attack": f"{'?' if ground is None else ground} on the ground",
            "Defense": f"{sequence.start.defense} on the ground",
            **{f"Check: {name}": text for name, text in checks.items()},
            "Table": self.use_table
            + (f" (mobile is barred {bars[0]})" if (bars := self.bars_to_mobile) else " (either)"),
            "Column": facts["column"] or "",
            "Modifier": modifiers_text(modifiers) + " before the checks" * bool(checks),
        }
        shown = before.map(Partly._make) if before and lacking else before
        return Answer(
            charts,
            working,
            facts,
            self._remarks(sequence, advice),
            shown if checks else None,
            outcomes,
            figures=FIGURES,
            advice=advice if any(advice) else [],
            missing=charts.missing(*needs) if needs else None,
        )

    def _check_text(self, check: Check) -> str:
        modifiers = self.charts.named(check.terms)
        net = net_of(modifiers)
        chance = "?" if net is None else percent(sum(passes(check.er, roll + net) for roll in range(1, 11)) / 10, 0)
        return f"passes {chance}: rating {check.er}, modifier {modifiers_text(modifiers)}"

    def _remarks(self, sequence: Sequence, advice: list[dict[str, Any]]) -> list[str]:
        ours, table = sum(unit.steps for unit in self.ours.ground), sequence.table
        ratings, ground = self.ours.lead.er is not None, self.ours.ground
        remarks = {
            f"Losses are steps, of which the attacker has {ours} and the defender {sequence.start.steps}.": True,
            "The table's columns are not known, so the odds are whole numbers with no end.": table.is_blank,
            "Odds and rolls beyond the table are read on its end column and row.": not table.is_blank,
            "A starred cell's further rule is not applied.": any("*" in code for code in table.meanings),
            "No ratings were given, so no difference in efficiency is counted.": not ratings,
            "No sequence was named, so no check is modified for it.": self.sequence is None and bool(sequence.checks),
            "Disruption and supply halve no attacker here. If your rules do, mark it halved.": any(
                (unit.disrupted or unit.unsupplied) and not unit.halved for unit in ground
            ),
            "Disruption and supply count for nothing on a gun or an aircraft here.": any(
                (unit.disrupted or unit.unsupplied) and not unit.is_ground
                for unit in self.ours.units + self.theirs.units
            ),
            "That side makes no check in this attack, so its command points can do nothing.": bool(
                self.command_points + self.defending_command_points - self._points_to_place(sequence)
            ),
            "The placings add to the points that the other figures count.": bool(advice),
            "They cannot be ranked without the charts.": bool(advice) and "takes_hex" not in advice[0],
        }
        return holding(remarks)
