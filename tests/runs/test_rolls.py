"""A run's table of rolls, counted again from its games' logs."""

from collections import Counter

import pytest

from wargame_stats import balance


@pytest.fixture(scope="module")
def run():
    return balance("hamburg", 8, seed=2, jobs=1)


def counted(rolls, *keys):
    return {key: (rows["games"].sum(), rows["wins"].sum()) for key, rows in rolls.groupby(list(keys))}


def recounted(run, keys_of):
    games, wins = Counter(), Counter()
    for number, winner in enumerate(run.games["winner"]):
        for key in keys_of(run.events(number)):
            games[key] += 1
            wins[key] += winner == "pact"
    return {key: (games[key], wins[key]) for key in games}


def test_only_a_sides_first_attack_on_a_hex_in_a_turn_counts(run):
    def first_attacks(log):
        for each in log[log["kind"] == "combat"].drop_duplicates(["turn", "side", "hex"]).itertuples():
            name = f"the attack of {run.match.scenario.sides[each.side]} on {each.hex}"
            yield each.turn, name, "a high roll" if each.roll >= 4 else "a low roll"

    attacks = run.rolls[run.rolls["roll"].str.startswith("the attack")]
    assert len(attacks) > 100 and counted(attacks, "turn", "roll", "outcome") == recounted(run, first_attacks)


def test_a_roll_of_each_turn_is_kept_with_how_it_fell_before_in_the_same_game(run):
    sides = run.match.scenario.sides

    def air_rolls(log):
        before = -1
        for each in log[(log["kind"] == "roll") & (log["what"] == "air")].itertuples():
            yield each.turn, f"a win for {sides.get(each.side, 'neither side')}", before
            before = list(sides).index(each.side) if each.side in sides else -1

    air = run.rolls[run.rolls["roll"] == "air superiority"]
    assert len(air) > 12 and counted(air, "turn", "outcome", "before") == recounted(run, air_rolls)
