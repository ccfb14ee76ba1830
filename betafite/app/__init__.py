"""The game as a desktop application: its window, input and screens."""
