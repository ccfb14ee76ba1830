"""A small OpenGL renderer. Scene code builds `layers` of `mesh`es, and hands them to `SceneRenderer`, which caches."""
