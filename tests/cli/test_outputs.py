"""What is written and printed: inputs are spared, CSV suits a spreadsheet, and hints suit either shell."""

import os
import re
import shutil
import subprocess

import pandas as pd
import pytest
from hypothesis import given, strategies as st

import wargame_stats
from tests.edits import edit
from wargame_stats import InputError
from wargame_stats.outputs import csv_bytes, csv_text
from wargame_stats.shell import pasteable

PLAYS = "winner\nRed\nBlue\nRed\n"


@pytest.fixture
def here(duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "record.csv").write_text(PLAYS, "utf-8")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def is_spared(command, folder, *words):
    before = contents(folder)
    status, _, message = command(*words, "--overwrite")
    return status == 2 and "is an input" in message and contents(folder) == before


@pytest.mark.parametrize(
    "line",
    [
        "record record.csv --out .",
        "record record.csv --out new/..",
        "record duel/../record.csv --out ./",
        "table duel/combat.csv --out duel/combat.csv",
        "table duel/combat.csv --out duel/../duel/combat.csv",
        "train duel --out duel/scenario.toml",
        "train duel --out duel/combat.toml",
    ],
)
def test_no_command_writes_over_its_input(line, here, command):
    assert is_spared(command, here, *line.split())


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_nor_through_a_link(link, here, command):
    link(here / "duel/combat.csv", here / "odds.csv")
    assert is_spared(command, here, "table", "duel/combat.csv", "--out", "odds.csv")


def test_nor_over_the_table_of_the_return_fire(here, command):
    shutil.copy("duel/combat.csv", "duel/reply.csv")
    edit(here / "duel/combat.toml", "[results]", '[return_fire]\ntable = "reply.csv"\n[results]')
    assert is_spared(command, here, "table", "duel/combat.csv", "--out", "duel/reply.csv")


def test_nor_over_the_charts_that_an_owner_has_filled(here, command):
    charts = next(path for path in wargame_stats.new_charts("charts", "leningrad") if path.suffix == ".csv")
    assert is_spared(command, here, "table", "leningrad", "--crt", "charts", "--out", charts)


@pytest.mark.parametrize("study", ["compare", "sweep --vary turns=1..2", "ladder"])
def test_a_study_spares_a_scenarios_file_of_its_own_name(study, here, command):
    kind, *options = study.split()
    (here / "duel/units.csv").rename(here / f"duel/{kind}.csv")
    edit(here / "duel/scenario.toml", "turns = 3", f'turns = 3\nunits = "{kind}.csv"')
    assert is_spared(command, here, kind, "duel", *options, "--out", "duel")


def test_a_runs_own_files_are_spared(here, command):
    (here / "mine.toml").write_text("[first]\n[second]\n", "utf-8")
    wargame_stats.balance("duel", 5, jobs=1, players={"red": "mine.toml"}, out="run")
    for name in ("games.csv", "summary.json", "scenario/units.csv"):
        assert is_spared(command, here, "replay", "run", "--out", f"run/{name}")
    assert is_spared(command, here, "balance", "duel", "--player", "blue=run/red.played.toml", "--out", "run")
    assert command("balance", "duel", "--out", "duel", "--overwrite")[0] == 2
    assert command("balance", "run/scenario", "--games", 5, "--jobs", 1, "--out", "run", "--overwrite")[0] == 0


def test_write_study_spares_the_plays_from_another_working_folder(here, monkeypatch):
    table = wargame_stats.record("record.csv")
    monkeypatch.chdir("duel")
    with pytest.raises(InputError, match="is an input"):
        wargame_stats.write_study(table, here, overwrite=True)
    assert (here / "record.csv").read_text("utf-8") == PLAYS


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"=key": ["1/3", "3:1", "-2..6x", "@me", "-2", "Köln"], "n": [-1.5, 0, 1, 2, 3, 4]})
    written = "'=key,n\n'1/3,-1.5\n'3:1,0.0\n'-2..6x,1.0\n'@me,2.0\n-2,3.0\nKöln,4.0\n"
    assert csv_bytes(csv_text(table)) == b"\xef\xbb\xbf" + written.encode()
    assert csv_bytes("a,b\n") == b"a,b\n"


def test_a_studys_csv_and_an_odds_table_mark_their_accents(here, saved, command):
    edit(here / "duel/units.csv", "Ram", "Bélier")
    wargame_stats.sweep("duel", {"units.Bélier.attack": [4, 8]}, 30, jobs=1, out="swept")
    assert (here / "swept/sweep.csv").read_bytes().startswith("\ufeffunits.Bélier.attack,".encode())
    table = saved("Die,1:1,2:1\n" + "".join(f"{roll},Dé,Aé\n" for roll in range(1, 7)))
    assert command("table", table, "--format", "csv")[1].startswith("\ufeffcolumn,")


def as_windows_reads(line):
    """By the documented rules of cmd.exe, and then of the C runtime."""
    assert not re.search(r'%[^%"]+%', line), "cmd.exe would look for a variable"
    assert not re.search(r"[&|<>^]", "".join(line.split('"')[::2])), "cmd.exe would obey a letter"
    words, inside = [""], False
    for slashes, quotes, other in re.findall(r'(\\*)("+)|(.)', line):
        if other == " " and not inside:
            words.append("")
            continue
        words[-1] += other + "\\" * (len(slashes) // 2) + '"' * (len(slashes) % 2)
        left = len(quotes) - len(slashes) % 2
        while left:
            doubled = inside and left > 1
            words[-1], inside, left = words[-1] + '"' * doubled, inside == doubled, left - 1 - doubled
    return words


def as_sh_reads(line):
    return subprocess.run(["sh", "-c", f"printf '%s\\n' {line}"], capture_output=True, text=True).stdout.splitlines()


needs_sh = pytest.mark.skipif(not shutil.which("sh"), reason="there is no POSIX shell")


@needs_sh
@pytest.mark.parametrize("windows", [False, True])
def test_ordinary_words_are_spelled_alike_for_both_shells(windows):
    words = ["units.red.attack*=2", "My Game", "Omaha & Utah", "Lee's", r"C:\my runs\a", "runs\\", "a=[3,2]", "#3", ""]
    words += ["50%", "%PATH%", "$HOME", "Go!now", "Attack!", "日本", "a|b>c^", "(1)", "~"]
    line = pasteable(words, windows)
    assert as_windows_reads(line) == as_sh_reads(line) == words
    assert pasteable(["--set", "units.red.attack*=2"], windows) == '--set "units.red.attack*=2"'


@needs_sh
@given(st.lists(st.text("ab \\\"'$`!%&(*é", max_size=6), min_size=1, max_size=5))
def test_any_word_suits_the_shell_of_its_own_machine(words):
    assert as_windows_reads(pasteable(words, windows=True)) == words
    assert as_sh_reads(pasteable(words, windows=False)) == words


def test_printed_commands_use_double_quotes_and_stay_on_one_line(here, command):
    shutil.copytree("duel", "my duel")
    run = wargame_stats.balance("my duel", 5, seed=1, jobs=1, changes=["units.red.attack*=2"])
    assert as_windows_reads(run.summary["command"])[2::10] == ["my duel", "units.red.attack*=2"]
    assert '--crt "my charts"' in command("new", "my charts", "--charts", "leningrad")[1]
    wargame_stats.balance("tutorial", 30, seed=1, jobs=1, out="run")
    assert re.search(r"( --set levels\.\d\.least=\S+){3}\n", command("thresholds", "run")[1])
