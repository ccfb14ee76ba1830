"""All on a stage that is not a piece: the rings, the light table and what is round them."""
