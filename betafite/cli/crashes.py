"""Tells the player why the window failed: on standard error, in `error.log`, and where need be in a message box."""

import os
import platform
import stat
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import NamedTemporaryFile

from betafite import __version__
from betafite.app.window.message_box import show_message
from betafite.cli.printing import FAILED, warn
from betafite.home import usual_home
from betafite.text import _, words
from components.message import printable
from plates.files.reading import CheckFailed

LOG_NAME = "error.log"
LONGEST_ERROR = 300


def report_crash(error: Exception) -> int:
    """Returns the exit status. The error's notes are shown after it."""
    sentences = [_cause(error)]
    if log := _write_log(error):
        sentences.append(_("The details are in this log: {log}", log=log))
    sentences += getattr(error, "__notes__", [])
    warn(" ".join(sentences))
    # A download may be started by a launcher that pipes its output to where no player looks.
    if getattr(sys, "frozen", False) or not stderr_is_read():
        show_box(sentences)
    return FAILED


def stderr_is_read() -> bool:
    """Whether it is a terminal or a pipe. A desktop's menu gives a program a file, a socket or nothing."""
    if sys.stderr is None:
        return False
    try:
        return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    except OSError:  # It has no descriptor, so the caller has put a stream of its own in its place.
        return True


def show_box(sentences: Sequence[str]) -> None:
    # What broke the game may break the box, and all has been printed and logged by now.
    with suppress(Exception, KeyboardInterrupt):
        show_message([printable(each) for each in sentences])


def _cause(error: Exception) -> str:
    if isinstance(error, CheckFailed):
        return words(error.message)
    where = traceback.extract_tb(error.__traceback__)[-1]
    facts = {"error": repr(error)[:LONGEST_ERROR], "file": Path(where.filename).name, "line": where.lineno}
    return _("Betafite stopped on an error: {error}, at {file} line {line}.", **facts)


def _write_log(error: Exception) -> Path | None:
    """In the player's folder, or else in the system's temporary one. It holds the last failure alone."""
    when = datetime.now().astimezone().isoformat(timespec="seconds")
    heading = f"Betafite {__version__}, Python {platform.python_version()}, {platform.platform()}, {when}\n\n"
    data = "".join([heading, *traceback.format_exception(error)]).encode(errors="backslashreplace")
    with suppress(OSError):
        usual_home().mkdir(parents=True, exist_ok=True)
        (usual_home() / LOG_NAME).write_bytes(data)
        return usual_home() / LOG_NAME
    with suppress(OSError), NamedTemporaryFile(prefix="betafite-", suffix=".log", delete=False) as file:
        file.write(data)
        file.flush()
        return Path(file.name)
    return None
