"""All that touches pyglet: the window, its screens, input, meshes, sound and the rendering system."""
