"""Work that runs in another process."""
