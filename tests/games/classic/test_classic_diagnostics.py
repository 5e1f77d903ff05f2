"""Settings that can never take effect, and names that stand for two things: each stops the run, or stands beside it."""

import json
import shutil
from dataclasses import replace

import pytest

import wargame_stats
from tests.edits import edit as edit_file
from tests.games.classic.makers import DUEL, written
from wargame_stats import InputError, ScenarioWarning, check_scenario
from wargame_stats.games import built_in_scenarios, load_scenario

TEN_ROWS = "".join(f"{roll},NE,DR,D1,D1,D2,D2,D2\n" for roll in range(7, 11))
LAST_ROW = "6,NE,DR,D1,D1,D2,D2,D2\n"
QUICK = {"seed": 1, "jobs": 1}
SLIPS = {
    "no roll reaches the rows 7, 8, 9, 10": ("combat.csv", LAST_ROW, LAST_ROW + TEN_ROWS),
    "'towns' is unknown. Did you mean 'town'": (
        "combat.toml",
        "[results]",
        "[situations.towns]\nshift = -2\n[results]",
    ),
    "Did you mean 'surrounded'": ("combat.toml", "[results]", "[situations.surounded]\ndrm = 1\n[results]"),
    "'fortified' is unknown": ("combat.toml", "[results]", "[situations.fortified]\ndrm = -1\n[results]"),
    "'cavlary' is unknown. Did you mean 'cavalry'": ("scenario.toml", "{ cavalry = 0.5", "{ cavlary = 0.5"),
    "do not fire back": ("combat.toml", "[results]", "[situations.town]\ndefending_drm = 1\n[results]"),
    "only one row of column labels": ("scenario.toml", '"h", cost', '"h", heading = "rough", cost'),
    "the map has 'Norwell' already": ("map.txt", "1009 Southey", "1009 Southey\n1103 Norwell"),
    "the map has 'Eastgate' already": ("map.txt", "1306 Eastgate", "1306 Eastgate\n1406 east gate"),
    "the map has 'Millbrook' already": ("map.txt", "[area Camp]", "[area Millbrook]\n0805 0806\n[area Camp]"),
    "the map has 'West Bank' already": ("map.txt", "[area Camp]", "[area west bank]\n0101\n[area Camp]"),
    "the map has 'west edge' already": ("map.txt", "[area Camp]", "[area West Edge]\n0105\n[area Camp]"),
    "begins with a hex's number": ("map.txt", "1009 Southey", "1009 Southey\n0101 0102 Two Oaks"),
    "its rows run from 1 to 10": ("combat.csv", "\n6,", "\n6-10,"),
    "is the same ground as Norwell": ("scenario.toml", "Eastgate = 6 }", 'Eastgate = 6, "1002" = 3 }'),
    "is hard to tell from 'Norwell'": ("scenario.toml", "Eastgate = 6 }", "Eastgate = 6, norwell = 3 }"),
    "is hard to tell from 'hills'": ("scenario.toml", "town = {", 'Hills = { letter = "h" }\ntown = {'),
    "is hard to tell from 'cavalry'": ("scenario.toml", "cavalry = 3 }", "cavalry = 3, Cavalry = 1 }"),
    "is hard to tell from 'town'": ("combat.toml", "[results]", "[situations.town]\n[situations.Town]\n[results]"),
    "'guards' is hard to tell from 'Guards'": ("units.csv", "Hussars", "guards"),
    "'Line' is hard to tell from 'Line'": ("units.csv", "Militia", "Line"),
    "'red victory' is hard to tell from 'Red victory'": ("scenario.toml", "Red triumph", "red victory"),
    "'Blue' names the other side too": ("scenario.toml", "[sides.red]", '[sides.red]\nname = "Blue"'),
}
WARNINGS = {
    "Red triumph cannot be attained": ["levels.4.least=99"],
    "So Red cannot win": ["levels.4.least=99", "levels.3.least=98"],
    "points come in steps of 1": ["levels.3.least=17.5"],
    "arrives after the last turn": ["units.Relief.turn=9"],
    "the game has only turns 1 to 8": ["events.weather.turns=9..12"],
    "from_turn: is after the last turn": ["sides.red.sudden_death={kills = 3, from_turn = 9}"],
    "needs 60 points of lead": ["sides.red.sudden_death.lead=60"],
    "the side gets no replacements": ["sides.red.rebuild_at=0105"],
    "has a second step to restore": ["units.blue.steps=1"],
    "no unit may stand in any of its hexes": ["sides.red.supply=0510"],
    "no reinforcements to delay": [
        *(f"units.{name}.count=0" for name in ("Reserve", "Dragoons", "Relief")),
        "events.weather.outcomes.rain.delay=true",
    ],
    "no reinforcements to delay on its turns": [
        *(f"events.weather.outcomes.rain.{each}" for each in ("delay=true", "side=red")),
        "events.weather.turns=6..8",
    ],
    "all come after the last turn": ["sides.blue.replacements=[0, 0, 0, 0, 0, 0, 0, 0, 3]"],
    "cancels every modifier": ["legend.drm_limit=0"],
    "alters no value": ["units.Militia.attack*=1.2"],
    "reaches the columns 1:1, 2:1, 3:1, 4:1, 5:1, 6:1": ["units.all.defense=500"],
    "is worse for the attacker": ["chart.6:1.6=A2"],
}


