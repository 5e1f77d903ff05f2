"""What the labels of rows and columns mean. Each is read with its neighbours: `4-5` may be odds or a range."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from wargame_stats.errors import InputError


class Kind(StrEnum):
    RATIO = "ratio"
    DIFFERENTIAL = "differential"
    PERCENTAGE = "percentage"
    FIREPOWER = "firepower"


QUOTIENTS = (Kind.RATIO, Kind.PERCENTAGE)
"""The kinds that divide the attack by the defense."""


class Span(NamedTuple):
    """The values that a label names. An open end keeps the number that is printed."""

    label: str
    low: Fraction
    high: Fraction
    below: bool = False
    above: bool = False
    strict: bool = False
    """The open end leaves its own number out, as in `<1`."""
    listed: frozenset[Fraction] = frozenset()
    """For a list of rolls that skips some, such as `2, 12`."""

    def holds(self, value: Fraction | int) -> bool:
        if self.listed:
            return value in self.listed
        if self.strict:
            return value < self.low if self.below else value > self.high
        return (self.below or value >= self.low) and (self.above or value <= self.high)

    @property
    def order(self) -> tuple[Fraction, int]:
        return self.low, self.above - self.below


class Scale(NamedTuple):
    kind: Kind | None
    """None for plain numbers, which do not say what they count."""
    spans: list[Span]


_MONTHS = "jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_NUMBER = r"\d+(?:\.\d+)?|\.\d+"
_BELOW = r"less|lower|fewer|worse|below|under|down|weniger|moins"
_ABOVE = r"more|higher|greater|better|above|over|up|mehr|plus"
OPEN_BELOW, OPEN_ABOVE = (rf"(?:or|and|&|oder|und|ou|et) (?:{words})\b" for words in (_BELOW, _ABOVE))
"""The words that end a label such as `7 or more`."""
DIE_WORDS = re.compile(r"\b(die|dice|rolls?|dr|würfel|wurf|dés?|dados?|\d*[dw]\d+|\dd)\b", re.IGNORECASE)
_OPEN_ENDS = (  # pattern, above, strict
    (r"^(?:<=|=<|≤|≦|⩽|up to|at most|bis)", False, False),
    (r"^(?:>=|=>|≥|≧|⩾|at least|ab(?= ))", True, False),
    (rf"^(?:<|(?:{_BELOW})(?: than)?)", False, True),
    (rf"^(?:>|(?:{_ABOVE})(?: than)?)", True, True),
    (rf"(?:(?:or|and|&|oder|und|ou|et) ?(?:{_BELOW}|-|<)|(?<=[\d%]) ?-|≥)$", False, False),
    (rf"(?:(?:or|and|&|oder|und|ou|et) ?(?:{_ABOVE}|\+|>)|(?<=[\d%x×]) ?(?:\+|plus)|≤)$", True, False),
)


@lru_cache(4096)
def as_date(text: str) -> tuple[int, int] | None:
    """The two numbers, in either order, of a label such as `2-4` that a spreadsheet took for a date."""
    text = text.lower()
    if found := re.fullmatch(r"\d{4}-(\d\d)-(\d\d)(?: 00:00:00)?|(\d\d?)[/.-](\d\d?)[/.-](?:19|20)\d\d", text):
        one, other = (int(number) for number in found.groups() if number)
        return one, other
    found = re.fullmatch(rf"(\d\d?)?[-./ ]*({_MONTHS})[a-zé]*[-./ ]*(\d\d?)?", text)
    if not found or not (found[1] or found[3]):
        return None
    names = _MONTHS.replace("|mrz", "").split("|")
    month = next((i for i, name in enumerate(names, 1) if re.fullmatch(name, found[2])), 3)
    return month, int(found[1] or found[3])


def without_time(text: str) -> str:
    """`3:1` again, if a spreadsheet made `3:01:00 AM` of it."""
    found = re.fullmatch(r"(\d\d?):(\d\d)(:00)?(?: ?([ap])m)?", text.lower())
    if not found or not (found[2][0] == "0" or found[3] or found[4]):
        return text
    hours = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    return f"{hours}:{int(found[2])}"


@lru_cache(4096)
def _plain(label: str) -> str:
    """Lower case, one kind of dash, decimals for ½, and no footnote marks."""
    text = re.sub(r"\^[^\s^]+|[*†‡§¶#¹²³⁰⁴-⁹ᵃ-ᵈ]|(?<=\S) ?[(\[]\w[)\]]$|^'", "", label.lower())
    text = re.sub(r" (?:zu|contre|vs\.?) ", " to ", re.sub(r"(?<=\d) 1/2(?!\d)", "½", text))
    text = re.sub("[½¼¾]", lambda part: str(unicodedata.numeric(part[0]))[1:], text)
    text = (
        re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
        .replace("\u2236", ":")
        .replace("\u2044", "/")
    )
    return re.sub(r"^\((.*)\)$", r"\1", text.replace("±", "").replace("+/-", "").strip())


@lru_cache(4096)
def _open_end(label: str) -> tuple[str, bool | None, bool]:
    """The label without its open end; whether that is above, or None; whether it is strict."""
    text = _plain(label)
    for pattern, above, strict in _OPEN_ENDS:
        rest, count = re.subn(pattern, "", text)
        if count:
            return rest.strip(), above, strict
    return text, None, False


def _span(label: str, values: Sequence[Fraction], above: bool | None, strict: bool) -> Span:
    return Span(label, min(values), max(values), above is False, above is True, strict)


def open_word(label: str) -> bool | None:
    """Whether a label with no number, such as `+` or `less`, lies above the others or below; or None if neither."""
    text = _plain(label).removeprefix("or ")
    return True if re.fullmatch(rf"[+>]|{_ABOVE}", text) else False if re.fullmatch(rf"[-<]|{_BELOW}", text) else None


def _exact(number: str) -> Fraction:
    """One side of some odds. 1.33 and 1.67 stand for thirds."""
    value = Fraction(number.replace(",", "."))
    return value.limit_denominator(3) if re.search(r"[.,](33+|6+7)$", number) else value


def _spelt_out(odds: str) -> str:
    """`3-4:1` is `3:1-4:1`, `1:3-4` is `1:3-1:4`, and `x2` is `2:1`."""
    number, between = f"({_NUMBER})", " ?(?:-|or|&) ?"
    odds = re.sub(rf"^{number}{between}{number} ?(?::|to) ?{number}$", r"\1:\3;\2:\3", odds)
    odds = re.sub(rf"^{number} ?(?::|to) ?{number}{between}{number}$", r"\1:\2;\1:\3", odds)
    if times := re.fullmatch(r"[x×] ?([\d.,]+)(?:/(\d+))?|([\d.,]+)(?:/(\d+))? ?[x×]", odds):
        return f"{times[1] or times[3]}:{times[2] or times[4] or 1}"
    return odds


@lru_cache(4096)
def _ratio(label: str, separators: str) -> Span | None:
    text, above, strict = _open_end(label)
    text = _spelt_out(text)
    number = rf"(\d+,\d+|{_NUMBER})"
    ratio = rf"{number}\+? ?(?:{separators}) ?(\d+,\d+(?!\d* ?(?:{separators}))|{_NUMBER})"
    pairs = [[_exact(side) for side in pair] for pair in re.findall(ratio, text)]
    if not pairs or re.sub(r"[\s,;/&-]|to|or|and|thru", "", re.sub(ratio, "", text)) or not all(b for _, b in pairs):
        return None
    values = [a / b for a, b in pairs]
    if "+" in text or (above and _plain(label).endswith("+")):  # `3+ to 1` and `1 to 3+` both mean "or further out"
        above = values[0] >= 1
    return _span(label, values, above, strict)


@lru_cache(4096)
def _numbers(
    label: str, decimal_commas: bool = False, fractions: bool = False, shared_sign: bool = False
) -> Span | None:
    text, above, strict = _open_end(label)
    text = re.sub(r"(?<![\d%\s])\s*([+-]) (?=\d)|^([+-]) (?=\d)", r"\1\2", text).replace("%", "")
    if decimal_commas:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    if fractions and re.fullmatch(r"\d+/[1-9]\d*", text):
        return _span(label, [Fraction(text)], above, strict)
    signed = rf"[+-]?(?:{_NUMBER})"
    text = re.sub(r"^(-\d+) (?=-\d)", r"\1,", text)  # `-3 -2` is a list
    if ends := re.fullmatch(rf"({signed}) ?(?:-|to|thru|through|\.\.\.?) ?({signed})", text):
        items = list(ends.groups())
    else:
        items = re.split(r" ?(?:[,;/&]|or|and) ?| ", text)
    if not all(re.fullmatch(signed, item) for item in items):
        return None
    if shared_sign and items[0][0] == "-":  # `-6,5` is -6 and -5
        items = [item if item[0] in "+-" else f"-{item}" for item in items]
    values = [Fraction(100 if item == "00" and i else item) for i, item in enumerate(items)]
    if ends and values[0] > values[1] and values[1] >= 0:
        return None
    span = _span(label, values, above, strict)
    return span if ends or len(values) > span.high - span.low else span._replace(listed=frozenset(values))


@lru_cache(4096)
def _thousands(label: str) -> Span | None:
    """`1,000`, which is not 1 with a decimal comma."""
    span = _numbers(re.sub(r"\b[1-9]\d{0,2}(,\d{3})+\b", lambda found: found[0].replace(",", ""), label))
    return span and span._replace(label=label)


@lru_cache(4096)
def read_roll(label: str) -> Span | None:
    """A row's label, or a span of rolls in a cell."""
    if len(label) > 40 or not re.search(r"\d", label):
        return None
    if dated := as_date(label):  # a span runs upward, so its two numbers are enough
        label = "{}-{}".format(*sorted(dated))
    text = re.sub(r"^([1-9] ?[-–,] ?)0$", r"\g<1>10", label)  # `9-0` on a ten-sided die
    span = _numbers(text) or _numbers(re.sub(r"(?<=\d)[a-e]$", "", text))
    if span and span.listed and "/" in label:
        return None
    return span if span and "%" not in label and span.low.denominator == span.high.denominator == 1 else None


