"""A level's guide: its steps, the solution that it leads along, and which step shows."""
