"""Game controllers, called pads here: their layout, their input, and the prompts that name their buttons."""
