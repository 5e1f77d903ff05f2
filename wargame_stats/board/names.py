"""How a hex's two counts are written as its name: `0725`, `G25` or `7.25`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

LETTERED = re.compile("([A-Za-z]{1,8})-?([0-9]{1,3})")
DOTTED = re.compile(r"([0-9]{1,3})\.([0-9]{1,3})")
DIGITS = re.compile("[0-9]{3,6}")
NAME = re.compile("|".join(each.pattern for each in (LETTERED, DOTTED, DIGITS)))
ALPHABET = 26


def letter_number(letters: str, doubled: bool = False) -> int | None:
    """A is 1, and AA is 27. The 28th is AB, as in a spreadsheet; or, if they are `doubled`, BB."""
    counts = [ord(letter) - ord("A") + 1 for letter in letters.upper()]
    if doubled:
        return ALPHABET * (len(counts) - 1) + counts[0] if len(set(counts)) == 1 else None
    return sum(ALPHABET**power * count for power, count in enumerate(reversed(counts))) if len(counts) < 3 else None


def letters_of(number: int, doubled: bool = False) -> str:
    """The reverse of `letter_number`."""
    rounds, last = divmod(number - 1, ALPHABET)
    letter = chr(ord("A") + last)
    return letter * (rounds + 1) if doubled or not rounds else letters_of(rounds) + letter


def are_doubled(labels: Iterable[str]) -> bool:
    """Whether some labels of rows or columns go on AA, BB, CC."""
    long = {label.upper() for label in labels if len(label) > 1 and label.isalpha()}
    return bool(long - {"AA"}) and all(len(set(label)) == 1 for label in long)


def key_of(name: str) -> str:
    """The same for `g-05` and `G5`, and for `0613` and the `613` that a spreadsheet makes of it."""
    return re.sub(r"(?<![0-9.])0+(?=[0-9])|-", "", name.upper())


class Style(NamedTuple):
    """By default, two digits for each count."""

    first: int = 2
    """The least digits of the first count, or 0 if it is written in letters."""
    second: int = 2
    separator: str = ""
    doubled: bool = False
    """As in `letter_number`."""

    @property
    def is_digits(self) -> bool:
        """Whether nothing shows where the first count ends."""
        return bool(self.first and not self.separator)

    def name(self, first: int, second: int) -> str:
        """Of the hex with these counts."""
        head = f"{first:0{self.first}d}" if self.first else letters_of(first, self.doubled)
        return f"{head}{self.separator}{second:0{self.second}d}"

    def digits(self, text: str) -> tuple[int, int] | None:
        """The counts in a run of digits, which may have lost its leading zeros."""
        width = self.second if self.is_digits else 2
        return divmod(int(text), 10**width) if DIGITS.fullmatch(text) and width < len(text) <= width + 3 else None

    def dotted(self, text: str) -> list[tuple[int, int]]:
        """The counts that a name with a dot could stand for. A spreadsheet makes 1.1 of 1.10."""
        parts, width = DOTTED.fullmatch(text), self.second if self.separator == "." else 2
        if not parts:
            return []
        seconds = dict.fromkeys((int(parts[2]), int(parts[2].ljust(width, "0"))))
        return [(int(parts[1]), second) for second in seconds]


def style_of(example: str) -> Style | None:
    """That in which a name is written. Its leading zeros say how far the counts are padded."""

    def width(digits: str) -> int:
        return len(digits) if digits.startswith("0") else 1

    if parts := LETTERED.fullmatch(example):
        return Style(0, width(parts[2]), "-" * ("-" in example), are_doubled([parts[1]]))
    if parts := DOTTED.fullmatch(example):
        return Style(width(parts[1]), len(parts[2]), ".")
    if DIGITS.fullmatch(example) and len(example) > 3:
        return Style(len(example) // 2, (len(example) + 1) // 2)
    return None
