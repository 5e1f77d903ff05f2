"""`start`, the game that it gives, and players with `choose`."""

import copy
import random

import pandas as pd
import pytest

from tests.games.classic.makers import DUEL, written
from wargame_stats import InputError, Option, balance, compare, open_run, start

FIELD = DUEL | {
    "scenario.toml": """format = 1
game = "classic"
title = "Field"
turns = 2
[sides.red]
objectives = { 0201 = 2 }
[sides.blue]
[terrain]
clear = { letter = "." }
lake = { letter = "~", cost = "prohibited" }
""",
    "map.txt": "[terrain]\n01 . . . . . .\n02 . . . . . .\n03 . ~ . . . .\n",
    "units.csv": "name,side,attack,move,place\nScout,red,2,2,0102\nPost,blue,2,0,0603\n",
}
"""From 0102 the way to 0302 is by 0201, which counts, or by 0202."""


def played_on(game, rng, until=lambda game: game.over):
    while not until(game):
        game.play(rng.choice(game.options))
    return game


def seen(game):
    return game.turn, game.side, game.phase, game.options, game.control, game.vp, game.units.to_dict(), len(game.events)


class Haphazard:
    def __init__(self):
        self.rng = random.Random(5)

    def choose(self, game):
        return self.rng.choice(game.options)


class Peeks(Haphazard):
    """It plays on whatever it is handed, and then chooses as if it had not."""

    def choose(self, game):
        chosen = super().choose(game)
        if game.phase == "combat":
            game.copy().play(game.options[0])
            played_on(game, random.Random(1), lambda game: game.over or game.phase == "movement")
        return chosen


def test_paths_to_a_hex_are_listed_if_they_differ_in_effect(tmp_path):
    game = start(written(tmp_path, FIELD), 1)
    assert (game.turn, game.side, game.phase, game.winner) == (1, "red", "movement", None)
    assert [option.path for option in game.options if option.hex == "0302"] == [("0201", "0302"), ("0202", "0302")]
    assert [repr(option) for option in game.options if option.hex in ("0102", None)] == [
        "<move Scout to 0102 by 0201>",
        "<done>",
    ]
    game.play(Option("move", "Scout", "0302", ("0201", "0302")))
    assert (game.control["0201"], game.vp, list(game.units["hex"])) == ("red", 2, ["0302", "0603"])
    game.play(Option("done"))
    assert (game.over, game.winner, game.side, game.options) == (True, "red", None, [])
    with pytest.raises(InputError, match="the game is over"):
        game.play(Option("done"))


def test_a_legal_path_need_not_be_listed_or_given(tmp_path):
    game = start(written(tmp_path, FIELD), 1)
    other = game.copy()
    game.play(Option("move", "Scout", "0202", ["0103", "0202"]))
    other.play(Option("move", "Scout", "0103"))
    assert (game.control["0103"], other.control["0103"], other.units["hex"][0]) == ("red", "red", "0103")


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("done", "is not an option"),
        (Option("move", "Scout", 302), "is not an option"),
        (Option("fly", "Scout"), "'fly' is unknown"),
        (Option("move", "Scot", "0302"), "Did you mean 'Scout'"),
        (Option("move", "Scout", "0909"), "no hex '0909'"),
        (Option("attack", "Scout", "0603"), "movement phase are move, done"),
        (Option("move", "Post", "0602", ("0602",)), "may move now are Scout"),
        (Option("move", "Scout", "0203", ("0203",)), "open to it are 0101"),
        (Option("move", "Scout", "0302"), "differ in effect"),
        (Option("move", "Scout", "0302", ("0302",)), "0102 and 0302 do not touch"),
        (Option("move", "Scout", "0302", ("0201",)), "must end in 0302"),
        (Option("move", "Scout", "0302", ("0201", "0301", "0302")), "too long"),
        (Option("move", "Scout", "0201", ("0201", "0101") * 99 + ("0201",)), "too long"),
        (Option("done", "Scout"), "written as"),
    ],
)
def test_an_illegal_option_is_refused_and_changes_nothing(option, cause, tmp_path):
    game = start(written(tmp_path, FIELD), 1)
    before = seen(game)
    with pytest.raises(InputError, match=cause):
        game.play(option)
    assert seen(game) == before


def test_very_many_objectives_are_told_apart_as_far_as_there_is_room(tmp_path):
    files = FIELD | {"map.txt": "[terrain]\n" + "".join(f"{row:02d}{' .' * 12}\n" for row in range(1, 13))}
    changes = ["units.Scout.move=9", "units.Scout.place=0506", "units.Post.place=1212"]
    every_hex = " ".join(f"{column:02d}01..{column:02d}12" for column in range(1, 13))
    files["scenario.toml"] = files["scenario.toml"].replace("0201 = 2", f'"{every_hex}" = 1')
    game = start(written(tmp_path, files), 1, changes=changes)
    assert 1000 < len(game.options) < 22_000
    assert {option.hex for option in game.options} >= {f"{column:02d}06" for column in range(1, 13)}
    assert game.suggest("novice") in game.options


