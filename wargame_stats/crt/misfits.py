"""Why a grid is no table in some layout. Many layouts are tried, and the one that got furthest is told of."""

from enum import IntEnum, auto

from wargame_stats.crt.sheets import Cell
from wargame_stats.errors import InputError

NOT_A_ROLL = "is not a roll. Give a number, or a span such as 2-4."
NOT_A_LABEL = "is not a column's label. Give odds such as 3:1, a number, or a range."


class Progress(IntEnum):
    """How far a reading got. From `AT_FAULT` on, the table has surely been found."""

    EMPTY = auto()
    NO_HEADING = auto()
    NO_ROLLS = auto()
    NO_LABELS = auto()
    NOT_SPLIT = auto()
    BAD_LABEL = auto()
    AT_FAULT = auto()
    BAD_CELL = auto()
    PAST_LIMIT = auto()


class Misfit(InputError):
    """The grid holds no table in this layout."""

    def __init__(self, progress: Progress, message: str) -> None:
        super().__init__(message)
        self.progress = progress


def misfit_at(place: str, progress: Progress, cell: Cell, cause: str) -> Misfit:
    """The misfit that names a cell and quotes it."""
    return Misfit(progress, f"{place}, {cell.address}: '{cell.text[:40]}' {cause}")


def furthest(misfits: list[Misfit]) -> Misfit:
    """The first of those that got furthest."""
    return max(misfits, key=lambda misfit: misfit.progress)
