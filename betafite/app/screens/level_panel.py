"""The gallery's side panel: the chosen level, with its bests on their scales."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.bar_text import byline
from betafite.app.hud.descriptions import goal
from betafite.app.hud.medal_scale import Mark, friends_marks, measure_block
from betafite.app.hud.medals import metal_of
from betafite.app.screens.level_tile import print_or_plate
from betafite.progress.level_lists import GalleryEntry, Unreadable
from betafite.saves.friends import FriendsWin
from betafite.story.pictures import print_name
from betafite.text import _, label, level_words, words
from plates.files.reading import BadInput, CheckFailed
from plates.log_playback import Recording
from plates.logs import read_log
from plates.medal_scales import Scale
from plates.position_report import measure_names
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Button, Column, theme, widgets

PRINT_HEIGHT = 150


def level_panel(
    column: Column, app: App, entry: GalleryEntry, scales: dict[str, Scale], wins: Sequence[FriendsWin], why_shut: str
) -> None:
    ui, level, won = column.ui, entry.level, entry.record.won
    height = ui.px(PRINT_HEIGHT)
    if not ui.cramped:
        print_or_plate(ui, Rect.around(*column.row(height, ui.px(8)).centre, height * ASPECT, height), entry)
    name, lesson = (print_name(level), level.notes.get("lesson")) if won else ("", None)
    column.text(name or label(level.mode), theme.TINY, theme.BRASS, "centre")
    column.text(level_words(level.title), theme.HEADING, theme.BRASS_LIGHT, "centre")
    byline(column, level, "centre")
    about = level_words(lesson) if isinstance(lesson, str) else goal(level)
    column.text(about if entry.is_open else why_shut, theme.SMALL, theme.MUTED, "centre")
    if won and not entry.record.bests:
        column.text(_("Won with help. Win it on your own for medals."), theme.SMALL, theme.COOL, "centre")
    column.gap(8)
    buttons = [Button(_("Play"), partial(play, app, entry), "play", primary=True, enabled=entry.is_open, key="play")]
    if entry.path:
        buttons.append(Button(_("Edit"), partial(app.open, routes.Editor(entry.path)), "pencil", key="edit"))
    if entry.is_open:
        buttons.append(Button(_("Copy code"), partial(app.open, routes.CopyLevel(level)), "copy", key="code"))
    if wins:
        buttons.append(Button(_("Friends"), partial(app.open, routes.Scores(entry.key, level)), "star", key="friends"))
    widgets.button_grid(column, buttons, height=widgets.BUTTON_HEIGHT)
    for measure in measure_names(level) if entry.is_open else ():
        best = entry.record.bests.get(measure)
        marks = [*([Mark(_("Best"), best.value)] if best else []), *friends_marks(wins, measure)]
        slot = measure_block(column, level.mode, measure, scales.get(measure), metal_of(entry.record, measure), marks)
        if best:
            Button("", partial(_watch, app, best.log), "film", wordless=True, key=("watch", measure)).place(ui, slot)
            column.y = max(column.y, slot.bottom + ui.px(6))
    if entry.is_open:
        widgets.button_grid(column, [_picture_button(app, entry)], height=30)


def unreadable_panel(column: Column, broken: Unreadable) -> None:
    column.text(_("This file can’t be read"), theme.HEADING, theme.BRASS_LIGHT)
    for error in broken.errors:
        column.gap(6)
        column.text(words(error), theme.SMALL, theme.DANGER)


def play(app: App, entry: GalleryEntry) -> None:
    if entry.is_open:
        app.open(routes.Play(entry.key, entry.level))


def _picture_button(app: App, entry: GalleryEntry) -> Button:
    """The print of the first best, or until there is one the level itself."""
    if best := next(iter(entry.record.bests.values()), None):
        return Button(_("Save print"), partial(_watch, app, best.log, routes.SavePrint), "down", key="picture")
    return Button(_("Save picture"), partial(app.open, routes.SaveLevelPicture(entry.level)), "down", key="picture")


def _watch(app: App, log: Path, route: type[routes.Watch | routes.SavePrint] = routes.Watch) -> None:
    try:
        app.open(route(Recording(read_log(log), unaided=True)))
    except (BadInput, CheckFailed) as error:
        app.notices.append(" ".join([_("That game can’t be shown."), *map(words, error.messages())]))
