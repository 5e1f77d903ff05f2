"""The ordinary move-then-fight hex game, set entirely by a scenario's files. docs/classic.md gives its rules."""

from pathlib import Path

from wargame_stats.games.game import Game, OwnTable


def _own_table() -> type[OwnTable]:
    from wargame_stats.games.classic.conditions import ScenarioTable

    return ScenarioTable


GAME = Game(
    name="classic",
    title="Classic: the rules for a game of your own",
    credit="its scenario's author",
    mechanics={},
    scenarios={
        name: Path(__file__).parent / "scenarios" / name for name in ("tutorial", "horse-and-musket", "modern-campaign")
    },
    engine_module=f"{__name__}.engine",
    own_table=_own_table,
)
