"""Double-clicks, in a real window. A twin with no window knows where on the screen each thing is."""

from components.commands import Lay, Tick, Undo
from tests.support.desktop import logged, until
from tests.support.driver import Driver


def test_a_double_click_on_end_tick_and_one_on_resume_each_act_once(screen, log, tmp_path):
    screen.open("play", "long-exposure", "--record", log)
    twin = Driver(tmp_path / "twin", screen.size()).open("long-exposure")
    screen.double_click(*twin.point_of("tick"))
    screen.press("z")
    until(lambda: Undo() in logged(log))
    assert logged(log) == [Tick(), Undo()]
    screen.stop()

    screen.open("play", "two-lamps", "--record", other_log := tmp_path / "other.jsonl")
    twin.open("two-lamps").press("ESCAPE")
    resume = twin.point_of("Resume")
    twin.close()
    screen.press("Escape")
    screen.double_click(*resume)
    # The plate lies under the button, so a second click that got through would lay, and this one would lift.
    screen.click(*resume)
    screen.press("z")
    until(lambda: Undo() in logged(other_log))
    assert [type(command) for command in logged(other_log)] == [Lay, Undo]
