"""What the window tells the playback process about the music."""

from components.data import Data

CHAPTER_THEMES = 12
"""Themes 0 to 11 are the chapters', from the cellar to the lantern."""
MENU, LONG_NIGHT, ENDING = range(CHAPTER_THEMES, CHAPTER_THEMES + 3)


class Scene(Data):
    """The number of a theme, and the danger from 0 to 1."""

    theme: int = MENU
    danger: float = 0.0


class MusicCue(Data):
    scene: Scene = Scene()
    volume: float = 0.0


SILENCE = MusicCue()