def follows(roll: str, other: str) -> bool:
    """Whether two labels name rolls that are next to each other."""
    one, two = read_roll(roll), read_roll(other)
    return bool(one and two and (two.low == one.high + 1 or two.high == one.low - 1))


def _ordered(spans: Sequence[Span]) -> bool:
    """Whether they run one way, with open ends only at the ends."""
    if spans[0].order > spans[-1].order:
        spans = spans[::-1]
    return all(one.order < other.order and not (one.above or other.below) for one, other in pairwise(spans))


def _overlaps(spans: Sequence[Span]) -> int:
    return sum(one.high >= other.low for one, other in pairwise(sorted(spans, key=lambda span: span.order)))


def _readings(labels: Sequence[str]) -> Iterator[tuple[Kind | None, Callable[[str], Span | None]]]:
    plain = [_plain(label) for label in labels]
    if any(":" in _spelt_out(_open_end(label)[0]) for label in labels):
        yield Kind.RATIO, lambda label: _ratio(label, ":") or _ratio(label, ":|-|/|to") or _whole_odds(label)
        return
    percent, signed = any("%" in label for label in plain), any(re.search(r"(^|[<>=≤≥] ?)[+-] ?\d", x) for x in plain)
    kind = Kind.PERCENTAGE if percent else Kind.DIFFERENTIAL if signed else None
    yield kind, _numbers
    yield kind, lambda label: _numbers(label, shared_sign=True)
    yield kind, _thousands
    yield kind, lambda label: _numbers(label, decimal_commas=True)
    yield Kind.RATIO, lambda label: _ratio(label, "-|to")
    if any(label.endswith("/1") for label in plain):
        yield Kind.RATIO, lambda label: _ratio(label, "/")
    if not all("/" in label for label in plain):
        yield kind, lambda label: _numbers(label, fractions=True)


