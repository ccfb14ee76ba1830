"""`betafite share`."""

from pathlib import Path

from betafite.cli.inputs import level_path, load_level_or_log
from betafite.cli.log_input import played
from betafite.cli.output_file import check_output, write_output
from betafite.cli.printing import warn
from betafite.saves import SaveStore
from betafite.text import _
from components.level import Level
from plates import logs
from plates.codes import USUAL_LENGTH, game_code, level_code


def share(level: str, player: str | None, output: Path | None) -> None:
    check_output(output, path := level_path(level))
    if isinstance(found := load_level_or_log(level), Level):
        code = level_code(found)
    else:
        name = (found.player or SaveStore().settings.player_name or "") if player is None else player
        code = game_code(played(found, logs.replay), name, found.helped)
    write_output(output, f"{code}\n".encode(), path)
    if len(code) > USUAL_LENGTH:
        length = float(len(code))
        warn(_("The code has {length} characters, which some chats would cut. Send it as a file.", length=length))
