"""The `betafite` command: its words, and the exit status of each way that it can end."""

import io
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from glob import glob
from math import inf
from pathlib import Path
from typing import NoReturn

from betafite.cli.terminal import BAD_INPUT, FAILED, INTERRUPTED, PIPE_CLOSED, mistakes, warn
from components.tables import Mode
from plates.files.reading import BadInput, CheckFailed

LEVEL = "a shipped level's name, or a level file"


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{self.prog}: {message}; see `{self.prog} --help`")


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
        return _action(options.pop("command"))(**options)
    except BadInput as error:
        warn(*mistakes(error))
        return BAD_INPUT
    except CheckFailed as error:
        warn(error)
        return FAILED
    except KeyboardInterrupt:
        warn("Stopped.")
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED


def _action(command: str | None) -> Callable[..., int]:
    """Imports only what the command needs."""
    match command:
        case "replay":
            from betafite.cli.replay import replay_log

            return replay_log
        case "levels" | "verify":
            from betafite.cli.levels import list_levels, verify_levels

            return list_levels if command == "levels" else verify_levels
        case "solve":
            from betafite.cli.solve import solve_levels

            return solve_levels
        case "generate":
            from betafite.cli.generate import generate_level

            return generate_level
    from betafite.cli.windowed import edit, export, play, resume

    windowed: dict[str | None, Callable[..., int]] = {None: resume, "play": play, "edit": edit, "export": export}
    return windowed[command]


def build_parser() -> Parser:
    parser = Parser(
        prog="betafite",
        description="Expose a photographic plate while clockwork automata hold off the rust. "
        "With no command, opens the game where you left it.",
        epilog="Exit status: 0 done, 1 a check failed or nothing was found, 2 bad input or usage.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")

    def command(name: str, purpose: str) -> Parser:
        return commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")

    play = command("play", "open the game on a level, from its start")
    play.add_argument("level", metavar="LEVEL", help=LEVEL)
    play.add_argument("--record", metavar="FILE", type=Path, help="write the game's log here")

    replay = command("replay", "play a log and print the result")
    replay.add_argument("log", metavar="LOG", type=Path)
    manner = replay.add_mutually_exclusive_group()
    manner.add_argument("--json", dest="as_json", action="store_true", help="print the result as one JSON object")
    manner.add_argument("--watch", action="store_true", help="show the game in the window")

    levels = command("levels", "list the shipped levels")
    levels.add_argument("--json", dest="as_json", action="store_true", help="print the list as JSON")

    verify = command("verify", "check that stored solutions win")
    verify.add_argument("names", metavar="LEVEL", nargs="*", help=f"{LEVEL}; with none, every shipped level")

    solve = command("solve", "search for a win, and write it as a log")
    solve.add_argument("names", metavar="LEVEL", nargs="+", help=f"{LEVEL}; with several, prints a line for each")
    solve.add_argument("--seconds", metavar="N", type=_seconds, default=60.0, help="the time for each level (60)")
    result = solve.add_mutually_exclusive_group()
    result.add_argument("-o", dest="output", metavar="LOG", type=Path, help="write here, not to standard output")
    result.add_argument("--improve", action="store_true", help="search for better pars, and store them in the level")

    generate = command("generate", "make a new level, with its solution")
    modes = [mode.value for mode in Mode]
    generate.add_argument("mode", metavar="MODE", type=str.lower, choices=modes, help=", ".join(modes))
    generate.add_argument("--seed", metavar="TEXT", default="", help="any text; the same words give the same level")
    generate.add_argument("--difficulty", metavar="1-5", type=int, choices=range(1, 6), default=3, help="(3)")
    generate.add_argument("-o", dest="output", metavar="FILE", type=Path, help="write here, not to standard output")

    edit = command("edit", "open the editor")
    edit.add_argument("path", metavar="FILE", type=Path, nargs="?")

    export = command("export", "draw a log's final position, or its whole game")
    export.add_argument("log", metavar="LOG", type=Path)
    export.add_argument("-o", dest="output", metavar="FILE", type=Path, required=True, help="a .png or a .gif")
    return parser


def _seconds(word: str) -> float:
    try:
        if 0 < float(word) < inf:
            return float(word)
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number above 0, not {word!r}")


def _matches(word: str) -> list[str]:
    """The files that a word with `*` or `?` stands for, or else the word. Windows' shells leave this to the program."""
    if os.path.lexists(word):
        return [word]
    return sorted(glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207 (`Path.glob` takes no absolute pattern)


def _seed_joined(words: Sequence[str]) -> list[str]:
    """Any text is a seed, but argparse would take one that starts with a dash for an option."""
    rest = iter(words)
    return [f"--seed={seed}" if word == "--seed" and (seed := next(rest, None)) is not None else word for word in rest]
