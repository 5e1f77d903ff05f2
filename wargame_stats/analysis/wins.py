"""Shares of wins with their intervals, and the verdict."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from wargame_stats.chance.distribution import percent
from wargame_stats.chance.groups import LEAST_EACH, disagreement, grouped_share, worth_of_each
from wargame_stats.chance.intervals import Share, wilson

EVEN, LOPSIDED = 0.55, 0.65
"""Even: the leader's whole interval is under the first. Lopsided: it is all over the second."""


class Verdict(NamedTuple):
    kind: str
    """even, leaning, lopsided, or too-few-games."""
    leader: str
    sentence: str


def win_table(games: pd.DataFrame, outcomes: Iterable[str], column: str = "winner") -> pd.DataFrame:
    """Each outcome's count, share and 95% interval, which allows for any pairs of players among the games."""
    flags = {outcome: games[column] == outcome for outcome in outcomes}
    rows = [(int(each.sum()), *grouped_share(each, games.get("pair"))) for each in flags.values()]
    return pd.DataFrame(rows, index=list(flags), columns=["count", *Share._fields])


def share_text(count: int, trials: int) -> str:
    """A share of unrelated games, as `interval_text` gives it."""
    return interval_text(wilson(count, trials)._asdict())


def interval_text(row: Any) -> str:
    """The `share`, `low` and `high` of a row, with no more digits than the sample supports."""
    share = Share(*(row[name] for name in Share._fields))
    digits = 0 if share.margin >= 0.02 else 1
    return f"{percent(share.share, digits)} ({percent(share.low)} to {percent(share.high)})"


def judge(leader_wins: float, decided: float) -> str:
    if decided == 0:
        return "too-few-games"
    share = wilson(leader_wins, decided)
    if share.high <= EVEN:
        return "even"
    if share.low > LOPSIDED:
        return "lopsided"
    return "leaning" if share.low > 0.5 else "too-few-games"


def opening_of(kind: str, title: str, leader: str, wins: float, decided: float) -> str:
    opening = {
        "even": f"{title} is even",
        "leaning": f"{title} leans toward {leader}",
        "lopsided": f"{title} is lopsided in favour of {leader}",
        "too-few-games": f"There are too few games to say whether {title} is even",
    }[kind]
    return opening + ", and may be lopsided" * (kind == "leaning" and wilson(wins, decided).high > LOPSIDED)


def verdict(
    games: pd.DataFrame,
    title: str,
    sides: Mapping[str, str],
    players: Sequence[str],
    assumed: Sequence[str],
    reconstructed: bool = True,
    plural: Collection[str] = (),
) -> Verdict:
    """One sentence, which names the players and what is reconstructed. Draws count for neither side."""
    table = win_table(games, sides)
    counts, ended = table["count"], games[games["winner"].isin(list(sides))]
    leader = str(counts.idxmax())
    wins, decided, name = int(counts[leader]), int(counts.sum()), sides[leader]
    worth = worth_of_each(ended["winner"] == leader, ended.get("pair"))
    kind = judge(wins * worth, decided * worth)
    opening = opening_of(kind, title, name, wins * worth, decided * worth)
    if kind == "too-few-games" and needs_practice(games, sides):
        opening = f"The players disagree too much to say whether {title} is even"
    seats = " and ".join(f"{player} as {side}" for player, side in zip(players, sides.values(), strict=True))
    verb = "win" if leader in plural else "wins"
    sentence = f"{opening}: with the computer players {seats}, {name} {verb} {interval_text(table.loc[leader])}"
    sentence += f" of {len(games):,} game{'s' * (len(games) != 1)}"
    if decided < len(games):
        sentence += f", and {percent((len(games) - decided) / len(games), 0)} are drawn"
    if assumed:
        sentence += (
            f"; {'this is a reconstruction, with' if reconstructed else 'it has'} assumed values for {listed(assumed)}"
        )
    return Verdict(kind, leader, sentence + ".")


def needs_practice(games: pd.DataFrame, sides: Iterable[str]) -> bool:
    """Whether the pairs of players are shown to disagree by so much that no number of games could show it even."""
    return any(disagreement(games["winner"] == side, games.get("pair")) > EVEN - 0.5 for side in sides)


def on_pairs(games: pd.DataFrame, side: str, name: str) -> str:
    """A sentence on how far the pairs of players differ in a side's share of the wins, if the games can show that."""
    shares = (games["winner"] == side).groupby(games["pair"]).mean()
    if len(games) < LEAST_EACH * len(shares):
        return "The range allows only for the dice, since the games are too few to show how far players differ."
    low, high = percent(shares.min(), 0), percent(shares.max(), 0)
    return (
        f"The range allows for the dice and for the players: {len(shares)} pairs practised separately, and gave {name} "
        + (f"{low} each." if low == high else f"from {low} to {high}.")
    )


def pointer(warnings: Sequence[str]) -> str:
    """To follow a verdict, so that it cannot be quoted without them."""
    return f" See the {'warning' if len(warnings) == 1 else f'{len(warnings)} warnings'}." * bool(warnings)


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
