"""Playing a level: from input to commands, and the screen that holds the boards."""
