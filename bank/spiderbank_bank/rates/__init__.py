"""Measuring win rates."""
