"""What a result does, one step at a time. The calculator and the compiled games both call these."""

from wargame_stats.crt.legend import ALL, MATCH
from wargame_stats.jit.rules import Values, rule

ATTACKER, DEFENDER = 0, 1


@rule
def first_to_lose(attacker_loses: int) -> int:
    """The attacker, unless its loss must match the defender's."""
    return DEFENDER if attacker_loses == MATCH else ATTACKER


@rule
def loss_owed(loses: int, in_factors: bool, others_factors: Values) -> tuple[Values, bool]:
    """A side's loss, and whether it is counted in factors, once the other side has lost so many."""
    return (others_factors, True) if loses == MATCH else (loses, in_factors)


@rule
def loses_whole_unit(owed: Values, in_units: bool) -> bool:
    """Whether the next unit to be hit is lost whole, and not by one step."""
    return bool(in_units or owed == ALL)


@rule
def still_owed(owed: Values, in_factors: bool, factors: Values) -> Values:
    """After a hit that took so many factors."""
    return owed if owed == ALL else owed - (factors if in_factors else 1)


@rule
def repeated(loses: Values, retreats: Values, states: Values, no_state: Values) -> tuple[int, int, Values]:
    """The loss, retreat and further state of a side that is put in a state again.

    Each argument is that state's `again`, for the attacker and the defender. It falls on whichever is in the state.
    """
    further = states[DEFENDER] if states[DEFENDER] != no_state else states[ATTACKER]
    return max(loses[ATTACKER], loses[DEFENDER]), max(retreats[ATTACKER], retreats[DEFENDER]), further


@rule
def rounded(top: int, bottom: int, up: bool) -> int:
    """One unit's multiplied strength, where the rules drop its fraction or round it up."""
    return (top + (bottom - 1) * up) // bottom
