"""A level in play. Input goes to `controller`, commands go through `sender`, and `screen` draws what results."""
