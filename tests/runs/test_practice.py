"""Practice before a run. The scenario is a short one, and a stretch a few games, so that all of it is real."""

import json
import os
import shutil
from pathlib import Path

import pytest

import wargame_stats
from tests.edits import edit
from tests.runs.stopping import posix_only, results, started, wait_until
from wargame_stats import InputError, balance, open_run
from wargame_stats.api.studies import study_of
from wargame_stats.games import load_scenario
from wargame_stats.jit.code_cache import cache_folder
from wargame_stats.players.evaluator import Evaluator, general
from wargame_stats.players.practised import Practised, as_json
from wargame_stats.players.roster import evaluators_of
from wargame_stats.runs import coach, practice
from wargame_stats.runs.practice import PAIRS, Practice, syllabus_for

STORED = Path(__file__).with_name("stored")
SHORT = {"practice": 6 * PAIRS, "seed": 1, "jobs": 1}


@pytest.fixture
def short(tutorial):
    folder, change = tutorial
    change("scenario.toml", "turns = 8", "turns = 5")
    return folder


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty one for practice. The compiled rules stay where they are."""
    monkeypatch.setattr(coach, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.delenv("WARGAME_STATS_PRACTICE")
    return tmp_path / "cache"


@pytest.fixture
def stretches(monkeypatch):
    """The changes and the games of each that is practised in this process."""
    seen, real = [], practice.practise

    def practise(engine, scenario, start, seed, games, total):
        seen.append((scenario.changes, games))
        return real(engine, scenario, start, seed, games, total)

    monkeypatch.setattr(practice, "practise", practise)
    return seen


def learned(run):
    return evaluators_of(run.match.players)


def test_pairs_practise_apart_and_share_the_games(short):
    run = balance(short, 22, **SHORT)
    assert len({general(), *learned(run)}) == PAIRS + 1
    assert sum(each["games"] for each in run.summary["pairs"]) == 22
    for each in run.summary["pairs"]:
        own = run.games[run.games["pair"] == each["pair"]]
        assert each["wins"]["red"]["count"] == (own["winner"] == "red").sum()
    assert run.summary["command"].endswith(f"--practice {SHORT['practice']}")


def test_only_its_own_seed_changes_practice(short, cache):
    first = learned(balance(short, 1, **SHORT))
    shutil.rmtree(cache)
    assert learned(balance(short, 1, **SHORT | {"seed": 2})) == first
    assert not set(learned(balance(short, 1, **SHORT, practice_seed=2))) & set(first)


def test_two_workers_learn_the_same_bits(short, cache):
    one = balance(short, 8, **SHORT)
    shutil.rmtree(cache)
    two = balance(short, 8, **SHORT | {"jobs": 2})
    assert learned(one) == learned(two) and one.games.equals(two.games)


def test_the_cache_saves_practice_and_harms_nothing(short, cache, stretches, capsys):
    first = learned(balance(short, 1, **SHORT))
    assert (learned(balance(short, 1, **SHORT)), len(stretches)) == (first, PAIRS)
    damaged = next(cache.iterdir())
    damaged.write_bytes(damaged.read_bytes()[:-9])
    assert (learned(balance(short, 1, **SHORT)), len(stretches)) == (first, PAIRS + 1)
    shutil.rmtree(cache)
    cache.write_text("a file, where a folder should be")
    assert learned(balance(short, 1, **SHORT)) == first
    assert capsys.readouterr().err.count("Practice cannot be kept") == 1


def test_the_cache_is_bounded_and_spares_other_files(short, cache, monkeypatch):
    monkeypatch.setattr(coach, "MOST_KEPT", 2)
    cache.mkdir()
    (cache / "rules-1.compiled").touch()
    balance(short, 1, **SHORT)
    assert sorted(path.suffix for path in cache.iterdir()) == [".checkpoint", ".checkpoint", ".compiled"]


def test_the_weights_of_regular_are_no_part_of_practice_and_the_result_says_so(short, stretches):
    assert balance(short, 1, **SHORT).summary["notes"] == []
    (short / "players.toml").write_text("[first]\ncaution = 2\n")
    assert "players.toml are for the level regular" in balance(short, 1, **SHORT).summary["notes"][0]
    assert balance(short, 1, players={"red": "regular", "blue": "novice"}, jobs=1).summary["notes"] == []
    assert len(stretches) == PAIRS


@pytest.mark.parametrize("in_folder", [False, True])
def test_it_goes_on_from_the_last_stretch(in_folder, short, cache, stretches, tmp_path, monkeypatch):
    """From the cache; or from a run's folder, though the cache is gone and the general evaluator is another."""
    monkeypatch.setattr(practice, "STRETCH", 2)
    unbroken, real = balance(short, 4, **SHORT), practice.practise
    shutil.rmtree(cache)
    stretches.clear()

    def interrupted(*arguments):
        if len(stretches) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    where = {"out": tmp_path / "run", "resume": True} if in_folder else {}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(practice, "practise", interrupted)
        balance(short, 4, **SHORT, **where)
    if in_folder:
        shutil.rmtree(cache)
        replace_general(monkeypatch)
    assert learned(balance(short, 4, **SHORT, **where)) == learned(unbroken)
    assert len(stretches) == 3 * PAIRS


