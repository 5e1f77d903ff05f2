"""The names of hexes. The referee goes by numbers, so it puts names into files and takes them out of games."""

import re
from string import ascii_uppercase

STYLES = {
    "0705": "{first:02}{second:02}",
    "G5": "{letters}{second}",
    "G05": "{letters}{second:02}",
    "G-5": "{letters}-{second}",
    "BB12": "{doubled}{second}",
    "7.05": "{first}.{second:02}",
}


def name_of(hex, style):
    first, second = int(hex[:2]), int(hex[2:])
    rounds, letter = (first - 1) // 26, ascii_uppercase[(first - 1) % 26]
    letters = ["", *ascii_uppercase][rounds] + letter
    return STYLES[style].format(first=first, second=second, letters=letters, doubled=letter * (rounds + 1))


def with_names(text, style):
    return re.sub(r"\b\d{4}\b", lambda found: name_of(found[0], style), text)


class Numbering:
    """Gives what a game shows with numbers for names. A hex that is shown in any other way matches none."""

    def __init__(self, drawn):
        self.numbers = {name_of(hex, drawn.get("names", "0705")): hex for hex in drawn["terrain"]}

    def hex(self, name):
        return name and self.numbers.get(name, f"no such name: {name}")

    def event(self, event):
        return event | {"hex": self.hex(event["hex"])}

    def option(self, option):
        option = option._replace(hex=self.hex(option.hex), path=tuple(map(self.hex, option.path)))
        return option._replace(what=self.hex(option.what)) if option.kind == "demolish" else option

    def decision(self, met):
        return met._replace(
            options=list(map(self.option, met.options)),
            refused=list(map(self.option, met.refused)),
            chosen=self.option(met.chosen),
            control={self.hex(name): side for name, side in met.control.items()},
            units=met.units and [(unit, self.hex(name), steps) for unit, name, steps in met.units],
        )
