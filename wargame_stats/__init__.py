"""Exact odds, Monte Carlo analysis and balance testing for hex-and-counter wargames."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wargame_stats.diagnostics import ScenarioWarning
from wargame_stats.errors import InputError, Stopped

if TYPE_CHECKING:
    from wargame_stats.analysis.series import with_means as with_means
    from wargame_stats.api.charts import new_charts as new_charts
    from wargame_stats.api.comparing import compare as compare
    from wargame_stats.api.decisions import start as start
    from wargame_stats.api.fights import engage as engage, plan as plan
    from wargame_stats.api.ladders import ladder as ladder
    from wargame_stats.api.logs import luck as luck
    from wargame_stats.api.outcomes import swings as swings, thresholds as thresholds, turning_points as turning_points
    from wargame_stats.api.pages import plot as plot, write_study as write_study
    from wargame_stats.api.playtests import record as record
    from wargame_stats.api.questions import chances as chances, odds as odds, situation as situation
    from wargame_stats.api.reports import rebuild_reports as rebuild_reports, replay as replay
    from wargame_stats.api.reviews import (
        check as check,
        compare_tables as compare_tables,
        write_comparison as write_comparison,
        write_review as write_review,
    )
    from wargame_stats.api.runs import balance as balance
    from wargame_stats.api.scenarios import (
        check_scenario as check_scenario,
        new_scenario as new_scenario,
        settings as settings,
    )
    from wargame_stats.api.sensitivity import sensitivity as sensitivity
    from wargame_stats.api.tables import (
        odds_card as odds_card,
        odds_csv as odds_csv,
        odds_grid as odds_grid,
        odds_heat_map as odds_heat_map,
        odds_table as odds_table,
    )
    from wargame_stats.api.training import train as train
    from wargame_stats.api.varying import sweep as sweep, tune as tune
    from wargame_stats.chance.distribution import Distribution as Distribution
    from wargame_stats.crt.charts import MissingChart as MissingChart
    from wargame_stats.engine.options import Option as Option
    from wargame_stats.runs.folder import Run as Run, open_run as open_run

# Imported on first use, so that an odds look-up does not wait for pandas, Matplotlib and Numba.
_HOMES = {
    "analysis.series": ("with_means",),
    "api.charts": ("new_charts",),
    "api.comparing": ("compare",),
    "api.decisions": ("start",),
    "api.fights": ("engage", "plan"),
    "api.ladders": ("ladder",),
    "api.logs": ("luck",),
    "api.outcomes": ("swings", "thresholds", "turning_points"),
    "api.pages": ("plot", "write_study"),
    "api.playtests": ("record",),
    "api.questions": ("chances", "odds", "situation"),
    "api.reviews": ("check", "compare_tables", "write_comparison", "write_review"),
    "api.reports": ("rebuild_reports", "replay"),
    "api.runs": ("balance",),
    "api.scenarios": ("check_scenario", "new_scenario", "settings"),
    "api.sensitivity": ("sensitivity",),
    "api.tables": ("odds_card", "odds_csv", "odds_grid", "odds_heat_map", "odds_table"),
    "api.training": ("train",),
    "api.varying": ("sweep", "tune"),
    "chance.distribution": ("Distribution",),
    "crt.charts": ("MissingChart",),
    "engine.options": ("Option",),
    "runs.folder": ("Run", "open_run"),
}
__all__ = ["InputError", "ScenarioWarning", "Stopped"]
__all__ += [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
