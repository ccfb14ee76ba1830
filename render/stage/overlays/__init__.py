"""What is marked on a stage for the player: choices, warnings and the forecast."""
