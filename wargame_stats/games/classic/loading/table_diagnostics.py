"""What a scenario's combat table and legend have that no battle of it can ever use."""

from collections.abc import Iterator, Sequence
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from wargame_stats.chance.notation import D66
from wargame_stats.crt.conditions import Conditions, Position
from wargame_stats.crt.legend import Timing
from wargame_stats.crt.return_fire import timing
from wargame_stats.crt.source import with_return_fire
from wargame_stats.crt.unused import unused_keys
from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.errors import unknown
from wargame_stats.games.classic.loading.chart import OF_FIRE, SURROUNDED, Charts
from wargame_stats.games.classic.loading.events import outcomes_by_face
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.rules.tables import Rules
from wargame_stats.jit.rules import Array, Records
from wargame_stats.players.regular.field import Field
from wargame_stats.scenario.loader import Loader

AROUND = 6
_ONE_ROLL = "in a classic game the defenders do not fire back unless the legend says so"


class Battle(NamedTuple):
    """One kind that the map allows, with the least and the most that the scenario adds to its column and its roll."""

    conditions: Conditions
    shifts: tuple[int, int]
    drms: tuple[int, int]


def table_diagnostics(
    settings: Settings, charts: Charts, rules: Rules, field: Field, loader: Loader
) -> Iterator[Diagnostic]:
    """Its situations, the rest of its legend, its rows and its columns."""
    known, table = [*settings.terrain, *charts.crossings, SURROUNDED], charts.conditions[0].table
    known += compress(OF_FIRE.values(), (rules.settings.has_guns, rules.settings.has_overruns))
    for name in (name for name in charts.legend.situations if name not in known):
        place = f"{loader.place('legend', 'situations', name)} (which never applies in a game)"
        yield Diagnostic(f"legend.situations.{name}", str(unknown(place, name, dict.fromkeys(known))), Severity.SLIP)
    for name in (name for name, terrain in settings.terrain.items() if terrain.heading and len(table.headings) == 1):
        text = "the table has only one row of column labels. Leave it out, or give the terrain a shift."
        yield loader.diagnostic(("terrain", name, "heading"), text, Severity.SLIP)
    for heading in table.headings:
        if all(each.heading != heading for each in charts.conditions):
            text = f"no terrain reads the row of labels '{heading.name}'."
            yield Diagnostic("table.headings", f"{table.place}: {text}", Severity.SPARE)
    yield from _legend(charts.conditions[0], loader)
    battles = list(_battles(charts, rules, field.ground))
    yield from _rows(battles)
    if charts.legend.drm_limit == 0 and any(any(each.drms) for each in battles):
        yield loader.diagnostic(
            ("legend", "drm_limit"), "is 0, which cancels every modifier of the scenario. Raise it."
        )
    yield from _columns(battles, rules, field)


def _legend(conditions: Conditions, loader: Loader) -> Iterator[Diagnostic]:
    replies = conditions.legend.return_fire.when not in (None, Timing.NONE)
    for key, why in unused_keys(with_return_fire(conditions, loader.path) if replies else conditions):
        name, _, codes = key.partition(" ")
        if name in ("result", "results"):
            yield from (
                loader.unused(("legend", "results", code), f"{why}.", Severity.SPARE) for code in codes.split(", ")
            )
        elif (name == "return_fire" or ".defending_" in name) and not replies:
            yield loader.diagnostic(("legend", *name.split(".")), f"{_ONE_ROLL}. Leave it out.", Severity.SLIP)
        else:
            yield loader.unused(("legend", *key.split(".")), f"{why}. Mend it, or leave it out.")
    if conditions.legend.stack:
        yield loader.unused(("legend", "stack"), "only odds uses it. A game's limit is stacking.", Severity.SPARE)
    if timing(conditions) != Timing.NONE and not replies:
        fix = 'Say return_fire = "at-once" if they should, or "none" if each side is to fire only in its own turn.'
        yield loader.diagnostic(("legend", "return_fire"), f"no result harms the attacker, and {_ONE_ROLL}. {fix}")


def _battles(charts: Charts, rules: Rules, ground: Records) -> Iterator[Battle]:
    outcomes, pools = outcomes_by_face(rules)[rules.event_turns[:, 1:].any(1)], rules.pools
    crossings = np.unique(np.append(rules.ways.hexsides["crossing"], rules.bridge_forms.hexsides["crossing"]))
    for terrain, crossing in product(np.unique(ground["terrain"]), np.union1d(crossings, [0])):

        def ends(key: str, terrain: int = terrain, crossing: int = crossing) -> tuple[int, int]:
            fixed = rules.terrain[key][terrain] + rules.crossings[key][crossing]
            more = np.append(rules.effects[key], pools[key] * pools["most"][:, None])
            more = np.append(more, rules.settings.overrun_shift * (key == "shift"))
            low = fixed + outcomes[key].min(1, initial=0).sum() + more.clip(max=0).sum()
            return int(low), int(fixed + outcomes[key].max(1, initial=0).sum() + more.clip(0).sum())

        for number in np.unique(rules.chart.numbers[terrain, crossing]):
            yield Battle(charts.conditions[number], ends("shift"), ends("drm"))


