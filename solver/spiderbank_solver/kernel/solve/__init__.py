"""One whole solve: the staged search and the proof in turn, and then shortening."""
