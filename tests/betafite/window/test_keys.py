"""The default keys, in a real window."""

import time

from components.commands import Lay, Redo, Restart, Run, Tick, Undo
from tests.support.desktop import logged, replayed, until


def test_tick_undo_redo_and_restart_are_logged_as_they_are_pressed(screen, log):
    screen.open("play", "long-exposure", "--record", log)
    screen.press("Return", "z", "y", "ctrl+z", "ctrl+y", "r")
    until(lambda: logged(log) == [Tick(), Undo(), Redo(), Undo(), Redo(), Restart()])


def test_escape_opens_the_menu_and_never_quits(screen, log):
    screen.open("play", "long-exposure", "--record", log)
    screen.press("Escape", "z", "Escape", "F1", "Escape", "Return")
    until(lambda: logged(log) == [Tick()])
    assert screen.game.poll() is None


def test_a_hold_of_space_is_one_run_and_the_first_print_is_won_by_keys(screen, log):
    screen.open("play", "first-light", "--record", log)
    screen.press("x")
    screen.xdotool("keydown", "space")
    until(lambda: len(logged(log)) == 2)
    screen.xdotool("keyup", "space")
    assert logged(log) == [Lay("crystal", ("d5",)), Run(3.0)]
    assert replayed(log).won


def test_losing_the_focus_stops_the_clock_and_space_works_again_afterwards(screen, log):
    screen.open("play", "two-lamps", "--record", log)
    screen.xdotool("keydown", "space")
    time.sleep(0.3)
    screen.xdotool("mousemove", 0, 0, "windowfocus", screen.xdotool("search", "--maxdepth", 0, ""))
    (run,) = until(lambda: logged(log))
    assert run.seconds < 10
    screen.xdotool("windowunmap", "--sync", screen.window, "keyup", "space", "windowmap", "--sync", screen.window)
    screen.xdotool("windowfocus", "--sync", screen.window, "key", "space")
    until(lambda: len(logged(log)) == 2)


def test_undo_works_on_a_russian_layout(screen, log):
    with screen.layout("ru"):
        screen.open("play", "long-exposure", "--record", log)
        screen.press("Return", "Cyrillic_ya", "Cyrillic_en")
        until(lambda: logged(log) == [Tick(), Undo(), Redo()])


def test_a_killed_game_reopens_as_it_was_left_with_its_undo(screen, log, tmp_path):
    home = {"BETAFITE_HOME": str(tmp_path / "home")}
    screen.open("play", "long-exposure", "--record", log, **home)
    screen.press("Return")
    until(lambda: logged(log) == [Tick()])
    screen.stop()
    screen.open(**home)
    screen.press("z")
    until(lambda: any(logged(saved) == [Tick(), Undo()] for saved in (tmp_path / "home").rglob("*.jsonl")))
