"""A combat table by itself, for `table`, `check` and `compare`."""

from typing import Annotated

from wargame_stats.chance.notation import read_dice
from wargame_stats.crt.answers import holding
from wargame_stats.crt.charts import Changes, Crt, Term, known_so_far
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import Legend, Meaning, Rounding
from wargame_stats.crt.lookups import Result
from wargame_stats.crt.options import Help, checked
from wargame_stats.games.leningrad.charts import CHARTS, DIE
from wargame_stats.games.leningrad.mechanics import limit_of
from wargame_stats.games.leningrad.sequence import COMBINED_ARMS, ENGINEER, NO_RETREAT, UNCOORDINATED
from wargame_stats.games.leningrad.units import ASSAULT, CLOSE_TERRAINS, MOBILE, SEQUENCES, TERRAINS

TITLE = "Roads to Leningrad"
CREDIT = "Vance von Borries, GMT Games, 2004"


def conditions(
    *,
    use_table: Annotated[str, Help("Which of the two.", choices=SEQUENCES)] = ASSAULT,
    terrain: Annotated[str, Help("The defender's.", choices=TERRAINS)] = "clear",
    steps: Annotated[int | None, Help("The steps of each side; by default each case is given.", span=(1, 12))] = None,
    no_retreat: Annotated[bool, Help("The defenders have a No Retreat marker, and so a strongpoint.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Conditions:
    given = checked(conditions, {"use_table": use_table, "terrain": terrain, "steps": steps, "no_retreat": no_retreat})
    charts = CHARTS.open(crt, changes, given["use_table"])
    lookup = charts.table(given["use_table"])
    terms = {
        given["terrain"]: Term(f"terrain.{given['terrain']}", 1),
        "strongpoint": Term("modifiers.strongpoint", no_retreat and not charts.lacks("modifiers.strongpoint")),
        "no retreat": Term(None, NO_RETREAT * no_retreat),
    }
    needs = [f"the {lookup.name} table"] * (not lookup.is_whole) + charts.lacks_terms(terms)
    with known_so_far(
        uncoordinated=UNCOORDINATED, no_retreat=NO_RETREAT, combined_arms=COMBINED_ARMS, engineer=ENGINEER
    ):
        if needs:
            raise charts.missing(*needs)

    def meaning(result: Result) -> Meaning:
        stands = no_retreat and result.defender_retreats
        retreats = int(result.attacker_retreats), int(result.defender_retreats and not stands)
        return Meaning("", result.attacker_losses, result.defender_losses + stands, *retreats)

    legend = Legend(
        str(charts.files[lookup.name]),
        title=f"{TITLE}, {lookup.name} table, with {charts.title}",
        credit=f"Designed and published by {CREDIT}",
        rounding=Rounding.DEFENDER,
        stack=None if steps is None else int(given["steps"]),
        better_roll="low",
        drm_limit=limit_of(charts, "net_modifier"),
        results={code: meaning(result) for code, result in lookup.meanings.items()},
    )
    remarks = {
        "No Retreat needs a strongpoint, whose modifier is unknown and left out.": no_retreat
        and bool(charts.lacks("modifiers.strongpoint")),
        "The Mobile table is barred against this hex, so these are no real attack's odds.": lookup.name == MOBILE
        and (no_retreat or given["terrain"] in CLOSE_TERRAINS),
    }
    heading, notes = lookup.table.headings[0], (*charts.notes, *holding(remarks))
    return Conditions(lookup.table, legend, read_dice(DIE), Kind.RATIO, heading, charts.named(terms), notes=notes)
