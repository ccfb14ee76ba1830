"""The world: mustering a level, the order of the systems, snapshots, history and logs."""
