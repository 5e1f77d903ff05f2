"""Random scenarios for each engine, valid and nearly so, and what must hold when they are played.

`python -m tests.odd_scenarios GAME FIRST LAST` plays the extremes, and those of some seeds.
Set NUMBA_BOUNDSCHECK=1 for it.
"""
