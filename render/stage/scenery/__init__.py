"""What the pieces stand on and among."""
