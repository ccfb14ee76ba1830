"""From keys and clicks to actions and controls."""
