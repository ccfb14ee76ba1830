"""Mistakes in the notes that the game reads. The rules never read notes, so these are only warnings."""

import re
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from components.commands import Command, Lay, Lift, Run, Step, Tick
from components.grid import CELL_INDEX, clamped_cell, off_the_plate
from components.level import Level
from components.message import N_, Message, message
from components.mistakes import Key
from components.refusals import Refused
from components.tables import ACTS, SECTORS, SHAPES, AutomatonKind, BlightKind
from ecs.world import World
from plates.aids import AIDS, acts_of, aids_of, without_aids
from plates.deeds import WORDS
from plates.files.type_checking import WRONG, TypeChecker
from plates.guides.steps import CLOCK_BUTTONS, MACHINE_PANELS, PLATE_PANELS, TOOLS, VERBS, GuideStep
from plates.lessons import Condition, lesson_holds
from plates.level_files import located
from plates.proofs import NotProven, pars, play_to_win, stored_solutions

CONTROLS = (*CLOCK_BUTTONS, *TOOLS, *PLATE_PANELS, *MACHINE_PANELS, *SHAPES, *ACTS)
FEATURES = (*ACTS, *SHAPES, *AIDS)
UNIT_KINDS = (*AutomatonKind, *BlightKind)
READ = ("guide", "features", "lesson_if", "proven_best")
CELL_LIKE = re.compile(r"([a-z])(\d{1,9})", re.IGNORECASE | re.ASCII)


class StrictGuideStep(GuideStep, frozen=True, forbid_unknown_fields=True):
    """The game shows a step that has unknown keys, but its author should hear of them."""


def warnings_of(level: Level, text: str | None = None) -> list[Message]:
    """One for each mistake. Given the text of the level's file, each names its line."""
    checker = TypeChecker()
    for key in level.notes:
        # Stricter than `nearest`, since the notes may hold any keys.
        if key != "lesson" and (near := get_close_matches(key.lower(), READ, 1, 0.8)) and near[0] not in level.notes:
            checker.note(message("the game does not read `{key}`", key=key[:40]), ("notes", key), near[0])
    _check_guide(level, checker)
    _check_features(level, checker)
    _check_lesson_if(level, checker)
    _check_proven_best(level, checker)
    return [each.message for each in (located(text, checker.mistakes) if text else checker.mistakes)]


def _check_guide(level: Level, checker: TypeChecker) -> None:
    steps = checker.typed(level.notes.get("guide", []), tuple[Any, ...], ("notes", "guide"))
    for index, given in enumerate(() if steps is WRONG else steps):
        step = checker.typed(given, StrictGuideStep, key := ("notes", "guide", index))
        _check_point(level, getattr(step, "point", None), checker, (*key, "point"))
        until, verbs = getattr(step, "until", WRONG), _verbs_of(level)
        if until is None and index < len(steps) - 1:
            checker.note(message("it has no `until`, so the steps after it are never shown"), key)
        elif isinstance(until, str) and "until" in given and until not in verbs:
            cause = N_("`{word}` can't be given in this level") if until in VERBS else N_("unknown verb `{word}`")
            checker.note_unknown(cause, until, verbs, (*key, "until"))


def _check_point(level: Level, point: object, checker: TypeChecker, key: Key) -> None:
    match point:
        case (_, _) if level.machine is None:
            checker.note(message("this is a place on a machine, and this level has none"), key)
        case (int(ring), int(sector)) if level.machine:
            rings = len(level.machine.rings)
            if not (0 <= ring <= rings and 1 <= sector <= SECTORS):
                near = [min(max(1, ring), rings), min(max(1, sector), SECTORS)]
                checker.note(message("unknown place {place}", place=[ring, sector]), key, str(near))
        case str() if cell := CELL_LIKE.fullmatch(point):
            if level.plate is None:
                checker.note(message("this is a cell of a plate, and this level has none"), key)
            elif point not in CELL_INDEX:
                checker.note(off_the_plate(point, key).cause, key, clamped_cell(cell[1].lower(), int(cell[2])))
        case str() if point not in (controls := _controls_of(level)):
            cause = N_("this level has no `{word}`") if point in CONTROLS else N_("unknown control `{word}`")
            checker.note_unknown(cause, point, controls, key)


def _check_features(level: Level, checker: TypeChecker) -> None:
    features = checker.typed(level.notes.get("features", []), tuple[str, ...], key := ("notes", "features"))
    for feature in dict.fromkeys(() if features is WRONG else features):
        if feature not in FEATURES:
            checker.note_unknown(N_("unknown feature `{word}`"), feature, FEATURES, key)
        elif feature not in (*_controls_of(level), *aids_of(level)):
            checker.note(message("`{word}` is not needed, as this level has none", word=feature), key)
        elif any(_wins_without(level, solution, feature) for solution in stored_solutions(level).values()):
            checker.note(message("`{word}` is not needed, as a stored solution wins without it", word=feature), key)


def _check_lesson_if(level: Level, checker: TypeChecker) -> None:
    items = checker.typed(level.notes.get("lesson_if", []), tuple[Any, ...], key := ("notes", "lesson_if"))
    found = len(checker.mistakes)
    for index, given in enumerate(() if items is WRONG else items):
        item = Condition(given) if isinstance(given, str) else checker.typed(given, Condition, (*key, index))
        for field, known in (("did", WORDS), ("along_with", WORDS), ("by", UNIT_KINDS), ("on", UNIT_KINDS)):
            if isinstance(word := getattr(item, field, None), str) and word not in known:
                checker.note_unknown(N_("unknown word `{word}`"), word, known, (*key, index))
    first = next(iter(stored_solutions(level).values()), None)
    if first and items and items is not WRONG and len(checker.mistakes) == found:
        with suppress(NotProven):
            if not lesson_holds(level, play_to_win(level, first).commands):
                checker.note(message("this is not true of the first stored solution"), key)


def _check_proven_best(level: Level, checker: TypeChecker) -> None:
    proven = checker.typed(level.notes.get("proven_best", {}), dict[str, Any], key := ("notes", "proven_best"))
    par = pars(level) if proven and proven is not WRONG else {}
    for name in proven if par else ():
        if name not in par:
            checker.note_unknown(N_("unknown word `{word}`"), name, list(par), (*key, name))
        elif proven[name] != par[name]:
            checker.note(message("the par is {par}, so it is not marked", par=par[name]), (*key, name))


def _wins_without(level: Level, solution: list[Command], feature: str) -> bool:
    """Any use of the feature is left out, and so is whatever is then refused, such as lifting it."""
    world = World(without_aids(level, [feature]))
    with world:
        for command in solution:
            if feature != (command.piece if isinstance(command, Lay) else command.verb):
                with suppress(Refused):
                    world.apply(command)
    return world.snapshot().won


def _verbs_of(level: Level) -> list[str]:
    on_plate = [Lay.verb, Lift.verb] if level.plate else []
    return [*on_plate, *([Tick.verb, Step.verb, *acts_of(level)] if level.machine else [Run.verb])]


def _controls_of(level: Level) -> list[str]:
    of_plate = ["budgets", *level.plate.tray] if level.plate else []
    of_clock = ["tick", *MACHINE_PANELS, *acts_of(level)] if level.machine else ["run", "phases"]
    return ["onward", *TOOLS, *of_plate, *of_clock]
