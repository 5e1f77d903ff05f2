"""The calculator's fights against the game's, with every roll of both counted."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from tests.games.classic.makers import written
from wargame_stats import engage
from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, Stage
from wargame_stats.games import load_scenario
from wargame_stats.games.classic import engine
from wargame_stats.players.door import NO_ORDER

TURNS = 3
RESULTS = """[results]
A1 = { attacker_loses = 1 }
AS = { attacker_state = "shaken" }
AM = { attacker_loses = 2, defender_loses = "match" }
BS = { attacker_state = "pinned", defender_state = "shaken" }
NE = {}
DS = { defender_state = "shaken" }
DP = { defender_loses = 1, defender_state = "pinned" }
EX = { attacker_loses = "match", defender_loses = 1 }
D3 = { defender_loses = 3 }
DE = { defender_loses = "all" }
"""
CODES = [line[:2] for line in RESULTS.splitlines()[1:]]


def drawn(rng, losses, fractions):
    """The files of a duel in which Red must attack each turn, and each side's units as their strengths by step.

    No strength can be rounded down to 0, since such a unit takes no part in a battle of the game.
    """
    sides = [
        [sorted(rng.sample(range(5, 14), rng.randint(1, 3)))[::-1] for _ in range(rng.randint(1, 3))] for _ in "rb"
    ]
    units = ["name,side,attack,reduced_attack,defense,reduced_defense,move,place"]
    units += [f"R{n},red,{full},{' '.join(map(str, rest))},1,,0,0101" for n, (full, *rest) in enumerate(sides[0])]
    units += [f"B{n},blue,0,,{full},{' '.join(map(str, rest))},0,0201" for n, (full, *rest) in enumerate(sides[1])]
    rows = [",".join([str(roll), *rng.choices(CODES, [2, 4, 1, 4, 1, 4, 3, 2, 1, 1], k=41)]) for roll in range(1, 7)]
    states = "".join(
        f"[states.{name}]\nattack = {rng.choice([0.75, 1.5])}\ndefense = {rng.choice([0.5, 0.75])}\n"
        + rng.choice(["", "turns = 0\n", "turns = 1\n"])
        + rng.choice(["", *(f'again = "{code}"\n' for code in ("A1", "DP", "EX", "DE", "AS"))])
        for name in ("shaken", "pinned")
    )
    return sides, {
        "scenario.toml": f'format = 1\ngame = "classic"\ntitle = "Duel"\nturns = {TURNS}\nstacking = 3\n'
        '[sides.red]\n[sides.blue]\n[terrain]\nclear = { letter = "." }\nwoods = { attack = "2/3", defense = 1.5 }\n'
        f'[combat]\ncompulsory = true\nfractions = "{fractions}"\n',
        "map.txt": "[terrain]\n01 . w\n",
        "units.csv": "\n".join(units),
        "combat.csv": "\n".join(["Die," + ",".join(f"{column:+d}" for column in range(-25, 16)), *rows]),
        "combat.toml": f'dice = "1d6"\ncolumns = "differential"\nlosses = "{losses}"\n{RESULTS}{states}',
    }


def strengths(board, u):
    unit = board.state.position.units[u]
    return tuple(unit["defenses" if unit["side"] else "attacks"][unit["lost"] : unit["steps"]].tolist())


def ends(board, chance=Fraction(1)):
    """What each side may have left. The dice are never rolled, and each loss falls on the weakest unit."""
    while (stage := board.state.decision["stage"]) != Stage.OVER:
        options = board.state.options.listed[: engine.ask(board, NO_ORDER, NONE, EVERY_UNIT)].tolist()
        if stage == Stage.ROLL:
            for *_, face, ways in options:
                after = engine.copied(board, None)
                engine.ask(after, (Kind.RESULT.value, NONE, NONE, face), NONE, EVERY_UNIT)
                yield from ends(after, chance * Fraction(ways, 6))
            return
        if stage == Stage.BETWEEN_TURNS:
            engine.ask(board, NO_ORDER, int(board.state.position.clock["turn"]) + 1, EVERY_UNIT)
            continue
        kind, unit, here, _, detail, _ = min(options, key=lambda each: strengths(board, each[1]))
        engine.ask(board, (kind, unit, here, detail), NONE, EVERY_UNIT)
    left = [(side, strengths(board, u)) for u, side in enumerate(board.state.position.units["side"])]
    yield tuple(tuple(sorted(unit for own, unit in left if own == side and unit)) for side in range(2)), chance


@pytest.mark.parametrize("fractions", ["keep", "up", "down"])
@pytest.mark.parametrize("losses", ["steps", "units", "factors"])
def test_engage_gives_what_the_game_does(losses, fractions, tmp_path):
    for seed in range(4):
        sides, files = drawn(random.Random(f"{losses} {fractions} {seed}"), losses, fractions)
        folder, in_the_game = written(tmp_path / str(seed), files), Counter()
        for left, chance in ends(engine.set_up(load_scenario(folder), 1, 0)):
            in_the_game[left] += chance
        attackers, defenders = (["/".join(map(str, unit)) for unit in side] for side in sides)
        fight = engage(folder, attackers, defenders, TURNS, terrain="woods")
        assert dict(fight.survivors.map(lambda end: (end.attackers, end.defenders))) == in_the_game, seed
        assert len(in_the_game) > 1
