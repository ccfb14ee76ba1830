"""A night in which every kind of journal entry occurs, and the stored one that later versions must open."""

from pathlib import Path

from betafite.night.night import Night
from betafite.night.records import Stage
from betafite.saves.night_journal import read_night
from components.commands import Redo, Restart, Tick, Undo

SAMPLE = Path(__file__).parents[1] / "betafite" / "saves" / "samples" / "night-1.jsonl"


def win(night: Night) -> None:
    for command in night.card.level.machine.proof:
        night.apply(command)


def play_everything(night: Night, hours: int = 7) -> Night:
    bearer = next(index for index, member in enumerate(night.crew) if member.fittings)
    while night.outcome == "playing" and night.hour <= hours:
        hour, card = night.hour, night.choices[night.hour % len(night.choices)]
        if hour == 1:
            night.move_fitting(night.crew[bearer].fittings[0], bearer, bearer - 1)
            night.put_back()
        night.choose(card)
        if hour == 1:
            night.pay_for_hint()
            for t, command in enumerate([card.level.machine.proof[0], Tick(), Undo(), Redo(), Restart()]):
                night.apply(command, t / 2)
        if hour == 3:
            night.concede()
            continue
        win(night)
        if hour == 4:
            night.decline()
        elif night.stage is Stage.DRAFT:
            night.choose(night.choices[0])
    return night


def sample_at(hour: int, stage: Stage) -> Night:
    """The stored night as it first stood at this hour and stage, with its cards. Nothing is generated."""
    began, *entries = read_night(SAMPLE.read_bytes()).entries
    night = Night.reopened(began)
    for entry in entries:
        if (night.hour, night.stage) == (hour, stage) and night.ready:
            break
        night.follow(entry)
    return night