def _whole_odds(label: str) -> Span | None:
    """`7+` at the end of a row of odds."""
    span = _numbers(label)
    return span if span and span.above and span.low >= 1 else None


def read_scale(labels: Sequence[str]) -> Scale | None:
    """The reading in which a row of column labels is in order and overlaps least, if there is one."""
    labels = [without_time(label) for label in labels]
    if not labels or max(map(len, labels)) > 40:
        return None
    scales = []
    for kind, read in _readings(labels):
        spans = [span for span in takewhile(bool, map(read, labels)) if span]
        if len(spans) == len(labels) and _ordered(spans) and not any(span.listed for span in spans):
            scales.append(Scale(kind, spans))
            if not _overlaps(spans):
                break
    return min(scales, key=lambda scale: _overlaps(scale.spans), default=None)


def dated_scales(labels: Sequence[str]) -> list[Scale]:
    """The different readings of labels of which a spreadsheet made some into dates, day first or month first."""
    dates = [as_date(label) for label in labels]
    scales = []
    for step in (1, -1):
        scale = read_scale(
            ["{}-{}".format(*pair[::step]) if pair else x for x, pair in zip(labels, dates, strict=True)]
        )
        if scale and scale not in scales:
            scales.append(scale)
    # Ranges read backward look like odds, but odds have a 1 in them.
    return [s for s in scales if s.kind != Kind.RATIO or any(1 in (pair or ()) for pair in dates)]


