"""Whole-number odds, counted in steps from 1:1: 3:1 is step 2 and 1:3 is step -2."""

from fractions import Fraction

import numpy as np

from wargame_stats.jit.rules import Values, rule


@rule
def ratio_step(attack: Values, defense: Values) -> Values:
    """The odds of whole strengths above 0, rounded for the defender."""
    # Exact below 2**53, and several times quicker than dividing integers and branching.
    above, below = np.int64(attack / defense), np.int64((defense - 1) / attack)
    return above - (attack >= defense) - below


def step_ratio(step: int) -> Fraction:
    """The least ratio that reaches a step."""
    return Fraction(step + 1) if step >= 0 else Fraction(1, 1 - step)
