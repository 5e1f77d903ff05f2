"""What every scenario has: the file of its settings, and limits on its size."""

SETTINGS = "scenario.toml"
MAX_UNITS, MAX_TURNS = 2000, 99