def with_commas(labels: Sequence[str]) -> list[str]:
    """The labels, with `+2,3` again where a spreadsheet with a decimal comma made the number 2.3 of that list."""
    decimals = {label: found for label in labels if (found := re.fullmatch(r"([+-]?)(\d+)\.(\d+)", label))}
    is_signed, lists = any(re.match(r"[+\u2212-]\d", label) for label in labels), {}
    for label, (sign, whole, part) in ((label, found.groups()) for label, found in decimals.items()):
        for other in [int(whole) + 1, int(whole) - 1][: 1 + (sign == "-")]:
            if str(other).rstrip("0") == part:
                lists[label] = f"{sign or '+' * is_signed}{whole},{other}"
    are_true_decimals = len(lists) < len(decimals) or (not is_signed and all(each.endswith(".5") for each in lists))
    return list(labels) if are_true_decimals else [lists.get(label, label) for label in labels]


@lru_cache(32768)  # as many as a file may have, since each is asked about again and again
def looks_like_label(text: str) -> bool:
    """Whether a text could label a column or a row, whatever its neighbours."""
    text = without_time(text)
    if len(text) > 40 or not re.search(r"[\d½¼¾]", text):
        return False
    return bool(as_date(text) or _ratio(text, ":") or _ratio(text, "-|/|to") or _numbers(text) or _thousands(text))


def read_value(text: str, kind: Kind | None, place: str) -> Fraction:
    """One point on the columns' scale, such as `3:1` or `+2`."""
    span = (_ratio(text, ":|-|/|to") if kind == Kind.RATIO else _thousands(text)) if len(text) <= 40 else None
    if span is None:
        example = "odds such as 3:1" if kind == Kind.RATIO else "a number"
        raise InputError(f"{place}: '{text}' is not on the scale of the columns. Give {example}.")
    return span.low + span.strict * (span.above - span.below) * (Fraction(1, 100) if span.below else 1)
