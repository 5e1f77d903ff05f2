"""What the games of every pairing of players say of a scenario, and of how far its verdict depends on who plays."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pandas as pd

from wargame_stats.analysis.gains import WINS, Gain, gain, gain_of, unit_of, worth
from wargame_stats.analysis.points import mean_of
from wargame_stats.analysis.wins import listed, share_text, verdict
from wargame_stats.chance.intervals import Z, wilson, z_for


@dataclass(frozen=True)
class Pairings:
    games: pd.DataFrame
    """The rows of a run, with a column for each side that names its player. Games of one number share their dice."""
    sides: Mapping[str, str]
    levels: Sequence[str]
    """From the weakest. The first is the random player, which meets only the standard one."""
    standard: str
    styles: Sequence[str]
    plural: Collection[str] = ()
    """The sides whose names take a plural verb."""

    @cached_property
    def _met(self) -> dict[Any, pd.DataFrame]:
        return dict(list(self.games.groupby(list(self.sides), sort=False)))

    @cached_property
    def shared(self) -> "Pairings":
        """Only the games that every pairing played. Figures that stand side by side must all come from these."""
        fewest = min(len(games) for games in self._met.values())
        return replace(self, games=self.games[self.games["game"] < fewest])

    @property
    def unit(self) -> str:
        return unit_of(self.games)

    def met(self, first: str, second: str) -> pd.DataFrame:
        return self._met[first, second]

    def _seated(self, player: str, side: str) -> pd.DataFrame:
        """Against the standard player."""
        return self.met(player, self.standard) if side == next(iter(self.sides)) else self.met(self.standard, player)

    def _worths(self, player: str, other: str, side: str) -> tuple["pd.Series[float]", "pd.Series[float]"]:
        one, base = (worth(self._seated(each, side), list(self.sides), side) for each in (player, other))
        return one.align(base, join="inner")

    def matrix(self) -> pd.DataFrame:
        """A row a pairing: the first side's share of the wins with its interval, and its mean points."""
        first, rows = next(iter(self.sides)), []
        for players, games in self._met.items():
            wins = int((games["winner"] == first).sum())
            points = dict(zip(("vp", "vp_margin"), mean_of(games["vp"]), strict=True)) if "vp" in games else {}
            row = {"games": len(games), "wins": wins, **wilson(wins, len(games))._asdict(), **points}
            rows.append(dict(zip(self.sides, players, strict=True)) | row)
        return pd.DataFrame(rows)

    def steps(self) -> pd.DataFrame:
        """What each level gains over the one below, and each style over the standard player, against that player."""
        pairs = [(upper, lower) for lower, upper in pairwise(self.levels)]
        pairs += [(style, self.standard) for style in self.styles]
        rows = []
        for side in self.sides:
            for player, other in pairs:
                one, base = self._worths(player, other, side)
                rows.append((side, player, other, len(one), *gain_of(one, base, self.unit)))
        return pd.DataFrame(rows, columns=["side", "player", "over", "games", "gain", "error", "margin"])

    def equal_skill(self) -> pd.DataFrame:
        """The verdict at each level, from the `shared` games."""
        rows = []
        for level in self.levels[1:]:
            games = self.shared.met(level, level)
            kind, leader, _ = verdict(games, "", self.sides, [level] * 2, ())
            wins = int((games["winner"] == leader).sum())
            rows.append((level, len(games), kind, leader, wins, *wilson(wins, len(games))))
        return pd.DataFrame(rows, columns=["level", "games", "verdict", "leader", "wins", "share", "low", "high"])

    def on_skill(self) -> tuple[bool, str]:
        """Whether the verdict changes with skill, and a sentence that says so."""
        table, (first, name) = self.equal_skill(), next(iter(self.sides.items()))
        told = {
            (row["verdict"], row["leader"] * (row["verdict"] != "even"))
            for row in table.to_dict("records")
            if row["verdict"] != "too-few-games"
        }
        moves = [
            gain(self.shared.met(upper, upper), self.shared.met(lower, lower), list(self.sides), first, WINS)
            for lower, upper in combinations(self.levels[1:], 2)
        ]
        differs = any(abs(move.mean) > z_for(len(moves)) / Z * move.margin for move in moves)
        equals = {level: self.shared.met(level, level)["winner"] == first for level in self.levels[1:]}
        shares = [f"{share_text(int(won.sum()), len(won))} between {level}s" for level, won in equals.items()]
        opening = "These games show no change in the verdict with skill"
        if differs:
            opening = "The verdict changes with skill" if len(told) > 1 else "The win rate moves with skill"
        verb, games = "win" if first in self.plural else "wins", len(equals[self.standard])
        return differs and len(told) > 1, f"{opening}: {name} {verb} {listed(shares)}, over the same {games:,} games."

    def on_learning(self) -> str:
        novice = self.levels[1]
        costs = {side: self._worths(self.standard, novice, side) for side in self.sides}
        (first, one), (second, other) = costs.items()
        difference = gain_of(one[0] - one[1], other[0] - other[1], self.unit)
        side = first if difference.mean > 0 else second
        harder, verb = self.sides[side], "are" if side in self.plural else "is"
        opening = f"{harder[0].upper()}{harder[1:]} {verb} harder to learn"
        if not (difference.is_clear or difference.is_clear_loss):
            opening = "Neither side is clearly harder to learn"
        gains = " and ".join(f"{gain_of(*costs[side], self.unit)} as {name}" for side, name in self.sides.items())
        return f"{opening}: in {self.unit}, a {self.standard} gains over a {novice} {gains.removesuffix('.')}."

    def skill_share(self) -> float:
        """Of the variance of results, when each side's level is drawn by lot. The rest is the dice."""
        first, levels = next(iter(self.sides)), self.levels[1:]
        met = [self.shared.met(one, other) for one in levels for other in levels]
        cells = np.array([worth(games, list(self.sides), first) for games in met])
        dice = float(cells.var(1, ddof=1).mean())
        # Luck that all the pairings share does not part their means.
        sampling = float((cells - cells.mean(0)).var(1, ddof=1).mean()) / cells.shape[1]
        skill = max(float(cells.mean(1).var()) - sampling, 0.0)
        return skill / (skill + dice) if skill else 0.0

    def on_styles(self) -> list[str]:
        """A sentence for each style that does not clearly do worse than the standard player."""
        sentences = []
        for row in self.steps().to_dict("records"):
            found = Gain(row["gain"], row["error"], row["margin"])
            if row["player"] in self.styles and not found.is_clear_loss:
                does = "beats" if found.is_clear else "cannot be told from"
                sentences.append(
                    f"As {self.sides[row['side']]}, {row['player']} play {does} the {self.standard}'s: "
                    f"{found} {self.unit}."
                )
        return sentences or [
            f"Neither {' nor '.join(self.styles)} play does as well as the {self.standard}'s, in either seat."
        ]
