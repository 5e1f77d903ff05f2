"""The wheel, installed read-only outside the checkout. These tests compile a game twice."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.edits import edit


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed") / "site"
    install = ["install", "--no-deps", "--no-build-isolation", "--no-index", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", *install, Path(__file__).parents[1]], check=True, capture_output=True)
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o222)
    yield folder
    for path in paths:
        path.chmod(path.stat().st_mode | 0o200)


def run(site, *words, cache="cache", check=True):
    environment = os.environ | {"PYTHONPATH": str(site), "WARGAME_STATS_CACHE": str(site.parent / cache)}
    return subprocess.run(
        [sys.executable, *words], cwd=site.parent, env=environment, capture_output=True, text=True, check=check
    )


BALANCE = ("-m", "wargame_stats", "balance", "hamburg", "--games", "6", "--seed", "1", "--jobs", "2", "--out")


def balance(site, out):
    done = run(site, *BALANCE, out, "--format", "json")
    assert "<h1>" in (site.parent / out / "report.html").read_text("utf-8")
    return json.loads(done.stdout), done.stderr.count("Compiling"), (site.parent / out / "games.csv").read_text()


def as_it_stands(folder):
    """An administrator may write whatever the modes say, so what is written is looked for too."""
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_the_chart_is_in_the_wheel(site):
    assert str(site) in run(site, "-c", "from wargame_stats.crt.table import BUILT_IN; print(BUILT_IN)").stdout
    assert "3:1" in run(site, "-m", "wargame_stats", "odds", "seven-days", "26", "7").stdout


def test_compiled_code_runs_with_no_folder_to_cache_in(site):
    (site.parent / "a-file").touch()
    before = as_it_stands(site)
    code = "from wargame_stats.games.seven_days import combat; print(combat([20] * 2_000_000, 1).result.min())"
    assert run(site, "-c", code, cache="a-file").stdout == "6\n"
    assert as_it_stands(site) == before


def test_the_main_job_runs_and_an_edited_rule_changes_it_despite_the_cache(site):
    before = as_it_stands(site)
    first, compiles, games = balance(site, "first")
    assert compiles == 1
    assert balance(site, "again") == (first, 0, games)
    assert as_it_stands(site) == before

    # This rule is in another file than the compiled entry point, and only compiled code calls it in a run.
    rule = site / "wargame_stats" / "games" / "seven_days" / "mechanics" / "superiority.py"
    rule.chmod(0o644)
    edit(rule, "0 * die + Side.PACT", "0 * die + Side.NATO")
    assert "the rules have changed" in run(site, *BALANCE, "first", "--resume", check=False).stderr
    edited, compiles, other_games = balance(site, "edited")
    assert compiles == 1
    assert edited["hashes"]["rules"] != first["hashes"]["rules"]
    assert other_games != games