@pytest.mark.parametrize("words", SLIPS)
def test_a_plain_slip_is_a_mistake_that_stops_the_run_until_it_is_accepted(words, tutorial):
    folder, edit = tutorial
    edit(*SLIPS[words])
    found = check_scenario(folder).query("kind == 'mistake'")
    (message,) = found["message"]
    assert words in message and found["file"].tolist() == [SLIPS[words][0]]
    with pytest.raises(InputError, match="If it is meant"):
        wargame_stats.balance(folder, 1, **QUICK)
    edit("scenario.toml", "format = 1", "format = 1\n" + message.rpartition(" put ")[2].partition(" at the top")[0])
    assert len(wargame_stats.balance(folder, 1, **QUICK).games) == 1


@pytest.mark.parametrize(
    ("changes", "is_refused"),
    [
        (["legend.dice=1d10"], False),
        (["terrain.hills.drm=4"], False),
        (["terrain.hills.drm=2", "river.drm=1", "legend.situations.surrounded.drm=1"], False),
        (["terrain.hills.drm=3"], True),
        (["terrain.hills.drm=4", "legend.drm_limit=2"], True),
        (["events.weather.outcomes.rain.drm=4", "events.weather.turns=20"], True),
    ],
)
def test_rows_count_as_reached_by_any_modifiers_that_can_come_together(changes, is_refused, tutorial):
    folder, edit = tutorial
    edit("combat.csv", LAST_ROW, LAST_ROW + TEN_ROWS)
    assert check_scenario(folder, changes)["message"].str.contains("no roll reaches").any() == is_refused


def test_a_situation_on_ground_that_no_unit_may_enter_is_doubted(tutorial):
    folder, edit = tutorial
    edit("combat.toml", "[results]", "[situations.lake]\nshift = -1\n[results]")
    found = check_scenario(folder)
    assert found["kind"].tolist() == ["doubt"] and "none fights there" in found["message"][0]


def test_a_mobility_that_is_misspelt_in_one_row_is_a_slip():
    found = check_scenario("tutorial", ["terrain.woods.cost.others=2", "units.Hussars.type=cavalery"])
    assert found["kind"].tolist() == ["mistake"] and "Did you mean 'cavalry'" in found["message"][0]


def test_a_row_that_has_been_moved_does_not_turn_the_map_over(tutorial):
    folder, edit = tutorial
    first = "01  w w . . . . . . w w . . h h\n"
    edit("map.txt", first, "")
    edit("map.txt", "\n\n# A river", f"\n{first}\n# A river")
    assert check_scenario(folder)["message"].str.contains("row 1 follows row 10").any()


@pytest.mark.parametrize("words", WARNINGS)
def test_any_other_doubt_stands_beside_the_verdict(words):
    with pytest.warns(ScenarioWarning) as issued:
        run = wargame_stats.balance("tutorial", 1, changes=WARNINGS[words], **QUICK)
    assert [str(each.message) for each in issued] == run.summary["warnings"]
    assert words in " ".join(run.summary["warnings"]) and "warning" in run.verdict


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("[river]\nshift = -1", "the map has no river"),
        ('[grid]\nfirst_row = "bottom"', "put row 1 at the top"),
        ("[road]\ncost = 0.5", "the map has no road"),
        ("[supply]\nattrition = true", "neither side has a source"),
        ("[terrain.bog]\ncost = { boat = 1, others = 3 }", "no unit has the mobility 'boat'"),
    ],
)
def test_rules_for_what_the_scenario_lacks_are_doubted(more, words, tmp_path):
    folder = written(
        tmp_path, DUEL | {"scenario.toml": DUEL["scenario.toml"] + more, "map.txt": "[terrain]\n1 . .\n2 . ."}
    )
    assert check_scenario(folder).query("kind == 'doubt'")["message"].str.contains(words).any()


