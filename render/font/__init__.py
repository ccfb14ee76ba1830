"""Measuring and drawing text. The game's own typeface is Spectral, under the SIL Open Font Licence in `OFL.txt`."""
