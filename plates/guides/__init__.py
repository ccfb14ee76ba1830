"""The sentences that lead a player through a level: their format, their solution, and which one shows."""
