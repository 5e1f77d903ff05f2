"""The search of real moves, and the evaluator that judges where they lead."""
