"""The night's clock: the hours round its face, the road so far, and the last hour's picture in the middle."""

from functools import partial
from math import cos, radians, sin

from betafite.app.hud.descriptions import sentences
from betafite.app.hud.prints import show_print, show_target
from betafite.app.night.pictures import KIND_ICONS
from betafite.night.night import Night
from betafite.night.records import HOURS, Fought, Stage
from betafite.night.words import kind_name, reward_name
from betafite.text import _, level_words
from render.rect import Rect
from render.stage.clock_face import HOURS_AT, SOCKET, WELL, bearing_of, clock_face
from render.ui import Column, Ui, theme

PICTURE_SHARE = 1.52
"""The height of the picture, to the radius of its well."""


def dial(column: Column, night: Night) -> None:
    ui, side = column.ui, max(8, round(column.width))
    row, face = column.row(side, ui.px(8)), (side, HOURS, night.hour, night.cracks)
    if ui.shows(row):
        ui.picture(("clock", *face), partial(clock_face, *face), *row.centre)
    (x, y), radius = row.centre, side / 2
    for hour in range(1, HOURS + 1):
        angle, size = radians(bearing_of(hour, HOURS)), side * SOCKET
        socket = Rect.around(x + radius * HOURS_AT * sin(angle), y - radius * HOURS_AT * cos(angle), size, size)
        _hour(ui, socket, hour, night)
    _last_picture(ui, Rect.around(x, y, side * WELL * 0.7, radius * WELL * PICTURE_SHARE), night)


def of_fought(fought: Fought) -> str:
    facts = {"hour": fought.hour, "kind": kind_name(fought.card.kind), "title": level_words(fought.level.title)}
    if not fought.won:
        return _("Hour {hour}: {title} ({kind}) was lost.", **facts)
    reward = _("Reward: {reward}.", reward=reward_name(fought.reward)) if fought.reward else None
    return sentences(_("Hour {hour}: {title} ({kind}) was won.", **facts), reward)


def _hour(ui: Ui, socket: Rect, hour: int, night: Night) -> None:
    """An hour that is past shows its kind of fight, on brass if it was won and struck out if it was lost."""
    size = socket.height
    if fought := next((each for each in night.road if each.hour == hour), None):
        ui.explain(("hour", hour), socket, of_fought(fought))
        top, bottom = (theme.BRASS_LIGHT, theme.BRASS_DARK) if fought.won else (theme.DANGER_DARK, theme.NIGHT)
        ui.fill(socket, top, size, to=bottom)
        icon = KIND_ICONS[fought.card.kind] if fought.won else "flaw"
        ui.icon(icon, *socket.centre, size * 0.58, theme.INK if fought.won else theme.DANGER)
        return
    now = hour == night.hour and night.stage is not Stage.OVER
    last = _("The last hour is a Vigil on open glass, with a nest. It must be won.") if hour == HOURS else None
    ui.explain(("hour", hour), socket, sentences(_("Hour {hour} of {hours}.", hour=hour, hours=HOURS), last))
    if now:
        ui.fill(socket, theme.mixed(theme.NIGHT, theme.COOL, 0.35), size, to=theme.NIGHT)
        ui.outline(socket, theme.COOL, size, 2)
    figure = theme.TextStyle(size * 0.56 / (ui.scale * ui.text_scale), bold=True)
    ui.text(str(hour), socket, figure, theme.WHITE if now else theme.BRASS_DARK, "centre")


def _last_picture(ui: Ui, rect: Rect, night: Night) -> None:
    if night.outcome == "won":
        show_print(ui, night.road[-1].level, *rect.centre, rect.height, developed=True)
    elif picture := night.known_picture:
        ui.explain("last picture", rect, _("The last hour's picture: {title}.", title=level_words(picture.title)))
        show_target(ui, picture.plate, *rect.centre, max(2, round(rect.height)))
    else:
        ui.icon("moon", *rect.centre, rect.width * 0.6, theme.EDGE)
