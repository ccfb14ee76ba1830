"""Where the player stands: which levels are open, and the endless run."""
