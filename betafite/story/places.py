"""The room in which a level is played."""

from betafite.progress.level_lists import shipped_level
from betafite.story.pages import chapter_of
from plates.campaign import shipped
from render.stage.scenery.rooms import ROOMS, Room


def room_of(key: str) -> Room | None:
    """None for a level outside the campaign."""
    return None if (chapter := chapter_of(key)) is None else ROOMS[chapter]


def room_for_title(title: str) -> Room | None:
    """For a log, which holds no key."""
    return next((room_of(name) for name in shipped() if shipped_level(name).title == title), None)
