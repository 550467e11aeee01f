"""The game in plain Python. These rules judge every win."""
