"""A sampled figure with its margin, as text."""

MOST_PLACES = 6
"""A margin that is smaller still is only the error of floating point."""


def with_margin(figure: float, margin: float, places: int = 1, sign: str = "+") -> str:
    """With more places where the margin would round to 0, and so make the figure look exact."""
    while round(margin, MOST_PLACES) and not round(margin, places):
        places += 1
    return f"{figure:{sign}.{places}f} ± {margin:.{places}f}"
