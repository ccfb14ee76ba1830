from collections import Counter
from itertools import product
from math import hypot

import numpy as np
import pytest
from msgspec.structs import replace

from components.commands import Tick
from components.events import Arrived, Bit, Climbed, Event, Exposed, Jumped, Lifted, Stepped, Thrown, Turned
from components.machine import Place
from components.tables import SECTORS
from ecs.forecast import Forecaster
from render.rect import Rect
from render.stage.animation import frame_of
from render.stage.camera import Aim
from render.stage.dial import shorter_way
from render.stage.machine import HOME_ELEVATION, MachineStage
from render.stage.marks import MachineMarks
from render.stage.scenery.rings import SIDES, board_of
from render.stage.timing import LONGEST_S, TIMING, schedule
from tests.render.stage.staging import NEW_GAMES, changed, framed, moves, pixels
from tests.support.cases import cases

GAMES = [path.stem for path in cases("games/*.jsonl") if path.stem.startswith(("vigil", "escapement"))]
GAMES += NEW_GAMES
ANGLES = [(0, 0), (47, -25), (200, 36), (-110, 10)]


def first_move(wanted):
    return next(move for name in GAMES for move in moves(name) if any(map(wanted, move[3])))


def turned_to(stage, angle):
    stage.camera.orbit(*angle)
    stage.advance(10)
    return stage


@pytest.mark.parametrize("angle", ANGLES)
def test_each_cell_is_picked_where_it_is_located(angle):
    level, position, *_ = next(moves("escapement-3"))
    stage = turned_to(framed(MachineStage(level), position), angle)
    stage.frame(Rect(200, 60, 740, 540), (1280, 720))
    places = [Place(*each) for each in product(range(1, 5), range(1, SECTORS + 1))]
    stage.mark(MachineMarks(steps=frozenset(places)))
    assert [stage.pick(*stage.locate(place)) for place in places] == places
    assert stage.pick(201, 61) is None
    assert stage.pick(100, 300) is None


@pytest.mark.parametrize("angle", ANGLES)
def test_every_pixel_of_a_tall_body_picks_its_cell(angle):
    level, position, *_ = next(moves("escapement-3"))
    for automaton in position.automata:
        stage = turned_to(
            framed(MachineStage(level), replace(position, automata=(automaton,), blight=()), (740, 540)), angle
        )
        body = max(stage.scene().foreground(), key=lambda layer: len(layer.parts))
        seen = np.hstack(
            [stage.view.project(part.mesh.points, stage.view.to_world(part, "metal")) for part in body.parts]
        )
        assert {stage.pick(x, y) for x, y in seen.T[::97]} == {automaton.at}


def test_home_puts_twelve_at_the_top():
    level, position, *_ = next(moves("escapement-8"))
    stage = framed(MachineStage(level), position)
    at_home = stage.locate(Place(2, 12))
    assert at_home[0] == pytest.approx(120)
    assert at_home[1] < stage.locate(Place(2, 6))[1]
    stage.camera.zoom(3)
    assert turned_to(stage, (500, -10)).locate(Place(2, 12)) != at_home
    stage.camera.home()
    stage.advance(10)
    assert stage.locate(Place(2, 12)) == at_home


@pytest.mark.parametrize("name", GAMES)
def test_the_events_played_out_leave_every_unit_where_the_position_has_it(name):
    for _, before, _, events, after in moves(name):
        if timeline := schedule(events):
            played, true = frame_of(before, ((timed.event, 1) for timed in timeline)), frame_of(after)
            assert (played.tick, played.turning, played.bursts) == (after.tick, {}, [])
            assert not played.beams and not played.grinding
            for unit in played.units.values():
                unit.sector = (unit.sector - 1) % SECTORS + 1
                unit.target_at = 0, 0
            assert played.units == true.units


@pytest.mark.parametrize("kind", [kind for kind in TIMING if kind not in (Exposed, Lifted)])
def test_each_event_moves_something(kind):
    _, before, _, events, _ = first_move(lambda event: isinstance(event, kind))
    index = next(index for index, event in enumerate(events) if isinstance(event, kind))
    earlier = [(event, 1) for event in events[:index]]
    start, middle, end = (
        frame_of(before, earlier + each) for each in ([], [(events[index], 0.4)], [(events[index], 1)])
    )
    assert start != middle != end


def test_an_event_with_no_timing_has_no_motion_and_holds_up_no_other():
    class Poisoned(Event):
        unit: int

    assert schedule([Poisoned(1)]) == []
    assert schedule([Poisoned(1), Turned(1, 1)]) == schedule([Turned(1, 1)]) != []


