"""What the games of every pairing of players say of a scenario, and of how far its verdict depends on who plays."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pandas as pd

from wargame_stats.analysis.gains import WINS, Gain, gain, gain_of, unit_of, worth
from wargame_stats.analysis.points import mean_of
from wargame_stats.analysis.wins import listed, share_text, verdict
from wargame_stats.chance.intervals import wilson

ONE_OF_THREE = 2.4
"""The standard errors that any of three comparisons passes by luck one time in 20."""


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

    @property
    def unit(self) -> str:
        return unit_of(self.games)

    def met(self, first: str, second: str) -> pd.DataFrame:
        return self._met[first, second]

    def _seated(self, player: str, side: str) -> pd.DataFrame:
        """Against the standard player."""
        return self.met(player, self.standard) if side == next(iter(self.sides)) else self.met(self.standard, player)

    def _over(self, player: str, other: str, side: str) -> "pd.Series[float]":
        one, base = (worth(self._seated(each, side), list(self.sides), side) for each in (player, other))
        return one - base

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
                differences = self._over(player, other, side).dropna()
                rows.append((side, player, other, len(differences), *gain_of(differences)))
        return pd.DataFrame(rows, columns=["side", "player", "over", "games", "gain", "error"])

    def equal_skill(self) -> pd.DataFrame:
        rows = []
        for level in self.levels[1:]:
            games = self.met(level, level)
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
            gain(self.met(upper, upper), self.met(lower, lower), list(self.sides), first, WINS)
            for lower, upper in combinations(self.levels[1:], 2)
        ]
        differs = any(abs(move.mean) > ONE_OF_THREE * move.error for move in moves)
        equals = {level: self.met(level, level)["winner"] == first for level in self.levels[1:]}
        shares = [f"{share_text(int(won.sum()), len(won))} between {level}s" for level, won in equals.items()]
        opening = "These games show no change in the verdict with skill"
        if differs:
            opening = "The verdict changes with skill" if len(told) > 1 else "The win rate moves with skill"
        verb = "win" if first in self.plural else "wins"
        return differs and len(told) > 1, f"{opening}: {name} {verb} {listed(shares)}."

    def on_learning(self) -> str:
        novice = self.levels[1]
        costs = {side: self._over(self.standard, novice, side) for side in self.sides}
        (first, one), (second, other) = costs.items()
        difference = gain_of(one - other)
        side = first if difference.mean > 0 else second
        harder, verb = self.sides[side], "are" if side in self.plural else "is"
        opening = f"{harder[0].upper()}{harder[1:]} {verb} harder to learn"
        if not (difference.is_clear or difference.is_clear_loss):
            opening = "Neither side is clearly harder to learn"
        gains = " and ".join(f"{gain_of(costs[side])} as {name}" for side, name in self.sides.items())
        return f"{opening}: in {self.unit}, a {self.standard} gains over a {novice} {gains.removesuffix('.')}."

    def skill_share(self) -> float:
        """Of the variance of results, when each side's level is drawn by lot. The rest is the dice."""
        first, levels = next(iter(self.sides)), self.levels[1:]
        cells = [worth(self.met(one, other), list(self.sides), first) for one in levels for other in levels]
        dice = float(np.mean([cell.var() for cell in cells]))
        sampling = float(np.mean([cell.var() / len(cell) for cell in cells]))
        skill = max(float(np.var([cell.mean() for cell in cells])) - sampling, 0.0)
        return skill / (skill + dice) if skill else 0.0

    def on_styles(self) -> list[str]:
        """A sentence for each style that does not clearly do worse than the standard player."""
        sentences = []
        for row in self.steps().to_dict("records"):
            found = Gain(row["gain"], row["error"])
            if row["player"] in self.styles and not found.is_clear_loss:
                does = "beats" if found.is_clear else "cannot be told from"
                sentences.append(
                    f"As {self.sides[row['side']]}, {row['player']} play {does} the {self.standard}'s: "
                    f"{found} {self.unit}."
                )
        return sentences or [
            f"Neither {' nor '.join(self.styles)} play does as well as the {self.standard}'s, in either seat."
        ]
