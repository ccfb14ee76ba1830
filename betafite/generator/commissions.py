"""A proven fight for a given crew and tray, at a given pressure."""

from random import Random

from msgspec import structs

from betafite.generator.machines import draw_site, with_blight
from betafite.generator.proving import beam_win, beats, solver_win, with_proof
from betafite.generator.terms import FightKind, Terms
from betafite.generator.tightening import a_little_harder, tightened
from betafite.generator.titles import draw_title
from betafite.generator.vigil_pictures import PlateTerms, TitledPlate, draw_plate
from betafite.solver.effort import Effort
from components.commands import Tick
from components.data import Data
from components.level import Level, new_level
from components.tables import TICK_S, Goal

TRIES_FOR_A_SITE = 2
REDRAWS = 2
STEPS = 3
"""How often in a row a fight that the greedy bot wins is made a little harder, before a new one is drawn."""
PATIENCE_BEFORE_OTHER_TERMS, PATIENCE = 2_200, 6_800
"""Past this much work a level that the greedy bot wins will do, so that nobody is kept waiting."""


class Commission(Data):
    level: Level
    pressure: int
    eased: bool
    """Whether it is less than the terms asked for, since no proof was found for those."""


def commission(rng: Random, terms: Terms) -> Commission:
    """A fight with its proof. Unless it is eased or graded, the same seed gives the same machine for any crew.

    Fights are drawn until one will do. The pressure falls after one with no proof, and rises after one that a bot wins.
    """
    effort, grade, seed, title = Effort(), terms.grade, rng.getrandbits(64), draw_title(rng)
    rng, pressure = Random(seed), terms.pressure
    picture = _picture(rng, terms, effort)
    tries = failures = relief = steps_left = 0
    too_easy: Commission | None = None  # The last fight that the greedy bot won.
    while True:
        if too_easy and effort.spent >= PATIENCE and beats(too_easy.level, grade.losers, effort):
            return too_easy
        if not (patient := effort.spent < PATIENCE):
            too_easy = None

        if stepped := bool(too_easy and steps_left):
            assert too_easy and too_easy.level.machine
            # A fight just past what the greedy bot can win is far likelier to have a proof than a new one is.
            level = new_level(machine=a_little_harder(rng, too_easy.level.machine, terms.rust))
        else:
            level = _drawn(seed, tries, terms, picture, pressure, relief)
        tries += 1

        # The greedy run is the cheapest, so it goes first where it must lose, and alone once patience is spent.
        greedy = beam_win(level, [1], effort) if grade.foresight or not patient else []
        proof = greedy or beam_win(level, terms.widths if patient else (), effort.share(PATIENCE - effort.spent))
        failures = 0 if proof else failures + 1
        steps_left = (steps_left - 1 if stepped else STEPS) if greedy and not picture else 0

        if not proof:
            pressure, relief = _eased(pressure, relief, sixths=max(3, 6 - failures))
        elif proof.count(Tick()) < grade.least_ticks:
            picture, steps_left = _picture(rng, terms, effort), 0
            pressure += 0 if picture else 1
        else:
            level = with_proof(level, picture.title if picture else title, proof)
            if grade.tightening and not grade.foresight:
                level = tightened(rng, level, terms.rust, effort.share(grade.tightening))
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
        proof, greedy = solver_win(level)
        if proof:
            found = Commission(with_proof(level, picture.title if picture else title, proof), pressure, tries > 0)
            # Easing is no gift, so an eased fight that takes no foresight is drawn again.
            if not (found.eased and greedy):
                break
        if found is None:
            pressure, relief = _eased(pressure, relief, sixths=5)
        else:
            redraws += 1
        tries += 1
    return found


def _eased(pressure: int, relief: int, sixths: int) -> tuple[int, int]:
    """So many sixths of the pressure. Once that can fall no further, the relief grows."""
    return (1, relief + 1) if pressure == 1 else (max(1, pressure * sixths // 6), relief)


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
        hour = terms.hour + (2 * relief if goal is Goal.CLEAR else 0)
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
