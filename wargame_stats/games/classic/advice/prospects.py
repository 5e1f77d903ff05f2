"""The odds by which the players judge ground: of an attack on a stack of usual strength, in each terrain."""

from functools import partial

import numpy as np

from wargame_stats.crt.legend import ALL, MATCH
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import Losses, NoRetreat, Rules
from wargame_stats.jit.rules import Array, Records
from wargame_stats.players.regular import prospects

_ONE = 1000


def _results(rules: Rules, terrain: Array, cut_off: Array, attack: Array, defense: Array, shift: Array) -> Array:
    """By face, along a new last axis. As `odds.column_of`, but for arrays, and without rounding."""
    chart, settings, ground = rules.chart, rules.settings, rules.terrain[terrain]
    attack = attack * ground["attack"][..., 0, 0] / ground["attack"][..., 0, 1]
    defense = defense * ground["defense"][..., 0] / ground["defense"][..., 1]
    number = chart.numbers[terrain, 0, 0, cut_off]
    measures, rungs = chart.measures[:, None], chart.rungs
    counts = (rungs[..., 1:2] * measures[..., 0, :] - rungs[..., 0:1] * measures[..., 1, :])[number]
    leads = counts[..., 0] * attack[..., None] + counts[..., 1] * defense[..., None] + counts[..., 2]
    shifts = (ground["shift"] + shift - settings["least_shift"]).clip(0, chart.cells.shape[2] - 1)
    reached = (leads * _ONE >= 1 - rungs[number, :, 2]).sum(-1)
    return np.asarray(chart.cells[number, reached, shifts, ground["drm"] - settings["least_drm"]])


def _chances(rules: Rules, units: Records, cover: Array, *attack: Array) -> dict[str, Array]:
    """The players add a terrain's `cover` to their modifier, which is here taken out again and read as a shift."""
    side, terrain, cut_off, top, bottom, drm = attack
    defense = np.array([max(np.median(units["defense"][units["side"] != each]), 1) for each in range(2)])[side]
    results = _results(rules, terrain, cut_off, defense * top / bottom, defense, drm - cover[terrain])
    weights = np.diff(rules.chart.faces["ways"], prepend=0) / rules.chart.faces["ways"][-1] * (results != NONE)
    meanings, found = rules.chart.meanings[results], dict[str, Array]()
    per_loss = {
        Losses.STEPS: 1 / units["steps"].mean(),
        Losses.UNITS: 1,
        Losses.FACTORS: 1 / max(units["defense"].mean(), 1),
    }[rules.settings["losses"]]
    driven = meanings["retreats"][..., 1] > 0
    trapped = driven & (cut_off[..., None] == 1) & (rules.settings["no_retreat"] != NoRetreat.STAYS)
    for who, name in enumerate(("attacker", "defender")):
        loses = meanings["loses"][..., who]
        whole = (loses == ALL) | (trapped & bool(who))
        one = np.where(loses == MATCH, 1, loses * per_loss) + 0.2 * (meanings["state"][..., who] != NONE)
        found |= {f"{name}_all": (weights * whole).sum(-1), f"{name}_one": (weights * ~whole * one.clip(0, 1)).sum(-1)}
    return found | {"retreat": (weights * (driven & ~whole) * (1 - cut_off[..., None])).sum(-1)}


def prospects_of(rules: Rules, units: Records) -> tuple[Records, Array]:
    """And each terrain's cover: about how many steps of odds worse it is to attack than the first."""
    count = len(rules.terrain)
    table = np.asarray(prospects.tabulate(count, partial(_chances, rules, units, np.zeros(count, np.int64))))
    unshifted = table[0, :, 0, :, prospects.MOST_DRM]
    gain = unshifted["defender_all"] + unshifted["defender_one"] + unshifted["retreat"] - unshifted["attacker_all"]
    span = max(np.ptp(gain[0]), 0.1)
    cover = np.round((gain - gain[0]).sum(-1) / span).clip(-4, 2).astype(np.int64)
    return prospects.tabulate(count, partial(_chances, rules, units, cover)), cover
