"""Codes: a level or a game as one line of letters and digits. docs/sharing.md gives the format."""

from plates.codes.contents import USUAL_LENGTH, game_code, level_code, read_code
from plates.codes.finding import Kind, has_code

__all__ = ["USUAL_LENGTH", "Kind", "game_code", "has_code", "level_code", "read_code"]
