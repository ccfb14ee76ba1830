"""A small immediate-mode interface: a screen says afresh what it shows, whenever anything changes."""
