"""The screens round the game: title, gallery, calendar, story, settings and help."""
