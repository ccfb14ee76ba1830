"""Running a game on esper: the world, the order of the systems, snapshots, the hash, history and the forecast."""
