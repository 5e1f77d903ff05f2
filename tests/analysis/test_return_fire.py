"""On a fire table the defenders fire too. The expected values are worked out with icepool, or by hand."""

import json
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from wargame_stats import InputError, check, engage, odds, odds_table, plan, write_review

HITS = {1: (0, 0, 0, 1, 1, 1), 3: (0, 0, 1, 1, 1, 2), 6: (1, 1, 1, 2, 2, 3), 9: (1, 2, 2, 3, 3, 3)}
"""By the least firepower of each column, and the roll."""
ROWS = "".join(f"{roll},{','.join(str(hits[roll - 1]) for hits in HITS.values())}\n" for roll in range(1, 7))
FIRE = "Fire table\nDie,1-2,3-5,6-8,9+\n" + ROWS
RESULTS = "[results]\n" + "".join(f"{hits} = {{ defender_loses = {hits} }}\n" for hits in range(4))
MILITIA = "Militia fire\nDie,1-5,6+\n1-3,0,0\n4-6,0,1\n"


def fire(steps, column=0, drm=0):
    """The hits of a side that is listed by its strength after each loss."""
    if not steps:
        return icepool.Die([0])
    lows = list(HITS)
    at = min(max(sum(steps[0] >= low for low in lows) - 1 + column, 0), len(lows) - 1)
    return icepool.d6.map(lambda roll: HITS[lows[at]][min(max(roll + drm, 1), 6) - 1])


def one_turn(when, ours=(), theirs=()):
    def turn(attackers, defenders):
        if not (attackers and defenders):
            return attackers, defenders
        if when == "defender-first":
            left = fire(defenders, *theirs).map(lambda hits: attackers[hits:])
            return left.map(lambda now: fire(now, *ours).map(lambda hits: (now, defenders[hits:])), star=False)
        if when == "attacker-first":
            left = fire(attackers, *ours).map(lambda hits: defenders[hits:])
            return left.map(lambda now: fire(now, *theirs).map(lambda hits: (attackers[hits:], now)), star=False)
        back = icepool.Die([0]) if when == "none" else fire(defenders, *theirs)
        return icepool.map(lambda hits, taken: (attackers[taken:], defenders[hits:]), fire(attackers, *ours), back)

    return turn


def figures(when, turns, ours=(), theirs=()):
    """Of 5/3,5/3 against 3/2,3/2, each loss coming off the weakest."""
    die = icepool.Die([((10, 8, 5, 3), (6, 5, 3, 2))]).map(one_turn(when, ours, theirs), repeat=turns, star=True)
    return {
        "attacker_losses": die.map(lambda a, d: 4 - len(a), star=True).mean(),
        "defender_losses": die.map(lambda a, d: 4 - len(d), star=True).mean(),
        "takes_hex": die.map(lambda a, d: bool(a and not d), star=True).probability(True),
    }


SIDES = ("5/3,5/3", "3/2,3/2")


def test_by_default_the_defenders_of_a_fire_table_fire_at_once(saved, command):
    words = ["engage", saved(FIRE, RESULTS), "--attackers", SIDES[0], "--defenders", SIDES[1], "--turns", 1]
    answer = json.loads(command(*words, "--format", "json")[1])
    assert (answer["attackers_unhurt"], answer["attacker_losses"]) == ("0", "5/3")  # 6-8 never misses
    assert "the default on a fire table" in " ".join(answer["notes"])
    assert json.loads(command(*words, "--return-fire", "none", "--format", "json")[1])["attackers_unhurt"] == "1"


@pytest.mark.parametrize("when", ["at-once", "defender-first", "attacker-first", "none"])
@pytest.mark.parametrize("turns", [1, 3, None])
def test_a_fight_is_that_of_icepool(saved, when, turns):
    fight = engage(saved(FIRE, f'return_fire = "{when}"\n' + RESULTS), *SIDES, turns)
    assert figures(when, turns or "inf").items() <= (fight.expected | {"takes_hex": fight.taken}).items()


@pytest.mark.parametrize("when", ["at-once", "defender-first", "attacker-first"])
def test_odds_and_plan_follow_both_fires(saved, when):
    path, wanted = saved(FIRE, RESULTS), figures(when, 1)
    found = odds(path, *SIDES, return_fire=when)
    assert wanted.items() <= found.expected.items()
    assert (found.column, found.return_fire.column, found.return_fire.results["3"]) == ("9+", "6-8", Fraction(1, 6))
    best = plan(path, SIDES[0], [SIDES[1]], "losses", return_fire=when).plans[0]
    assert best.orders[0].prospect._asdict() == wanted


def test_each_side_has_its_own_modifiers(saved):
    trench = "[situations.trench]\nshift = -1\ndefending_shift = 1\n"
    path = saved(FIRE, RESULTS + trench)
    assert figures("at-once", 1, (0, 2)).items() <= odds(path, *SIDES, drm=2).expected.items()
    assert figures("at-once", 1, (-1, 0), (1, 0)).items() <= odds(path, *SIDES, situation="trench").expected.items()
    found = odds(path, *SIDES, defending_drm=-1, defending_shift=-1)
    assert figures("at-once", 1, (), (-1, -1)).items() <= found.expected.items()
    supported = plan(path, SIDES[0], [f"{SIDES[1]} defending_drm=1"], "losses", support=1).plans[0]
    assert supported.orders[0].prospect._asdict() == figures("at-once", 1, (0, 1), (0, 1))


