"""A level's stored solutions: whether they win, and the pars that they set."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import ValidationError, convert, structs

from components.argument_checks import expect
from components.commands import Command
from components.events import Ended
from components.level import SEALED, Level
from components.message import N_, Message, message
from components.mistakes import Key, Mistake
from components.refusals import Refused
from ecs.game import Game
from plates.authoring import commands_of
from plates.files.reading import CheckFailed
from plates.position_report import measures
from plates.short_commands import command_count, parse_commands, short_text
from systems.cells import audit

MOST_SEALED = 25_000
"""More commands than a level file has room to spell out."""
NO_WIN = {
    None: N_("does not win: the game is still on"),
    "dose": N_("does not win: the dose runs out"),
    "night": N_("does not win: the night runs out"),
    "hour": N_("does not win: rust is left at the hour"),
    "gate": N_("does not win: rust passes the gate"),
    "seized": N_("does not win: every automaton is seized"),
}
"""By the reason for which the game ended."""


class NotProven(CheckFailed):
    """A stored solution is refused or does not win, or the level has none."""

    def __init__(self, cause: Message, key: Key = ()) -> None:
        super().__init__(Mistake(cause, key))


def stored_solutions(level: Level) -> dict[Key, list[Command]]:
    """Each stored solution as commands, under the key that holds it."""
    found: dict[Key, list[Command]] = {}
    if level.plate and level.plate.solution:
        found["plate", "solution"] = commands_of(level.plate.solution)
    if level.machine and level.machine.proof:
        found["machine", "proof"] = list(level.machine.proof)
    found |= {("notes", SEALED, index): each for index, each in enumerate(_sealed_solutions(level))}
    return found | {("alternatives", index): list(each) for index, each in enumerate(level.alternatives)}


def sealed(level: Level) -> Level:
    """The level with its solutions in one note, where they still set the pars, but no reader or editor sees a move."""
    bare, texts = level.without_solutions(), [short_text(each) for each in stored_solutions(level).values()]
    return structs.replace(bare, notes=bare.notes | {SEALED: texts}) if texts else bare


def play_to_win(level: Level, commands: Iterable[Command]) -> Game:
    """Plays commands through the real systems, dropping whatever is left after the win. Raises `NotProven`."""
    game = Game(level)
    for number, command in enumerate(commands, 1):
        try:
            events = game.apply(command)
        except Refused as refusal:
            if game.position.ended:
                break
            cause = message(
                "command {n}, {verb}, is refused: {rule}", n=number, verb=command.verb, rule=refusal.message
            )
            raise NotProven(cause) from None
        if Ended in map(type, events) and game.position.won:
            return game
    raise NotProven(_why_no_win(game))


def verify(level: Level) -> dict[str, float]:
    """Plays every stored solution, and returns the pars. Raises `NotProven`."""
    expect(level, Level, "level")
    solutions = stored_solutions(level)
    if not solutions:
        raise NotProven(message("has no stored solution or proof"))
    results = []
    for key, commands in solutions.items():
        try:
            results.append(measures(level, play_to_win(level, commands).position))
        except NotProven as failure:
            raise NotProven(failure.mistake.cause, key) from None
    return {name: min(result[name] for result in results) for name in results[0]}


def pars(level: Level) -> dict[str, float]:
    """The best that any stored solution reaches in each measure. A level that is not proven has none."""
    try:
        return verify(level)
    except NotProven:
        return {}


def medals(reached: Mapping[str, float], par: Mapping[str, float]) -> list[str]:
    """The measures in which a win matches or beats the par, which earns gold."""
    return [name for name, limit in par.items() if name in reached and reached[name] <= limit]


def _sealed_solutions(level: Level) -> list[list[Command]]:
    """Notes may hold anything, so a note of another shape holds none."""
    with suppress(ValueError, ValidationError):
        texts = convert(level.notes.get(SEALED, []), list[str])
        if sum(map(command_count, texts)) + len(texts) <= MOST_SEALED:
            return list(map(parse_commands, texts))
    return []


def _why_no_win(game: Game) -> Message:
    cause, plate = message(NO_WIN[game.position.reason]), game.level.plate
    found = audit(plate.wanted, game.position.exposure) if plate else None
    if found and found.missed:
        cause = message("{failure}; missed {cells}", failure=cause, cells=" ".join(found.missed))
    if found and found.spoiled:
        cause = message("{failure}; spoiled {cells}", failure=cause, cells=" ".join(found.spoiled))
    return cause
