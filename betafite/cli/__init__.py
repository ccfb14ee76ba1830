"""What each command does. Each function returns the exit status, and is imported only when its command is given."""
