"""Slips in a level's `guide` and `features`. The rules never read notes, so none of them stops a level from playing."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from components.commands import Command, Lay, Lift, Run, Step, Tick
from components.grid import CELL_INDEX, CELL_NAMES
from components.level import Level
from components.message import Message
from components.mistakes import as_message, nearest
from components.refusals import Refused
from components.tables import ACTS, AUTOMATA, COLUMNS, FRISKETS, ROWS, SECTORS, SHAPES
from components.traits import Acts, among
from ecs.world import World
from plates.guides.steps import CLOCK_BUTTONS, MACHINE_PANELS, PLATE_PANELS, TOOLS, VERBS, GuideStep
from plates.proofs import stored_solutions

KEYS = GuideStep.__struct_fields__
CONTROLS = (*CLOCK_BUTTONS, *TOOLS, *PLATE_PANELS, *MACHINE_PANELS, *SHAPES, *ACTS)
FEATURES = (*ACTS, *FRISKETS)
CELL_LIKE = re.compile(r"([a-z])(\d{1,9})", re.IGNORECASE | re.ASCII)
LONGEST_QUOTE = 30


def warnings_of(level: Level) -> list[Message]:
    """A line for each slip."""
    misspelt = [
        f"notes: the game does not read `{_short(key)}`; did you mean `{near[0]}`?"
        for key in level.notes
        if (near := get_close_matches(key.lower(), ("guide", "features"), 1, 0.8)) and near[0] not in level.notes
    ]
    return list(map(as_message, [*misspelt, *_of_guide(level, level.notes.get("guide", [])), *_of_features(level)]))


def _of_guide(level: Level, steps: object) -> Iterator[str]:
    if not isinstance(steps, list):
        yield 'notes.guide: it must be a list of steps, as in `[{ say = "…" }]`, so no guide is shown'
        return
    for number, step in enumerate(steps, 1):
        for slip in _of_step(level, step, last=number == len(steps)):
            yield f"notes.guide, step {number}: {slip}"


def _of_step(level: Level, step: object, last: bool) -> Iterator[str]:
    if not isinstance(step, dict):
        yield 'it must be a table, as in `{ say = "…" }`, so no guide is shown'
        return
    meant = {key: _nearest(key, KEYS) for key in step}
    for key in step:
        if key not in KEYS:
            yield f"unknown key `{_short(key)}`; did you mean `{meant[key]}`?"
    if not isinstance(step.get("say"), str):
        yield "it needs `say`, with a sentence in quotes, so no guide is shown"
    if "point" in step:
        yield from _of_point(level, step["point"])
    if "until" in step:
        yield from _of_until(level, step["until"])
    elif not last and "until" not in meant.values():
        yield "it has no `until`, so the steps after it are never shown"


def _of_point(level: Level, point: Any) -> Iterator[str]:
    controls = _controls_of(level)
    match point:
        case [int(ring), int(sector)] if bool not in map(type, point):
            if level.machine is None:
                yield f"[{ring}, {sector}] is a place on a machine, and this level has none"
            elif not (0 <= ring <= len(level.machine.rings) and 1 <= sector <= SECTORS):
                near = [_within(ring, len(level.machine.rings)), _within(sector, SECTORS)]
                yield f"unknown place [{ring}, {sector}]; did you mean {near}?"
        case str() if cell := CELL_LIKE.fullmatch(point):
            if level.plate is None:
                yield f"`{point}` is a cell of a plate, and this level has none"
            elif point not in CELL_INDEX:
                column, row = _within(ord(cell[1].lower()) - ord("a") + 1, COLUMNS), _within(int(cell[2]), ROWS)
                name = CELL_NAMES[(row - 1) * COLUMNS + column - 1]
                yield f"unknown cell `{point}`: cells run from a1 to g10; did you mean `{name}`?"
        case str() if point in CONTROLS and point not in controls:
            yield f"this level has no `{point}` to point at; did you mean `{_nearest(point, controls)}`?"
        case str() if point not in controls:
            known = [*controls, *(CELL_NAMES if level.plate else ())]
            yield f"unknown control `{_short(point)}`; did you mean `{_nearest(point, known)}`?"
        case str():
            pass
        case _:
            yield "`point` must be a name in quotes or a [ring, sector], so no guide is shown"


def _of_until(level: Level, until: object) -> Iterator[str]:
    verbs = _verbs_of(level)
    if not isinstance(until, str):
        yield "`until` must be one verb in quotes, so no guide is shown"
    elif until not in VERBS:
        yield f"unknown verb `{_short(until)}`; did you mean `{_nearest(until, verbs)}`?"
    elif until not in verbs:
        yield f"`{until}` can't be given in this level; did you mean `{_nearest(until, verbs)}`?"


def _of_features(level: Level) -> Iterator[str]:
    features = level.notes.get("features", [])
    if not isinstance(features, list) or not all(isinstance(each, str) for each in features):
        yield 'notes.features: it must be a list of acts and friskets, as in `["pip"]`'
        return
    for feature in dict.fromkeys(features):
        if feature not in FEATURES:
            yield f"notes.features: unknown feature `{_short(feature)}`; did you mean `{_nearest(feature, FEATURES)}`?"
        elif feature not in _controls_of(level):
            yield f"notes.features: `{feature}` is not needed, as this level has none"
        elif any(_wins_without(level, solution, feature) for solution in stored_solutions(level).values()):
            yield f"notes.features: `{feature}` is not needed, as a stored solution wins without it"


def _wins_without(level: Level, solution: list[Command], feature: str) -> bool:
    """Any use of the feature is left out, and so is whatever is then refused, such as lifting it."""
    world = World(level)
    with world:
        for command in solution:
            if feature != (command.piece if isinstance(command, Lay) else command.verb):
                with suppress(Refused):
                    world.apply(command)
    return world.snapshot().won


def _acts_in(level: Level) -> list[str]:
    automata = level.machine.automata if level.machine else ()
    return [act for act in ACTS if any(act in among(AUTOMATA[each.kind], Acts).verbs for each in automata)]


def _verbs_of(level: Level) -> list[str]:
    on_plate = [Lay.verb, Lift.verb] if level.plate else []
    return [*on_plate, *([Tick.verb, Step.verb, *_acts_in(level)] if level.machine else [Run.verb])]


def _controls_of(level: Level) -> list[str]:
    of_plate = ["budgets", *level.plate.tray] if level.plate else []
    of_clock = ["tick", *MACHINE_PANELS, *_acts_in(level)] if level.machine else ["run", "phases"]
    return ["onward", *TOOLS, *of_plate, *of_clock]


def _nearest(word: str, known: Collection[str]) -> str:
    """Where none is close, the least far is still a right word to show."""
    return nearest(word, known) or get_close_matches(_short(word).lower(), known, 1, 0)[0]


def _within(number: int, most: int) -> int:
    return min(max(1, number), most)


def _short(word: str) -> str:
    return word[:LONGEST_QUOTE]