def test_a_game_has_the_dice_of_the_first_game_of_a_run():
    run = balance("tutorial", 1, seed=7, jobs=1, players={"red": Haphazard(), "blue": Haphazard()})
    game, players = start("tutorial", seed=7), {"red": Haphazard(), "blue": Haphazard()}
    while not game.over:
        game.play(players[game.side].choose(game))
    pd.testing.assert_frame_equal(game.events, run.events(0))
    assert (game.winner, game.vp) == (run.games["winner"][0], run.games["vp"][0])
    assert (game.events["kind"] == "combat").any()


def test_a_copy_has_the_same_dice_or_others():
    game = played_on(start("tutorial", seed=1), random.Random(1), lambda game: game.turn == 3)
    before = seen(game)
    same, deep, own, other = (
        played_on(each, random.Random(2)).events
        for each in (game.copy(), copy.deepcopy(game), game.copy(seed=1), game.copy(seed=2))
    )
    assert seen(game) == before
    assert [played_on(game, random.Random(2)).events.equals(same), same.equals(deep), same.equals(own)] == [True] * 3
    assert not same.equals(other)


@pytest.mark.parametrize("level", ["random", "novice", "regular", "veteran"])
def test_suggestions_play_a_whole_game_whatever_the_dice_to_come(level):
    game, kinds = start("tutorial", seed=3, changes={"turns": 5}), set()
    while not game.over:
        options, option = game.options, game.suggest(level)
        assert option in options
        assert (game.options, game.copy(seed=2).suggest(level)) == (options, option)
        kinds.add(option.kind)
        game.play(option)
    assert kinds >= {"place", "move", "attack", "done"}


@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_following_good_suggestions_beats_chance(level):
    for seed in range(3):
        game, rng = start("tutorial", seed), random.Random(seed)
        while not game.over:
            game.play(game.suggest(level) if game.side == "red" else rng.choice(game.options))
        assert game.winner == "red"


def test_what_a_player_does_to_its_game_leaves_the_real_one_alone():
    one, other = (
        balance("tutorial", 2, seed=2, jobs=1, players={"red": player, "blue": "novice"}).games
        for player in (Haphazard(), Peeks())
    )
    pd.testing.assert_frame_equal(one, other)


def test_the_game_that_a_player_is_handed_has_none_of_the_real_dice(tmp_path):
    """In a duel only the first decision is free, so what follows it is all the dice's doing."""
    folder, foreseen = written(tmp_path, DUEL), []

    class Foresees:
        def choose(self, game):
            if game.turn == 1:
                ahead = played_on(game.copy(), random.Random(1))
                foreseen.append(tuple(ahead.events.query("kind == 'combat'")["roll"]))
            return game.options[0]

    players = {"red": Foresees(), "blue": "novice"}
    run = balance(folder, 12, seed=1, jobs=1, players=players, changes={"combat.compulsory": False})
    assert (len(set(foreseen)), len(foreseen) >= 12) == (1, True)
    assert run.games["checksum"].nunique() > 5


def test_a_choosing_player_gives_the_same_games_on_any_workers(tmp_path):
    players, changes = {"red": "novice", "blue": Haphazard()}, {"turns": 3}
    one = balance("tutorial", 6, seed=2, jobs=1, players=players, changes=changes)
    two = balance("tutorial", 6, seed=2, jobs=2, players=players, changes=changes, out=tmp_path)
    pd.testing.assert_frame_equal(one.games, two.games)
    assert open_run(tmp_path).summary["own_players"] == ["blue"]
    assert len(compare("tutorial", games=30, seed=1, jobs=1, players=players, changes_a=changes, changes=changes))


@pytest.mark.parametrize(("answer", "cause"), [(None, "None is not an option"), (Option("done"), "are place")])
def test_a_wrong_choice_is_named(answer, cause):
    player = type("Bad", (), {"choose": lambda self, game: answer})()
    with pytest.raises(InputError, match=rf"Bad\.choose: .*{cause}"):
        balance("tutorial", 1, seed=1, jobs=1, players={"red": player, "blue": "novice"})


@pytest.mark.parametrize("scenario", ["hamburg", "battle-for-fulda"])
def test_the_published_games_say_that_they_offer_no_decisions(scenario, tmp_path):
    (tmp_path / "position.toml").write_text(f'format = 1\nscenario = "{scenario}"\nturn = 1\n')
    for attempt in (
        lambda: start(scenario),
        lambda: balance(tmp_path / "position.toml", 1),
        lambda: balance(scenario, 1, players={"pact": Haphazard()}),
    ):
        with pytest.raises(InputError, match="do not yet offer their decisions"):
            attempt()
