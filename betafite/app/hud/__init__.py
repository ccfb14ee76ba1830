"""The parts round the boards that play, replays and the editor share: bars, panels, strips and tips."""
