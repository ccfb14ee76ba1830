"""A level's title with its author."""

from betafite.text.messages import _
from betafite.text.names import level_words
from components.level import Level


def credited_title(level: Level) -> str:
    title = level_words(level.title)
    return _("{title}, by {author}", title=title, author=level.author) if level.author else title
