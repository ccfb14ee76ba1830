"""Searches for wins, hints and better pars. Whatever they return has been played through the real systems."""
