"""Kills a process that is playing, and looks for what was lost."""

import multiprocessing
import time
from random import Random

from msgspec import structs

from betafite.saves import SaveStore
from components.commands import Lift, Restart, Run
from plates.logs import read_log
from tests.betafite.saves.playing import PERFECT, PLUS, lay, replayed, wander


def play_until_killed(home, seed, accepted, side, won):
    """After each command and setting is accepted, it says so in shared memory."""
    dice, saves = Random(seed), SaveStore(home)
    while multiprocessing.parent_process().is_alive():
        session = saves.open_session("plus", PLUS, dice.random() < 0.3, home / "record.jsonl")
        for _ in range(30):
            wander(dice, session)
            accepted.value = session.seconds
        for command in [Restart(), Run(0.1), lay("g9"), Lift("g9"), *PERFECT]:
            session.apply(command, session.seconds + 1)
        won.value = True
        saves.save_settings(structs.replace(saves.settings, window_size=(side.value + 1, 600)))
        side.value += 1
        session.close()


def losses(home, kills, seed=0):
    """Gives a line for each thing that a kill lost or damaged."""
    spawn, dice = multiprocessing.get_context("spawn"), Random(seed)
    accepted, side, won = spawn.RawValue("d", 0), spawn.RawValue("i", 0), spawn.RawValue("b", False)
    kept = b""
    for kill in range(kills):
        before = accepted.value
        child = spawn.Process(target=play_until_killed, args=(home, dice.random(), accepted, side, won))
        child.start()
        while accepted.value == before and child.is_alive():
            time.sleep(0.005)
        time.sleep(dice.uniform(0, 0.04))
        alive = child.is_alive()
        child.kill()
        child.join()
        saves = SaveStore(home)
        session = saves.resume()
        text = session.log_path.read_bytes()
        checks = {
            "the game ended by itself": alive,
            "an accepted command is gone": accepted.value in {entry.t for entry in read_log(session.log_path).entries},
            "the earlier history changed": text.startswith(kept),
            "the recording does not replay": replayed(home / "record.jsonl"),
            "a setting is gone": saves.settings.window_size[0] >= side.value,
            "a medal is gone": not won.value or "dose" in saves.record("plus", PLUS).medals,
            "a file was damaged": not saves.take_notices(),
        }
        kept = text
        session.close()
        yield from (f"kill {kill}: {fault}" for fault, passed in checks.items() if not passed)
    if replayed(session.log_path).hash != session.game.hash:
        yield "the log does not replay to the game"
