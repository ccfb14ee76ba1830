"""All drawing: OpenGL, the 3D stages and their models, fonts, widgets, prints and the rendering system."""