def test_a_conversion_spares_only_the_defenders(saved):
    path = saved(FIRE, RESULTS + '[situations.fort]\nconvert = { 1 = "0", 2 = "0", 3 = "0" }')
    found = odds(path, *SIDES, situation="fort").expected
    assert (found["defender_losses"], found["attacker_losses"]) == (0, Fraction(5, 3))


def test_the_defenders_may_fire_on_another_table(saved):
    saved(MILITIA, name="militia.csv")
    path = saved(FIRE, '[return_fire]\ntable = "militia.csv"\n' + RESULTS)
    assert odds(path, *SIDES).expected["attacker_losses"] == Fraction(1, 2)
    saved(MILITIA, "[results]\n0 = {}\n1 = { defender_loses = 2 }", name="militia.csv")
    assert odds(path, *SIDES).expected["attacker_losses"] == 1


def test_the_defenders_may_fire_on_another_sheet(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in (("Army", FIRE), ("Militia", MILITIA)):
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(path := tmp_path / "fire.xlsx")
    path.with_suffix(".toml").write_text('sheet = "Army"\nreturn_fire = { sheet = "Militia" }\n' + RESULTS)
    assert odds(path, *SIDES).expected["attacker_losses"] == Fraction(1, 2)
    assert odds(path, *SIDES, return_sheet="Army").expected["attacker_losses"] == Fraction(5, 3)


def test_attackers_that_are_driven_back_first_do_not_fire(saved):
    legend = 'return_fire = "defender-first"\n[results]\nR = { defender_retreats = 1 }\nK = { defender_loses = 1 }'
    found = odds(saved("Fire\nDie,1,2+\n1-2,R,R\n3-6,K,K", legend), "1+1", "1x1").expected
    assert found["takes_hex"] == Fraction(2, 3)
    assert found["defender_losses"] == Fraction(4, 9)


def test_a_fire_table_that_costs_the_attacker_is_one_roll(saved):
    path = saved(FIRE, RESULTS.replace("0 = { defender_loses = 0 }", "0 = { attacker_loses = 1 }"))
    fight = engage(path, "4", "4", 1)
    assert fight.expected["attacker_losses"] == Fraction(1, 3)
    assert "do not fire back" in " ".join(fight.notes)
    with pytest.raises(InputError, match="would do nothing"):
        engage(path, "4", "4", defending_drm=1)


def test_one_fire_alone_says_nothing_of_the_attacker(saved):
    path = saved(FIRE, RESULTS)
    assert set(odds(path, 10, attacking_units=2, defending_units=2).expected) == {
        "defender_losses",
        "retreats",
        "clears_hex",
    }
    assert not {"attacker_losses", "takes_hex"} & {*odds_table(path), *check(path).profile}


def test_with_a_row_for_each_terrain_the_defenders_row_is_asked_for(saved):
    path = saved("Fire\nWoods,2-3,4-5,6+\nOpen,1,2-3,4+\n1-3,0,1,2\n4-6,1,2,3", RESULTS)
    assert odds(path, 2, terrain="woods").column == "2-3"
    with pytest.raises(InputError, match="which the defenders fire on"):
        engage(path, "1,1", "1,1", terrain="woods")
    fight = engage(path, "1,1", "1,1", 1, terrain="woods", return_terrain="open")
    assert (fight.expected["defender_losses"], fight.expected["attacker_losses"]) == (Fraction(1, 2), Fraction(3, 2))


def test_the_draft_of_a_fire_table_has_the_key(saved, tmp_path):
    draft = write_review(check(saved(FIRE)), tmp_path / "review").draft.read_text("utf-8")
    assert '\nreturn_fire = "at-once"' in draft
    assert engage(saved(FIRE, draft), *SIDES, 1).expected["attackers_unhurt"] == 0
    assert "return fire" in Path(write_review(check(saved(FIRE, draft)), tmp_path / "again").page).read_text("utf-8")


def test_a_scenario_may_ask_for_return_fire(tutorial, command):
    folder, edit = tutorial
    edit("combat.toml", 'dice = "1d6"', 'dice = "1d6"\nreturn_fire = "at-once"')
    assert command("check", folder, "--no-page")[0] == 0


def test_a_fire_table_with_no_title_is_not_half_a_fight_either(saved):
    path = saved("Die,0,1,2,3+\n1-3,0,0,1,1\n4-6,0,1,2,3", 'dice = "1d6"\n' + RESULTS)
    assert "attacker_losses" not in {*odds(path, "1+1", defending_units=2).expected, *odds_table(path)}
    with pytest.raises(InputError, match="Say what they count"):  # it could as well go by the difference
        odds(path, 3, 2)
    assert odds(path, "2+1", "1+1", columns="firepower").expected["attacker_losses"] == Fraction(3, 2)
    assert odds(path, "2+1", "1+1", columns="differential").expected["attacker_losses"] == 0
