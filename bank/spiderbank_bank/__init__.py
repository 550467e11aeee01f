"""Making, checking and measuring banks. Private: import from `spiderbank` instead."""