def replace_general(monkeypatch):
    other = Evaluator(general().weights / 2)
    for module in ("runs.coach", "players.roster"):
        monkeypatch.setattr(f"wargame_stats.{module}.general", lambda which: other)


@posix_only
def test_it_goes_on_after_a_kill(short, command, tmp_path, monkeypatch):
    """The other process has a cache of its own, with only the compiled rules in it."""
    words = "balance", short, "--games", 8, "--seed", 1, "--practice", 200, "--jobs", 1, "--out"
    assert command(*words, tmp_path / "whole")[0] == 0
    own = shutil.copytree(cache_folder(), tmp_path / "own", ignore=shutil.ignore_patterns("practice-*"))
    with started(*words, tmp_path / "killed", env=os.environ | {"WARGAME_STATS_CACHE": str(own)}):
        wait_until(lambda: len(list(tmp_path.glob("killed/journal/*.checkpoint"))) > 1)
    assert not (tmp_path / "killed" / "summary.json").exists()
    monkeypatch.setattr(coach, "cache_folder", lambda: tmp_path / "another")
    assert command(*words, tmp_path / "killed", "--resume")[0] == 0
    assert results(tmp_path / "killed") == results(tmp_path / "whole")


@pytest.mark.parametrize("games", [0, SHORT["practice"]])
def test_a_folder_replays_and_extends_by_its_own_evaluators(games, short, cache, tmp_path, monkeypatch):
    options, out = SHORT | {"practice": games, "players": {"red": "expert:5"}}, tmp_path / "run"
    longer = balance(short, 6, **options)
    balance(short, 3, **options, out=out)
    shutil.rmtree(cache, ignore_errors=True)
    replace_general(monkeypatch)
    assert open_run(out).events(2).equals(longer.events(2))
    assert balance(short, 6, **options, out=out, resume=True).games.equals(longer.games)
    with pytest.raises(InputError, match=f"begun with --practice {games}"):
        balance(short, 6, **options | {"practice": 4}, out=out, resume=True)
    edit(out / "evaluators.json", '"games": 0', '"games": 1')
    with pytest.raises(InputError, match=r"evaluators\.json: is damaged"):
        open_run(out)


def test_a_setting_has_the_same_players_in_every_command(short, cache, stretches, tmp_path):
    swept = wargame_stats.sweep(short, {"handicap": [3, 6]}, 30, **SHORT)
    assert [changes for changes, _ in stretches[::PAIRS]] == [(), ("handicap=3",), ("handicap=6",)]
    stretches.clear()
    run = balance(short, 30, changes={"handicap": 6}, **SHORT)
    assert (swept["vp"][1], stretches) == (run.games["vp"].mean(), [])
    compared = wargame_stats.compare(short, None, 30, changes={"handicap": 6}, **SHORT).set_index("measure")
    assert compared["b"]["vp"] == run.games["vp"].mean()
    wargame_stats.new_scenario(tmp_path / "copy", short, {"handicap": 6})
    shutil.rmtree(cache)
    assert learned(balance(tmp_path / "copy", 1, **SHORT)) == learned(run) != learned(balance(short, 1, **SHORT))


def test_the_pairs_take_many_short_settings_in_rotation(short, stretches):
    settings = [{"handicap": points} for points in range(1, PAIRS + 2)]
    with study_of("sweep", short, None, None, 1, **SHORT) as study:
        alone = study.trials.matches(settings, 1, one_pair_each=True)
        assert len(stretches) == PAIRS + len(settings)
        for at, (one, every) in enumerate(zip(alone, study.trials.matches(settings, 1), strict=True)):
            assert evaluators_of(one.players) == (evaluators_of(every.players)[at % PAIRS],)


def test_changes_that_mend_a_scenario_are_practised_with_it(short):
    edit(short / "units.csv", "Militia,blue", "Militia,green")
    mended = load_scenario(short, {"units.Militia.side": "blue"})
    assert [step.scenario.digest for step in syllabus_for(mended, Practice()).steps] == [mended.digest]


def test_train_stores_what_later_runs_use(short, command, stretches):
    words = "train", short, "--games", 2 * PAIRS, "--seed", 1, "--jobs", 1, "--format", "json"
    assert json.loads(command(*words)[1])["level"] == "veteran"
    stored = load_scenario(short).stored["evaluators.json"]
    stretches.clear()
    run = balance(short, 2, jobs=1)
    assert (learned(run), stretches, run.summary["practice"]["stored"]) == (stored.evaluators, [], 2 * PAIRS)
    assert command(*words)[0] == 2
    assert command(*words, "--overwrite")[0] == 0
    again = load_scenario(short).stored["evaluators.json"]
    assert (again.games, len(again.trained_by)) == (4 * PAIRS, 2)
    assert not set(again.evaluators) & set(stored.evaluators)
    assert sorted(path.name for path in short.glob("*train*")) + sorted(short.glob("players.toml")) == []