def _rows(battles: Sequence[Battle]) -> Iterator[Diagnostic]:
    """Rows that no roll reaches are the sign of the wrong dice."""
    first = battles[0].conditions
    edges = {0, *(edge.drm for edge in (first.legend.below, first.legend.above) if edge)}
    nets = [each.conditions.net_drm(Position(0, edge), drm) for each in battles for drm in each.drms for edge in edges]
    low, high = (
        first.dice.modified(first.dice.rolls[0], min(nets)),
        first.dice.modified(first.dice.rolls[-1], max(nets)),
    )
    spans = sorted({entry.rolls for column in first.table.columns for entry in column}, key=lambda span: span.low)
    beyond = [each for each in spans if (each.high < low and not each.above) or (each.low > high and not each.below)]
    rolls = first.table.rolls
    if not beyond and max(low - rolls[0], rolls[-1] - high) > 1 and first.dice.name != D66:  # an end row such as 6-10
        yield Diagnostic(
            "table.rows",
            f"{first.table.place}: with every modifier of this scenario {first.dice.name} gives {low} to {high}, but "
            f"its rows run from {rolls[0]} to {rolls[-1]}. Check the dice in its legend.",
            Severity.SLIP,
        )
    if labels := list(dict.fromkeys(span.label for span in beyond)):
        yield Diagnostic(
            "table.rows",
            f"{first.table.place}: with every modifier of this scenario {first.dice.name} gives {low} to {high}, so "
            f"no roll reaches the row{'s' * (len(labels) > 1)} {', '.join(labels)}. Check the dice in its legend.",
            Severity.SLIP,
        )


def _columns(battles: Sequence[Battle], rules: Rules, field: Field) -> Iterator[Diagnostic]:
    """A small battle may well leave out a few. If it leaves out most, the strengths are on another scale."""
    attacks, defenses = _strengths(rules, field, "attack"), _strengths(rules, field, "defense")
    labels, reached = dict[str, None](), set[str]()
    for conditions, shifts, _ in battles:
        spans = conditions.heading.spans
        ends = (conditions.rung(*each) + conditions.lowest for each in zip(attacks, defenses[::-1], strict=True))
        low, high = (min(max(end, 0), len(spans) - 1) for end in ends)
        low, high = np.clip(
            [low + conditions.shift + shifts[0], high + conditions.shift + shifts[1]], 0, len(spans) - 1
        )
        labels |= dict.fromkeys(span.label for span in spans)
        reached |= {span.label for span in spans[low : high + 1]}
    if missed := [label for label in labels if label not in reached]:
        text = f"no attack by these units reaches the column{'s' * (len(missed) > 1)} {', '.join(missed)}."
        most = len(missed) > len(reached)
        message = f"{battles[0].conditions.table.place}: {text}" + " Check the strengths and the labels." * most
        yield Diagnostic("table.columns", message, Severity.WARNING if most else Severity.SPARE)


def _strengths(rules: Rules, field: Field, role: str) -> tuple[int, int]:
    """Bounds on a side's total in one battle: one unit at its weakest, and full stacks with every multiplier."""
    units, settings = field.units, rules.settings
    kinds = [
        rules.terrain[role],
        rules.crossings[role],
        settings[f"supply_{role}"],
        *rules.chart.states[role],
        *rules.effects[role],
    ]
    kinds += list(outcomes_by_face(rules)["attack"]) * (role == "attack")
    ratios: list[Array] = [np.asarray(each[..., 0] / each[..., 1]) for each in kinds]
    least, most = np.prod([each.min(initial=1) for each in ratios]), np.prod([each.max(initial=1) for each in ratios])
    weakest = units[f"{role}s"][np.arange(len(units)), units["steps"] - 1][units["defenses"][:, 0] > 0].min(initial=999)
    hexes = AROUND if role == "attack" or settings["compulsory"] else 1
    count = hexes * field.clock["limits"].max() if units["stacking"].all() and not settings["has_guns"] else len(units)
    strongest = max(np.ceil(np.sort(units[role][units["side"] == side])[::-1][:count] * most).sum() for side in (0, 1))
    supported = (rules.pools["strength"] * rules.incomes.max(0)[2:, None]).sum()
    return int(weakest * least), max(int(strongest + supported), 1)
