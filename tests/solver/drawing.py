"""Tiny random scenarios, by seed."""

from random import Random

from .scenario import Scenario, Unit
from .tables import TABLES

# Turns, Red's units and Blue's. Longer games have fewer units, or hardly any could be solved.
SIZES = ((2, 2, 2), (2, 3, 2), (2, 3, 2), (2, 2, 3), (2, 3, 3), (3, 2, 2), (3, 2, 2), (4, 2, 2))


def draw(seed):
    """Red attacks from the west, for objectives in the east. Even seeds allow stacks of two."""
    rng, stacking = Random(seed), 2 - seed % 2
    turns, red, blue = rng.choice(SIZES)
    width, height = rng.randint(5, 6), rng.choice((3, 3, 4))
    letters = _letters(rng, width, height)
    land = [hex for hex, letter in letters.items() if letter != "~"]
    west, east = [hex for hex in land if hex[0] <= 2], [hex for hex in land if 3 <= hex[0] <= 5]
    objectives = dict.fromkeys(rng.sample(east, rng.randint(1, 2)), 2)
    reds = [_unit(rng, "red", hex, rng.randint(3, 7)) for hex in _places(rng, west, red, stacking)]
    blues = [_unit(rng, "blue", hex, rng.randint(2, 4)) for hex in _places(rng, east, blue, stacking)]
    kill = rng.randint(0, 1)
    return Scenario(
        map=["".join(letters[column, row] for column in range(1, width + 1)) for row in range(1, height + 1)],
        units=reds + blues,
        table=rng.choice(TABLES),
        turns=turns,
        objectives=objectives,
        least=rng.randint(2, 2 * len(objectives) + kill),
        kill=(kill, kill),
        stacking=stacking,
    )


def _letters(rng, width, height):
    letters = {(column, row): "." for column in range(1, width + 1) for row in range(1, height + 1)}
    rough = "w" * rng.randint(2, 4) + "t" * rng.randint(0, 1)
    letters |= zip(rng.sample(list(letters), len(rough)), rough, strict=True)
    for column in rng.sample((1, 3, 5), rng.randint(1, 3)):  # lakes never touch, so they cut nothing off
        letters[column, rng.randint(1, height)] = "~"
    return letters


def _places(rng, hexes, units, stacking):
    places = rng.sample(hexes, units)
    if stacking > 1 and rng.random() < 0.5:
        places[1] = places[0]
    return places


def _unit(rng, side, place, attack):
    defense = attack + (rng.randint(-2, 0) if side == "red" else rng.randint(0, 1))
    return Unit(side, attack, defense, move=rng.choice((2, 2, 2, 2, 3)), place=place, steps=rng.randint(1, 2))
