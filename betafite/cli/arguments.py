"""The arguments and the help of each command."""

from argparse import ArgumentTypeError
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path

from betafite.cli.parser import Parser, speak_our_language
from betafite.text import _
from components.tables import Mode

SIDES, SPEEDS = (160, 1920), (0.25, 8)
"""The least and the most, for `export`."""


def build_parser() -> Parser:
    speak_our_language()
    about = _("Expose a photographic plate while clockwork automata hold off the rust.")
    parser = Parser(
        prog="betafite",
        description=about + " " + _("With no command, opens the game where you left it."),
        epilog=_("Exit status: 0 done, 1 a check failed or nothing was found, 2 bad input or usage."),
    )
    parser.add_argument("--version", action="store_true", help=_("Print the version."))
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", dest="command")
    output = _("Write here, not to standard output.")
    level = _("A level's name, file or code, or - for standard input.")
    log = _("A game's log or code, or - for standard input.")

    def command(name: str, purpose: str) -> Parser:
        added: Parser = commands.add_parser(name, help=purpose, description=purpose)
        return added

    play = command("play", _("Open the game on a level, from its start."))
    play.add_argument("level", metavar="LEVEL", help=level)
    play.add_argument("--record", metavar="FILE", type=Path, help=_("Write the game's log here."))

    replay = command("replay", _("Play a log and print the result."))
    replay.add_argument("path", metavar="LOG", help=log)
    manner = replay.add_mutually_exclusive_group()
    manner.add_argument("--json", dest="as_json", action="store_true", help=_("Print the result as one JSON object."))
    manner.add_argument("--watch", action="store_true", help=_("Show the game in the window."))

    levels = command("levels", _("List the shipped levels."))
    levels.add_argument("--mine", action="store_true", help=_("List your own levels, and those that you have added."))
    levels.add_argument("--json", dest="as_json", action="store_true", help=_("Print the list as JSON."))

    verify = command("verify", _("Check that stored solutions win. With no level, check every shipped one."))
    verify.add_argument("names", metavar="LEVEL", nargs="*", help=_("A level's name, file or code, or a pack."))
    verify.add_argument("--json", dest="as_json", action="store_true", help=_("Print the results as JSON."))

    solve = command("solve", _("Search for a win, and write it as a log. With several levels, print a line for each."))
    solve.add_argument("names", metavar="LEVEL", nargs="+", help=_("A level's name, file or code, or an image."))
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

    command("edit", _("Open the editor, on a level file or an image.")).add_argument("path", metavar="FILE", nargs="?")

    export = command(
        "export", _("Draw a game's final position, its print or a clip of it, or a level with no spoiler.")
    )
    export.add_argument("level", metavar="LOG|LEVEL")
    export.add_argument("-o", dest="output", metavar="FILE", type=Path, required=True, help=_("A .png or a .gif."))
    printed = _("Draw the developed print with its scores. The file then serves as the log.")
    export.add_argument("--print", dest="as_print", action="store_true", help=printed)
    export.add_argument("--size", metavar="WxH", type=_size, help=_("In pixels, such as 800x600."))
    export.add_argument("--speed", metavar="N", type=_speed, help=_("Of a clip: 2 is twice as fast (1)."))
    export.add_argument("--name", dest="player", metavar="NAME", help=_("The name to show beside a win."))

    share = command("share", _("Print a level or a game as a code, to send in a chat."))
    share.add_argument("level", metavar="LEVEL|LOG")
    share.add_argument("--name", dest="player", metavar="NAME", help=_("The name that a game is sent under."))
    share.add_argument("-o", dest="output", metavar="FILE", type=Path, help=output)

    add = command("add", _("Put a level, a pack or a friend's win in the gallery."))
    add.add_argument("names", metavar="FILE|FOLDER|CODE", nargs="+")
    add.add_argument("--name", dest="player", metavar="NAME", help=_("The name to show beside a win."))
    clash = partial(add.add_mutually_exclusive_group().add_argument, dest="on_clash", action="store_const")
    clash("--replace", const="REPLACE", help=_("Take the place of a pack that has the same title."))
    clash("--keep-both", const="KEEP_BOTH", help=_("Add it beside a pack that has the same title."))

    compare = command("compare", _("Print a table of wins against a level's pars."))
    compare.add_argument("level", metavar="LEVEL", help=level)
    compare.add_argument("names", metavar="LOG", nargs="+", help=log)
    compare.add_argument("--json", dest="as_json", action="store_true", help=_("Print the results as JSON."))
    return parser


def _seconds(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) < inf:
            return float(word)
    raise ArgumentTypeError(_("must be a number above 0, not {word}", word=repr(word)))


def _size(word: str) -> tuple[int, int]:
    with suppress(ValueError):
        width, height = map(int, word.lower().replace("×", "x").split("x"))
        if min(width, height) >= SIDES[0] and max(width, height) <= SIDES[1]:
            return width, height
    limits = {"low": SIDES[0], "high": SIDES[1], "word": repr(word)}
    raise ArgumentTypeError(_("must be a width and a height from {low} to {high}, as in 800x600, not {word}", **limits))


def _speed(word: str) -> float:
    with suppress(ValueError):
        if SPEEDS[0] <= float(word) <= SPEEDS[1]:
            return float(word)
    limits = {"low": str(SPEEDS[0]), "high": SPEEDS[1], "word": repr(word)}
    raise ArgumentTypeError(_("must be a number from {low} to {high}, not {word}", **limits))
