"""Hexsides that can be demolished."""

from .chart import possible_rolls
from .wording import numbers


class Bridges:
    def __init__(self, game):
        self.game, kinds = game, game.board.hexsides
        self.terms = {
            hexside: kinds[name]["demolition"]
            for hexside, names in sorted(game.board.lying.items())
            for name in names
            if "demolition" in kinds[name]
        }
        self.untouched, self.threatened = set(self.terms), set()

    def stopping(self, side):
        """The hexes in which a move of that side stops."""
        return frozenset(hex for each in self.untouched if self.terms[each]["side"] != side for hex in each)

    def approach(self, side, hex):
        self.threatened |= {each for each in self.untouched if hex in each and self.terms[each]["side"] != side}
        self.untouched -= self.threatened

    def decide(self):
        game, log = self.game, self.game.log
        for hexside in sorted(self.threatened):
            terms = self.terms[hexside]
            is_tried = log.at("roll", hex=hexside[0]) and log.next.what.startswith("demolition")
            game.options.demolish(terms["side"], hexside, is_tried)
            if is_tried:
                self.demolish(hexside, terms, log.take())
            log.note("demolition: declined", not is_tried)
        self.threatened = set()

    def demolish(self, hexside, terms, event):
        board, log, is_destroyed = self.game.board, self.game.log, event.roll in numbers(terms["rolls"])
        log.require(event.roll in possible_rolls(terms.get("dice", "1d6")), "dice", "no such roll")
        log.require(event.what == f"demolition: {'destroyed' if is_destroyed else 'stands'}", "demolition", "misread")
        log.note(event.what)
        if is_destroyed:
            board.survey(board.destroyed | {hexside})

    def repair(self):
        game = self.game
        for hexside in sorted(game.board.destroyed):
            units = game.chosen(self.terms[hexside].get("repaired_by", []))
            if any(unit.hex in hexside and unit.hex not in game.enemy_zone(unit.side) for unit in units):
                game.log.expect("demolition", "declare", hex=hexside[0], what="repaired")
                game.log.note("repaired")
                game.board.survey(game.board.destroyed - {hexside})
