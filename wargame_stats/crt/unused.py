"""The settings of a legend that can never take effect on its table."""

from collections.abc import Iterator

from wargame_stats.chance.notation import Roller
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import Legend, Rounding, matching
from wargame_stats.crt.table import Finding, Table, shown

KIND = "unused-setting"
_NO_FIRE = "the defenders do not fire back"


def unused_settings(conditions: Conditions) -> list[Finding]:
    """Each names its key in the legend, and says why it never applies."""
    messages = [f"The legend's {key} can never apply: {why}." for key, why in unused_keys(conditions)]
    return [
        Finding(KIND, each) for each in (*messages, *_of_rows(conditions.table, conditions.legend, conditions.dice))
    ]


def unused_keys(conditions: Conditions) -> list[tuple[str, str]]:
    """Each with the reason. Results that never come up are one entry, such as `results DE, AE`."""
    legend = conditions.legend
    found = [
        *_of_results(conditions),
        *_of_edges(conditions.table, legend),
        *_of_situations(conditions),
    ]
    if legend.rounding == Rounding.DROP_FRACTION and conditions.kind == Kind.FIREPOWER:
        found.append(("rounding", "a fire table has no odds whose fraction could be dropped"))
    return found


def _printed(conditions: Conditions) -> list[str]:
    """The results of the cells and the edges, with those of a return fire that shares the legend."""
    legend, reply = conditions.legend, conditions.reply
    edges = [edge.result for edge in (legend.below, legend.above) if edge and edge.result is not None]
    elsewhere = reply is not None and (legend.return_fire.table or legend.return_fire.sheet)
    return [*conditions.table.results, *edges, *(reply.conditions().table.results if reply and elsewhere else ())]


def _of_results(conditions: Conditions) -> Iterator[tuple[str, str]]:
    """Follow the results from the cells, through the conversions in their order, to the states and what those give."""
    legend, possible = conditions.legend, _printed(conditions)
    for name, situation in legend.situations.items():
        met = {code for result in possible if (code := matching(result, situation.convert)) is not None}
        for code in (code for code in situation.convert if code not in met):
            yield f"situations.{name}.convert", f"no cell, edge or earlier conversion gives {shown(code)}"
        possible += [situation.convert[code] for code in met]
    used, states = set(), set()
    for result in possible:  # it grows as states bring further results
        if (code := matching(result, legend.results)) is not None and code not in used:
            used.add(code)
            for name in filter(None, (legend.results[code].attacker_state, legend.results[code].defender_state)):
                states.add(name)
                possible += filter(None, [legend.states[name].again])
    if unused := [shown(code) for code in legend.results if code not in used]:
        yield f"result{'s' * (len(unused) > 1)} {', '.join(unused)}", "no cell, edge, conversion or state gives that"
    for name in legend.states:
        if name not in states:
            yield f"states.{name}", "no result that can come up puts a side in it"


def _of_edges(table: Table, legend: Legend) -> Iterator[tuple[str, str]]:
    """A shift that may leave the table can meet an edge's rule even past an open end."""
    ruled = {name: edge for name, edge in (("below", legend.below), ("above", legend.above)) if edge and any(edge)}
    for name, edge in ruled.items():
        ends = [heading.spans[0 if name == "below" else -1] for heading in table.headings]
        if all(getattr(end, name) for end in ends) and (edge.begins or not legend.shifts_leave):
            key = f"{name}.from" if legend.shifts_leave else name
            yield key, f"the column {ends[0].label} is open-ended, so no attack lies beyond it"
    if legend.shifts_leave and not ruled:
        yield "shifts_leave", "neither below nor above has a rule for a shift to meet"


def _of_situations(conditions: Conditions) -> Iterator[tuple[str, str]]:
    legend = conditions.legend
    for name, situation in legend.situations.items():
        if situation.drm and legend.drm_limit == 0:
            yield f"situations.{name}.drm", "drm_limit is 0"
        if (situation.defending_drm or situation.defending_shift) and conditions.reply is None:
            yield f"situations.{name}.defending_{'drm' if situation.defending_drm else 'shift'}", _NO_FIRE
    if conditions.reply is None and any(legend.return_fire[1:]):
        yield "return_fire table", _NO_FIRE


def _of_rows(table: Table, legend: Legend, dice: Roller) -> Iterator[str]:
    if legend.drm_limit is None:
        return
    low, high = dice.modified(dice.rolls[0], -legend.drm_limit), dice.modified(dice.rolls[-1], legend.drm_limit)
    entries = [entry.rolls for column in table.columns for entry in column]
    if beyond := dict.fromkeys(
        span.label for span in entries if (span.high < low and not span.above) or (span.low > high and not span.below)
    ):
        yield f"Under the legend's drm_limit, {dice.name} gives {low} to {high}, and never the row {', '.join(beyond)}."
