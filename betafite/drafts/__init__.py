"""The editor's model, which needs no window: unfinished levels, and how they are changed, proven and saved."""
