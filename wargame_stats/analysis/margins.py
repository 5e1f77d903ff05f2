"""A sampled figure with its margin or its interval, as text."""

from wargame_stats.chance.distribution import percent

MOST_PLACES = 6
"""A margin that is smaller still is only the error of floating point."""


def with_margin(figure: float, margin: float, places: int = 1, sign: str = "+") -> str:
    """With more places where the margin would round to 0, and so make the figure look exact."""
    while round(margin, MOST_PLACES) and not round(margin, places):
        places += 1
    return f"{figure:{sign}.{places}f} ± {margin:.{places}f}"


def with_ends(figure: float, low: float, high: float, places: int = 1, sign: str = "") -> str:
    """Likewise with more places, where the two ends would look the same."""
    while round(high - low, MOST_PLACES) and round(low, places) == round(high, places):
        places += 1
    return "{} ({} to {})".format(*(f"{each:{sign}.{places}f}" for each in (figure, low, high)))


def share_with_ends(share: float, low: float, high: float, places: int = 0, end_places: int | None = None) -> str:
    """In percent. 0% and 100% are only what is exactly so, and the two ends never look the same unless they are."""
    end_places = places if end_places is None else end_places
    while round(high - low, MOST_PLACES) and percent(low, end_places) == percent(high, end_places):
        end_places += 1
    return f"{percent(share, places)} ({percent(low, end_places)} to {percent(high, end_places)})"
