"""Levels and wins on their way in and out: codes, files, packs and friends' scores."""
