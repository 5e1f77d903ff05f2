"""The page that `check` writes for a scenario: its findings, and its map with the set-up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from wargame_stats.board.grid import OFF_MAP, Grid
from wargame_stats.board.mapfile import HexMap
from wargame_stats.errors import spelled
from wargame_stats.report import board
from wargame_stats.report.figures import SIDE_COLOURS
from wargame_stats.report.pages import render
from wargame_stats.scenario.loader import Sketch
from wargame_stats.scenario.scenario import Piece, Scenario

MOST_NAMED = 4
AREA_COLOURS = (
    *("#e7298a", "#1b9e77", "#d95f02", "#7570b3", "#66a61e", "#00a0b0"),
    *("#a6761d", "#444444", "#b2182b", "#053061", "#c994c7", "#80cdc1"),
)


def set_up_page(findings: pd.DataFrame, sketch: Sketch | None, scenario: Scenario | None) -> str:
    return render(
        "set_up.html",
        title=findings.attrs["title"],
        findings=findings.to_dict("records"),
        names=list(scenario.sides.values()) if scenario else ["the first side", "the second side"],
        colours=SIDE_COLOURS,
        **(_drawn(sketch) if sketch else {"board": None}),
    )


def _drawn(sketch: Sketch) -> dict[str, Any]:
    grid, groups = sketch.map.grid, dict[tuple[int, bool, tuple[int, ...]], list[Piece]]()
    for piece in sketch.pieces:
        groups.setdefault((piece.side, piece.turn > 0, piece.hexes), []).append(piece)
    at = board.centres(grid).tolist()
    return {
        "board": board.drawn(sketch),
        "numbers": [(grid.number(here), *at[here]) for here in range(len(grid)) if grid.present[here]],
        "areas": _areas(sketch.map),
        "more_areas": max(len(sketch.map.areas) - len(AREA_COLOURS), 0),
        "groups": [_group(sketch, pieces) for (_, _, hexes), pieces in groups.items() if hexes],
        "units": [
            ("Unit", "Type", "Strength", "Turn", "Hexes"),
            *(
                (each.name, each.kind, each.strength, each.turn or "set-up", _where(grid, each.hexes))
                for each in sketch.pieces
            ),
        ],
    }


def _areas(hex_map: HexMap) -> list[tuple[str, str, str]]:
    """The name, colour and outline of each of the first few. Those that overlap are set in by different amounts."""
    grid, names = hex_map.grid, {spelled(each.name): each.name for each in hex_map.names}
    found = []
    for number, ((key, hexes), colour) in enumerate(zip(hex_map.areas.items(), AREA_COLOURS, strict=False)):
        inside = np.isin(np.arange(len(grid)), hexes)
        border = inside[:, None] & ((grid.neighbours == OFF_MAP) | ~inside[grid.neighbours])
        found.append((names.get(key, key), colour, board.hexsides(grid, border, 0.18 + 0.08 * (number % 3))))
    return found


def _group(sketch: Sketch, pieces: Sequence[Piece]) -> dict[str, Any]:
    """Units that share their hexes are drawn as one stack, near the middle of those."""
    first, grid = pieces[0], sketch.map.grid
    at = board.centres(grid)[list(first.hexes)]
    taken = {other.hexes[0] for other in sketch.pieces if len(other.hexes) == 1} | sketch.map.places.keys()
    free = [here not in taken for here in first.hexes]
    x, y = at[np.argmin(np.hypot(*(at - at.mean(0)).T) - 1e3 * np.array(free))]
    inside = np.isin(np.arange(len(grid)), first.hexes)
    return {
        "x": x,
        "y": y,
        "colour": SIDE_COLOURS[first.side],
        "later": first.turn > 0,
        "strength": sum(each.strength for each in pieces),
        "count": len(pieces),
        "names": "\n".join(
            f"{each.name}: {each.strength}" + f", turn {each.turn}" * bool(each.turn) for each in pieces
        ),
        "area": board.fill(grid, inside) if len(first.hexes) > 1 else "",
    }


def _where(grid: Grid, hexes: Sequence[int]) -> str:
    named, more = " ".join(map(grid.number, hexes[:MOST_NAMED])), len(hexes) - MOST_NAMED
    return f"{named} and {more} more" if more > 0 else named
