import json
import tomllib
from fractions import Fraction as F
from pathlib import Path

import pytest

import wargame_stats
from tests.games.air_armor.owned_charts import RISING
from wargame_stats import InputError
from wargame_stats.games import air_armor

STAND_IN = {"crt": "stand-in"}
DOWN = "".join(f"{die},{modifier:+}\n" for die, modifier in enumerate(RISING["combat"], 1))
ACROSS = "Die,1,2,3,4,5,6,7,8,9,0\nHits,-3,-3,-2,0,0,+1,+2,+2,+2,+3\n"


def modifiers(crt):
    return wargame_stats.odds("air-armor", 20, 5, crt=crt).outcomes.map(lambda fired: fired.hits - 10)


def chance(procedure):
    return procedure.exact().chance(lambda outcome: outcome[0])


def findings(command, *words):
    return json.loads(command("check", "air-armor", *words, "--format", "json")[1])["findings"]


@pytest.mark.parametrize(
    "text",
    [
        DOWN,
        f"Combat Results Table\n\nRoll,Modifier\n{DOWN}\nAdd it to the strength.\n",
        "".join(f",{row}\n" for row in DOWN.split()),
        "Roll,Modifier\n1-2,−3\n3,-2\n4-5,0\n6,+1\n7-9,+2\n10,+3\n",
        "".join(f"{row},see page 4\n" for row in DOWN.split()),
        "Modifier,Roll\n" + "".join(",".join(row.split(",")[::-1]) + "\n" for row in DOWN.split()),
        ACROSS,
        f"Combat Results Table\n\n{ACROSS}",
        f",,,,Combat Results Table\n{ACROSS}",
    ],
)
def test_a_combat_table_however_it_is_laid_out(text, saved):
    assert dict(modifiers(str(saved(text)))) == {n: F(RISING["combat"].count(n), 10) for n in RISING["combat"]}


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("", "each roll"),
        (DOWN.replace("5,+0\n", ""), "each roll"),
        (DOWN + "11,+3\n", "each roll"),
        (DOWN + "10,+2\n", "each roll"),
        ("".join(f"{row},+1\n" for row in DOWN.split()), "B1 and cell C1"),
        (DOWN.replace("10,+3", "10,+4"), "B10"),
        (DOWN.replace("10,+3", "10,x"), "B10"),
    ],
)
def test_a_faulty_combat_table_is_refused(text, word, saved):
    with pytest.raises(InputError, match=word):
        modifiers(str(saved(text)))


@pytest.mark.parametrize("blank", ["?", ""])
def test_a_table_with_a_blank_gives_only_bounds(blank, saved, command):
    path = saved(DOWN.replace("5,+0", f"5,{blank}"))
    assert wargame_stats.odds("air-armor", 20, 5, crt=str(path)).outcomes is None
    assert [[5, 1]] in [each.get("cells") for each in findings(command, "--crt", path)]


def test_check(command, rising, saved):
    assert findings(command, "--crt", rising) == findings(command, "--crt", "stand-in") == []
    assert {each["kind"] for each in findings(command)} == {"unfilled"}
    found = findings(command, "--crt", saved(DOWN.replace("8,+2", "8,-2")))
    assert [sorted(each["cells"]) for each in found if each["kind"] == "reversal"] == [[[7, 1], [8, 1]]]
    found = findings(command, "--crt", saved(DOWN.replace("10,+3", "10,+2")))
    assert any(each["kind"] == "contradiction" and "+3" in each["message"] for each in found)


