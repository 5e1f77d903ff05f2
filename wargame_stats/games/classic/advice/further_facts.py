"""The part of the searching players' `Facts` that comes of the further mechanisms."""

import numpy as np

from wargame_stats.engine.position import Position
from wargame_stats.games.classic.advice.aims import FOR_A_BASE, Aims, stakes_of_tallies
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import FIRST_SIDE, NO_LIMIT, Count, Counts, Does, Per, Rules, Ways
from wargame_stats.jit.rules import Array, Record, Records, records
from wargame_stats.players.search import facts
from wargame_stats.players.search.facts import Cells, nearest_goals

COPIED = (
    *("most_guns", "sight", "unopposed", "patience", "by_standing", "bonus", "bonus_rows"),
    *("is_plain", "has_overruns", "fire_in_zone"),
)
"""From the rules' settings to the terms."""
IF_CAPPED, A_COLUMN = 0.25, 0.4
"""What a limit on its column leaves of an attack that is not fed; and about how much more strength a column is."""
MOST_POSTS = 24
"""A tally of the hexes stood in makes objectives of up to so many. More are an area."""


def tallies_of_posts(rules: Rules, ground: Records) -> int:
    """A bit for each tally that counts in how many of a few hexes a side stands."""
    return sum(
        1 << number
        for number, tally in enumerate(rules.tallies)
        if tally.per == Per.HEX and np.count_nonzero(ground["tallies"] >> number & 1) <= MOST_POSTS
    )


def paces_of(rules: Rules, units: Records) -> Array:
    """Each unit's movement points in a turn, off any reserved route."""
    phases, own = rules.phases[(rules.phases["does"] == Does.MOVE) & (rules.phases["layer"] == 0)], units["side"]
    is_own = np.where(
        phases["side"][:, None] < FIRST_SIDE, phases["side"][:, None] == own, phases["side"][:, None] == FIRST_SIDE
    )
    moves = (is_own & rules.chosen[phases["units"]] & rules.chosen[phases["formation"]]).sum(0)
    return np.asarray(units["move"] * moves.clip(1))


def forms_of(rules: Rules) -> list[Ways]:
    """The ways with every bridge whole; and if there are any, with every one down."""
    broken = Ways(*(each.copy() for each in rules.ways))
    for table, forms in zip(broken, rules.bridge_forms, strict=True):
        table[..., rules.bridges["hexes"], rules.bridges["ways"]] = forms[..., 1::2, :]
    return [rules.ways, broken][: 1 + (len(rules.bridges) > 0)]


def weigh_tallies(terms: Record, goals: Records, aims: Aims, rules: Rules, ground: Records, units: Records) -> None:
    """Add their worth to the terms' stakes, and to the goals."""
    by_hex, by_loss, by_exit = stakes_of_tallies(aims, rules, ground, terms["turns"])
    worth, counting = aims.of_tallies @ (1, terms["turns"] / 2), ground[goals["hex"]]
    if more := by_hex.sum() + by_loss.sum() / 2 + by_exit.sum() / 2:
        terms["stakes"] = terms["stakes"] * aims.of_points.mean() + more
    terms["of_points"], terms["first_points"] = aims.of_points, Count.POINTS
    terms["offset"] = 0 if aims.centre is None else aims.centre - terms["centre"]
    goals["is_base"] = (counting["ports"] | counting["rebuilds"])[:, None] >> np.arange(2) & 1
    is_counted = counting["tallies"] & tallies_of_posts(rules, ground) != 0
    goals["is_post"] = is_counted | ((counting["ports"] > 0) & rules.settings["garrison"])
    goals["aim"] = FOR_A_BASE * terms["stakes"] * goals["is_base"]
    for number, tally in enumerate(rules.tallies):
        is_held = (counting["tallies"] >> number & 1) * (tally.counts == Counts.HELD or tally.per == Per.HEX)
        goals["aim"][:, tally.side if tally.counts == Counts.HELD else int(worth[number] < 0)] += (
            abs(worth[number]) * is_held
        )


def lines_of(rules: Rules, ground: Records, units: Records, pieces: Records, cells: Cells) -> tuple[Records, Array]:
    """`Facts.lines` and `sources`. It also gives each piece its line."""
    numbers = np.flatnonzero(rules.lines["exists"])
    given, lines = rules.lines[numbers], records(len(numbers), facts.LINE)
    lines["side"], lines["length"], lines["keeps"] = given["side"], given["length"], given["keeps"]
    lines["edges"] = len(rules.ways.costs)
    lines["routes"] = np.where(given["routes"], len(rules.ways.costs) + np.cumsum(given["routes"] != 0), NONE)
    pieces["line"] = np.where(units["line"] == NONE, NONE, numbers.searchsorted(units["line"]))
    for at, line in enumerate(given):
        if line.from_units != NONE:
            pieces["source_of"] |= (rules.chosen[line.from_units] & (units["side"] == line.side)) << at
    marks = [
        ground[name] >> bits[:, None] & 1
        for name, bits in (("sources", numbers), ("network", numbers), ("needs_no_supply", given["side"]))
    ]
    return lines, np.ascontiguousarray(cells.bits(np.stack(marks, 1) == 1))


