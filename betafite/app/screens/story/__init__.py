"""The story's screens: the pages between levels, the album and the ending."""
