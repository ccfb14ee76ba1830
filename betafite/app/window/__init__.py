"""The real window, on each operating system."""
