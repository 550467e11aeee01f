"""What `spiderbank sdk` writes: the native libraries, and all that a game needs to use them."""
