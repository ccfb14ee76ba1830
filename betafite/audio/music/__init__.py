"""Music: `themes` are varied and arranged without end, and `mixer` turns the notes into samples."""