def test_a_file_of_weights_is_trained_as_it_was_asked_for(duel, command):
    status, printed, _ = command("train", duel, "--games", 1200, "--jobs", 1, "--seed", 1, "--side", "red")
    assert (status, list(load_scenario(duel).stored)) == (0, ["players.toml"])
    assert "These weights are for regular" in printed


def test_stored_evaluators_practise_on_for_a_scenario_that_differs(short, monkeypatch):
    monkeypatch.setattr(practice, "GAMES", 4 * PAIRS)
    wargame_stats.train(short, PAIRS, seed=1, jobs=1, out=short / "evaluators.json")
    stored = load_scenario(short).stored["evaluators.json"].evaluators
    changed = balance(short, 1, changes={"handicap": 2}, jobs=1)
    assert changed.summary["practice"]["games"] == PAIRS and not set(learned(changed)) & set(stored)
    edit(short / "scenario.toml", "turns = 5", "turns = 6")
    edited = balance(short, 1, jobs=1)
    assert edited.summary["practice"]["games"] == 4 * PAIRS and "practised on" in edited.summary["notes"][0]
    (short / "evaluators.json").unlink()
    assert not set(learned(edited)) & {*stored, *learned(balance(short, 1, jobs=1))}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:5000], "not whole JSON"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"weights": "', '"weights": "AAAA', 1), "evaluator 1 have been edited"),
        (lambda text: text.replace('"digest": "', '"digest": "0', 1), "evaluator 1 have been edited"),
        (lambda text: text.replace('"games"', '"plays"'), "its entry games"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "Upgrade"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(damage, cause, short):
    path, text = short / "evaluators.json", as_json(Practised((general(),))).decode()
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert load_scenario(short).stored[path.name].evaluators == (general(),)
    path.write_text(damage(text))
    with pytest.raises(InputError, match=cause):
        balance(short, 1, practice=0, jobs=1)


def test_a_damaged_file_does_not_stop_players_who_never_read_it(short, tmp_path):
    options = {"players": {"red": "regular", "blue": "novice"}, "seed": 1, "jobs": 1}
    before = balance(short, 2, **options)
    (short / "evaluators.json").write_text("{")
    assert balance(short, 2, **options, out=tmp_path / "run").games.equals(before.games)
    assert open_run(tmp_path / "run").events(1).equals(before.events(1))
    assert len(wargame_stats.sweep(short, {"handicap": [3, 6]}, 30, **options)) == 2
    (found,) = wargame_stats.check_scenario(short).itertuples()
    assert (found.kind, found.file) == ("mistake", "evaluators.json")


def test_evaluators_for_another_network_are_passed_over_with_a_note(short):
    made = {"format": 1, "network": [0], "files": "", "changes": [], "games": 9, "trained_by": [], "evaluators": []}
    (short / "evaluators.json").write_text(json.dumps(made))
    assert "another version" in balance(short, 1, **SHORT).summary["notes"][0]


def test_a_suggestion_uses_practice_that_is_at_hand_and_starts_none(short, stretches, monkeypatch):
    monkeypatch.setattr(practice, "GAMES", PAIRS)
    game = wargame_stats.start(short, seed=1)
    assert (game.suggest() in game.options, stretches) == (True, [])
    assert coach.at_hand(load_scenario(short)) == (general(),)
    first = learned(balance(short, 1, jobs=1))[0]
    assert coach.at_hand(load_scenario(short)) == (first,)


@pytest.mark.parametrize("options", [{"practice": -1}, {"practice": 1.5}, {"practice": 10**7}, {"practice_seed": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="practice"):
        balance("tutorial", **options)


def test_the_published_games_say_who_plays_for_the_veteran(saved_run):
    assert "the veteran is played by regular" in saved_run.verdict
    regulars = balance("hamburg", 2, seed=3, jobs=1, players={"pact": "regular", "nato": "regular"})
    assert regulars.games.equals(saved_run.games[:2]) and "played by" not in regulars.verdict


def test_a_classic_run_from_before_the_veteran_searched_replays():
    """`events` checks each game against the checksum that the earlier version wrote."""
    run = open_run(STORED / "classic-veterans")
    assert all(len(run.events(game)) for game in range(6))


def test_one_of_the_earlier_expert_opens_and_says_why_it_cannot(tmp_path):
    folder = shutil.copytree(STORED / "classic-expert", tmp_path / "run")
    assert len(open_run(folder).games) == 2 and wargame_stats.rebuild_reports(folder)
    with pytest.raises(InputError, match=r"expert:10 .* has since been replaced"):
        wargame_stats.replay(folder, 0)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"practice": 40}, "--practice has no effect, since no veteran or expert plays.\n"),
        ({"practice_seed": 3}, "--practice-seed has no effect, since no veteran or expert plays.\n"),
        ({"practice": 0}, ""),
        ({"practice": 0, "practice_seed": 3, "players": {"red": "regular"}}, ""),
    ],
)
def test_practice_that_nobody_has_is_told(options, told, short, capsys):
    balance(short, 1, jobs=1, progress=False, **{"players": {"red": "regular", "blue": "regular"}} | options)
    assert capsys.readouterr().err == told
