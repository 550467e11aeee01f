"""Reading a file of a game's own deals."""
