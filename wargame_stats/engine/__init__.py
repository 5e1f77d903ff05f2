"""What every game on a map shares. It holds no judgement."""
