"""How an evaluator learns, from games against itself."""
