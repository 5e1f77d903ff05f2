"""Air superiority and electronic warfare (5.0, 6.1, 12.3), turn by turn and as chains over a game."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.dice import D6, Dice, exact
from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.games.seven_days.terms import TURNS, Side, is_night
from wargame_stats.jit.rules import Array, Values, divide_up, rule, where

MAX_AIR_MARKERS, MAX_EW_MARKERS = 15, 10
EW_DICE = 2
MAX_TURNS = 99


class Superiority(NamedTuple):
    side: Values
    markers: Values

    @property
    def stands_for(self) -> dict[str, Values]:
        """What it means when it is given whole as the `previous` turn's."""
        return {"previous": self.side}


@rule
def _contest(previous: Values, pact: Values, nato: Values, bonus: Values, most: int) -> Superiority:
    lead = pact - nato + where(previous == Side.PACT, bonus, 0) - where(previous == Side.NATO, bonus, 0)
    side = where(lead > 0, Side.PACT, where(lead < 0, Side.NATO, Side.NONE))
    return Superiority(side, np.minimum(np.abs(lead), most))


@rule
def air_dice(night: Values) -> Values:
    return where(night, 2, 3)


@rule
def air_contest(previous: Values, night: Values, pact: Values, nato: Values, extra: Values) -> Superiority:
    """From each side's total and the holder's extra die (5.0). On a tie all the dice are rolled again."""
    return _contest(previous, pact, nato, divide_up(extra, where(night, 3, 2)), MAX_AIR_MARKERS)


@rule
def ew_contest(previous: Values, pact: Values, nato: Values, extra: Values) -> Superiority:
    """From each side's total and the holder's extra die (6.1). A tie stands."""
    return _contest(previous, pact, nato, divide_up(extra, 3), MAX_EW_MARKERS)


@rule
def opening_superiority(die: Values) -> Superiority:
    """On turn 1 the Pact has the air, and the electronic war, with a die's worth of markers (12.3)."""
    return Superiority(0 * die + Side.PACT, die)


def air_superiority(previous: ArrayLike, night: ArrayLike = False, rng: Rng = None) -> Superiority:
    """Roll for the air, given the side that held it last turn."""
    previous, night = inputs.together(
        previous=inputs.members("previous", previous, Side, 2), night=inputs.flags("night", night)
    )
    rng = generator(rng)
    side, markers = np.full(previous.shape, Side.NONE, np.int64), np.zeros(previous.shape, np.int64)
    for dark in (False, True):
        dice = Dice(int(air_dice(dark)))
        while (tied := (side == Side.NONE) & (night == dark)).any():
            rolls = (each.roll((int(tied.sum()),), rng) for each in (dice, dice, D6))
            side[tied], markers[tied] = air_contest(previous[tied], dark, *rolls)
    return Superiority(side[()], markers[()])


def electronic_warfare(previous: ArrayLike, rng: Rng = None) -> Superiority:
    """Roll for the electronic war, given last turn's winner or `Side.NONE`. Day and night are alike."""
    previous, rng = inputs.members("previous", previous, Side), generator(rng)
    return ew_contest(previous, *(each.roll(previous.shape, rng) for each in (Dice(EW_DICE), Dice(EW_DICE), D6)))


def _named(outcome: tuple[int, int]) -> Superiority:
    return Superiority(Side(outcome[0]), outcome[1])


@cache
def air_odds(previous: Side, night: bool) -> Distribution[Superiority]:
    dice = Dice(int(air_dice(night)))
    rolled = exact(partial(air_contest, previous, night), dice, dice, D6).map(_named)
    return rolled.given(lambda sky: sky.side != Side.NONE)


@cache
def ew_odds(previous: Side) -> Distribution[Superiority]:
    return exact(partial(ew_contest, previous), Dice(EW_DICE), Dice(EW_DICE), D6).map(_named)


def _by_turn(turns: int, odds: Callable[[int, Side], Distribution[Superiority]]) -> list[Distribution[Superiority]]:
    chain = [exact(opening_superiority, D6).map(_named)]
    for turn in range(2, inputs.one_whole("turns", turns, 1, MAX_TURNS) + 1):
        chain.append(chain[-1].map(lambda held: held.side).then(partial(odds, turn)))
    return chain


def air_superiority_by_turn(turns: int = TURNS) -> list[Distribution[Superiority]]:
    """The exact distribution on each turn of Objective Hamburg, the first turn first."""
    return _by_turn(turns, lambda turn, previous: air_odds(previous, is_night(turn)))


def electronic_warfare_by_turn(turns: int = TURNS) -> list[Distribution[Superiority]]:
    """The exact distribution on each turn of Objective Hamburg, the first turn first."""
    return _by_turn(turns, lambda _, previous: ew_odds(previous))


def _chain(games: int, turns: int, rng: Rng, step: Callable[[int, Array], Superiority]) -> Superiority:
    chain = [opening_superiority(D6.roll((inputs.one_whole("games", games, 1),), rng))]
    for turn in range(2, inputs.one_whole("turns", turns, 1, MAX_TURNS) + 1):
        chain.append(step(turn, chain[-1].side))
    return Superiority(*(np.stack(values, axis=-1) for values in zip(*chain, strict=True)))


def air_superiority_chain(games: int, turns: int = TURNS, rng: Rng = None) -> Superiority:
    """Sampled games of Objective Hamburg's air war, as arrays by game and turn."""
    rng = generator(rng)
    return _chain(games, turns, rng, lambda turn, previous: air_superiority(previous, is_night(turn), rng))


def electronic_warfare_chain(games: int, turns: int = TURNS, rng: Rng = None) -> Superiority:
    """Sampled games of Objective Hamburg's electronic war, as arrays by game and turn."""
    rng = generator(rng)
    return _chain(games, turns, rng, lambda _, previous: electronic_warfare(previous, rng))
