"""Levels in the making: all of the editor that needs no window."""
