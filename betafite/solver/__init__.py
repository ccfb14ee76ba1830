"""Searches for a way to win. Whatever they return has been played through the real systems."""
