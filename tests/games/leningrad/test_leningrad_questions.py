"""Roads to Leningrad as a user asks of it: modifiers, the stand-in, missing charts and bad input."""

import json
import shlex

import pytest

import wargame_stats
from wargame_stats import odds

RATED = "--er 5 --defending-er 5"


def takes_hex(attackers="12 + 4 artillery + 1 air", defenders="4 + 2 artillery + 1 air", **options):
    given = {"er": 5, "defending_er": 5, "hexes": 2, "crt": "stand-in"} | options
    return odds("leningrad", attackers, defenders, **given).expected["takes_hex"]


@pytest.mark.parametrize(
    "options",
    [{f"{name}_points": 1} for name in ("air", "artillery", "ground")]
    + [{"er": 6}, {"hexes": 1}, {"drm": -1}, {"shift": 1}, {"artillery": 6}],
    ids=str,
)
def test_what_helps_the_attacker(options):
    assert takes_hex(**options) > takes_hex()


@pytest.mark.parametrize(
    "options",
    [{f"defending_{name}": 1} for name in ("air_points", "artillery_points", "artillery")]
    + [{"terrain": name} for name in ("woods", "marsh", "swamp", "hill", "town")]
    + [{"strongpoint": True}, {"stream": True}, {"hexes": 3}, {"defending_er": 6}]
    + [{"attackers": f"12 {word} + 4 artillery + 1 air"} for word in ("river", "halved", "disrupted", "unsupplied")]
    + [{"defenders": "4 + 3 reacting + 2 artillery + 1 air"}],
    ids=str,
)
def test_what_helps_the_defender(options):
    assert takes_hex(**options) < takes_hex()


def test_no_retreat_and_rain_help_the_defender():
    standing = {"strongpoint": True, "no_retreat": True}
    assert takes_hex(**standing, no_retreat_points=1) < takes_hex(**standing) < takes_hex(strongpoint=True)
    assert (
        takes_hex(defenders=[4], weather="rain") < takes_hex(defenders=[4], weather="cloudy") < takes_hex(defenders=[4])
    )


@pytest.mark.parametrize("table", ["assault", "mobile"])
def test_the_stand_in_has_no_finding(table):
    assert wargame_stats.check("leningrad", crt="stand-in", use_table=table).findings == []


def test_the_stand_in_gives_1_or_2_for_a_stream_strongpoint_and_town():
    found = odds("leningrad", 8, 4, terrain="town", stream=True, strongpoint=True, crt="stand-in").facts["modifiers"]
    assert len(found) == 3 and set(found.values()) <= {1, 2}


@pytest.mark.parametrize(
    "words",
    [
        "odds leningrad 8 4",
        "odds leningrad '8 armor + 4 motorized' 4",
        f"odds leningrad '8 armor + 4 motorized + 5 artillery' 4 {RATED} --sequence mobile --command-points 1",
        "table leningrad",
    ],
)
def test_invented_chances_come_only_when_asked_for_and_are_named(command, words):
    words = shlex.split(words)
    status, text, _ = command(*words)
    assert status == 0 and "%" not in text and "new FOLDER --charts leningrad" in text
    assert json.loads(command(*words, "--format", "json")[1])["missing"]
    assert "which is invented" in command(*words, "--crt", "stand-in")[1]
    assert "stand-in" in json.dumps(json.loads(command(*words, "--crt", "stand-in", "--format", "json")[1]))


def test_a_mean_that_leaves_out_a_modifier_says_so():
    given = {"er": 5, "defending_er": 5, "hexes": 2, "command_points": 1, "changes": {"command.point": -1}}
    assert "mean_known_modifier" in odds("leningrad", "8 + 2 air", 4, **given).advice[0]
    assert odds("leningrad", 8, 4, **given).advice[0]["mean_modifier"] * 10 == 2 * 4


def test_what_can_do_nothing_is_remarked_on():
    answer = odds("leningrad", 8, "4 + 2 artillery unsupplied", er=5, defending_er=5, command_points=2, crt="stand-in")
    assert not answer.advice and "placings" not in str(answer.notes)
    assert "can do nothing" in str(answer.notes) and "nothing on a gun" in str(answer.notes)


def test_the_table_under_no_retreat_counts_the_strongpoint(command, own, tmp_path):
    row = wargame_stats.odds_table("leningrad", [0], True, crt="stand-in", no_retreat=True, steps=2)
    attack = odds("leningrad", [24], [4], er=10, defending_er=10, strongpoint=True, no_retreat=True, crt="stand-in")
    assert float(row.set_index("column").loc["6:1", "takes_hex"]) == pytest.approx(float(attack.expected["takes_hex"]))
    assert "unknown and left out" in command("table", "leningrad", "--no-retreat", "--crt", f"{own}/assault.csv")[1]


def test_the_mobile_table_says_where_it_is_barred(command):
    words = "table", "leningrad", "--use-table", "mobile", "--crt", "stand-in", "--terrain"
    assert "is barred" in command(*words, "town")[1] and "is barred" not in command(*words, "woods")[1]


def test_an_owners_limit_applies_and_is_no_contradiction():
    limit = {"limits.differential": 3}
    assert odds("leningrad", 8, 4, er=2, defending_er=9).facts["drm"] == 7
    assert odds("leningrad", 8, 4, er=2, defending_er=9, changes=limit).facts["drm"] == 3
    assert wargame_stats.check("leningrad", crt="stand-in", changes=limit).findings == []


def test_a_command_point_with_the_wrong_sign_is_found():
    (finding,) = wargame_stats.check("leningrad", crt="stand-in", changes={"command.point": 1}).findings
    assert "wrong sign" in str(finding)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        *(
            (f"8 4 --{name}-points 1", "no such check")
            for name in ("air", "artillery", "ground", "defending-air", "defending-artillery", "no-retreat")
        ),
        ("'8 + 2 artillery inactive' 4 --sequence mobile", "only in an Assault sequence"),
        ("'8 + 2 inactive' 4 --sequence assault --hexes 2 --ground-points 1", "more than half"),
        ("8 '4 inactive'", "for attackers"),
        ("8 '4 halved'", "for attackers"),
        ("'8 + 2 air halved' 4", "for ground units"),
        ("'8 + 2 artillery river' 4", "for ground units"),
        ("8r 4 --stream", "Keep one"),
        ("8 4 --refusal", "red_box or cavalry"),
        ("8 '4 cavalry disrupted' --refusal", "undisrupted"),
        ("8 4 --no-retreat", "needs a strongpoint"),
        ("8 '4 steps=1' --no-retreat --strongpoint", "two steps"),
        ("'8 armor' 4 --sequence assault --use-table mobile", "outside a Mobile sequence"),
        ("'8 armor' 4 --sequence mobile --use-table mobile --terrain hill", "against hill"),
    ],
)
def test_attacks_that_are_refused(command, words, message):
    status, text, error = command("odds", "leningrad", *shlex.split(f"{words} {RATED}"))
    assert (status, text) == (2, "") and message in error


def test_a_mean_modifier_is_not_shown_as_a_chance(command):
    """A rating of 5 with one point fails 4 times in 10, at +2. The hill's modifier is unknown."""
    words = f"odds leningrad 12 4 {RATED} --hexes 2 --command-points 1 --terrain hill --set command.point=-1"
    assert "Mean known modifier 1 3.00 0.80 " in " ".join(command(*words.split())[1].split())
