"""`update` changes a screen's state, once for each input. Building and drawing only read it."""

import re
import weakref
from collections import Counter, deque
from enum import Enum
from functools import cached_property

import pytest

from betafite.app import routes
from betafite.night.records import RewardKind, Stage
from plates.log_playback import Recording
from plates.logs import read_log
from render.ui import Ui
from tests.support.cases import CASES
from tests.support.quick_nights import draft_of, open_night

OUR_FOLDERS = ("betafite", "components", "ecs", "plates", "render", "systems")
CACHES = ("render.gl.", "render.ui.atlas", "render.ui.renderer")
"""The modules whose objects hold only pictures and buffers."""
CACHE_ATTRIBUTES = ("Camera._view", "PlateStage._last", "._reviewed")
"""Each holds a result with what it was worked out from, and is worked out again when that changes."""
SCROLLING = ("UiMemory.lengths", "UiMemory.offsets", "UiMemory.reveal_focus")


def snapshot(thing, path, seen):
    """Each plain value that can be reached from a thing, with the path to it."""
    kind = type(thing)
    if thing is None or isinstance(thing, str | bytes | int | float | Enum | set | frozenset):
        yield path, repr(thing)
    elif isinstance(thing, dict | list | tuple | deque):
        for key, each in thing.items() if isinstance(thing, dict) else enumerate(thing):
            yield from snapshot(each, f"{path}[{key}]", seen)
    elif kind.__module__ == "numpy":
        yield path, thing.tobytes()
    elif id(thing) not in seen and kind.__module__.startswith(OUR_FOLDERS) and not kind.__module__.startswith(CACHES):
        seen.add(id(thing))
        slots = getattr(thing, "__struct_fields__", None) or getattr(thing, "__slots__", ())
        for name in sorted({*slots, *getattr(thing, "__dict__", ())}):
            if not is_cache(kind, name):
                yield from snapshot(getattr(thing, name, None), f"{path}.{name}", seen)


def is_cache(kind, name):
    named = f"{kind.__name__}.{name}".endswith(CACHE_ATTRIBUTES + SCROLLING)
    return named or isinstance(getattr(kind, name, None), cached_property)


def state(app):
    seen = {id(app)}
    return {path: value for each in app.screens for path, value in snapshot(each, type(each).__name__, seen)}


def changes_by(act, app):
    before = state(app)
    result = act()
    after = state(app)
    return result, {path for path in before.keys() | after.keys() if before.get(path) != after.get(path)}


def title(driver):
    yield driver.app.open(routes.Title())
    yield driver.press("DOWN")


def gallery(driver):
    yield driver.app.open(routes.Gallery())
    yield driver.press("RIGHT", "RIGHT")
    yield driver.click(("chapter", 3))
    yield driver.click("yours")


def help_and_settings(driver):
    yield driver.app.open(routes.Help())
    yield driver.click("machine")
    yield driver.app.open(routes.SettingsDialog())
    yield driver.click("keys")


def darkroom(driver):
    yield driver.open("first-light")
    yield driver.hover("c4")
    yield driver.press("H")
    yield driver.click("d5", "onward")
    yield driver.wait(2)


def escapement(driver):
    yield driver.open("give-ground")
    yield driver.press("A", "C", "LEFT")
    yield driver.press("ENTER")
    yield driver.press("ESCAPE")


def vigil(driver):
    yield driver.open("long-exposure")
    yield driver.hover("d5")
    yield driver.press("A", "X", "B", "X")
    yield driver.press("ENTER", "Z", "Z", "Z")


def watch(driver):
    yield driver.app.open(routes.Watch(Recording(read_log(CASES / "games" / "vigil-4.jsonl"))))
    yield driver.press("RIGHT", "RIGHT")
    yield driver.wait(1)


def editor(driver):
    for mode in ("darkroom", "vigil"):
        yield driver.app.open(routes.Editor())
        yield driver.wait(0.1)
        yield driver.control(mode) and driver.click(mode)
        yield driver.app.mouse_move(600, 300)
        yield driver.press("RIGHT", "X")


