"""The questions that are asked of a declared attack."""

from fractions import Fraction
from functools import cached_property

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.streams import Rng
from wargame_stats.crt.answers import Answer, modifiers_text, net_of, only
from wargame_stats.crt.charts import MissingChart
from wargame_stats.crt.forces import number
from wargame_stats.crt.odds import FIGURES
from wargame_stats.games.frankfurt import ground
from wargame_stats.games.frankfurt.charts import CHARTS
from wargame_stats.games.frankfurt.declaration import Declaration
from wargame_stats.games.frankfurt.sequence import Before, Outcome, Sequence
from wargame_stats.games.frankfurt.units import HELICOPTER


class Attack(Declaration):
    @cached_property
    def _sequence(self) -> Sequence:
        return Sequence(self)

    def sample(self, trials: int | None = None, rng: Rng = None) -> Outcome:
        outcome: Outcome = self._sequence.whole.sample(trials, rng)
        return outcome

    def odds(self) -> Answer:
        before = outcomes = missing = None
        try:
            before = self._sequence.to_the_roll.exact()
            outcomes = self._sequence.whole.exact()
        except MissingChart as error:
            cells = [] if self.charts.table("combat").is_whole else ["the combat table"]
            others = [need for need in error.needs if not need.startswith("the combat table")]
            missing = self.charts.missing(*cells, *self.charts.lacks_terms(self.terms), *others)
            missing = missing if missing.needs else error
        modifiers = self.charts.named(self.terms)
        paired = self._is_paired(before)
        if paired is not False:
            modifiers["air with a US helicopter"] = self.pairing_bonus
        is_sure = paired is not None
        facts = {name: only(before, name) for name in ("column", "attack", "defense")}
        working = {"Attack": self._sum(0, facts["attack"]), "Defense": self._sum(1, facts["defense"])}
        return Answer(
            self.charts,
            working | {"Column": facts["column"] or "", "Modifier": modifiers_text(modifiers)},
            facts | {"modifiers": modifiers, "drm": net_of(modifiers) if is_sure else None},
            self._remarks(before, is_sure),
            before if before and len(before) > 1 else None,
            outcomes,
            figures=FIGURES,
            missing=missing,
        )

    def _is_paired(self, before: Distribution[Before] | None) -> bool | None:
        """Whether a US helicopter joins an air strike; None if air defense fire decides it."""
        fires = [unit.fires for force in self.forces if force.may_pair for unit in force.of_kind(HELICOPTER)]
        if not fires or 0 in fires:
            return bool(fires)
        paired: bool | None = only(before, "air_with_helicopter")
        return paired

    def _guesses_column(self, before: Distribution[Before] | None) -> bool:
        """Whether a column of the printed table could lie nearer to the odds than the template's."""
        table = self.charts.table("combat")
        if table.is_whole or table.labels.tolist() != CHARTS.open(None).table("combat").labels.tolist():
            return False
        ratios = [Fraction(str(each.attack)) / Fraction(str(each.defense)) for each in before or ()]
        return not ratios or bool(self.shift) or not all(map(ground.is_known_column, ratios))

    def _sum(self, side: int, total: float | None) -> str:
        force, terms = self.forces[side], []
        for unit in force.fighting:
            text = "a marker" if unit.marker else str(number(unit.strength))
            try:
                share = Fraction(1, 1 if side else 2 ** self.halvings(unit))
                terms.append(text if share == 1 else f"{text} × {share}")
            except MissingChart:
                terms.append(f"{text} × ?")
        terms += [f"{number(unit.strength)} (helicopter)" for unit in force.of_kind(HELICOPTER)]
        text = " + ".join(terms)
        return text if total is None or text == f"{total:.10g}" else f"{text} = {total:.10g}"

    def _remarks(self, before: Distribution[Before] | None, is_sure: bool) -> list[str]:
        ours, theirs = (force.steps for force in self.forces)
        remarks = [f"Losses are steps, of which the attacker is taken to have {ours} and the defender {theirs}."]
        if only(before, "column") == "<1:2":
            return [*remarks, "Under 1:2 the result is automatic, and no modifier counts (6.1)."]
        if self._guesses_column(before):
            remarks.append("The table's columns between 1:2, 2:1 and 8:1 are taken to be whole odds.")
        if self.attack_type is None:
            remarks.append("No type of attack was named, so its modifier is not counted.")
        if self.artillery or self.defending_artillery:
            remarks.append("The limits on artillery (6.2) are checked only for guns that are listed as units.")
        return remarks + ["The bonus for air with a helicopter counts only if one arrives."] * (not is_sure)
