"""Cases worked by hand, and the stored values that are quick to find again."""

from dataclasses import replace

import pytest

from tests.solver import VALUES, TooBig, Unsupported, chance, draw, read, solve, write
from tests.solver.scenario import Scenario, Unit
from tests.solver.sets import LEAST, MOST, SETS
from tests.solver.tables import table

QUICK = (31, 39)  # these solve without compiling


def red(column, attack=2, *, move=1, steps=1):
    return Unit("red", attack, 99, move, (column, 1), steps)  # too strong to be attacked


def blue(column, defense=2, *, steps=1):
    return Unit("blue", 1, defense, 1, (column, 1), steps)


def at_evens(faces):
    """A table with the one column 1:1."""
    return table("1:1", *faces.split())


def game(rows, units, chart, objectives=(), **changes):
    """One turn, which Red wins with every objective. In a map of one row, each hex touches the next."""
    goals = dict.fromkeys(objectives, 1)
    return replace(Scenario(rows.split(), units, chart, 1, goals, len(goals)), **changes)


def hunt(rows, units, chart, **changes):
    """Red wins by eliminating a unit."""
    return game(rows, units, chart, **{"kill": (1, 0), "least": 1} | changes)


def test_a_stack_attacks_together():
    chart = table("1:1 2:1", "NE NE", "NE NE", "NE DE", "NE DE", "NE DE", "DE DE")
    corridor = hunt("...", [red(1), red(2), blue(3)], chart)
    assert chance(corridor) == pytest.approx(1 / 6)
    assert chance(replace(corridor, stacking=2)) == pytest.approx(4 / 6)


def test_a_stack_defends_together():
    chart = table("1:1 2:1", "NE DE", "NE DE", "NE DE", "NE DE", "DE DE", "DE DE")
    assert chance(hunt("..", [red(1, 4), blue(2), blue(2)], chart, stacking=2)) == pytest.approx(2 / 6)


def test_the_owner_puts_a_loss_on_the_unit_that_survives_it():
    units = [red(1, 4), blue(2), blue(2, steps=2)]
    assert chance(hunt("..", units, at_evens("DL DL DL DL D2 NE"), stacking=2)) == pytest.approx(1 / 6)


def test_a_worn_unit_has_half_its_strength_rounded_up():
    # 6 against 5 is 1:1, and wears it on half the rolls. Then 6 against 3 is 2:1, which kills on a third.
    chart = table("1:1 2:1 3:1", "DL DL DL", "DL DL DL", "DL NE DL", "NE NE DL", "NE NE DL", "NE NE DL")
    units = [red(1, 6), blue(2, 5, steps=2)]
    assert chance(hunt("..", units, chart, turns=2)) == pytest.approx(1 / 2 * 1 / 3)


@pytest.mark.parametrize(
    ("rows", "others", "stacking", "trapped"),
    [
        ("...", [], 1, False),
        ("..~", [], 1, True),
        ("...", [blue(3)], 1, True),
        ("...", [blue(3)], 2, False),
        ("....", [red(4, 1)], 1, True),  # the way out is in a zone
        ("....", [red(4, 1), blue(3)], 2, False),  # which a friend cancels
    ],
)
def test_a_trapped_unit_is_eliminated(rows, others, stacking, trapped):
    scenario = hunt(rows, [red(1), blue(2), *others], at_evens("DR DR NE NE NE NE"), stacking=stacking)
    assert chance(scenario) == pytest.approx(trapped * 2 / 6)


def test_no_retreat_enters_a_hex_that_awaits_its_battle():
    # The first DR traps its unit. A second does too, as no friend is left to cancel the zone behind it.
    scenario = hunt("....", [red(1), red(4), blue(2), blue(3)], at_evens("DR DR DR NE NE NE"), stacking=2)
    assert chance(scenario) == pytest.approx(1 / 2)
    assert chance(replace(scenario, least=2)) == pytest.approx(1 / 4)


def test_an_attacker_that_retreats_does_not_advance():
    chart = at_evens("DR DR NE NE NE NE")
    scenario = game("....", [red(2), blue(3)], chart, [(3, 1)])
    assert chance(scenario) == pytest.approx(2 / 6)
    results = chart.results | {"DR": {"defender_retreats": 1, "attacker_retreats": 1}}
    assert chance(replace(scenario, table=replace(chart, results=results))) == 0


@pytest.mark.parametrize(("move", "won"), [(2, 0), (3, 1)])
def test_a_path_takes_the_objectives_that_it_passes(move, won):
    units = [red(2, move=move), blue(6)]
    assert chance(game("....~.", units, at_evens("NE " * 6), [(1, 1), (3, 1)])) == won


@pytest.mark.parametrize(("move", "won"), [(1, 0), (2, 1)])
def test_a_path_may_go_out_and_back(move, won):
    # Red must take 0101, and be on 0201 again to keep Blue from it.
    units = [red(2, move=move), replace(blue(4), move=2)]
    assert chance(game("....", units, at_evens("NE " * 6), [(1, 1), (2, 1)])) == won


def test_units_move_in_any_order():
    # Only the strong unit can attack, from the hex that the weak one must first leave.
    units = [red(2), red(3, 1, move=2), blue(4)]
    assert chance(hunt("....", units, at_evens("DE NE NE NE NE NE"))) == pytest.approx(1 / 6)


@pytest.mark.parametrize("seed", QUICK)
def test_a_stored_value_is_found_again(seed, tmp_path):
    assert solve(write(seed, tmp_path)) == pytest.approx((VALUES["choose"] | VALUES["measure"])[seed], abs=1e-9)


def test_the_sets_follow_their_rule():
    assert {name: len(values) for name, values in VALUES.items()} == {name: size for name, (_, size) in SETS.items()}
    assert not VALUES["choose"].keys() & VALUES["measure"].keys()
    assert all(LEAST < value < MOST for values in VALUES.values() for value in values.values())


@pytest.mark.parametrize("name", SETS)
def test_a_set_has_stacks_and_steps_and_is_read_as_written(name, tmp_path):
    drawn = [draw(seed) for seed in VALUES[name]]
    assert [read(write(seed, tmp_path)) for seed in VALUES[name]] == drawn
    assert 1 / 3 <= sum(each.stacking == 2 for each in drawn) / len(drawn) <= 2 / 3
    assert sum(any(unit.steps == 2 for unit in each.units) for each in drawn) >= len(drawn) / 2


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("scenario.toml", "[terrain]", "[zones]\nstop = false\n[terrain]"),
        ("scenario.toml", "[sides.blue]", '[sides.blue]\nsupply = "east edge"'),
        ("scenario.toml", "cost = 2", "cost = 1.5"),
        ("units.csv", "steps", "size"),
        ("combat.toml", "defender_retreats = 1", "defender_retreats = 2"),
        ("combat.toml", '"all"', '"match"'),
    ],
)
def test_other_rules_are_refused(file, old, new, tmp_path):
    path = write(1, tmp_path) / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Unsupported):
        solve(tmp_path)


def test_the_cap_stops_the_search(tmp_path):
    with pytest.raises(TooBig):
        solve(write(1, tmp_path), cap=100)
