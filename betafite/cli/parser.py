"""argparse, in the player's language, and with its complaints as `BadInput`."""

import argparse
from argparse import Action, ArgumentError, ArgumentParser, HelpFormatter
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from betafite.cli.columns import width_of, wrapped
from betafite.text import N_, _, words
from components.message import Message, message
from components.mistakes import Mistake, nearest
from plates.files.reading import BadInput

ARGPARSE_SAYS = (
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
)
"""argparse looks these up through its own `_`, which `speak_our_language` points at the catalogue."""


def speak_our_language() -> None:
    vars(argparse)["_"] = lambda text: text and _(text)  # It passes None for a missing description.


class ColumnFormatter(HelpFormatter):
    """argparse takes every character to be one column wide."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in wrapped(text, width - len(indent)))

    def _format_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None) -> str:
        if prefix is not None:  # argparse is only asking for a command's name.
            return super()._format_usage(usage, actions, groups, prefix)
        blank = " " * width_of(_("usage: "))
        return super()._format_usage(usage, actions, groups, blank).replace(blank, _("usage: "), 1)


class Parser(ArgumentParser):
    """It names the command, choice or option that was probably meant."""

    _subcommands: Mapping[str, ArgumentParser] = {}

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=ColumnFormatter, **options)

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        options, unknown = self.parse_known_args(args, namespace)
        for word in unknown[:1]:
            known = self._subcommands.get(options.command, self)._option_string_actions
            long = [option.removeprefix("--") for option in known if option.startswith("--")]
            near = nearest(word.lstrip("-").partition("=")[0], long) if word.startswith("-") else None
            self._refuse(message("unrecognized arguments: {words}", words=" ".join(unknown)[:80]), near and f"--{near}")
        return options

    def add_subparsers(self, **options: Any) -> Any:
        commands = super().add_subparsers(**options)
        self._subcommands = commands.choices
        return commands

    def check_word(self, option: str, word: str, choices: Sequence[str]) -> None:
        """For an option whose value is a list, which argparse can't check."""
        try:
            self._check_value(Action([option], option, choices=choices), word[:40])
        except ArgumentError as error:
            self.error(str(error))

    def _check_value(self, action: Action, value: Any) -> None:
        unknown = isinstance(value, str) and action.choices and value not in action.choices
        if unknown and (near := nearest(value, action.choices or ())):
            self._refuse(message("unknown word `{word}`", word=value[:40]), near)
        super()._check_value(action, value)

    def _refuse(self, cause: Message, suggestion: str | None) -> NoReturn:
        if suggestion:
            raise BadInput(Mistake(cause, suggestion=suggestion, source=self.prog))
        self.error(words(cause))

    def error(self, message: str) -> NoReturn:
        raise BadInput(_("{command}: {mistake}; see `{command} --help`", command=self.prog, mistake=message))
