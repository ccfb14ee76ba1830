"""Watching a log, and making a clip of one."""
