"""What is drawn round and over the boards. Each part reads a position, and none gives a command itself."""
