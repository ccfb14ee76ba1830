"""The pictures of a crew's members, of rewards and of a card's machine."""

from functools import partial

from PIL import Image

from betafite.generator.machines import Member
from betafite.generator.terms import FightKind
from betafite.night.records import Reward
from components.level import Level
from ecs.game import Game
from render.rect import Rect
from render.stage.machine import MachineStage
from render.stage.portraits import portrait
from render.ui import Ui, theme
from render.ui.widgets import model_picture

KIND_ICONS = {
    FightKind.HOLD: "shut",
    FightKind.CLEAR: "spike",
    FightKind.OPEN_VIGIL: "beam",
    FightKind.LAST_HOUR: "moon",
}
REWIND_ICON, CRACK_ICON = "anticlockwise", "flaw"


def show_member(ui: Ui, member: Member, x: float, y: float, size: float, alpha: float = 1) -> None:
    """An automaton, with its fittings on it."""
    side = max(4, round(size))
    if ui.shows(Rect.around(x, y, side, side)):
        make = partial(portrait, member.kind, side, False, member.fittings)
        ui.picture((member, side), make, x, y, theme.faded(theme.WHITE, alpha))


def show_reward(ui: Ui, reward: Reward, x: float, y: float, size: float) -> None:
    if reward.recruit:
        show_member(ui, reward.recruit, x, y, size)
    elif kind := reward.fitting or reward.piece:
        model_picture(ui, kind, x, y, size)
    else:
        ui.icon("cog", x, y, size * 0.9, theme.BRASS_DARK)
        ui.fill(Rect.around(x, y, size * 0.68, size * 0.68), theme.BRASS_LIGHT, size, to=theme.BRASS)
        ui.icon(CRACK_ICON if reward.mends else REWIND_ICON, x, y, size * 0.46, theme.INK)


def show_machine(ui: Ui, level: Level, rect: Rect) -> None:
    """The level as it starts."""
    if ui.shows(rect):
        size = max(1, int(rect.width)), max(1, int(rect.height))
        ui.picture(("start", level.machine, size), partial(_machine_picture, level, size), *rect.centre)


def _machine_picture(level: Level, size: tuple[int, int]) -> Image.Image:
    stage = MachineStage(level)
    stage.frame(Rect(0, 0, *size), size)
    stage.show(Game(level).position)
    picture = stage.image()
    stage.delete()
    return picture
