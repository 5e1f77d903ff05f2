"""What this game tells the players: its facts for those that search, and its tactics for `regular`."""
