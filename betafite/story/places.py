"""The room in which a level is played."""

from betafite.story.pages import chapter_of
from render.stage.scenery.rooms import ROOMS, Room


def room_of(key: str) -> Room | None:
    """None for a level outside the campaign."""
    return None if (chapter := chapter_of(key)) is None else ROOMS[chapter]
