"""The basic meshes, materials and colours that everything on a stage is built from."""
