"""One game as a page that steps through its phases."""

from typing import Any

import pandas as pd

from wargame_stats.report import board
from wargame_stats.report.figures import SIDE_COLOURS
from wargame_stats.report.pages import render
from wargame_stats.runs.folder import Run

DRAWN = ["kind", "side", "unit", "hex", "what", "amount"]
_NOT_DRAWN = ("phase", "declare", "roll", "support")


def replay_page(run: Run, game: int) -> str:
    events, scenario = run.events(game), run.match.scenario
    grid, row = scenario.map.grid, run.games.iloc[game]
    centres = board.centres(grid).tolist()
    phases = (phase for _, phase in events.groupby((events["kind"] == "phase").cumsum()))
    return render(
        "replay.html",
        scenario=scenario,
        summary=run.summary,
        game=game,
        row=row,
        board=board.drawn(scenario),
        colours=SIDE_COLOURS,
        data={
            "sides": list(scenario.sides),
            "colours": SIDE_COLOURS,
            "hexagon": board.hexagon(grid),
            "hexes": {grid.number(here): at for here, at in enumerate(centres) if grid.present[here]},
            "home": {grid.number(here): int(side) for here, side in enumerate(scenario.home) if grid.present[here]},
            "pieces": [piece._asdict() for piece in scenario.pieces],
            "frames": [_frame(run, phase) for phase in phases if len(phase) > 1],
        },
    )


def _frame(run: Run, phase: pd.DataFrame) -> dict[str, Any]:
    head = phase.iloc[0]
    whose = run.match.scenario.sides.get(head["side"])
    title = f"{head['what']} of {whose}" if whose else head["what"]
    return {
        "turn": int(head["turn"]),
        "title": f"Turn {head['turn']}: {title}" if head["turn"] else title[0].upper() + title[1:],
        "events": phase[~phase["kind"].isin(_NOT_DRAWN)][DRAWN].to_numpy().tolist(),
        "lines": _narrate(run, phase),
    }


def _narrate(run: Run, phase: pd.DataFrame) -> list[str]:
    lines: list[str] = []
    attackers = []
    support = dict.fromkeys(run.match.scenario.sides, 0)
    event: Any
    for event in phase.itertuples():
        if event.kind in ("declare", "roll"):
            lines += filter(None, [run.match.engine.describe(run.match.scenario, event)])
        elif event.kind == "attacker":
            attackers.append(event.unit)
        elif event.kind == "support":
            support[event.side] += 1
        elif event.kind == "combat":
            own, log_names = support[event.side], run.match.scenario.log_names
            supported = f"support {own} to {sum(support.values()) - own}, " * bool(log_names.support)
            lines.append(
                f"{', '.join(attackers)} on {event.hex}{log_names.amount * event.amount}: "
                f"{event.attack:g} against {event.defense:g}, {supported}"
                f"{log_names.roll.format(roll=event.roll, drm=event.drm, amount=event.amount)}: {event.what}."
            )
            attackers, support = [], dict.fromkeys(support, 0)
        elif event.kind == "eliminated":
            lines.append(f"  {event.unit} is eliminated in {event.hex}.")
        elif event.kind == "exit":
            lines.append(f"{event.unit} leaves the map at {event.hex}.")
        elif event.kind in ("retreat", "advance"):
            how = "retreats" if event.kind == "retreat" else f"advances ({event.what})"
            lines.append(f"  {event.unit} {how} to {event.hex}.")
    if moves := int((phase["kind"] == "move").sum()):
        lines.insert(0, f"Units moved: {moves}.")
    return lines
