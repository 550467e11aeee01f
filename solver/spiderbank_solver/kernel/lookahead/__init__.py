"""The lookahead: it chooses the top fair or peek hint."""
