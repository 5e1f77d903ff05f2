"""What a veteran gains by further practice, against one that has not had it."""

import pandas as pd

from wargame_stats.analysis.gains import WINS, gain, unit_of
from wargame_stats.experiments.training import GAIN_COLUMNS, trial_games
from wargame_stats.experiments.trials import fresh_seed
from wargame_stats.players.evaluator import General
from wargame_stats.players.practised import Practised
from wargame_stats.players.veteran import Veteran
from wargame_stats.runs.answers import Fixture, tables
from wargame_stats.runs.coach import Coach, Evaluators
from wargame_stats.runs.loop import Match
from wargame_stats.runs.practice import PAIRS, Step, Syllabus
from wargame_stats.scenario.scenario import Scenario


def practise_on(
    scenario: Scenario, before: Evaluators, games: int, seed: int, coach: Coach
) -> tuple[Evaluators, pd.DataFrame]:
    """The evaluators after so many more games; and each side's gain on fresh dice, as `train_weights` gives it.

    If there is only one, as the general evaluator is, all the pairs start from it. Those from `before` are
    kept if the new ones clearly win less over both sides.
    """
    stored = Practised(before if before[1:] else before * PAIRS)
    (after,) = coach.taught([Syllabus(stored, (Step(scenario.without_position, games),), General.of(scenario))])
    old, new, count, sides = Veteran(before), Veteran(after), trial_games(games), list(scenario.sides)
    seats = (old, old), (new, old), (old, new)
    fixtures = [Fixture(Match(scenario, each, fresh_seed(seed)), range(count)) for each in seats]
    base, *improved = tables(coach.workers, fixtures, len(fixtures) * count)
    rows = []
    for side, played in zip(sides, improved, strict=True):
        points, wins = gain(played, base, sides, side), gain(played, base, sides, side, WINS)
        rows.append((side, count, unit_of(base), points.mean, points.margin, wins.mean, wins.margin, True))
    gains = pd.DataFrame(rows, columns=GAIN_COLUMNS)
    *_, mean, margin, kept = GAIN_COLUMNS
    gains[kept] = is_kept = gains[mean].sum() + (gains[margin] ** 2).sum() ** 0.5 >= 0
    return after if is_kept else stored.evaluators, gains
