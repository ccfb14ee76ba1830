"""Opening what is dropped, pasted or chosen: a level, a pack, a game or a picture."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from msgspec import structs

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import Choice, cancel_button
from betafite.app.screen import Screen
from betafite.app.sharing.report import ReportScreen, lines_of
from betafite.night.codes import read_code as read_night_code
from betafite.progress.receiving import receive_level, receive_win
from betafite.saves.library import OnClash, PackClash
from betafite.text import _, ngettext, words
from components.level import Level
from plates.codes import Kind
from plates.files.reading import BadInput, CheckFailed, read_bytes
from plates.level_files import is_level_file
from plates.log_playback import Recording
from plates.logs import LARGEST_LOG, TOO_LARGE, Log
from plates.packs import Pack, checked, is_pack, read_pack, unzipped
from plates.pictures import is_picture, read_picture
from plates.sources import PNG, ZIP, code_in, is_level_or_log, level_or_log, own_text
from render.ui import Button

MOST_AT_ONCE = 50


class Arrival(NamedTuple):
    """What to show of something that has been read, and perhaps added to the player's folder."""

    screens: Sequence[routes.Route]
    key: str | None = None
    """Where the gallery lists it."""
    dialog: Screen | None = None


def open_files(app: App, paths: Sequence[Path]) -> None:
    if len(paths) > MOST_AT_ONCE:
        advice = _("At most {most} files can be opened at once. Their folder opens as a pack.", most=MOST_AT_ONCE)
        app.push(ReportScreen(app, _("This can’t be opened"), [advice]))
    else:
        _show(app, [partial(_from_file, app, path) for path in paths])


def paste(app: App) -> None:
    """A code, the text of a level or a log, a night's code, or files that were copied in a file manager."""
    text = app.clipboard.get_clipboard_text()
    data, paths = text.encode(errors="replace"), list(map(path_of, text.strip().splitlines()[: MOST_AT_ONCE + 1]))
    if paths and all(path.is_absolute() and os.path.lexists(path) for path in paths):
        open_files(app, paths)
    elif is_level_or_log(data):
        _show(app, [partial(_from_bytes, app, data, _("pasted text"))])
    elif _is_night_code(text):
        app.open(routes.NightSetup(text))
    else:
        note = _("Copy a friend’s code first. The whole message will do.")
        app.push(Choice(app, _("There is no code on the clipboard"), note))


def path_of(text: str) -> Path:
    """As a person or a file manager writes it: in quotes, from `~`, or as a `file:` address."""
    text = text.strip().strip("\"'")
    if text.startswith("file:///"):
        text = unquote(urlsplit(text).path, errors="surrogateescape")
        text = text[1:] if text[2:3] == ":" else text  # A drive's letter.
    return Path(os.path.expanduser(text.replace("\0", "")))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def _is_night_code(text: str) -> bool:
    with suppress(ValueError):
        return bool(read_night_code(text))
    return False


def _show(app: App, takers: Sequence[Callable[[], Arrival]]) -> None:
    """One thing opens. Several are shown in the gallery."""
    arrivals, problems = [], []
    for take in takers:
        try:
            arrivals.append(take())
        except (BadInput, CheckFailed) as error:
            problems += lines_of(error)[: 2 if takers[1:] else None]
    keys = [each.key for each in arrivals if each.key]
    for route in [routes.Gallery(keys[0])] if keys and arrivals[1:] else arrivals[0].screens if arrivals else ():
        app.open(route)
    for dialog in filter(None, (each.dialog for each in arrivals)):
        app.push(dialog)
    if problems:
        app.sounds.play("refuse")
        app.push(
            ReportScreen(app, _("Not all of these can be opened") if arrivals else _("This can’t be opened"), problems)
        )


def _from_file(app: App, path: Path) -> Arrival:
    if is_pack(path):
        return _from_pack(app, read_pack(path))
    if os.path.exists(path) and not path.is_file():  # noqa: PTH110 - it never raises. A pipe would stall the window.
        raise BadInput(_("this is not an ordinary file")).named(path.name)
    picture = is_picture(path)
    data = b"" if picture and path.suffix.lower() not in ("", ".png") else read_bytes(path, LARGEST_LOG, TOO_LARGE)
    if picture and not (data.startswith(PNG) and code_in(data)):
        read_picture(path)
        return Arrival([routes.Editor(path)])
    if data.startswith(ZIP):
        return _from_pack(app, unzipped(data, path.name))
    if not (is_level_or_log(data) or is_level_file(path) or path.suffix.lower() == ".jsonl"):
        raise BadInput(_("this is not a level, a pack, a log, a code or a picture")).named(path.name)
    return _from_bytes(app, data, path.name, path)


def _from_bytes(app: App, data: bytes, source: str, path: Path | None = None) -> Arrival:
    found = level_or_log(data, source, Kind.GAME if source.lower().endswith(".jsonl") else None)
    return _from_level(app, found, own_text(data), path) if isinstance(found, Level) else _from_log(app, found, path)


def _from_level(app: App, level: Level, text: str | None, path: Path | None) -> Arrival:
    """In the editor a level's file is opened where it is, to be edited."""
    if path and text and any(screen.edits_levels for screen in app.screens):
        return Arrival([routes.Editor(path)])
    key, level = receive_level(app.saves, level, text)
    return Arrival([routes.Play(key, level)], key)


def _from_log(app: App, log: Log, path: Path | None) -> Arrival:
    """A pasted win is not played unasked, as it would give the level away."""
    recording = Recording(log)
    app.notices.extend([words(log.warning)] if log.warning else [])
    if not recording.game.position.won:
        return Arrival([routes.Watch(recording)])
    key, level = receive_win(app.saves, log, path)
    return Arrival([routes.Gallery(key), routes.Scores(key, level), *([routes.Watch(recording)] if path else [])], key)


def _from_pack(app: App, pack: Pack, on_clash: OnClash = OnClash.ASK) -> Arrival:
    good = checked(structs.replace(pack, source=Path(pack.source).name))
    try:
        group, is_new = app.saves.library.add_pack(good, on_clash)
    except PackClash as clash:
        return Arrival([], dialog=_clash_question(app, pack, clash))
    key, count = app.saves.key_of(group.paths[0]), len(group.paths)
    added = ngettext("Added {title}: {count} level", "Added {title}: {count} levels", count, title=group.heading)
    heading = added if is_new else _("{title} is already here", title=group.heading)
    left_out = [_("These levels are left out:"), *lines_of(BadInput(*good.left_out))] if good.left_out else []
    lines = [*(words(each.message) for each in good.warnings), *left_out]
    return Arrival([routes.Gallery(key)], key, ReportScreen(app, heading, lines) if lines or not is_new else None)


def _clash_question(app: App, pack: Pack, clash: PackClash) -> Screen:
    def answer(on_clash: OnClash) -> None:
        _show(app, [partial(_from_pack, app, pack, on_clash)])

    note = _(
        "It differs from this one. If you replace it, its files move to {folder}, and your medals stay on each level "
        "whose rules are the same.",
        folder=str(app.saves.library.replaced),
    )
    buttons = [
        Button(_("Keep both"), partial(answer, OnClash.KEEP_BOTH), primary=True, key="both"),
        Button(_("Replace it"), partial(answer, OnClash.REPLACE), key="replace"),
        cancel_button(app),
    ]
    return Choice(app, _("You already have {title}", title=clash.group.heading), note, buttons)
