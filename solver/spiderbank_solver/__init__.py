"""Rules, notation, deals and the search. Private: import from `spiderbank` instead."""
