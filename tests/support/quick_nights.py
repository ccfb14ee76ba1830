"""Nights whose fights are tiny and take no search, for trying the screens."""

from betafite.app import routes
from betafite.generator.commissions import Commission
from betafite.generator.terms import FightKind
from betafite.generator.titles import all_titles
from betafite.generator.vigil_pictures import TitledPlate
from betafite.night.cards import PictureRequest, make
from betafite.night.night import Night
from betafite.night.records import Stage
from components.commands import Lay, Strike, Tick
from components.level import StartingAutomaton, StartingBlight, new_level
from components.tables import BlightKind, Goal
from tests.support import tiny

TITLE = all_titles()[0]
PLATE = tiny.plate("d5", night=9.0, open=True)


def quick_make(request):
    """A Vigil takes one lay. Any other fight has a spore to strike by tick 3, and its proof waits a tick first."""
    if isinstance(request, PictureRequest):
        return TitledPlate(TITLE, PLATE, 1)
    crew = tuple(
        StartingAutomaton(each.kind, (1, 2 * at + 3), fittings=each.fittings) for at, each in enumerate(request.crew)
    )
    if request.slot.kind in (FightKind.HOLD, FightKind.CLEAR):
        keys = {"blight": (StartingBlight(BlightKind.SPORE, (1, 2)),), "goal": Goal.CLEAR, "hour": 3}
        plate, machine = None, tiny.machine(automata=crew, proof=(Tick(), Strike(1, len(crew) + 1), Tick()), **keys)
    else:
        proof = Lay("crystal", ("d5",), unit=1), Tick()
        plate, machine = PLATE, tiny.machine(automata=crew, waves=((BlightKind.SPORE,),), proof=proof)
    return Commission(new_level(TITLE, plate, machine), request.slot.pressure, eased=False)


def ask_quickly(pool, needed, foreseen=()):
    """Takes the place of `Pool.ask`."""
    for call in (*needed, *foreseen):
        if call.work is make and call not in pool.results:
            pool.results[call], pool.answers = quick_make(call.argument), pool.answers + 1


def supplied(night):
    for request in night.wanted:
        night.supply(request, quick_make(request))
    return night


def play_until(night, hour, stage):
    """Takes the last card and the first reward each hour, and wins each fight."""
    while (night.hour, night.stage) != (hour, stage) and night.stage is not Stage.OVER:
        if night.game:
            for command in night.game.level.machine.proof:
                if night.game:
                    night.apply(command)
        else:
            night.choose(supplied(night).choices[-(night.stage is Stage.CARDS)])
    return supplied(night)


def open_night(driver, hour=1, stage=Stage.CARDS, night=None):
    night = play_until(night or Night("moth"), hour, stage)
    driver.app.open(routes.NightInPlay(driver.app.saves.nights.begin(night)))
    return night


def draft_of(wanted, hour=1):
    """A night at a draft that holds a reward of this kind."""
    nights = (play_until(Night(seed), hour, Stage.DRAFT) for seed in range(100))
    return next(night for night in nights if any(reward.kind is wanted for reward in night.choices))
