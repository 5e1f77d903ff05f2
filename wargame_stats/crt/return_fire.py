"""Whether the defenders fire back on a table, and how an answer says so."""

from collections.abc import Iterable

from wargame_stats.crt.conditions import Conditions, signed
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import Meaning, Timing

_WHEN = {
    Timing.AT_ONCE: "The defenders fire back at the same moment",
    Timing.DEFENDER_FIRST: "The defenders fire first, and the attackers then with what they have left",
    Timing.ATTACKER_FIRST: "The attackers fire first, and the defenders then with what they have left",
}
OF_BOTH_FIRES = ("attacker_losses", "takes_hex")
"""The figures that the attacker's own fire says nothing about."""


def is_one_sided(meanings: Iterable[Meaning]) -> bool:
    """Whether no result does anything to the side that rolls."""
    return not any(each.attacker_loses or each.attacker_retreats or each.attacker_state for each in meanings)


def timing(conditions: Conditions) -> Timing:
    """As the legend says. By default both sides fire at once on a fire table whose results hit only the target."""
    legend = conditions.legend
    if legend.return_fire.when is not None:
        return legend.return_fire.when
    edges = [edge.result for edge in (legend.below, legend.above) if edge and edge.result is not None]
    meanings = [meaning for code in (*conditions.table.results, *edges) if (meaning := legend.meaning(code))]
    is_fire = conditions.kind == Kind.FIREPOWER and meanings and is_one_sided(meanings)
    return Timing.AT_ONCE if is_fire else Timing.NONE


def who_fires(conditions: Conditions) -> list[str]:
    """Notes on the return fire, or on a fire table's lack of it."""
    by_default = conditions.legend.return_fire.when is None
    if conditions.reply is None:
        note = "The defenders do not fire back, since the results already cost the attacker; return_fire changes that."
        return [note] * bool(by_default and conditions.kind == Kind.FIREPOWER and conditions.legend.results)
    reply = conditions.reply.conditions()
    table = "the same table" if reply.table is conditions.table else reply.table.title or reply.table.place
    own = signed({**reply.modifiers, "shift": reply.shift})
    notes = [f"{_WHEN[conditions.reply.when]}, on {table}" + f", with {own}" * bool(own) + "."]
    if by_default:
        notes.append("That is the default on a fire table; return_fire in the legend, or --return-fire, changes it.")
    if conditions.shift or any(conditions.modifiers.values()):
        notes.append("The attack's modifiers and shifts do not apply to the return fire.")
    return notes


def one_fire_only(conditions: Conditions) -> list[str]:
    """The note for figures that go by the attacker's column alone."""
    note = (
        "These figures are of one side's fire, at the strength that it has when it fires. Its own losses, and so its "
        "chance of taking the hex, depend on the return fire: give odds or engage both sides."
    )
    return [note] * (conditions.reply is not None)
