"""The combat table by itself, for `table`, `check` and `compare`."""

from typing import Annotated

from wargame_stats.chance.notation import read_dice
from wargame_stats.crt.charts import Changes, Crt, Term, known_so_far
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import ALL, Edge, Legend, Meaning, Rounding
from wargame_stats.crt.lookups import Result
from wargame_stats.crt.options import Help, checked
from wargame_stats.games.frankfurt.charts import AUTOMATIC, CHARTS, DIE, read_result
from wargame_stats.games.frankfurt.units import ATTACK_TYPES, TERRAINS

TITLE = "Drive on Frankfurt"
CREDIT = "Jon Southard, Pacific Rim Publishing, 1987"


def conditions(
    *,
    attack_type: Annotated[str | None, Help("Without it, no modifier is counted for it.", choices=ATTACK_TYPES)] = None,
    terrain: Annotated[str, Help("The defender's.", choices=TERRAINS)] = "clear",
    steps: Annotated[int | None, Help("The steps of each side; by default each case is given.", span=(1, 12))] = None,
    no_retreat: Annotated[bool, Help("The defenders could not retreat.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Conditions:
    given = checked(
        conditions, {"attack_type": attack_type, "terrain": terrain, "steps": steps, "no_retreat": no_retreat}
    )
    charts = CHARTS.open(crt, changes)
    table = charts.table("combat")
    terms = {given[name]: Term(f"{name}.{given[name]}", 1) for name in ("attack_type", "terrain") if given[name]}
    needs = ["the combat table"] * (not table.is_whole) + charts.lacks_terms(terms)
    with known_so_far(columns="1:2 to 8:1", modified_rolls="-3 to 12", below_the_table=AUTOMATIC):
        if needs:
            raise charts.missing(*needs)

    def meaning(result: Result) -> Meaning:
        loses = ALL if no_retreat and result.defender_retreats else result.defender_losses
        return Meaning("", result.attacker_losses, loses, int(result.attacker_retreats), 2 * result.defender_retreats)

    results = {code: meaning(result) for code, result in [*table.meanings.items(), read_result(AUTOMATIC)]}
    legend = Legend(
        str(charts.files["combat"]),
        title=f"{TITLE}, with {charts.title}",
        credit=f"Designed and published by {CREDIT}",
        rounding=Rounding.DEFENDER,
        stack=None if steps is None else int(given["steps"]),
        better_roll="high",
        below=Edge(result=AUTOMATIC),
        above=Edge(),
        results=results,
    )
    heading, notes = table.table.headings[0], tuple(charts.notes)
    return Conditions(table.table, legend, read_dice(DIE), Kind.RATIO, heading, charts.named(terms), notes=notes)
