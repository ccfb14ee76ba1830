"""Where the player stands: which levels are open."""
