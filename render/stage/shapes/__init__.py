"""The kit that everything on the stage is built from."""
