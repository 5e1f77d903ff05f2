"""Lines of sight, traced across the plane."""

from math import sqrt

from .grid import WAYS


def place(point):
    return complex(point[0] * sqrt(3), point[1])


def dot(one, other):
    return (one * other.conjugate()).real


def crossed(start, end, nudge):
    """The hexsides that a line crosses, each as two points, once it is moved a little to one side."""
    line = place(end) - place(start)
    origin = place(start) + line * 1j * nudge
    while start != end:
        # It leaves by the side whose dividing line it meets first.
        ahead = [way for way in WAYS if dot(line, place(way)) > 1e-9]
        way = min(ahead, key=lambda w: dot(place(start) + place(w) / 2 - origin, place(w)) / dot(line, place(w)))
        yield start, (start := (start[0] + way[0], start[1] + way[1]))


def is_blocked(board, one, other, nudge):
    for points in crossed(board.grid.points[one], board.grid.points[other], nudge):
        left, entered = map(board.grid.at.get, points)
        if entered not in (None, other) and board.ground(entered).get("blocks_sight"):
            return True
        if left and entered and any(board.hexsides[k].get("blocks_sight") for k in board.kinds_on(left, entered)):
            return True
    return False


def sees(game, one, other):
    blocked = [is_blocked(game.board, one, other, nudge) for nudge in (1e-5, -1e-5)]
    game.log.note("sight: blocked", all(blocked))
    game.log.note("sight: blocked on one side", blocked[0] != blocked[1])
    return not all(blocked)
