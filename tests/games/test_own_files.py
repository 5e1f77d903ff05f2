"""A scenario's folder is data: nothing in it is run, and it cannot have a file from elsewhere read or copied."""

import os
import pickle
from pathlib import Path

import pytest

import wargame_stats
from tests.classic_referee.files import toml
from tests.games.classic.makers import written
from tests.odd_scenarios.plain import PLAIN, added, changed, classic
from wargame_stats.errors import InputError
from wargame_stats.games import load_scenario


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("links cannot be made here")


def all_files(game):
    return changed(PLAIN[game](), "turns=2") | {"players.toml": "format = 1"}


@pytest.mark.parametrize("key", ["table", "units", "map", "features"])
@pytest.mark.parametrize("name", ["../outside.csv", "..\\outside.csv", "{outside}", "C:outside.csv", "in/side.csv"])
@pytest.mark.parametrize("by_change", [False, True])
def test_a_setting_cannot_name_a_path(tmp_path, key, name, by_change):
    outside = written(tmp_path, {"outside.csv": "name,side\nprivate,private\n"}) / "outside.csv"
    name = name.format(outside=outside)
    files = changed(classic(), f"{key}={name}") if by_change else added(classic(), "scenario.toml", toml({key: name}))
    found = wargame_stats.check_scenario(written(tmp_path / "mine", files))
    assert [message for message in found.message if f"{key} is" in message and "own folder" in message]
    assert "private" not in " ".join(found.message)


@pytest.mark.parametrize(("game", "name"), [(game, name) for game in PLAIN for name in all_files(game)])
def test_a_link_out_of_the_folder_is_refused(tmp_path, game, name):
    folder = written(tmp_path / "mine", all_files(game))
    link(folder / name, (folder / name).rename(tmp_path / "outside"))
    with pytest.raises(InputError, match=f"{name}: is a link to a file outside"):
        wargame_stats.new_scenario(tmp_path / "copy", folder)
    assert not (tmp_path / "copy").exists()


def test_links_within_the_folder_and_to_it_are_followed(tmp_path):
    folder = written(tmp_path / "mine", classic())
    link(folder / "map.txt", (folder / "map.txt").rename(folder / "second-map.txt"))
    link(tmp_path / "shortcut", folder)
    assert load_scenario(tmp_path / "shortcut").files["map.txt"] == (folder / "second-map.txt").read_bytes()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(written(tmp_path, classic()) / "players.toml")
    with pytest.raises(InputError, match="is not an ordinary file"):
        load_scenario(tmp_path)


class Marks:
    """Makes a file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("game", PLAIN)
def test_nothing_in_a_folder_is_run_or_unpickled(tmp_path, game):
    mark, folder = tmp_path / "ran", written(tmp_path / "mine", all_files(game))
    code = f"open({mark.as_posix()!r}, 'w')"
    written(folder, dict.fromkeys(("__init__.py", "scenario.py", "players.py"), code))
    assert load_scenario(folder, {"title": code}).files.keys() == all_files(game).keys()
    for name, text in all_files(game).items():
        for content in (pickle.dumps(Marks(mark), 0), code.encode()):
            (folder / name).write_bytes(content)
            with pytest.raises(InputError):
                load_scenario(folder)
        (folder / name).write_text(text, "utf-8")
    with pytest.raises(InputError, match="whole number"):
        load_scenario(folder, {"turns": code})
    assert not mark.exists()


def test_the_game_is_not_a_module_to_import(tmp_path):
    with pytest.raises(InputError, match="'os' is unknown"):
        load_scenario(written(tmp_path, classic(game="os")))
