"""The `betafite` command: its arguments and help, and the exit status of each way that it can end."""

import io
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from contextlib import suppress
from glob import glob
from math import inf
from pathlib import Path
from typing import Any, NoReturn

from betafite.cli.printing import DONE, INTERRUPTED, PIPE_CLOSED, failure, warn
from betafite.text import _
from components.tables import Mode
from plates.files.reading import BadInput, CheckFailed


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(_("{command}: {mistake}; see `{command} --help`", command=self.prog, mistake=message))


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
        options = vars(build_parser().parse_args(_seed_joined(sys.argv[1:] if words is None else words)))
        if "names" in options:
            options["names"] = [name for word in options["names"] for name in _matches(word)]
        return _function_for(options.pop("command"))(**options) or DONE
    except (BadInput, CheckFailed) as error:
        status, lines = failure(error)
        warn(*lines)
        return status
    except KeyboardInterrupt:
        warn(_("Stopped."))
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED


def _function_for(command: str | None) -> Any:
    """Imports only what the command needs. Each is a function of its own name, which may return an exit status."""
    module: Any
    if command == "replay":
        from betafite.cli import replay as module
    elif command == "solve":
        from betafite.cli import solve as module
    elif command in ("levels", "verify", "generate"):
        from betafite.cli import levels as module
    else:
        from betafite.cli import windowed as module
    return getattr(module, command or "resume")


def build_parser() -> Parser:
    about = _("Expose a photographic plate while clockwork automata hold off the rust.")
    parser = Parser(
        prog="betafite",
        description=about + " " + _("With no command, opens the game where you left it."),
        epilog=_("Exit status: 0 done, 1 a check failed or nothing was found, 2 bad input or usage."),
    )
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", dest="command")
    level, output = _("A shipped level's name, or a level file."), _("Write here, not to standard output.")

    def command(name: str, purpose: str) -> Parser:
        return commands.add_parser(name, help=purpose, description=purpose)

    play = command("play", _("Open the game on a level, from its start."))
    play.add_argument("level", metavar="LEVEL", help=level)
    play.add_argument("--record", metavar="FILE", type=Path, help=_("Write the game's log here."))

    replay = command("replay", _("Play a log and print the result."))
    replay.add_argument("path", metavar="LOG", type=Path)
    manner = replay.add_mutually_exclusive_group()
    manner.add_argument("--json", dest="as_json", action="store_true", help=_("Print the result as one JSON object."))
    manner.add_argument("--watch", action="store_true", help=_("Show the game in the window."))

    levels = command("levels", _("List the shipped levels."))
    levels.add_argument("--json", dest="as_json", action="store_true", help=_("Print the list as JSON."))

    verify = command("verify", _("Check that stored solutions win. With no level, check every shipped one."))
    verify.add_argument("names", metavar="LEVEL", nargs="*", help=level)

    solve = command("solve", _("Search for a win, and write it as a log. With several levels, print a line for each."))
    solve.add_argument("names", metavar="LEVEL", nargs="+", help=_("A shipped level's name, a level file or an image."))
    solve.add_argument("--seconds", metavar="N", type=_seconds, default=60.0, help=_("The time for each level (60)."))
    without = _("Use no such piece, act or fitting. `each` tries each in turn, and the lazy bots.")
    solve.add_argument("--without", metavar="WORD[,WORD]", action="append", help=without)
    result = solve.add_mutually_exclusive_group()
    result.add_argument("-o", dest="output", metavar="LOG", type=Path, help=output)
    result.add_argument("--improve", action="store_true", help=_("Search for better pars, and store them in the file."))

    generate = command("generate", _("Make a new level, with its solution."))
    modes = [mode.value for mode in Mode]
    generate.add_argument("mode", metavar="MODE", type=str.lower, choices=modes, help=", ".join(modes))
    generate.add_argument("--seed", metavar="TEXT", default="", help=_("Any text. The same words give the same level."))
    generate.add_argument("--difficulty", metavar="1-5", type=int, choices=range(1, 6), default=3, help="(3)")
    generate.add_argument("-o", dest="output", metavar="FILE", type=Path, help=output)

    command("edit", _("Open the editor, on a level file or an image.")).add_argument(
        "path", metavar="FILE", type=Path, nargs="?"
    )

    export = command("export", _("Draw a log's final position, or its whole game."))
    export.add_argument("log", metavar="LOG", type=Path)
    export.add_argument("-o", dest="output", metavar="FILE", type=Path, required=True, help=_("A .png or a .gif."))
    return parser


def _seconds(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) < inf:
            return float(word)
    raise ArgumentTypeError(_("must be a number above 0, not {word}", word=repr(word)))


def _matches(word: str) -> list[str]:
    """The files that a word with `*` or `?` stands for, or else the word. Windows' shells leave this to the program."""
    if os.path.lexists(word):
        return [word]
    return sorted(glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207 (`Path.glob` takes no absolute pattern)


def _seed_joined(words: Sequence[str]) -> list[str]:
    """Any text is a seed, but argparse would take one that starts with a dash for an option."""
    rest = iter(words)
    return [f"--seed={seed}" if word == "--seed" and (seed := next(rest, None)) is not None else word for word in rest]
