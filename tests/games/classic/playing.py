"""Random play by decisions, recorded for the referee."""

import random
from collections import namedtuple

import wargame_stats
from tests.classic_referee import Decision, judge
from wargame_stats import InputError

Played = namedtuple("Played", "name description folder seed decisions game")


def units_of(game):
    units = game.units
    return list(zip(units["name"].tolist(), units["hex"].tolist(), units["steps"].tolist(), strict=True))


def detour(options, rng):
    """An option with the start of another's path, which may or may not be legal."""
    option = rng.choice(options)
    other = rng.choice([each for each in options if each.unit == option.unit])
    is_retreat = option.kind == "retreat"
    return option._replace(path=(*other.path[: -1 if is_retreat else None], option.hex)) if option.path else option


def pick(game, rng):
    """Rare kinds get their turn, and a side seldom passes up a battle."""
    options = game.options
    kind = rng.choice(options).kind if rng.random() < 0.75 else rng.choice(sorted({each.kind for each in options}))
    return rng.choice([each for each in options if each.kind == kind])


def played(name, description, folder, seed):
    game, rng, decisions = wargame_stats.start(folder, seed), random.Random(seed), []
    while not game.over:
        met, shown, refused = (
            (game.turn, game.side, game.phase, game.options),
            (game.control, game.vp, units_of(game)),
            [],
        )
        chosen = detour(game.options, rng) if rng.random() < 0.3 + 0.4 * (game.phase == "retreat") else pick(game, rng)
        try:
            game.play(chosen)
        except InputError:
            refused.append(chosen)
            game.play(chosen := pick(game, rng))
        decisions.append(Decision(*met, refused, chosen, *shown))
    return Played(name, description, folder, seed, decisions, game)


def judged(each, decisions):
    return judge(each.description, each.game.events.to_dict("records"), None, decisions)


def check_taken_up(path, game, each, at, levels):
    """With the same seed and the same choices, it goes on as the game that was saved did."""
    again, text = wargame_stats.start(path, each.seed), path.read_text("utf-8")
    assert again.save(path).read_text("utf-8") == text
    assert again.units.equals(game.units)
    assert [again.suggest(level) for level in levels] == [game.suggest(level) for level in levels], text
    before, opening = len(game.events), len(again.events)
    for met in each.decisions[at:]:
        assert (again.turn, again.side, again.phase, again.options) == met[:4], text
        assert (again.control, again.vp) == (met.control, met.vp), text
        again.play(met.chosen)
    assert again.events[opening:].to_numpy().tolist() == each.game.events[before:].to_numpy().tolist(), text
    assert (again.winner, again.vp) == (each.game.winner, each.game.vp)
