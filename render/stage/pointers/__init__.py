"""What the stage points out: choices, gauges and the forecast."""