def test_a_legend_that_a_game_cannot_follow_is_told(tutorial):
    tutorial[1]("combat.toml", "[results]", "[states.shaken]\nattack = 0.5\n[results]")
    assert check_scenario(tutorial[0])["message"].str.contains("no result that can come up puts a side in it").any()


def test_a_fire_table_on_which_nobody_fires_back_is_doubted_until_its_legend_says_so(duel):
    (duel / "combat.csv").write_text("Die,2,4\n" + "".join(f"{roll},N,D\n" for roll in range(1, 7)), "utf-8")
    told = [check_scenario(duel, ["legend.columns=firepower", *more]) for more in ([], ["legend.return_fire=none"])]
    assert [each["message"].str.contains("do not fire back").any() for each in told] == [True, False]


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("hamburg", "turns=1", "arrives after the last turn"),
        ("battle-for-fulda", "turns=1", "arrives after the last turn"),
        ("fifth-corps", ["options.nuclear=false", "nuclear_points.pact+=5"], "options.nuclear is off"),
    ],
)
def test_the_published_games_are_asked_too(name, change, words):
    assert check_scenario(name, change)["message"].str.contains(words).any()


def test_an_unused_terrain_is_mentioned_and_to_change_one_that_the_files_lack_is_refused(duel):
    assert any("terrain.swamp" in each for each in check_scenario(duel).attrs["unused"])
    assert not any("swamp" in each for each in wargame_stats.balance(duel, 1, **QUICK).summary["warnings"])
    with pytest.raises(InputError, match="a change to it does nothing"):
        wargame_stats.balance("tutorial", 1, changes=["terrain.forest.cost=3"], **QUICK)
    for study, games in ((wargame_stats.sweep, 30), (wargame_stats.tune, 30), (wargame_stats.sensitivity, 500)):
        with pytest.raises(InputError, match="a change to it does nothing"):
            study(duel, vary={"terrain.bog.cost": "1..3"}, games=games, **QUICK)
        told = study(duel, vary={"terrain.swamp.cost": "1..3"}, games=games, **QUICK).attrs["warnings"]
        assert any("a change to it does nothing" in each for each in told)


@pytest.mark.parametrize(
    ("line", "page"),
    [
        ("balance --games 2", "report.html"),
        ("compare --games 30", "compare.html"),
        ("sweep --vary turns=1,2 --games 30", "sweep.html"),
        ("tune --vary handicap=-1..1 --games 30", "tune.html"),
        ("sensitivity --vary turns=1,2 --games 500", "sensitivity.html"),
        ("ladder --games 2 --retrain 0 --budget 20", "ladder.html"),
    ],
)
def test_every_command_tells_a_warning_and_refuses_a_slip(line, page, duel, command, tmp_path, recwarn):
    name, *options = line.split()
    words = name, duel, *options, "--seed", 1, "--jobs", 1, "--out", tmp_path / "out", "--overwrite"
    edit_file(duel / "scenario.toml", "[combat]", "[river]\nshift = -1\n[combat]")
    status, text, _ = command(*words)
    assert status == 0 and "river: the map has no river" in text and "Warning: " in text
    assert "the map has no river" in (tmp_path / "out" / page).read_text("utf-8")
    assert any("has no river" in each for each in json.loads(command(*words, "--format", "json")[1])["warnings"])
    assert not [each for each in recwarn if each.category is ScenarioWarning]
    edit_file(duel / "combat.toml", "[results]", "[situations.clearing]\ndrm = 1\n[results]")
    status, _, message = command(*words)
    assert status == 2 and "Did you mean 'clear'" in message


def test_train_refuses_a_slip(tutorial):
    tutorial[1](*SLIPS["'fortified' is unknown"])
    with pytest.raises(InputError, match="fortified"):
        wargame_stats.train(tutorial[0], **QUICK)


def test_a_sweep_goes_through_settings_that_raise_doubts_and_names_them():
    table = wargame_stats.sweep("tutorial", {"levels.4.least": [18, 98, 99]}, 30, **QUICK)
    (warning,) = table.attrs["warnings"]
    assert len(table) == 3 and warning.startswith("At levels.4.least=98, and 1 more")


def test_a_warning_is_accepted_by_its_key_or_a_beginning_of_it():
    changes = ["levels.4.least=99"]
    assert [len(check_scenario("tutorial", [*changes, f"accept={key}"])) for key in ("levels.4", "levels", "lev")] == [
        0,
        0,
        1,
    ]


