"""Shares of wins with their intervals, and the verdict."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from wargame_stats.chance.distribution import percent
from wargame_stats.chance.intervals import Share, wilson

EVEN, LOPSIDED = 0.55, 0.65
"""Even: the leader's whole interval is under the first. Lopsided: it is all over the second."""


class Verdict(NamedTuple):
    kind: str
    """even, leaning, lopsided, or too-few-games."""
    leader: str
    sentence: str


def win_table(games: pd.DataFrame, outcomes: Iterable[str], column: str = "winner") -> pd.DataFrame:
    """Each outcome's count, share and 95% interval."""
    counts = {outcome: int((games[column] == outcome).sum()) for outcome in outcomes}
    rows = [(count, *wilson(count, len(games))) for count in counts.values()]
    return pd.DataFrame(rows, index=list(counts), columns=["count", *Share._fields])


def share_text(count: int, trials: int) -> str:
    """A share and its interval, with no more digits than the sample supports."""
    share = wilson(count, trials)
    digits = 0 if share.margin >= 0.02 else 1
    return f"{percent(share.share, digits)} ({percent(share.low)} to {percent(share.high)})"


def judge(leader_wins: int, decided: int) -> str:
    if decided == 0:
        return "too-few-games"
    share = wilson(leader_wins, decided)
    if share.high <= EVEN:
        return "even"
    if share.low > LOPSIDED:
        return "lopsided"
    return "leaning" if share.low > 0.5 else "too-few-games"


def opening_of(kind: str, title: str, leader: str, wins: int, decided: int) -> str:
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
    counts = win_table(games, sides)["count"]
    leader = str(counts.idxmax())
    wins, decided, name = int(counts[leader]), int(counts.sum()), sides[leader]
    kind = judge(wins, decided)
    opening = opening_of(kind, title, name, wins, decided)
    seats = " and ".join(f"{player} as {side}" for player, side in zip(players, sides.values(), strict=True))
    verb = "win" if leader in plural else "wins"
    sentence = f"{opening}: with the computer players {seats}, {name} {verb} {share_text(wins, len(games))}"
    sentence += f" of {len(games):,} game{'s' * (len(games) != 1)}"
    if decided < len(games):
        sentence += f", and {percent((len(games) - decided) / len(games), 0)} are drawn"
    if assumed:
        sentence += (
            f"; {'this is a reconstruction, with' if reconstructed else 'it has'} assumed values for {listed(assumed)}"
        )
    return Verdict(kind, leader, sentence + ".")


def pointer(warnings: Sequence[str]) -> str:
    """To follow a verdict, so that it cannot be quoted without them."""
    return f" See the {'warning' if len(warnings) == 1 else f'{len(warnings)} warnings'}." * bool(warnings)


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
