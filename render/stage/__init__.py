"""The machine and the plate in 3D."""
