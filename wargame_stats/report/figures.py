"""The look that all plots share. No plot touches pyplot, or depends on the user's Matplotlib settings."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

SIDE_COLOURS = ("#c0392b", "#2166ac")
_USUAL_FONT = "DejaVu Sans"
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a $ in a user's label is a dollar sign
    "svg.fonttype": "none",
    "svg.hashsalt": "wargame-stats",
    "font.size": 9.5,
    "axes.titlesize": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


@contextmanager
def _our_style() -> Iterator[None]:
    """A letter that no installed font has is a box in a picture. In a page the browser draws it."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


class _Figure(Figure):
    """Matplotlib makes ticks as it draws, so a figure that is handed to a user must take its style along."""

    def draw(self, renderer: Any) -> None:
        with _our_style():
            ticks = [label for axes in self.axes for label in (*axes.get_xticklabels(), *axes.get_yticklabels())]
            for text in (*ticks, *self.findobj(Text)):
                if fonts := sorted({font for letter in text.get_text() if (font := _other_font(letter))}):
                    text.set_fontfamily(["sans-serif", *fonts])
            super().draw(renderer)

    def get_tightbbox(self, *arguments: Any, **options: Any) -> Any:
        with _our_style():
            return super().get_tightbbox(*arguments, **options)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with _our_style():
            super().savefig(*arguments, **options)


@cache
def _other_font(letter: str) -> str | None:
    """For a letter that the usual font lacks, such as 日: an installed font that has it."""
    if letter.isascii() or ord(letter) in _letters_of(_USUAL_FONT):
        return None
    regular = {each.name for each in fontManager.ttflist if each.style == "normal" and each.weight == 400}
    names = sorted(name for name in regular if not name.startswith("Last Resort"))  # it has a box for every letter
    return next((name for name in names if ord(letter) in _letters_of(name)), None)


@cache
def _letters_of(font: str) -> frozenset[int]:
    return frozenset(FT2Font(findfont(FontProperties(family=[font]))).get_charmap())


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A figure, in inches. Draw it inside the block."""
    with _our_style():
        yield _Figure((width, height), layout="constrained")


def as_bytes(figure: Figure, kind: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def as_uri(figure: Figure) -> str:
    """For the `src` of an image in a page."""
    return "data:image/svg+xml;base64," + base64.b64encode(as_bytes(figure, "svg")).decode()
