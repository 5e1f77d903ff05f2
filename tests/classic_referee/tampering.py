"""Faults to plant in a legal game. An edit returns False where its site does not suit it."""

from collections import namedtuple

Site = namedtuple("Site", "game events row index")
Plant = namedtuple("Plant", "rule site edit")
"""Its site is a happening that the referee notes, or a kind of event."""


def changed(**fields):
    return lambda site: site.events[site.index].update(fields)


def raised(field):
    return lambda site: changed(**{field: site.events[site.index][field] + 1})(site)


def reported(column, change):
    return lambda site: column in site.row and site.row.update({column: change(site.row[column])})


def next_of(site, *kinds):
    later = (i for i in range(site.index + 1, len(site.events)) if site.events[i]["kind"] in kinds)
    return next(later, len(site.events))


def dropped(site):
    del site.events[site.index]


def repeated(site):
    site.events.insert(site.index, site.events[site.index])


def dropped_up_to(*kinds):
    def edit(site):
        del site.events[site.index + 1 : next_of(site, *kinds)]

    return edit


def cut_short(site):
    last = site.events[-1]["turn"]
    site.events[:] = [event for event in site.events if event["turn"] < last]


def after_the_step(site, **fields):
    taken = site.events[site.index + 1]["kind"] == "control"
    site.events.insert(site.index + 1 + taken, site.events[site.index] | fields)


def step_back(site):
    before = next(event for event in site.events[site.index - 1 :: -1] if event["kind"] in ("move", "step"))
    after_the_step(site, hex=before["hex"])


def step_back_in_the_open(site):
    return site.index not in site.game.log.seen.get("stopped", ()) and step_back(site)


def exit_anywhere(site):
    return "exit" not in site.game.sides[site.events[site.index]["side"]] and after_the_step(site, kind="exit")


def move_again(site):
    step = site.events[site.index]
    site.events.insert(next_of(site, "move", "phase"), step | {"kind": "move"})


def no_battles(site):
    start = max(i for i in range(site.index) if site.events[i]["kind"] == "phase")
    supply = [event for event in site.events[start : site.index] if event["what"].endswith("supply")]
    site.events[start + 1 : next_of(site, "phase")] = supply


def last_loss_dropped(site):
    return site.events[site.index + 1]["kind"] not in ("wear", "eliminated") and dropped(site)


def no_advance(site):
    """The site is a game's first advance, and so its battle's."""
    del site.events[site.index : next_of(site, "attacker", "phase")]


def next_changed(kind, **fields):
    return lambda site: site.events[next_of(site, kind)].update(fields)


FURTHER_PLANTS = {
    "no halt": Plant("halts", "stopped: halts", step_back),
    "no stop at a bridge": Plant("demolition", "stopped: demolition", step_back),
    "a hex too many": Plant("most hexes", "stopped: most hexes", step_back_in_the_open),
    "bridge saved": Plant("demolition", "demolition: destroyed", changed(what="demolition: stands")),
    "bridge not repaired": Plant("demolition", "repaired", dropped),
    "condition overlooked": Plant("conditions", "condition: met", dropped),
    "condition kept": Plant("conditions", "condition: lapsed", dropped),
    "command kept": Plant("command", "out of command", dropped),
    "a lone leader survives": Plant("standing alone", "eliminated for standing alone", dropped),
    "store kept": Plant("stores", "store used up", dropped),
    "gun fires twice": Plant("support", "protective fire", repeated),
    "points of no pool": Plant("support", "points for the attacker", changed(what="red-men")),
    "points not counted": Plant("strengths", "points for the attacker", next_changed("combat", attack=0.25)),
    "no such formation": Plant("activations", "activation: chits", changed(what="activated: nobody")),
    "strengths of a tried unit": Plant("untried", "revealed", changed(amount=0)),
    "displacement unsaid": Plant("retreats", "displaced", dropped),
    "phase left out": Plant("sequence", "phase: bombard", dropped),
    "drop elsewhere": Plant("reinforcements", "drop", changed(hex="0909")),
    "tally miscounted": Plant("victory", "tally: lost", reported("fallen", lambda count: count + 1)),
    "another ending": Plant("victory", "ending: at turn", reported("sudden", lambda _: "")),
}
PLANTS = {
    "set up elsewhere": Plant("set-up", "place", changed(hex="0909")),
    "no lot": Plant("lot", "lot", dropped),
    "control not taken": Plant("control", "control", dropped),
    "another outcome": Plant("events", "event: move", changed(what="weather: fine")),
    "impossible roll": Plant("dice", "event: move", changed(roll=13)),
    "leap": Plant("terrain", "river crossing", changed(hex="0909")),
    "a step too many": Plant("allowance", "last point spent", step_back),
    "no stop in a zone": Plant("zones", "stopped by a zone", step_back),
    "second move": Plant("moves once", "step", move_again),
    "stop in a full hex": Plant("stacking", "through a full hex", dropped_up_to("move", "phase")),
    "entry elsewhere": Plant("reinforcements", "reinforcement", changed(hex="0909")),
    "exit without an exit": Plant("exits", "step", exit_anywhere),
    "supply kept": Plant("supply", "out of supply", dropped),
    "supply lost twice": Plant("supply", "out of supply", repeated),
    "no attrition": Plant("attrition", "attrition", dropped),
    "replacement repeated": Plant("replacements", "replacement", repeated),
    "rebuilt twice": Plant("rebuilding", "rebuilt", repeated),
    "declared twice": Plant("attacks once", "compulsory combat", repeated),
    "battles shirked": Plant("compulsory combat", "compulsory combat", no_battles),
    "stronger attack": Plant("strengths", "combat", raised("attack")),
    "stronger defense": Plant("strengths", "combat", raised("defense")),
    "further shift": Plant("modifiers", "combat", raised("amount")),
    "higher drm": Plant("modifiers", "combat", raised("drm")),
    "another result": Plant("table", "conversion", changed(what="AE")),
    "step kept": Plant("losses", "losses: steps", last_loss_dropped),
    "loss not matched": Plant("losses", "losses: match", last_loss_dropped),
    "state shrugged off": Plant("states", "state", dropped),
    "retreat off the map": Plant("retreats", "retreat", changed(hex="0909")),
    "eliminated though it could retreat": Plant("retreats", "retreat", changed(kind="eliminated")),
    "no compulsory advance": Plant("advance", "advance: compulsory", no_advance),
    "advance elsewhere": Plant("advance", "advance", changed(hex="0909")),
    "game cut short": Plant("sequence", "phase", cut_short),
    "half a point more": Plant("victory", "combat", reported("vp", lambda points: points + 0.5)),
    "kills miscounted": Plant("victory", "combat", reported("vp_kills", lambda points: points + 1)),
    "another level": Plant("victory", "drawn level", reported("level", lambda _: "Gain")),
    "another winner": Plant("victory", "drawn level", reported("winner", lambda _: "red")),
    "sudden death unreported": Plant("victory", "sudden death: kills", reported("sudden", lambda _: "")),
    "a turn more": Plant("victory", "combat", reported("turns", lambda turns: turns + 1)),
}
