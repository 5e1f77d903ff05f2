"""The movement phase, with reinforcements and exits."""

from .board import exact


def movement(game, side):
    delayed = any(game.effects(side, "delay"))
    due = [unit for unit in game.units.values() if unit.side == side and unit.waiting and unit.turn <= game.log.turn]
    game.log.note("delay", delayed and due)
    unmoved = game.on_map(side) + ([] if delayed else due)
    kept_out = set()
    game.options.move(side, unmoved)
    for event in game.log.each("move"):
        kept_out |= without_a_place(game, unmoved)
        unit = game.named(event, unmoved, "moves once" if event.hex else "reinforcements")
        game.log.require(event.hex == (unit.hex or ""), "movement", "it is not there")
        unmoved.remove(unit)
        Move(game, unit).follow()
        game.options.move(side, unmoved)
    kept_out |= without_a_place(game, unmoved)
    for unit in (unit for unit in unmoved if unit.waiting):
        game.log.require(unit in kept_out, "reinforcements", f"{unit.name} could have entered")
        game.log.note("reinforcement waits")


def entries(game, unit):
    hexes = (hex for hex in game.board.hexes(unit.place) if not game.holds_enemy(hex, unit.side))
    return [hex for hex in hexes if game.board.entry_cost(unit.mobility, hex) is not None]


def without_a_place(game, units):
    return {unit for unit in units if unit.waiting and not any(game.has_room(unit, hex) for hex in entries(game, unit))}


class Move:
    def __init__(self, game, unit):
        self.game, self.log, self.unit, self.zones = game, game.log, unit, game.zones
        self.zone = game.enemy_zone(unit.side)
        self.left = game.multiplied(unit, "move", unit.move)
        self.steps = 0

    def follow(self):
        unit, log = self.unit, self.log
        for event in log.each("step", unit=unit.name, side=unit.side):
            (self.arrive if unit.waiting else self.step)(event.hex)
            self.steps += 1
            self.game.enter(unit, event.hex)
        if log.at("exit", unit=unit.name):
            self.exit(log.take())
        else:
            log.require(self.steps, "movement", "a move without a step")
            log.require(self.game.has_room(unit, unit.hex), "stacking", "the hex is too full")

    def arrive(self, hex):
        self.log.require(hex in entries(self.game, self.unit), "reinforcements", "it may not enter there")
        self.left -= self.game.board.entry_cost(self.unit.mobility, hex) + self.toll("enter", hex)
        self.log.note("reinforcement")
        self.log.note("entry beyond its means", self.left < 0)

    def step(self, hex):
        unit, log, board = self.unit, self.log, self.game.board
        cost = board.cost(unit.mobility, unit.hex, hex)
        log.require(unit.move, "movement", "it never leaves its hex")
        log.require(cost is not None, "terrain", "it cannot take that step")
        log.require(not self.game.holds_enemy(hex, unit.side), "enemy hex", "an enemy is there")
        if unit.hex in self.zone:
            self.leave_zone(hex)
        self.left -= cost + self.toll("leave", unit.hex) + self.toll("enter", hex)
        log.require(self.left >= 0 or (self.game.movement["one_hex"] and not self.steps), "allowance", "too far")
        log.note("one hex", self.left < 0)
        log.note("last point spent", self.left == 0 and hex not in self.zone)
        log.note("stopped by a zone", self.zones["stop"] and hex in self.zone)
        log.note("river crossing", board.has_river(unit.hex, hex))
        log.note("road through prohibited terrain", board.ground_cost(unit.mobility, hex) is None)
        log.note("through a full hex", not self.game.has_room(unit, hex))

    def leave_zone(self, hex):
        self.log.require(not self.zones["lock"], "zones", "it is locked")
        self.log.require(not (self.zones["stop"] and self.steps), "zones", "it had to stop")
        self.log.require(self.zones["direct"] or hex not in self.zone, "zones", "straight from zone to zone")
        self.log.note("through a zone" if self.steps else "out of a zone")
        self.log.note("zone to zone", hex in self.zone)

    def toll(self, way, hex):
        cost = exact(self.zones[way]) if hex in self.zone else 0
        self.log.note(f"zone cost: {way}", cost)
        return cost

    def exit(self, event):
        game, unit = self.game, self.unit
        terms = game.sides[unit.side].get("exit", {"hexes": ""})
        allowed = game.board.hexes(terms["hexes"]) - self.zone
        self.log.require(event.hex == unit.hex and unit.hex in allowed, "exits", "not from there")
        self.log.require(self.left >= 1, "exits", "it has no movement point left")
        per = terms.get("per", "unit")
        times = {"unit": 1, "step": unit.left, "factor": unit.factors("attack")}[per]
        game.points[unit.side, "exits"] += times * exact(terms.get("points", 1))
        game.exits[unit.side] += 1
        unit.hex = None
        self.log.note(f"exit per {per}")
