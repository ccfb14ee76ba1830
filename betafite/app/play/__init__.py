"""A level in play. Input goes to `controller`, commands go through `player`, and `screen` draws what results."""
