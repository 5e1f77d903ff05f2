"""Random numbers addressed by key and position, so that no roll depends on how the work was divided."""

from typing import TypeAlias

import numpy as np

from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Record, Records, Values, records, rule

Rng: TypeAlias = "int | np.random.Generator | None"

STREAM = [("key", "u8"), ("position", "i8")]
_GAMMA, _MIX_1, _MIX_2 = (np.uint64(n) for n in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
_ROLLS_A_TURN = 2**32


@rule
def bits(key: Values, position: Values) -> Values:
    """64 random bits: the output of SplitMix64 (Steele, Lea and Flood, 2014) at `position`."""
    z = key + np.uint64(position + 1) * _GAMMA
    z = (z ^ (z >> np.uint64(30))) * _MIX_1
    z = (z ^ (z >> np.uint64(27))) * _MIX_2
    return z ^ (z >> np.uint64(31))


@rule
def die_at(key: Values, position: Values, faces: Values) -> Values:
    """A roll from 1 to `faces`."""
    return np.int64(bits(key, position) % np.uint64(faces)) + 1


@rule
def roll(stream: Record, dice: int, faces: int) -> int:
    """The total of the stream's next dice."""
    total = 0
    for _ in range(dice):
        total += die_at(stream.key, stream.position, faces)
        stream.position += 1
    return total


@rule
def pick(stream: Record, count: int) -> int:
    """One of 0 to `count` - 1."""
    return roll(stream, 1, count) - 1


@rule
def uniform(stream: Record) -> float:
    """A number from 0 up to 1."""
    return pick(stream, 2**30) / 2**30


@rule
def wind_to_turn(streams: Records, turn: int) -> None:
    """Give each turn dice of its own, so that two variants of a game do not drift apart after one extra roll."""
    for i in range(len(streams)):
        streams[i].position = turn * _ROLLS_A_TURN


def game_streams(seed: int, game: int, purposes: int) -> Records:
    """One independent stream for each purpose, keyed by the seed and the game's number."""
    streams = records(purposes, STREAM)
    streams["key"] = np.random.SeedSequence(seed, spawn_key=(game,)).generate_state(purposes, np.uint64)
    return streams


def generator(rng: Rng) -> "np.random.Generator":
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise InputError(f"rng: {rng!r} is no seed. Give a whole number from 0, or a NumPy Generator.") from None


def draw_key(rng: Rng) -> np.uint64:
    return generator(rng).integers(2**64, dtype=np.uint64)