def crossings_of(rules: Rules) -> Records:
    """`Facts.crossings`."""
    crossings = records(len(rules.crossings), facts.CROSSING)
    for name in ("attack", "defense"):
        crossings[name] = rules.crossings[name][:, 0] / rules.crossings[name][:, 1]
    crossings["effects"] = rules.crossings["effects"]
    return crossings


def shifts_of(rules: Rules) -> Array:
    """`Facts.shifts`. A multiplier that holds everywhere is in the units' strengths instead."""
    effects, results = rules.effects, rules.chart.cells[0, :, :, 0]
    harm = np.append(
        rules.chart.meanings["loses"].clip(0, 2) @ (-1, 1) + rules.chart.meanings["retreats"].clip(0, 1) @ (-1, 1), 0
    )
    better_roll = np.sign((harm[results[..., -1]] - harm[results[..., 0]]).sum())
    times = np.column_stack(
        [effects["attack"][:, 0] / effects["attack"][:, 1], effects["defense"][:, 0] / effects["defense"][:, 1]]
    )
    columns = np.where(times >= 1, times - 1, 1 - 1 / times.clip(0.25)).clip(-1.5, 1.5) / A_COLUMN * (1, -1)
    is_local = rules.settings["everywhere"] >> np.arange(len(effects)) & 1 == 0
    return np.asarray(effects["shift"] + 0.6 * better_roll * effects["drm"] + columns * is_local[:, None], float)


def give_roles(pieces: Records, rules: Rules, units: Records) -> Array:
    """To the pieces. It gives `Facts.leaders`."""
    settings = rules.settings
    for name in ("range", "command", "formation", "overruns"):
        pieces[name] = units[name]
    pieces["feeds"] = np.where(units["is_store"], settings["store_range"], NONE)
    by_command = settings["by_standing"][1, 0] ^ settings["by_standing"][1, 1]
    pieces["needs_command"] = (units["effects"] & by_command != 0) & settings["has_leaders"]
    unfed = (
        settings["unfed_attack"][0]
        / settings["unfed_attack"][1]
        * (1 if rules.chart.bounds[0, 0] == NO_LIMIT else IF_CAPPED)
    )
    pieces["if_unfed"] = np.where(rules.sides["has_stores"][units["side"]], unfed, 1)
    return np.flatnonzero((units["command"] >= 0) | units["is_store"])


def areas_of(pieces: Records, aims: Aims, rules: Rules, position: Position, ticks: Array, cells: Cells) -> Array:
    """`Facts.areas`. Each piece is given the one in which it would count for most."""
    worth, sign, areas = (
        aims.of_tallies @ (1, position.clock["turns"] / 2),
        1 - 2 * position.units["side"],
        list[list[Array]](),
    )
    pieces["area"], posts = NONE, tallies_of_posts(rules, position.ground)
    for number, tally in enumerate(rules.tallies):
        hexes = np.flatnonzero(position.ground["tallies"] >> number & 1).tolist()
        own = worth[number] * sign * aims.amounts[number].max(1) * (tally.counts == Counts.ON_MAP)
        if (
            (is_best := own > pieces["area_worth"]).any()
            and len(hexes) < len(position.ground)
            and not posts >> number & 1
        ):
            pieces["area"][is_best], pieces["area_worth"][is_best] = len(areas), own[is_best]
            areas.append([nearest_goals(position.neighbours, each, [hexes], 1)["distance"][:, 0] for each in ticks])
    by_cell = np.zeros((len(areas), len(ticks), 64 * cells.words), np.float32)
    by_cell[:, :, cells.of_hex] = np.reshape(areas, (len(areas), len(ticks), len(cells.of_hex)))
    return by_cell


def chief_areas(pieces: Records) -> list[int]:
    """`terms.area`, once each piece has its own."""
    worths = [pieces["area_worth"] * (pieces["side"] == side) for side in range(2)]
    return [int(pieces["area"][each.argmax()]) if each.any() else NONE for each in worths]


def tallies_of(rules: Rules, aims: Aims, ground: Records) -> Records:
    """`Facts.tallies`."""
    given, tallies = rules.tallies, records(len(rules.tallies), facts.TALLY)
    for name in ("supplied", "in_zone", "at_the_end", "each_turn"):
        tallies[name] = given[name]
    tallies["number"], tallies["worth"] = Count.OWN + np.arange(len(given)), aims.of_tallies
    tallies["pull"], tallies["enough"] = aims.pulls, aims.enough
    tallies["holder"], tallies["per_hex"] = (
        np.where(given["counts"] == Counts.HELD, given["side"], NONE),
        given["per"] == Per.HEX,
    )
    tallies["on_map"], tallies["exited"] = given["counts"] == Counts.ON_MAP, given["counts"] == Counts.EXITED
    is_everywhere = (ground["tallies"] >> np.arange(len(given))[:, None] & 1).all(1)
    tallies["of_survivors"] = tallies["on_map"] & is_everywhere & (given["supplied"] == NONE)
    return tallies
