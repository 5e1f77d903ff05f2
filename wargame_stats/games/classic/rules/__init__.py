"""The sequence of play and its decisions. These rules offer options and apply them, and hold no judgement."""