def test_the_blight_moves_in_its_order_and_motion_is_short():
    events = [event for move in moves("vigil-8") for event in move[3] if not isinstance(event, Jumped)]
    timeline = schedule(events)
    starts = [timed.start for timed in timeline if isinstance(timed.event, Bit | Climbed)]
    assert starts == sorted(set(starts))
    assert max(timed.end for timed in timeline) == pytest.approx(LONGEST_S)


def test_a_turn_goes_the_shorter_way():
    assert [shorter_way(by) for by in (1, -1, 11, 6, 12, 1_000_000_001)] == [1, -1, -1, 6, 0, 5]


def test_redrawing_only_what_changed_gives_the_same_picture_as_drawing_afresh():
    played = list(moves("vigil-6"))[:8]
    level = played[0][0]
    kept, forecaster = framed(MachineStage(level), played[0][1]), Forecaster(level)
    for _, _, _, events, position in played:
        kept.show(position, events)
        kept.mark(MachineMarks(forecaster(position), selected=1))
        while kept.moving:
            kept.advance(0.21)
            kept.image()
        patched = pixels(kept)
        kept.delete()
        # Where a sprite lies on its sheet can decide a texel that is right on an edge.
        assert changed(patched, pixels(kept)).sum() <= 2


def test_what_is_kept_while_the_camera_moves_is_what_would_be_drawn_afresh():
    level, position, *_ = next(moves("vigil-6"))
    kept, fresh = (framed(MachineStage(level), position) for _ in range(2))
    for stage in (kept, fresh):
        stage.camera.orbit(120, 0)
    # The rings are polygons, which these bearings turn onto themselves. The last aim is the goal, and so is still.
    tilts_and_zooms = [(HOME_ELEVATION, 1)] * 3 + [(58, 1)] * 3 + [(58, 1.02)] * 3 + [(HOME_ELEVATION, 1)] * 4
    for step, tilt_and_zoom in enumerate(tilts_and_zooms):
        kept.camera.aim = fresh.camera.aim = Aim(10 * step, *tilt_and_zoom)
        fresh.delete()
        assert changed(pixels(kept), pixels(fresh)).mean() < 0.001
    assert not kept.camera.moving


def test_the_symmetric_mesh_looks_the_same_from_every_bearing():
    points = board_of(4).symmetric.points
    circles = Counter((round(hypot(x, y) + 1e-4, 3), round(z, 3)) for x, y, z in points.tolist())
    assert min(circles.values()) >= SIDES // 2


@pytest.mark.parametrize("finish", ["jump", "no events", "reduced motion", "wait"])
def test_motion_cut_short_leaves_the_picture_true(finish):
    level, before, _, events, after = first_move(lambda event: isinstance(event, Turned))
    stage = framed(MachineStage(level), after)
    true = pixels(stage)
    stage.show(before)
    stage.show(after, events)
    stage.advance(0.2, idle=False)
    assert stage.moving
    assert changed(pixels(stage), true).any()
    stage.reduced_motion = finish == "reduced motion"
    if finish in ("jump", "no events"):
        stage.show(after, [*events, Jumped()] if finish == "jump" else ())
    stage.advance(LONGEST_S if finish == "wait" else 0, idle=False)
    assert np.array_equal(pixels(stage), true)
    stage.advance(0, idle=False)
    assert not stage.moving


def test_idle_motion_runs_only_when_asked():
    level, position, *_ = next(moves("escapement-3"))
    stage = framed(MachineStage(level), position)
    still = pixels(stage)
    stage.advance(0.4, idle=False)
    assert np.array_equal(pixels(stage), still)
    stage.advance(0.4)
    assert changed(pixels(stage), still).any()
    assert not stage.moving


@pytest.mark.parametrize(
    ("wanted", "place"),
    [
        (lambda event: isinstance(event, Stepped), lambda event, _: event.path[-1]),
        (lambda event: isinstance(event, Thrown), lambda event, _: event.path[-1]),
        (lambda event: isinstance(event, Arrived), lambda event, _: (event.at.ring + 0.5, event.at.sector + 0.2)),
        (lambda event: isinstance(event, Bit), lambda event, position: position.unit(event.target).at),
    ],
)
def test_the_forecast_marks_the_cell_where_a_thing_will_happen(wanted, place):
    level, before, command, events, _ = first_move(wanted)
    event = next(filter(wanted, events))
    forecast = Forecaster(level)(before, [] if isinstance(command, Tick) else [command])
    others = {
        key: tuple(each for each in getattr(forecast, key) if each != event) for key in ("events", "order_events")
    }
    stage, pictures = framed(MachineStage(level), before, (360, 270)), []
    for shown in (forecast, replace(forecast, **others)):
        stage.mark(MachineMarks(shown))
        pictures.append(pixels(stage))
    (x, y), reach = map(round, stage.locate(place(event, before))), round(stage.cell_pixels / 2)
    assert changed(*pictures)[y - reach : y + reach, x - reach : x + reach].sum() > 15