@pytest.mark.parametrize("name", built_in_scenarios())
def test_no_built_in_scenario_is_doubted(name):
    assert check_scenario(name).empty


def test_a_run_that_was_stored_with_slips_and_other_names_of_levels_still_opens(duel, tmp_path, monkeypatch, command):
    """Such a folder is made by playing without the doubts, and with the name that NATO was then given."""
    edit_file(duel / "combat.toml", "[results]", "[situations.clearing]\ndrm = 1\n[results]")
    edit_file(duel / "scenario.toml", "[sides.blue]", "[sides.NATO]")
    edit_file(duel / "units.csv", "blue", "NATO")
    edit_file(duel / "scenario.toml", "[sides.red]", "[sides.red]\nstep = 1")
    loaded = load_scenario(duel)
    levels = tuple(level._replace(name=level.name.replace("NATO", "Nato")) for level in loaded.scoring.levels)
    older = replace(loaded, scoring=loaded.scoring._replace(levels=levels))
    monkeypatch.setattr("wargame_stats.api.runs.load_to_play", lambda *_: older)
    played = wargame_stats.balance(duel, 40, out=tmp_path / "run", **QUICK)
    monkeypatch.undo()
    shutil.rmtree(duel)
    del played.summary["warnings"]
    (tmp_path / "run/balance-checksums.json").unlink()
    (tmp_path / "run/summary.json").write_text(json.dumps(played.summary), "utf-8")

    run = wargame_stats.open_run(tmp_path / "run")
    assert "Nato victory" in set(run.games["level"]) and len(run.events(3))
    assert wargame_stats.thresholds(run)["level"][0] == "Nato victory"
    assert "clearing" in command("thresholds", tmp_path / "run")[1]
    assert command("report", tmp_path / "run")[0] == 0
    assert "situations.clearing" in (tmp_path / "run/report.html").read_text("utf-8")


CORNERED = {
    "scenario.toml": DUEL["scenario.toml"].replace("compulsory = true", "compulsory = false"),
    "combat.csv": "Die,1:1,2:1,4:1\n" + "".join(f"{roll},A,N,X\n" for roll in range(1, 6)) + "6,A,X,X\n",
}
RIVER, OPEN = "[terrain]\n01 . .\n[river]\n0101/0201\n", "[terrain]\n01 . . .\n"


@pytest.mark.parametrize(
    ("drawn", "situation", "results"),
    [
        (RIVER, 'river]\nconvert = { N = "D", X = "D" }', {"D"}),
        (RIVER, "river]\nshift = 1", {"X"}),
        (RIVER, "river]\ndrm = 5", {"X"}),
        (RIVER, 'surrounded]\nconvert = { N = "D", X = "D" }', {"D"}),
        (RIVER, 'surrounded]\nshift = 1\n[situations.river]\nconvert = { X = "D" }', {"D"}),
        (OPEN, 'river]\nconvert = { N = "D", X = "D" }', {"N", "X"}),
        (OPEN, 'surrounded]\nconvert = { N = "D", X = "D" }', {"N", "X"}),
    ],
)
def test_river_and_surrounded_apply_where_they_hold(drawn, situation, results, tmp_path):
    """Red attacks at 2:1. On the map of two hexes Blue has no way out; on the other it has the hex behind it."""
    files = {"map.txt": drawn, "combat.toml": f"{DUEL['combat.toml']}[situations.{situation}\n"}
    folder = written(tmp_path, DUEL | CORNERED | files)
    run = wargame_stats.balance(folder, 30, changes=["turns=1", "combat.compulsory=true"], **QUICK)
    assert {result for game in range(30) for result in run.events(game).query("kind == 'combat'")["what"]} == results


@pytest.mark.parametrize("level", ["regular", "veteran"])
@pytest.mark.parametrize("name", ["river", "surrounded"])
def test_the_players_attack_or_hold_back_by_the_situation(name, level, tmp_path):
    """Steps count, or else a side that cannot win would have nothing to lose."""
    attacks, changes = [], ["turns=1", "sides.red.step=2", "sides.blue.step=2"]
    for result in "AD":
        legend = f'{DUEL["combat.toml"]}[situations.{name}]\nconvert = {{ N = "{result}", X = "{result}" }}\n'
        folder = written(tmp_path / result, DUEL | CORNERED | {"map.txt": RIVER, "combat.toml": legend})
        run = wargame_stats.balance(folder, 10, changes=changes, players={"red": level}, **QUICK)
        attacks.append(run.games["red_attacks"].sum())
    assert attacks == [0, 10]
