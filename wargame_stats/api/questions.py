"""Exact questions about one attack or one mechanic. These import nothing heavy."""

from pathlib import Path
from typing import Any

from wargame_stats.api.subjects import subject_of
from wargame_stats.chance.distribution import Distribution
from wargame_stats.crt.answers import Answer, Situation
from wargame_stats.crt.bare_steps import without_guessed_steps
from wargame_stats.crt.charts import change_pairs
from wargame_stats.crt.odds import Odds, work_out
from wargame_stats.crt.options import check_options
from wargame_stats.crt.situations import read_situation
from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.games import get_game


def odds(table: str | Path, attack: object, defense: object | None = None, **options: Any) -> Odds | Answer:
    """The exact odds of one attack, in a built-in game or on a table's file.

    A strength is a number, a list of units, or text such as "6+4". The options are the command's, with `_` for `-`.
    A bare number does not say how many units there are. A figure that depends on that is in `by_units`, not `expected`.
    In a game whose attack takes several rolls, `attack` may be a situation's .toml file, and the result is an `Answer`.
    """
    subject = subject_of(table)
    if subject.game and subject.game.situation:

        def ask(attackers: object, defenders: object) -> Answer:
            return situation(subject.name, attackers, defenders, **options).odds()

        return without_guessed_steps(ask, attack, defense, subject.game.most_steps)
    return work_out(subject.conditions(options), attack, defense)


def situation(game: str, attack: object, defense: object | None = None, **options: Any) -> Situation:
    """An attack of several rolls, to ask for its `odds()` or to `sample(trials, rng)`. It takes what `odds` does."""
    declare = get_game(game).situation
    if declare is None:
        raise InputError(f"game: an attack in {game} is one roll. Sample it with the game's own combat function.")
    given = {"attackers": attack, "defenders": defense}
    if isinstance(attack, str | Path) and str(attack).lower().endswith(".toml"):
        if defense is not None:
            raise InputError(f"defense: {attack} holds both sides. Leave it out.")
        given = read_situation(Path(attack), spelled(game), declare)
    if given.get("changes") and options.get("changes"):
        options["changes"] = change_pairs(given["changes"]) | change_pairs(options["changes"])  # type: ignore[arg-type]
    check_options(declare, given | options)
    return declare(**given | options)


def chances(game: str, mechanic: str, **options: Any) -> Distribution[Any]:
    """The exact distribution of a mechanic's outcomes, which are named tuples."""
    question = look_up("mechanic", mechanic, get_game(game).mechanics)
    check_options(question, options)
    return question(**options)