@pytest.mark.parametrize("retreats", [False, True])
def test_table(retreats, command, rising):
    words = ["table", "air-armor", "--steps", 3, "--format", "json", "--crt", rising, *["--retreats"] * retreats]
    rows = json.loads(command(*words)[1])["rows"]
    assert len(rows) == 31 * 12
    for row in rows:
        lost = [min(3, max(0, (row["strength"] + n) // row["defense"] - retreats)) for n in RISING["combat"]]
        assert (row["least_losses"], row["most_losses"]) == (min(lost), max(lost))
        tenths = [10 * F(row[name]) for name in ("defender_losses", "any_loss", "eliminated")]
        assert tenths == [sum(lost), 10 - lost.count(0), lost.count(3)]


def test_a_table_with_no_chart_has_only_bounds(command):
    rows = json.loads(command("table", "air-armor", "--format", "json")[1])["rows"]
    assert set(rows[0]) == {"strength", "defense", "least_losses", "most_losses"}


def test_the_stand_ins_combat_table_runs_from_minus_three_to_three():
    assert (min(modifiers("stand-in")), max(modifiers("stand-in"))) == (-3, 3)


def test_the_stand_ins_cover():
    units = " + ".join(f"1x3-3 {kind}" for kind in ("armor", "towed", "engineer", "mech", "motorized", "leg"))

    def defenses(terrain, **options):
        return wargame_stats.odds("air-armor", "1x9-9 armor", units, terrain=terrain, **options, **STAND_IN).facts[
            "defenses"
        ]

    assert (defenses("clear"), defenses("clear", improved=True), defenses("light-woods")[3]) == ([3] * 6, [5] * 6, 5)
    for terrain in ("light-woods", "heavy-woods", "town", "city"):
        assert defenses(terrain)[:3] == [4] * 3
        assert min(defenses(terrain)[3:]) >= 5
        assert defenses(terrain, fire="defensive") == [4] * 6


def test_the_stand_ins_anti_aircraft_fire():
    def flak(steps, **options):
        return next(iter(air_armor.flak_strength(steps, **options, **STAND_IN).exact())).strength

    assert air_armor.sam(0, 2, 1, **STAND_IN).exact()[2, 0] == F(9, 10)
    assert [flak(steps, night=True) for steps in ("6,0,0", "0,6,0", "0,0,6")] == [2, 2, 2]
    for target in ("air", "helicopter"):
        assert flak("6,0,0", target=target) >= flak("0,6,0", target=target) > flak("0,0,6", target=target) == 2


def test_the_stand_ins_reconnaissance():
    def acquired(terrain, hexes):
        return chance(air_armor.reconnaissance(terrain, hexes, **STAND_IN))

    assert all(acquired("empty", hexes) < acquired("clear", hexes) for hexes in range(1, 12))
    assert acquired("town", 1) > acquired("town", 2) == acquired("town", 3) > acquired("town", 4)


def test_the_stand_ins_counter_battery():
    def acquired(kind, us, hexes):
        duel = air_armor.counter_battery(f"1x1-1 {kind}", "3x9-1 towed", hexes, us=us, **STAND_IN)
        return duel.exact().chance(lambda outcome: outcome.own_losses > 0)

    for hexes in (3, 12):
        us, other = (
            [acquired(kind, us, hexes) for kind in ("towed", "artillery", "rocket")] for us in ("enemy", "own")
        )
        assert us[0] > us[1] > us[2]
        assert other[0] > other[1] > other[2]
        assert all(ours > theirs for ours, theirs in zip(us, other, strict=True))
    assert acquired("towed", "enemy", 3) > acquired("towed", "enemy", 15) > 0
    assert [acquired(kind, "enemy", 30) > 0 for kind in ("towed", "artillery", "rocket")] == [False, False, True]


def test_the_stand_ins_bridges():
    for charges in ("set", "engineer"):
        road, autobahn = (chance(air_armor.demolition(charges, bridge, **STAND_IN)) for bridge in ("road", "autobahn"))
        assert road > autobahn

    def struck(by, bridge):
        return chance(air_armor.bridge_strike(18, by, bridge, **STAND_IN))

    assert struck("high-air", "military") > struck("high-air", "road") > struck("high-air", "autobahn")
    assert struck("high-air", "military") > max(struck("low-air", "military"), struck("artillery", "military"))


def test_the_stand_ins_jamming():
    def jammed(**options):
        return air_armor.jamming(**options, **STAND_IN).exact().chance(lambda outcome: outcome.fire_call == "none")

    assert jammed(out_of_command=True) > jammed() > jammed(terrain="heavy-woods") > jammed(terrain="town")
    assert jammed() > max(jammed(side="nato", hasty=True), jammed(improved=True))


def test_the_template_holds_only_what_the_rules_give(tmp_path):
    wargame_stats.new_charts(tmp_path, "air-armor")
    charts = tomllib.loads(Path(tmp_path, "charts.toml").read_text("utf-8"))
    sections = {name: section for name, section in charts.items() if isinstance(section, dict)}
    assert {f"{name}.{key}": value for name in sections for key, value in sections[name].items() if value != "?"} == {
        "light_woods.mech": 2,
        **{f"{terrain}.engineer": 1 for terrain in ("light_woods", "heavy_woods", "town", "city")},
        "mines.lost": "1 or less",
        "jamming_modifiers.improved_position": -2,
        "flak_sixths.helicopter_at_night": {"0-2": 2},
        **{f"counter_battery.us_{gun}": {"0-15": "?", "16-30": "never"} for gun in ("towed", "self_propelled")},
    }
