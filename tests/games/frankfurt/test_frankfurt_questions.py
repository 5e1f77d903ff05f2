"""Drive on Frankfurt as a user asks of it: modifiers, the stand-in, missing charts and bad input."""

import csv
import json
import shlex
from fractions import Fraction

import pytest

import wargame_stats
from wargame_stats import odds
from wargame_stats.crt.table import BUILT_IN
from wargame_stats.games import frankfurt

GUESS = "taken to be whole odds"


def stand_in(name):
    with (BUILT_IN / "frankfurt" / "stand-in" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def takes_hex(**options):
    given = {"attack_type": "deliberate", "crt": "stand-in"} | options
    return odds("frankfurt", "16 armor", "4 mech", **given).expected["takes_hex"]


@pytest.mark.parametrize(
    "options",
    [{name: 1} for name in ("artillery", "air", "drm", "shift")]
    + [{"helicopters": 4}, {"defender_jammed": True}, {"attack_type": "assault"}, {"attacker": "nato", "air": 1}],
    ids=str,
)
def test_what_helps_the_attacker(options):
    assert takes_hex(**options) > takes_hex()


@pytest.mark.parametrize(
    "options",
    [{f"defending_{name}": 1} for name in ("artillery", "air", "helicopters")]
    + [{name: True} for name in ("river", "minor_river", "attacker_jammed")]
    + [{"terrain": name} for name in ("woods", "rough", "town", "urban")]
    + [{"attack_type": "hasty"}, {"attacker": "nato", "defending_air": 1}],
    ids=str,
)
def test_what_helps_the_defender(options):
    assert takes_hex(**options) < takes_hex()


def test_the_stand_in_has_the_known_cells():
    rows = {int(row.pop("Die roll")): row for row in stand_in("combat")}
    assert list(rows) == list(range(-3, 13))
    assert (next(iter(rows[5])), list(rows[5])[-1], rows[5]["2:1"]) == ("1:2", "8:1", "1R/0")
    cells = {cell for row in rows.values() for cell in row.values()}
    assert "1/1R" in cells and all("R" in cell and set(cell) <= set("012R/") for cell in cells)


def test_the_stand_in_has_the_known_markers():
    def values(nationality, steps, kind="armor"):
        rows = [row for row in stand_in("markers") if (row["nationality"], int(row["steps"])) == (nationality, steps)]
        return [tuple(map(int, row[kind].split("-"))) for row in rows for _ in range(int(row["count"]))]

    def share(nationality, steps, whole):
        return median(values(nationality, steps))[0] / median(values(nationality, whole))[0]

    def median(pairs):
        return sorted(pairs)[len(pairs) // 2]

    assert {(7, 5), (8, 6), (10, 7)} <= set(values("soviet", 2))
    assert 4 in [defense for _, defense in values("soviet", 2, "mech")]
    assert any(first[0] + second[0] == 15 for first in values("west-german", 2) for second in values("west-german", 2))
    shares = [share("us", 1, 2), share("west-german", 1, 2), share("soviet", 2, 3), share("soviet", 1, 3)]
    assert shares == pytest.approx([1 / 2, 1 / 2, 2 / 3, 2 / 5], abs=0.05)


@pytest.mark.parametrize(
    "words",
    [
        "odds frankfurt 15 7",
        "odds frankfurt '8 armor + 3 helicopter fires=1' 4 --attack-type assault --attacker nato --air 1",
        "chance frankfurt air-defense --path 1,2",
        "chance frankfurt bombardment --nationality us --target armor --spotter 5 --air 1",
        "table frankfurt",
    ],
)
def test_invented_chances_come_only_when_asked_for_and_are_named(command, words):
    status, text, _ = command(*shlex.split(words))
    assert status == 0 and "%" not in text and "new FOLDER --charts frankfurt" in text
    assert "which is invented" in command(*shlex.split(words), "--crt", "stand-in")[1]
    assert "stand-in" in json.dumps(
        json.loads(command(*shlex.split(words), "--crt", "stand-in", "--format", "json")[1])
    )


def test_under_1_to_2_needs_no_chart():
    assert odds("frankfurt", "7 armor", 7.001, terrain="urban", drm=9, shift=2).results == {"2R/0": 1}
    assert odds("frankfurt", "7 armor", 7, terrain="urban").results is None


@pytest.mark.parametrize(
    ("attack", "guessed"), [(7, False), (10, True), (28, False), (30, False), (37, True), (112, False)]
)
def test_a_column_that_the_rules_do_not_settle_is_called_a_guess(attack, guessed):
    assert (GUESS in str(odds("frankfurt", attack, 14).notes)) == guessed


def test_an_owners_columns_are_not_called_a_guess(saved):
    path = saved("Die roll,1:2,1:1,1.5:1,2:1,8:1\n" + "".join(f"{roll},?,?,?,1R/0,?\n" for roll in range(-3, 13)))
    answer = odds("frankfurt", 3, 2, crt=path)
    assert answer.facts["column"] == "1.5:1" and GUESS not in str(answer.notes)


def test_the_modifier_is_told_though_the_markers_are_unknown():
    assert odds("frankfurt", 15, "mech marker steps=2", drm=2).facts["drm"] == 2


def test_the_bonus_for_a_helicopter_waits_on_its_arrival():
    given = {"attacker": "nato", "attack_type": "deliberate", "air": 1}
    assert "only if one arrives" in str(odds("frankfurt", "8 + 2 helicopter fires=1", 4, **given).notes)
    never = {"crt": "stand-in", "changes": {"air_defense.soviet_aborts": "0-8"}}
    assert odds("frankfurt", "8 + 2 helicopter fires=1", 4, **given, **never).facts["drm"] == 2


def test_an_hq_may_call_for_a_disrupted_unit():
    answer = odds("frankfurt", 8, "4 jammed + 1 support", defending_artillery=2)
    assert answer.facts["modifiers"]["defending artillery"] == -2


def test_a_blocked_side_is_eliminated():
    answer = odds("frankfurt", "3 steps=3", 7, attacker_blocked=True)
    assert answer.expected["attacker_losses"] == Fraction(3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("'8 armour' 4", "Did you mean 'armor'"),
        ("0 0", "strength above 0"),
        ("8 4 --terrain urban", "kind: decides"),
        ("8 'mech marker steps=3'", "two at most"),
        ("'8 + 3 helicopter river' 4", "for combat units"),
        ("8 '4 + 1 support steps=2'", "for combat units"),
        ("'8 + artillery' 4", "has no part"),
        ("'8 + artillery stacked' 4", "only by its modifier"),
        ("8r 4 --minor-river", "Keep one"),
        ("8 'artillery stacked' --defending-helicopters 3", "may call support"),
        ("8 'artillery stacked' --defending-artillery 2", "may call support"),
        ("8 'artillery stacked hasty_modifier=1' --attack-type hasty", "may not support itself"),
        ("8 4 --attacker-jammed --helicopters 2", "cannot call"),
        ("'8 + artillery stacked modifier=2' 4 --attack-type assault --attacker-jammed", "give no support"),
        ("'8 + artillery modifier=2 other_formation' 4 --attack-type deliberate", "only an assault"),
    ],
)
def test_attacks_that_are_refused(command, words, message):
    status, text, error = command("odds", "frankfurt", *shlex.split(words))
    assert (status, text) == (2, "") and message in error


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("strength-markers --nationality us --steps 3", "two at most"),
        ("air-defense --path 1,0 --airmobile --hot-landing", "needs an enemy"),
        ("air-defense --path 1 --airmobile --home 2", "stays where it lands"),
        ("air-allocation --side soviet --turn 3 --set soviet_strikes.turn_3=-2", "below 0"),
        ("bombardment --nationality soviet --target mech --spotter 3 --air 1 --set spotting.soviet=-1", "below 0"),
    ],
)
def test_chances_that_are_refused(command, words, message):
    status, text, error = command("chance", "frankfurt", *words.split(), "--crt", "stand-in")
    assert (status, text) == (2, "") and message in error


def test_a_modifier_for_air_with_the_wrong_sign_is_found():
    (finding,) = wargame_stats.check("frankfurt", crt="stand-in", changes={"air.soviet_defense": 1}).findings
    assert "wrong sign" in str(finding)


def test_a_side_cannot_have_negative_steps():
    with pytest.raises(wargame_stats.InputError, match="attackers"):
        frankfurt.aftermath(frankfurt.combat(1, 7), [2, -1], 2)