def editor_of_a_machine(driver):
    yield driver.app.open(routes.Editor(CASES / "levels" / "long-exposure.toml"))
    yield driver.app.mouse_move(600, 300)
    yield driver.press("B", "RIGHT", "X")


def long_night(driver):
    yield driver.app.open(routes.LongNight())
    yield open_night(driver)
    yield driver.wait(0.2)
    yield driver.click(("look", 0))
    yield driver.click("take", "tick", "hint")
    yield open_night(driver, 1, Stage.DRAFT, draft_of(RewardKind.FITTING))
    yield driver.hover(("offer", 1))
    yield driver.click("menu", "give up", "confirm")
    yield driver.click("past")


def days(driver):
    yield driver.app.open(routes.Calendar())
    yield driver.click("earlier")
    yield driver.app.open(routes.NewLevel())


TOURS = [title, gallery, help_and_settings, darkroom, escapement, vigil, watch, editor, editor_of_a_machine]
TOURS += [long_night, days]


@pytest.mark.usefixtures("quick_cards")
@pytest.mark.parametrize("tour", TOURS)
def test_building_and_drawing_a_screen_twice_changes_no_state(driver, tour):
    """Every layout pass is checked, the first included, as a change that it made would not be made again."""
    app, lay_out, changed = driver.app, driver.app.builder.lay_out, set()

    def checked(blank):
        ui, paths = changes_by(lambda: lay_out(blank), app)
        changed.update(paths)
        return ui

    app.builder.lay_out = checked
    for _ in tour(driver):
        app.build()
        checked(Ui(app.builder.atlas, app.size, app.settings.text_scale))
        for _ in range(2):
            changed.update(changes_by(driver.screenshot, app)[1])
    assert not changed, sorted({re.sub(r"\[.*?]", "[]", path) for path in changed})[:12]


def test_the_snapshot_sees_a_change_deep_in_a_screen(driver):
    driver.open("two-lamps").app.build()
    assert changes_by(lambda: driver.screen.stages.camera.orbit(10, 0), driver.app)[1]


@pytest.fixture
def calls(driver):
    """How often the title screen has been updated and built, since this was last asked."""
    driver.app.open(routes.Title())
    screen, counts = driver.screen, Counter()
    for name in ("update", "build"):
        method = getattr(screen, name)
        setattr(screen, name, lambda ui, name=name, method=method: counts.update([name]) or method(ui))

    def since_last():
        driver.app.build()
        return counts.pop("update", 0), counts.pop("build", 0)

    return since_last


def test_a_layout_pass_that_only_measures_brings_no_second_update(calls):
    assert calls() == (1, 2)
    assert calls() == (0, 0)


def test_an_input_costs_one_update_and_one_layout_pass(driver, calls):
    calls()
    for _ in range(5):
        driver.app.mouse_move(*driver.app.router.controls[2].rect.centre)
    assert calls() == (1, 1)
    driver.press("DOWN")
    assert calls() == (1, 1)
    driver.key("J", True)
    driver.app.text("j")
    driver.key("J", False)
    assert calls() == (1, 1)


def test_a_tap_between_two_frames_is_not_built_half_way(driver, calls):
    driver.hover("levels")
    calls()
    driver.click("levels")
    assert calls() == (0, 0) and type(driver.screen).__name__ == "GalleryScreen"


@pytest.mark.parametrize("tour", [gallery, darkroom, vigil, editor_of_a_machine])
def test_a_build_that_is_dropped_is_freed_without_the_collector(driver, tour):
    for _ in tour(driver):
        last = weakref.ref(driver.app.build())
        driver.app.refresh()
        driver.app.build()
        assert last() is None


def test_a_control_that_comes_under_the_pointer_brings_one_more_update(driver, calls):
    where = driver.point_of("levels")
    calls()
    driver.app.mouse_move(*where)
    driver.app.open(routes.Help())
    driver.app.pop()
    assert calls() == (2, 2) and driver.app.build().hovered == "levels"
