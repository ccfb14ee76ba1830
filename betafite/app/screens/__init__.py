"""The screens round the game: title, gallery, pause, settings, help and the developed print."""
