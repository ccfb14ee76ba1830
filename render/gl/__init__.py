"""A small renderer: meshes in layers, each drawn once and kept until it changes."""
