"""Games for the referee: those of the levels, and random play by decisions."""

import random
from collections import namedtuple

import pytest

import wargame_stats
from tests.classic_referee import Decision, Illegal, judge
from tests.classic_referee.tampering import Site
from wargame_stats import InputError
from wargame_stats.players.roster import get_player
from wargame_stats.runs.events import event_table
from wargame_stats.runs.loop import Match, play

Judged = namedtuple("Judged", "name description events row game fault")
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


def ending_or_fault(each):
    """A game as the referee ended it, or else its fault."""
    try:
        return judged(each, each.decisions)
    except Illegal as illegal:
        return f"{each.name}: {illegal}"


def check_taken_up(path, game, each, at, levels, *, lend_dice=False):
    """With the same seed and the same choices, it goes on as the game that was saved did.

    A file does not say how many dice the turn's earlier phases used, so a turn of many phases needs `lend_dice`.
    """
    again, text = wargame_stats.start(path, each.seed), path.read_text("utf-8")
    if lend_dice:
        again._board.state.streams[:] = game._board.state.streams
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


def judged_game(description, scenario, levels, seed, number=0):
    match = Match(scenario, tuple(get_player(level, scenario) for level in levels), seed=seed)
    events, row = event_table(match, number).to_dict("records"), play(match, number).row
    try:
        game, fault = judge(description, events, row), None
    except Illegal as illegal:
        game, fault = None, str(illegal)
    return Judged(f"seed {seed}, game {number}, {' v '.join(levels)}", description, events, row, game, fault)


def tampered(plant, games):
    """The first site that suits the plant, with its fault planted."""
    for each in (each for each in games if each.game):
        of_kind = [index for index, event in enumerate(each.events) if event["kind"] == plant.site]
        for index in each.game.log.seen.get(plant.site, of_kind):
            site = Site(each.game, [dict(event) for event in each.events], dict(each.row), index)
            if plant.edit(site) is not False:
                return each.description, site.events, site.row
    pytest.fail("no game has a site for this plant")
