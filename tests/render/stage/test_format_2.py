"""The marks of format 2, held against what the sample games really do."""

from collections import Counter
from functools import cache
from itertools import combinations, islice, product
from math import hypot

import numpy as np
import pytest
from msgspec.structs import replace

from components import events as e
from components.commands import Lay, Tick
from components.plate import Piece
from components.tables import AUTOMATA, BLIGHT, FITTINGS, MINERALS, WEDGES, PieceKind, full_crust
from ecs.forecast import Forecaster
from ecs.intents import intents, losses, shaded_sectors
from render.stage.dial import HUB, place_at
from render.stage.gauges import crust_gauge, winding_gauge
from render.stage.machine import MachineStage
from render.stage.marks import MachineMarks, PlateMarks
from render.stage.plate import PlateStage
from render.stage.portraits import portrait
from render.ui.icons import icon_picture
from systems.exposure import light_of
from systems.open_glass import WEDGE_CELLS
from tests.pictures.sheet import unit_tile
from tests.render.stage.staging import NEW_GAMES, changed, framed, moves, pixels
from tests.support.cases import CASES
from tests.support.driver import Driver
from tests.support.visibility import Findings, click, logged_positions, look


@cache
def ticks():
    """Each tick that is played to its end: the level, its forecast, its events and the position after it."""
    played = (move for name in NEW_GAMES for move in moves(name) if move[2] == Tick())
    return [
        (level, Forecaster(level)(before), events, after)
        for level, before, _, events, after in played
        if after.reason != "gate"
    ]


def staged(level, forecast, position=None):
    stage = framed(MachineStage(level), position or forecast.before, (480, 360))
    stage.mark(MachineMarks(forecast))
    return stage


def first_tick(wanted):
    return next((level, forecast, event) for level, forecast, events, _ in ticks() for event in events if wanted(event))


def near(stage, picture, place):
    (x, y), reach = map(round, stage.locate(place)), round(stage.cell_pixels / 2)
    return picture[y - reach : y + reach, x - reach : x + reach]


def cells_changed(stage, first, second):
    differs, rects = changed(first, second), map(stage.locate, range(len(WEDGES)))
    middles = (rect.inset(rect.width * 0.2).whole() for rect in rects)
    return {
        cell for cell, (x, y, w, h) in enumerate(middles) if differs[int(y) : int(y + h), int(x) : int(x + w)].any()
    }


def test_intents_and_losses_are_what_each_tick_really_does():
    seen = Counter()
    for _, forecast, _, after in ticks():
        planned, lost = intents(forecast), losses(forecast)
        for unit in forecast.before.blight:
            then, intent = after.unit(unit.id), planned[unit.id]
            assert lost.get(unit.id, 0) == unit.crust - (then.crust if then else 0)
            assert intent.end == then.at if then else intent.gone
            seen.update(gone=intent.gone, barged=bool(intent.barge))
        for unit in forecast.before.automata:
            left = after.unit(unit.id).winding
            assert left == unit.winding - lost[unit.id] if unit.id in lost else left >= unit.winding
    assert seen["gone"] > 20 and seen["barged"] > 5


def test_every_loss_is_on_its_owners_gauge_and_every_tag_is_in_its_cell():
    for level, forecast, events, after in ticks()[::2]:
        stage, lost = staged(level, forecast), losses(forecast)
        units, marks, letters = stage.unit_layers(), stage.forecast_layers().marks, stage.letters(forecast.before)
        for unit in (unit for unit in forecast.before.units if unit.id in lost):
            (gauge,) = (layer.parts[0].mesh for layer in units[unit.id].gauge)
            if unit.kind in BLIGHT:
                stays = bool(then := after.unit(unit.id)) and then.at == unit.at
                assert gauge is crust_gauge(unit.kind, unit.crust, letters[unit.id], stays, lost[unit.id])
            else:
                assert gauge in [winding_gauge(unit.winding, lost[unit.id], side) for side in (1, -1)]
        tagged = {unit for unit, mark in marks.items() if mark.tag}
        assert tagged >= {each.target for each in events if isinstance(each, e.Barged)}
        assert tagged >= {each.unit for each in events if isinstance(each, e.Budded)}
        for unit in tagged:
            x, y, *_ = marks[unit].tag[-1].parts[0].poses[0]
            assert place_at(x, y, 4) == after.unit(unit).at and hypot(x, y) > HUB + 0.3


@pytest.mark.parametrize(
    ("kind", "place"),
    [
        (e.Burst, lambda event: event.at),
        (e.Ground, lambda event: event.at),
        (e.Shaded, lambda event: (0.2, event.sector)),
    ],
)
def test_the_forecast_marks_the_place_of_a_hazard(kind, place):
    level, forecast, event = first_tick(lambda event: isinstance(event, kind))
    without = replace(forecast, events=tuple(each for each in forecast.events if each != event))
    stage = staged(level, forecast)
    assert near(stage, changed(pixels(stage), pixels(staged(level, without))), place(event)).sum() > 15


