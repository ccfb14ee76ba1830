"""`betafite levels`."""

import json

from betafite.cli.columns import table
from betafite.cli.inputs import library
from betafite.cli.printing import say, warn
from betafite.text import _, label, level_words, words
from betafite.text.credits import credited_title
from components.level import Level
from plates.campaign import Shipped, load_level, shipped
from plates.files.reading import BadInput


def levels(as_json: bool, mine: bool) -> None:
    if mine:
        return _list_own(as_json)
    found = [(each, load_level(each.path)) for each in shipped().values()]
    if as_json:
        return say(json.dumps([_row(each, level) for each, level in found]))
    lines, road = table(("", each.name, label(level.mode), level_words(level.title)) for each, level in found), None
    for (each, _level), line in zip(found, lines, strict=True):
        if (each.chapter, each.side) != road:
            road, chapter = (each.chapter, each.side), level_words(each.chapter)
            say(_("{chapter}, side road", chapter=chapter) if each.side else chapter)
        say(line)


def _row(each: Shipped, level: Level) -> dict[str, str]:
    place = {"chapter": each.chapter, "road": "side" if each.side else "main"}
    return {"name": each.name, "mode": level.mode, "title": level.title, "path": str(each.path)} | place


def _list_own(as_json: bool) -> None:
    """A file that does not read is named on standard error, and the rest are still listed."""
    names, rows = (own := library()).names(), []
    for group in own.groups():
        found = []
        for path in group.paths:
            name = path.stem
            if names[name.casefold()] != [path] or name.lower() in shipped():
                name = f"{group.folder.name}/{name}"
            try:
                found.append((name, group.read(path), path))
            except BadInput as error:
                warn(*map(words, error.messages(1)))
        for name, level, path in found:
            about = {"path": str(path), "author": level.author, "pack": group.title if group.is_pack else None}
            rows.append({"name": name, "mode": level.mode, "title": level.title} | about)
        if found and not as_json:
            say(group.heading)
            say(*table(("", name, label(level.mode), credited_title(level)) for name, level, _path in found))
    if as_json:
        say(json.dumps(rows))
    elif not rows:
        warn(_("You have no levels yet. Make one with `betafite edit`, or add some with `betafite add`."))
