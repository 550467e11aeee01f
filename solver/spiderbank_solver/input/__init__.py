"""The door: all that reads and checks what users bring."""