def test_an_order_that_is_pointed_at_shows_its_bursts_and_not_its_price():
    played = (move for name in NEW_GAMES for move in moves(name) if move[2] != Tick())
    orders = [move for move in played if any(isinstance(event, e.Burst) for event in move[3])]
    assert orders
    for level, before, order, events, after in orders[:2]:
        forecast = Forecaster(level)(before, [order])
        stage, in_tick = staged(level, forecast, before), losses(forecast, with_orders=False)
        burst = next(event for event in events if isinstance(event, e.Burst))
        lost = {unit: amount - in_tick.get(unit, 0) for unit, amount in losses(forecast).items()}
        assert lost[burst.unit] == 1 and after.unit(burst.unit) is None
        assert lost.get(order.unit, 0) <= 2 * sum(
            order.unit in each.targets for each in events if type(each) is e.Burst
        )
        quiet = replace(forecast, order_events=tuple(each for each in events if each != burst))
        assert near(stage, changed(pixels(stage), pixels(staged(level, quiet, before))), burst.at).sum() > 15


def test_a_lay_that_is_pointed_at_shows_its_beam_and_whom_it_would_burn():
    lays = (move for name in NEW_GAMES for move in moves(name) if isinstance(move[2], Lay))
    level, before, forecast, beam = next(_burning_lays(lays))
    stage, plain = staged(level, forecast, before), staged(level, Forecaster(level)(before))
    differs = changed(pixels(stage), pixels(plain))
    for place in (*((ring, beam.sector) for ring in (1, 2)), *(before.unit(each).at for each in beam.targets)):
        assert near(stage, differs, place).sum() > 15
    assert all(losses(forecast)[each] for each in beam.targets)


def _burning_lays(lays):
    for level, before, lay, *_ in lays:
        forecast = Forecaster(level)(before, [lay])
        new = set(forecast.before.pieces) - set(before.pieces)
        for event in forecast.events:
            if isinstance(event, e.Beamed) and event.targets and event.piece in new:
                yield level, before, forecast, event


def test_shade_falls_on_just_the_wedges_that_the_tick_masks():
    level, forecast, _ = first_tick(lambda event: isinstance(event, e.Shaded))
    stage, pictures = framed(PlateStage(level, flat=True), replace(forecast.before, pieces=()), (320, 440)), []
    for shaded in (frozenset(), shaded_sectors(forecast)):
        stage.mark(PlateMarks(shaded=shaded))
        pictures.append(pixels(stage))
    assert cells_changed(stage, *pictures) == set().union(*(WEDGE_CELLS[each] for each in shaded_sectors(forecast)))


@pytest.mark.parametrize(
    ("kind", "cells"), [("prism", (31,)), ("salt", (31,)), ("needle", (30, 31)), ("needle", (31, 38))]
)
def test_a_mineral_in_hand_shows_each_cell_that_it_reaches(kind, cells):
    level, position, *_ = next(moves("format-2/darkroom-01"))
    stage, held = framed(PlateStage(level, flat=True), position, (320, 440)), Piece(PieceKind(kind), cells)
    bare = pixels(stage)
    stage.mark(PlateMarks(held))
    assert cells_changed(stage, bare, pixels(stage)) == set(light_of(held))


def test_each_flaw_is_drawn():
    level, position, *_ = next(move for name in NEW_GAMES for move in moves(name) if move[1].flaws)
    stage = framed(PlateStage(level, flat=True), position, (320, 440))
    flawed = pixels(stage)
    stage.show(replace(position, on_cells=frozenset()))
    assert cells_changed(stage, flawed, pixels(stage)) == position.flaws


def test_silhouettes_tell_the_blight_apart():
    for sector in (2, 6, 9, 12):
        shadows = [np.asarray(unit_tile(kind, full_crust(kind), sector)[1])[..., 3] > 128 for kind in BLIGHT]
        for first, second in combinations(shadows, 2):
            assert (first ^ second).sum() > 0.15 * (first | second).sum()


def test_each_fitting_is_seen_on_each_body_in_each_mount():
    for (kind, sector), worn in product(
        zip(AUTOMATA, (2, 4, 6, 9, 12), strict=True), list(combinations(FITTINGS, 3))[::41]
    ):
        tiles = [np.asarray(unit_tile(kind, 3, sector, fittings=worn[:count])[0], int) for count in range(4)]
        assert all(changed(tiles[count], tiles[count + 1]).sum() > 40 for count in range(3))


def test_each_new_thing_has_a_portrait_and_an_icon_of_its_own():
    names = [*FITTINGS, *MINERALS, "grinder", "flaw"]
    assert len({portrait(name, 32).tobytes() for name in names}) == len(names)
    assert len({icon_picture(name, 24).tobytes() for name in names}) == len(names)


@pytest.mark.parametrize(("name", "index"), [("vigil-02", 0), ("vigil-06", 3), ("escapement-12", 0)])
def test_a_crowded_fight_is_seen_and_its_clicks_land(tmp_path, name, index):
    driver, found = Driver(tmp_path), Findings()
    label = next(islice(logged_positions(driver, CASES / "format-2" / f"{name}.jsonl"), index, None))
    look(driver, label, found)
    click(driver, label, found)
    driver.close()
    assert min(share for share, *_ in found.pieces + found.bridges + found.tags) >= 0.8
    assert min(found.grinders)[0] >= 1 / 3
    assert found.counts["points"] and not found.stray_marks and not found.wrong_clicks
