"""Tests, conditions and endings, which stand as they were last judged."""

from collections import Counter

from . import tallies
from .wording import is_met, is_true, numbers


class Ended(Exception):
    """Its argument is the ending."""


class Conditions:
    def __init__(self, game):
        self.game, self.values, self.truths = game, {}, {}
        self.terms = {
            k: each if isinstance(each, dict) else {"when": each} for k, each in game.part("conditions").items()
        }
        self.lasted = Counter()  # for each whose test holds, the phases that have ended since it began to

    def hold(self, terms):
        """The `when` and the `turns` of anything."""
        if "turns" in terms and self.game.log.turn not in numbers(terms["turns"]):
            return False
        if (text := terms.get("when")) and text not in self.truths:
            self.truths[text] = is_true(text, lambda test: is_met(test, self.values))
        return not text or self.truths[text]

    def judge(self, *moments):
        """`moments` are those of the endings' `at` that have come."""
        game, before = self.game, self.values
        self.values = {name: tallies.tally(game, name) for name in tallies.names(game)} | dict.fromkeys(
            game.outcomes, 1
        )
        self.truths = {}
        for name, terms in self.terms.items():
            self.values[name] = self.condition(name, terms, before.get(name, False))
        for ending in game.settings.get("victory", ()):
            if ending.get("at") in (None, *moments) and self.hold(ending):
                game.log.note(f"ending: at {ending.get('at', 'once')}")
                raise Ended(ending)

    def condition(self, name, terms, was):
        log, holds = self.game.log, self.hold(terms)
        if holds:
            self.lasted[name] += 0
        else:
            del self.lasted[name]
        now = (holds and self.lasted[name] >= terms.get("for_phases", 0)) or (was and terms.get("for_good", False))
        if now != was:
            log.expect("conditions", "declare", what=f"condition: {name}", amount=int(now))
            log.note(f"condition: {'met' if now else 'lapsed'}")
            log.note("condition: for phases", "for_phases" in terms)
        log.note("condition: for good", now and not holds)
        return now

    def end_phase(self):
        self.lasted.update(list(self.lasted))
