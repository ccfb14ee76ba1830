"""The `betafite` command: it runs a subcommand, and gives the exit status of each way that it can end."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from glob import glob
from itertools import takewhile
from typing import Any

from betafite import __version__
from betafite.cli.arguments import build_parser
from betafite.cli.inputs import codes_joined, taken_in
from betafite.cli.printing import DONE, INTERRUPTED, PIPE_CLOSED, failure, say, warn
from betafite.home import chosen_language
from betafite.text import _
from betafite.text.language import ENGLISH, use_language
from plates.files.reading import BadInput, CheckFailed


def main(words: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):  # Asked first, as a replay is quicker without this import.
        from multiprocessing import freeze_support

        freeze_support()
    # numpy reads this on import. The searches' products are small, and more threads only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A polite kill ends the game or a search as cleanly as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        words = list(codes_joined(_seed_joined(sys.argv[1:] if words is None else words)))
        use_language(ENGLISH if _asks_for_json(words) else chosen_language())
        options = vars(build_parser().parse_args(words))
        if options.pop("version"):
            say(f"betafite {__version__}")
            return DONE
        _take_in(options)
        command = options.pop("command")
        if command in (None, "play", "edit") or options.get("watch"):
            return _run_in_window(command, options)
        return _function_for(command)(**options) or DONE
    except (BadInput, CheckFailed) as error:
        status, lines = failure(error)
        warn(*lines)
        if sys.stderr is None:  # Windows gives a program with no console nowhere to print.
            from betafite.cli.crashes import show_box

            show_box(lines)
        return status
    except KeyboardInterrupt:
        warn(_("Stopped."))
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED


def _asks_for_json(words: Sequence[str]) -> bool:
    """JSON holds names and errors, and is in English. The parser needs the language, and so can't be asked."""
    return any(word.startswith("--j") and "--json".startswith(word) for word in takewhile("--".__ne__, words))


def _run_in_window(command: str | None, options: dict[str, Any]) -> int:
    try:
        return _function_for(command)(**options) or DONE
    except BadInput:
        raise
    except Exception as error:
        from betafite.cli.crashes import report_crash

        return report_crash(error)


def _take_in(options: dict[str, Any]) -> None:
    """Expands wildcards, reads standard input and holds codes, in the words that name a command's input."""
    single = [key for key in ("level", "path") if options.get(key) is not None]
    names = [name for word in options.get("names", ()) for name in _matches(word)]
    taken = taken_in([*(str(options[key]) for key in single), *names])
    options |= dict(zip(single, taken, strict=False)) | ({"names": taken[len(single) :]} if "names" in options else {})


def _function_for(command: str | None) -> Any:
    """Imports only what the command needs. Each is a function of its own name, which may return an exit status."""
    module: Any
    match command:
        case "add":
            from betafite.cli import add as module
        case "compare":
            from betafite.cli import compare as module
        case "export":
            from betafite.cli import export as module
        case "generate":
            from betafite.cli import generate as module
        case "levels":
            from betafite.cli import levels as module
        case "replay":
            from betafite.cli import replay as module
        case "share":
            from betafite.cli import share as module
        case "solve":
            from betafite.cli import solve as module
        case "verify":
            from betafite.cli import verify as module
        case _:
            from betafite.cli import windowed as module
    return getattr(module, command or "resume")


def _matches(word: str) -> list[str]:
    """The files that a word with `*` or `?` stands for, or else the word. Windows' shells leave this to the program."""
    if os.path.lexists(word):
        return [word]
    return sorted(glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207 (`Path.glob` takes no absolute pattern)


def _seed_joined(words: Sequence[str]) -> list[str]:
    """Any text is a seed, but argparse would take one that starts with a dash for an option."""
    rest = iter(words)
    return [f"--seed={seed}" if word == "--seed" and (seed := next(rest, None)) is not None else word for word in rest]
