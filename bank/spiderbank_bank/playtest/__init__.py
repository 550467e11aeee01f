"""How often fair players win each deal, and what they score."""
