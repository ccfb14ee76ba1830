"""`betafite export`. It reads its input first, so that bad input is refused where nothing can be drawn."""

from pathlib import Path

from msgspec import structs

from betafite.app.window.launch import need_hidden_context
from betafite.cli.inputs import level_path, load_level_or_log
from betafite.cli.log_input import played
from betafite.cli.output_file import check_output, write_output
from betafite.cli.progress_bar import progress
from betafite.saves import SaveStore
from betafite.text import _
from components.level import Level, shown_name
from plates.files.reading import BadInput, CheckFailed
from plates.log_playback import Recording
from plates.logs import Log

Size = tuple[int, int]


def export(
    level: str, output: Path, as_print: bool, size: Size | None, speed: float | None, player: str | None
) -> None:
    if (ending := output.suffix.lower()) not in (".png", ".gif"):
        raise BadInput(_("{path}: the name must end in .png or .gif", path=output))
    if speed and ending != ".gif":
        raise BadInput(_("betafite export: --speed is for a clip, whose name ends in .gif"))
    if as_print and ending != ".png":
        raise BadInput(_("betafite export: --print makes a .png. A clip of a win always ends on its print"))
    check_output(output, source := level_path(level))
    if isinstance(found := load_level_or_log(level), Log):
        recording = played(structs.replace(found, player=shown_name(player or found.player)), Recording)
        if as_print and not recording.ends_in_a_win:
            raise CheckFailed(_("{name}: this game is not won, so it has no print", name=level))
        picture = _clip(recording, size, speed or 1) if ending == ".gif" else _still(recording, size, as_print)
    elif as_print or ending == ".gif":
        raise BadInput(_("{name}: this is a level. A print or a clip is made from the log of a game", name=level))
    else:
        picture = _level_picture(found, size)
    write_output(output, picture, source)


def _level_picture(level: Level, size: Size | None) -> bytes:
    need_hidden_context()
    from betafite.app.watch.cards import CARD_SIZE, level_png

    return level_png(level, size or CARD_SIZE)


def _still(recording: Recording, size: Size | None, as_print: bool) -> bytes:
    need_hidden_context()
    if as_print:
        from betafite.app.watch.cards import CARD_SIZE, WinCard

        return WinCard(recording, SaveStore()).png(size or CARD_SIZE)
    from render.export import BOARD_SIZE, export_png

    return export_png(recording.level, recording.game.position, size or BOARD_SIZE)


def _clip(recording: Recording, size: Size | None, speed: float) -> bytes:
    need_hidden_context()
    from betafite.app.watch.clip import Clip

    clip = Clip(recording, SaveStore(), size, speed)
    with progress(_("Drawing")) as show:
        for share in clip.draw():
            show(share)
        return clip.gif()
