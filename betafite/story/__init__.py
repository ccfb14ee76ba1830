"""The story: its words, which of its pages a player has, and the names and drawings of the prints."""
