"""Workers play a user's own player as it stands in this process, however it has been edited."""

import importlib
import sys

import joblib
import pytest
from distributed import Client

from wargame_stats import InputError, balance

FILES = {
    "my_player": """
import my_helper
from my_helper import wait

class Mine:
    def __init__(self, since=0):
        self.since = since

    def plan(self, view):
        import my_late

        my_helper.calls += 1
        turns = 0 + my_helper.TURNS + wait() + my_late.TURNS
        return {"attack_bar": 1000} if view.turn <= turns or view.turn > 99 + self.since else {}
""",
    "my_helper": "import my_player\nTURNS = 0\ncalls = 0\n\ndef wait():\n    return 0\n",
    "my_late": "TURNS = 0\n",
}
EDITS = {
    "its module": ("my_player", "turns = 0", "turns = 3"),
    "a helper's constant": ("my_helper", "TURNS = 0", "TURNS = 3"),
    "a helper's function": ("my_helper", "return 0", "return 3"),
    "a module that it imports late": ("my_late", "TURNS = 0", "TURNS = 3"),
}


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Writes the modules, with one edit if it is given, imports them anew and gives the player's class."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    joblib.externals.loky.get_reusable_executor().shutdown()  # a worker keeps the path that it started with

    def write(module="", old="", new="", reload=True):
        for name, text in FILES.items():
            (tmp_path / f"{name}.py").write_text(text.replace(old, new) if name == module else text)
        importlib.invalidate_caches()
        importlib.import_module("my_player")
        for name in reversed(FILES) if reload else ():
            importlib.reload(importlib.import_module(name))
        return sys.modules["my_player"].Mine

    yield write
    for name in FILES:
        sys.modules.pop(name, None)


def games(player, **options):
    return balance("tutorial", 4, seed=1, players={"red": player}, **options).games["checksum"].tolist()


def test_workers_play_each_edit_once_it_is_reloaded_and_not_before(edited):
    first = games(edited()(), jobs=2)
    for name, change in EDITS.items():
        player = edited(*change)()
        assert games(player, jobs=2) == games(player, jobs=1) != first, name
    edited()
    assert games(edited(*EDITS["a helper's function"], reload=False)(), jobs=2) == first
    sys.modules["my_helper"].TURNS = 3
    player = sys.modules["my_player"].Mine()
    assert games(player, jobs=2) == games(player, jobs=1) != first


def test_a_cluster_plays_each_edit_too(edited):
    player = edited()()
    with Client(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        first = games(player, scheduler=client.scheduler.address)
        for name, change in EDITS.items():
            player = edited(*change)()
            assert games(player, scheduler=client.scheduler.address) == games(player, jobs=1) != first, name


def test_a_player_that_cannot_be_sent_is_played_here(edited, capsys):
    player = edited("my_helper", "calls = 0", "calls = 0\nimport threading\nlock = threading.Lock()")()
    assert games(player, jobs=2) == games(player, jobs=1)
    assert "Mine cannot be sent to workers" in capsys.readouterr().err


def test_a_resume_is_refused_after_an_edit_that_no_trial_game_shows(edited, tmp_path, monkeypatch):
    monkeypatch.setattr("wargame_stats.api.runs.balance_page", lambda run: "")
    options = {"jobs": 1, "out": tmp_path / "run", "resume": True}
    first = games(edited()(), **options)
    for player in (edited()(since=1), edited("my_player", "> 99", "> 98")()):
        with pytest.raises(InputError, match="the players have changed"):
            games(player, **options)
    assert games(edited("my_player", "class Mine", "# A remark.\nclass Mine")(), **options) == first
