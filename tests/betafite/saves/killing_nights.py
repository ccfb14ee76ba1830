"""Kills a process that is playing a night, and compares what reopens with the night that nobody disturbed."""

import multiprocessing
import time
from random import Random

from betafite.night import journal
from betafite.night.night import Night
from betafite.saves import SaveStore


def play_until_killed(home, entries, limit, accepted):
    """Makes the moves of `entries` up to `limit`, and its own cards."""
    nights = SaveStore(home).nights
    night = (nights.current() or nights.begin(Night.reopened(entries[0]))).night
    while multiprocessing.parent_process().is_alive():
        accepted.value = len(night.entries)
        if len(night.entries) >= limit:
            time.sleep(0.01)
        elif isinstance(entry := entries[len(night.entries)], journal.Pictured | journal.Offered):
            assert night.choices
        else:
            night.follow(entry)
            time.sleep(0.0005)


def state(night):
    game = night.game and (night.game.hash, night.game.commands, bool(night.game.undone), night.hint_cost)
    return night.hour, night.stage, night.kit, night.rewinding, night.road, night.ready and night.choices, game


def faults(home, whole, kills, seed=0):
    """Gives a line for each thing that a kill lost or changed. Some kills fall in drafts, and some as they end."""
    spawn, dice, entries = multiprocessing.get_context("spawn"), Random(seed), whole.entries
    twin, drafts = Night.reopened(entries[0]), []
    for count, entry in enumerate(entries[1:], 2):
        twin.follow(entry)
        drafts += [count, count + 1] * (twin.stage == "draft")
    drafts = drafts[: (kills + 1) // 2]
    others = dice.sample([each for each in range(1, len(entries) - 8) if each not in drafts], kills - len(drafts))
    twin, accepted = Night.reopened(entries[0]), spawn.RawValue("i", 0)
    for moment in sorted(drafts + others):
        accepted.value = 0
        limit = min([moment + 6, *(each for each in drafts[::2] if each >= moment)])
        child = spawn.Process(target=play_until_killed, args=(home, entries, limit, accepted))
        child.start()
        while accepted.value < moment and child.is_alive():
            time.sleep(0.0005)
        time.sleep(dice.uniform(0, 0.003))
        alive = child.is_alive()
        child.kill()
        child.join()
        saves = SaveStore(home)
        night = saves.nights.current().night
        for entry in entries[len(twin.entries) : len(night.entries)]:
            twin.follow(entry)
        checks = {
            "the game ended by itself": alive,
            "an accepted move is gone": len(night.entries) >= accepted.value,
            "it is another night": night.entries == twin.entries and state(night) == state(twin),
            "there are two nights": len(saves.nights.listed()) == 1,
            "a file was damaged": not saves.take_notices(),
        }
        yield from (f"at entry {moment}: {fault}" for fault, passed in checks.items() if not passed)
