"""Levels: the file format, the shipped files, simulation, solvers and the generator."""
