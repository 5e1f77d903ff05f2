"""Many games: the turn loop, seeds, workers, the journal and the run folder."""
