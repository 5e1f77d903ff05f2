import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import wargame_stats
from tests.games.classic.makers import DUEL, written
from wargame_stats.cli import main
from wargame_stats.games import get_game, load_scenario

ROOT = Path(__file__).parents[1]
os.environ.setdefault("WARGAME_STATS_CACHE", str(ROOT / ".compiled_cache"))
os.environ["WARGAME_STATS_PRACTICE"] = "0"  # only the tests of practice pay for it
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def hamburg():
    return load_scenario("hamburg")


@pytest.fixture
def hamburg_copy(tmp_path):
    return Path(shutil.copytree(get_game("seven-days").scenarios["hamburg"], tmp_path / "copy"))


@pytest.fixture(scope="session")
def saved_run(tmp_path_factory):
    return wargame_stats.balance("hamburg", 40, seed=3, jobs=1, out=tmp_path_factory.mktemp("run"))


@pytest.fixture
def tutorial(tmp_path):
    """A copy, with a function that edits one of its files."""
    wargame_stats.new_scenario(tmp_path / "mine")

    def edit(name, old, new):
        text = (tmp_path / "mine" / name).read_text("utf-8")
        assert old in text
        (tmp_path / "mine" / name).write_text(text.replace(old, new, 1), "utf-8")

    return tmp_path / "mine", edit


@pytest.fixture
def duel(tmp_path):
    return written(tmp_path / "duel", DUEL)


@pytest.fixture
def command(capsys):
    """Runs the command line, and gives its status, output and messages."""

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    """Saves a table, with a legend beside it if there is one, and gives its path."""

    def save(text, legend=None, name="table.csv"):
        path = tmp_path / name
        path.write_text(text, "utf-8")
        if legend is not None:
            path.with_suffix(".toml").write_text(legend, "utf-8")
        return path

    return save
