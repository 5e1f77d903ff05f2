"""Random scenarios on maps with holes, in each form of file and with each style of name, judged by the referee."""

import pytest

from tests.classic_referee import Illegal, judge
from tests.classic_referee.files import write
from tests.classic_referee.further import describe_further
from tests.classic_referee.grid import spanned
from tests.classic_referee.names import STYLES, Numbering
from tests.games.classic.playing import ending_or_fault, played

SEEDS = [*range(18), 51, 62, 77, 86]
"""The later ones have what seldom happens."""
FILES = ["map.txt", "map.csv", "hexes.csv", "features.txt", "hexsides.csv", "zones.csv"]
USES = [
    *(f"file: {name}" for name in FILES),
    *(f"names in {name}" for name in (*FILES, "scenario.toml", "units.csv")),
    *(f"fighting with names like {style}" for style in STYLES),
    *("letters past AA, like G5", "letters past AA, like BB12"),
    *("names as the list has them", "numbers among names", "areas in the list of hexes"),
    *(f"ragged {way} edge" for way in ("north", "south", "east", "west")),
    *("an edge that ends at a bay", "a span over a hole", "holes as blank cells", "a step beside a hole"),
    "lowered from beyond the table",
]


def game_of(seed, folder):
    description = describe_further(seed, any_map=True)
    return played(f"seed {seed}", description, write(description, folder), seed)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """By random decisions."""
    return [game_of(seed, tmp_path_factory.mktemp("maps")) for seed in SEEDS]


@pytest.fixture(scope="module")
def refereed(games):
    return [ending_or_fault(each) for each in games]


def uses_of_files(each):
    layout, named = each.description["settings"]["grid"], each.description["map"].get("named_in")
    texts = {path.name: path.read_text("utf-8") for path in each.folder.iterdir()}
    uses = {f"file: {name}": True for name in texts} | {
        "areas in the list of hexes": "red camp" in texts.get("hexes.csv", ""),
        "holes as blank cells": layout.get("blank") == "off-map",
    }
    if style_of(each) == "0705":
        return uses
    uses |= {"names as the list has them": "names" not in layout, "numbers among names": "units.csv" not in named}
    return uses | {f"names in {name}": True for name in named}


def uses_of_names(each, game):
    style = style_of(each).replace("G05", "G5").replace("G-5", "G5")
    return {
        f"fighting with names like {style_of(each)}": "combat" in game.log.seen,
        f"letters past AA, like {style}": any(hex >= "28" for hex in stepped_in(game)),
    }


def uses_of_holes(game):
    grid = game.board.grid
    inland = {hex for line in grid.cells[1:-1] for hex in line[1:-1]}
    uses = {"a step beside a hole": any(len(grid.around[hex]) < 6 for hex in stepped_in(game) & inland)}
    for home in (terms["home"] for terms in game.sides.values() if "edge" in terms.get("home", "")):
        edge, span = home.split(", ")
        uses[f"ragged {edge}"] = len({depth for _, depth in grid.outlines()[edge]}) > 1
        uses["an edge that ends at a bay"] = any(hex not in game.board.hexes(home) for hex, _ in grid.outlines()[edge])
        uses["a span over a hole"] = any(hex in grid.holes for hex in spanned(span))
    return uses


def uses_of(each, game):
    uses = uses_of_files(each) | uses_of_names(each, game) | uses_of_holes(game)
    return {use for use, holds in uses.items() if holds} | game.log.seen.keys()


def style_of(each):
    return each.description["map"].get("names", "0705")


def stepped_in(game):
    return {event.hex for event in game.log.events if event.kind == "step"}


def test_the_games_are_legal_and_the_options_are_those_that_the_referee_lists(games, refereed):
    assert [each for each in refereed if isinstance(each, str)] == []
    assert [each.game.winner for each in games] == [each.verdict["winner"] for each in refereed]


def test_the_games_put_holes_files_and_names_to_use(games, refereed):
    seen = {
        use for each, game in zip(games, refereed, strict=True) if hasattr(game, "log") for use in uses_of(each, game)
    }
    assert [use for use in USES if use not in seen] == []


def test_the_referee_notices_a_number_in_place_of_a_name(games):
    each = next(each for each in games if style_of(each) != "0705")
    events = each.game.events.to_dict("records")
    step = next(event for event in events if event["kind"] == "step")
    step["hex"] = Numbering(each.description["map"]).hex(step["hex"])
    with pytest.raises(Illegal, match="no such name"):
        judge(each.description, events, None)
