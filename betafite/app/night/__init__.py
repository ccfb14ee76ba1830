"""The screens of the Long Night. Its rules are all in `betafite.night`."""
