"""The Long Night: one crew, seven hours of fights, and the rewards between them. See docs/night.md."""
