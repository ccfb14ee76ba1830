"""A proven fight for a given crew and tray, at a given pressure."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import islice, repeat
from random import Random

from msgspec import field, structs

from betafite.generator.bots import any_bot_wins
from betafite.generator.machines import PLAIN_BLIGHT, Member, draw_site, with_blight
from betafite.generator.tightening import a_little_harder, tightened
from betafite.generator.titles import draw_title
from betafite.generator.vigil_pictures import PlateTerms, TitledPlate, draw_plate
from betafite.solver.effort import Effort, NoWin
from betafite.solver.fight import vigil
from betafite.solver.fight.beam import GREEDY, Beam, BeamSettings, commands_along
from betafite.solver.fight.plate_states import no_plate
from betafite.solver.fight.search import attempts
from betafite.solver.fight.simulator import Simulator
from components.commands import Command, Tick
from components.data import Data
from components.level import Level, new_level
from components.machine import SpawnState
from components.position import Position
from components.tables import TICK_S, BlightKind, Goal, PieceKind
from ecs.world import World

TRIES_FOR_A_SITE = 2
WORK_FOR_EACH_WIDTH = 550
SOLVER_RUNS, SOLVER_WORK = 6, 10_000
REDRAWS = 2
STEPS = 3
"""How often in a row a fight that the greedy bot wins is made a little harder, before a new one is drawn."""
PATIENCE_BEFORE_OTHER_TERMS, PATIENCE = 2_200, 6_800
"""Past this much work a level that the greedy bot wins will do, so that nobody is kept waiting."""


class FightKind(StrEnum):
    HOLD = "hold"
    CLEAR = "clear"
    VIGIL = "vigil"
    OPEN_VIGIL = "open vigil"
    LAST_HOUR = "last hour"
    """An open Vigil with a nest."""


class Grade(Data):
    """How hard a fight must be for its crew. The pressure rises until it is, so the default asks for nothing."""

    losers: tuple[str, ...] = ()
    """The bots that must lose."""
    foresight: bool = False
    """Whether the greedy bot must lose too, while patience lasts."""
    least_ticks: int = 0
    tightening: int = 0
    """The work to spend on adding rust that the proof can bear."""
    instead: "Terms | None" = None
    """Terms to turn to, if these do not soon give a level."""
    opening: int = 0
    """For an aimed Vigil, the most blight at the start that its beams must destroy."""
    aim_needed: bool = False
    """Whether it must also be lost with the obvious orders of lays, while patience lasts."""


class Terms(Data):
    kind: FightKind
    crew: tuple[Member, ...]
    pressure: int
    """The crust that arrives in ten ticks. Three plain automata hold about 28, or 35 on open glass, or clear 10."""
    tray: dict[PieceKind, int] = field(default_factory=dict)
    picture: TitledPlate | PlateTerms = PlateTerms()
    """A plate that `draw_plate` made for this tray or a part of it, or else the terms on which to draw one."""
    rust: tuple[BlightKind, ...] = PLAIN_BLIGHT
    """The kinds that waves are drawn from. One that is listed twice comes twice as often."""
    rings: int = 3
    hour: int = 12
    """A Vigil has none."""
    grinders: int = 0
    widths: tuple[int, ...] = (2, 6)
    """Those at which the beam search tries for a proof."""
    grade: Grade = Grade()


class Commission(Data):
    level: Level
    pressure: int
    eased: bool
    """Whether it is less than the terms asked for, since no proof was found for those."""


def commission(rng: Random, terms: Terms) -> Commission:
    """A fight with its proof. Unless it is eased or graded, the same dice give the same machine for any crew."""
    effort, grade, seed, title = Effort(), terms.grade, rng.getrandbits(64), draw_title(rng)
    dice, pressure, tries, failures, relief = Random(seed), terms.pressure, 0, 0, 0
    picture = _picture(dice, terms, effort)
    too_easy: Commission | None = None
    steps_left = 0
    while True:
        if too_easy and effort.spent >= PATIENCE and beats(too_easy.level, grade.losers, effort):
            return too_easy
        if not (patient := effort.spent < PATIENCE):
            too_easy = None
        if stepped := bool(too_easy and steps_left):
            assert too_easy and too_easy.level.machine
            # A fight just past what the greedy bot can win is far likelier to have a proof than a new one is.
            level = new_level(machine=a_little_harder(dice, too_easy.level.machine, terms.rust))
        else:
            level = _drawn(seed, tries, terms, picture, pressure, relief)
        # The greedy run is the cheapest, so it goes first where it must lose, and alone once patience is spent.
        greedy = _proof(level, [1], effort) if grade.foresight or not patient else []
        proof = greedy or _proof(level, terms.widths if patient else (), effort.share(PATIENCE - effort.spent))
        tries, failures = tries + 1, 0 if proof else failures + 1
        steps_left = (steps_left - 1 if stepped else STEPS) if greedy and not picture else 0
        if not proof:
            relief += pressure == 1
            pressure = max(1, pressure * max(3, 6 - failures) // 6)
        elif proof.count(Tick()) < grade.least_ticks:
            picture, pressure, steps_left = _picture(dice, terms, effort), pressure + (picture is None), 0
        else:
            level = with_proof(level, picture.title if picture else title, proof)
            if grade.tightening and not grade.foresight:
                level = tightened(dice, level, terms.rust, effort.share(grade.tightening))
            made = Commission(level, pressure, eased=pressure < terms.pressure or relief > 0)
            if greedy and patient:
                too_easy = made
            elif beats(level, grade.losers, effort):
                return made
            elif stepped:
                too_easy = None
            pressure += 0 if stepped else 1 + pressure // 6
        if (other := grade.instead) and effort.spent > PATIENCE_BEFORE_OTHER_TERMS and not steps_left:
            terms, grade, pressure, failures = other, other.grade, other.pressure, 0


def steady_commission(rng: Random, terms: Terms) -> Commission:
    """A fight that is never made harder for its crew, and is eased no more than need be.

    Its proof is the win that `solve` finds, so the terms' `grade` and `widths` are not used.
    """
    seed, title = rng.getrandbits(64), draw_title(rng)
    picture = _picture(Random(seed), terms, Effort())
    pressure, tries, relief, redraws, found = terms.pressure, 0, 0, 0, None
    while found is None or redraws <= REDRAWS:
        level = _drawn(seed, tries, terms, picture, pressure, relief)
        proof, greedy = _solved(level)
        if proof:
            found = Commission(with_proof(level, picture.title if picture else title, proof), pressure, tries > 0)
            # Easing is no gift, so an eased fight that takes no foresight is drawn again.
            if not (found.eased and greedy):
                break
        if found is None:
            relief, pressure = relief + (pressure == 1), max(1, pressure * 5 // 6)
        tries, redraws = tries + 1, redraws + (found is not None)
    return found


def _picture(rng: Random, terms: Terms, effort: Effort) -> TitledPlate | None:
    if terms.kind in (FightKind.HOLD, FightKind.CLEAR):
        return None
    if isinstance(terms.picture, PlateTerms):
        return draw_plate(rng, terms.tray, terms.picture, effort)
    return terms.picture


def _drawn(seed: int, tries: int, terms: Terms, picture: TitledPlate | None, pressure: int, relief: int) -> Level:
    """The level, with no proof. Each point of `relief` gives more time and lays, and lowers the cap."""
    goal = Goal.CLEAR if terms.kind is FightKind.CLEAR else Goal.HOUR
    nest = terms.kind in (FightKind.CLEAR, FightKind.LAST_HOUR)
    rng = Random(f"site {seed} {tries if terms.grade.foresight else tries // TRIES_FOR_A_SITE}")
    site = draw_site(rng, terms.crew, terms.rings, terms.pressure, terms.grinders, nest)
    rng = Random(f"blight {seed} {tries}")
    machine = with_blight(site, rng, terms.rust, picture.ticks if picture else terms.hour, pressure, goal)
    machine = structs.replace(machine, cap=max(0, machine.cap - 2 * relief))
    if picture is None:
        hour = terms.hour + 2 * relief * (goal is Goal.CLEAR)
        return new_level(machine=structs.replace(machine, hour=hour))
    plate, more = picture.plate.with_tray(terms.tray), 3 * relief * TICK_S
    plate = structs.replace(
        plate,
        open=terms.kind is not FightKind.VIGIL,
        night=plate.night + more,
        dose=plate.dose + more,
        lays=plate.lays + relief,
    )
    return new_level(plate=plate, machine=machine)


def _proof(level: Level, widths: Sequence[int], effort: Effort) -> list[Command]:
    """A win by a run of the beam search at one of these widths, or no commands."""
    assert level.machine
    start, share = World(level).snapshot(), effort.share(WORK_FOR_EACH_WIDTH * (sum(widths) + 2))
    beam = Beam(Simulator(level.machine), start, share, lambda *_: True)
    starts = vigil.starts(level.plate, start, share, frozenset(), beam) if level.plate else repeat([no_plate()])
    with suppress(NoWin):
        for width, plates in zip(widths, starts, strict=False):
            if win := beam.run(plates, GREEDY if width == 1 else BeamSettings(width, width // 2)):
                return commands_along(win.path)
    return []


def _solved(level: Level) -> tuple[list[Command], bool]:
    """A win by one of the first runs of `solve`'s search, or no commands, and whether the greedy run found it."""
    assert level.machine
    search = attempts(level, Simulator(level.machine), World(level).snapshot(), Effort(SOLVER_WORK))
    with suppress(NoWin):
        return next(((win, run == 0) for run, win in enumerate(islice(search, SOLVER_RUNS)) if win), ([], False))
    return [], False


def with_proof(level: Level, title: str, proof: list[Command]) -> Level:
    assert level.machine
    level = new_level(title, level.plate, structs.replace(level.machine, proof=tuple(proof)))
    assert _end_of_proof(level).won, "the search and the systems disagree"
    return level


def _end_of_proof(level: Level) -> Position:
    assert level.machine
    world = World(level)
    return world.play_from(world.snapshot(), level.machine.proof)[1]


def beats(level: Level, bots: Sequence[str], effort: Effort) -> bool:
    """Whether these bots all lose. A proof that destroys nothing is no better than they are."""
    assert level.machine
    end = _end_of_proof(level)
    kills = len(end.units) < end.the(SpawnState).next_id - 1
    return not bots or (kills and not any_bot_wins(bots, level, Simulator(level.machine), effort))
