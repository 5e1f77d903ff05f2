"""Each recipe of the manual goes into the tutorial as the page says, and the scenario is then clean and plays."""

import re
import tomllib
from pathlib import Path

import pytest
import tomlkit

import wargame_stats
from tests.games.classic.makers import REGULARS

PAGE = (Path(__file__).parents[3] / "docs" / "recipes.md").read_text("utf-8")
RECIPES = dict(part.split("\n", 1) for part in PAGE.split("\n### ")[1:])


def merged(base, more):
    """A result of the legend is replaced whole."""
    if not (isinstance(base, dict) and isinstance(more, dict)) or "name" in base:
        return more
    return base | {key: merged(base.get(key), value) for key, value in more.items()}


def add(recipe, folder):
    blocks = re.findall(r"```(\w+)\n(.*?)```", recipe, re.DOTALL)
    assert blocks
    for language, text in blocks:
        name = {"csv": "units.csv", "text": "map.txt", "toml": "scenario.toml"}[language]
        path = folder / ("combat.toml" if text.startswith("# combat.toml") else name)
        old = path.read_text("utf-8")
        new = tomlkit.dumps(merged(tomllib.loads(old), tomllib.loads(text))) if language == "toml" else old + text
        path.write_text(new, "utf-8")


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_is_clean_and_plays(title, tutorial):
    folder, _ = tutorial
    add(RECIPES[title], folder)
    assert wargame_stats.check_scenario(folder)["message"].tolist() == []
    assert len(wargame_stats.balance(folder, 2, seed=1, jobs=1, players=REGULARS).games) == 2
