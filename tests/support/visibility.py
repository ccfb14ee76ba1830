"""What can be seen and clicked on the play screen's machine, found by drawing each of its layers alone."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from components.machine import Place
from components.refusals import Refused
from ecs.game import Game
from ecs.intents import intents
from plates.campaign import load_level
from plates.logs import read_log
from plates.proofs import play_to_win, stored_solutions

OPAQUE = 128
SPREAD = 12
"""How many points of a target are clicked, besides all those that anything else could claim."""


@dataclass
class Findings:
    """Each list holds the share that is seen of one thing, and says which thing in which position."""

    pieces: list = field(default_factory=list)
    bodies: list = field(default_factory=list)
    bridges: list = field(default_factory=list)
    grinders: list = field(default_factory=list)
    tags: list = field(default_factory=list)
    stray_marks: list = field(default_factory=list)
    wrong_clicks: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)


def positions(driver, name):
    """Takes the play screen through every position of a level's stored solutions, and yields a label for each."""
    level = load_level(name)
    driver.app.change_settings(guide=False, reduced_motion=True)
    player, seen = driver.open(name, level).screen.sender, set()
    for key, stored in stored_solutions(level).items():
        if player.game.node.parent:
            player.restart()
        for index, command in enumerate((None, *play_to_win(level, stored).commands)):
            assert command is None or player.give(command)
            if player.position not in seen:
                seen.add(player.position)
                yield f"{name} {key} {index}, tick {player.position.tick}"


def logged_positions(driver, path):
    """The same for the game in a log, as it stands at the log's end, with what was undone left out."""
    log = read_log(path)
    game = Game(log.level)
    for entry in log.entries:
        with suppress(Refused):
            game.apply(entry.command)
    driver.app.change_settings(guide=False, reduced_motion=True)
    player = driver.open(path.stem, log.level).screen.sender
    for index, command in enumerate((None, *game.commands)):
        assert command is None or player.give(command)
        if not player.position.ended:
            yield f"{path.stem} {index}, tick {player.position.tick}"


@lru_cache(maxsize=8192)
def pixels_of(view, layer):
    """The pixels that a layer more than half hides, each as its row times the view's width, plus its column."""
    from render.gl.layer_renderer import LayerRenderer
    from render.gl.layers import Scene, View
    from render.gl.scene_renderer import SceneRenderer

    box, shift = LayerRenderer(view).bounds(layer), np.eye(4)
    shift[:2, 3] = -box.x, -box.y
    window = View(tuple(map(int, box.size)), view.to_eye, shift @ view.to_pixels, view.outline_width, (0, 0))
    rows, columns = np.nonzero(np.asarray(SceneRenderer().image(Scene(window, [layer])))[..., 3] >= OPAQUE)
    return (rows + int(box.y)) * view.size[0] + columns + int(box.x)


@lru_cache(maxsize=256)
def cell_pixels(view, place):
    from render.gl.mesh import Pose, matrix_of
    from render.stage.dial import SECTOR_DEGREES, cell_outline
    from render.stage.shapes.solids import raised

    # Within the brass line that is drawn round it.
    outline = view.project(
        raised(cell_outline(place.ring, 0.04), 0), matrix_of(Pose(turn=place.sector * SECTOR_DEGREES))
    )
    picture = Image.new("1", view.size)
    ImageDraw.Draw(picture).polygon([tuple(point) for point in outline.T], 1)
    return np.flatnonzero(picture)


def _refreshed(driver):
    driver.app.refresh()
    driver.app.build()
    driver.screen.stages.advance(1, idle=False)
    return driver.screen.stages.machine


def look(driver, label, found):
    """A piece is its body and its gauge. A mark is any other thing that is drawn over one."""
    from render.stage.scenery.fixtures import bridge_layers
    from render.stage.scenery.grinders import grinder_layer

    driver.screen.machine.input.cancel()
    stage, position = _refreshed(driver), driver.game.position
    view, units, marks = stage.view, stage.unit_layers(), stage.forecast_layers().marks
    layers = [layer for layer in stage.scene().foreground() if layer.shader != "shadow"]
    bridges = bridge_layers(driver.screen.level.machine, position.tick, 0, 0)
    first = [mark.tag[-1] for mark in marks.values() if mark.tag]
    floor = layers
    layers = layers[
        min(map(layers.index, [*first, *(deck for deck, _ in bridges), *(unit.body for unit in units.values())])) :
    ]
    top = np.full(view.size[0] * view.size[1], -1)
    for index, layer in enumerate(layers):
        top[pixels_of(view, layer)] = index

    def over(*own):
        """The layer on top at each pixel of these."""
        return top[np.unique(np.concatenate([pixels_of(view, layer) for layer in own]))]

    def share_seen(*own, through=()):
        return float(np.isin(over(*own), [layers.index(layer) for layer in (*own, *through)]).mean())

    planned, bodies = intents(driver.screen.forecast), {unit.body for unit in units.values()}
    for key, unit in units.items():
        found.pieces.append((share_seen(unit.body, *unit.gauge, through=unit.glow), label, key))
        found.bodies.append((share_seen(unit.body, through=unit.glow), label, key))
        biting = [each.unit for each in planned.values() if each.bite and key in (each.unit, each.bite.target)]
        allowed = {*bodies, *unit.gauge, *unit.glow, *(layer for biter in biting for layer in marks[biter].bite)}
        if any(layers[index] not in allowed for index in set(over(unit.body, *unit.gauge))):
            found.stray_marks.append((label, key))
    found.bridges += [(share_seen(deck, numeral), label, deck.parts[0].poses[0][:4]) for deck, numeral in bridges]
    found.tags += [(share_seen(mark.tag[-1]), label, key) for key, mark in marks.items() if mark.tag]
    for place in position.grinders:
        assert grinder_layer(place) in floor
        found.grinders.append((float((top[pixels_of(view, grinder_layer(place))] < 0).mean()), label, place))
    found.counts["positions"] += 1


def click(driver, label, found):
    """With each automaton selected, and with each of its acts armed, what the points of each legal target pick."""
    view, choice, position = driver.screen.machine, driver.screen.machine.input, driver.game.position
    stage = _refreshed(driver)
    bodies = {position.unit(key).at: pixels_of(stage.view, unit.body) for key, unit in stage.unit_layers().items()}
    for automaton in position.automata:
        choice.select(automaton.id)
        for verb in (None, *choice.usable_verbs().intersection(choice.verbs)):
            choice.armed = verb
            view.mark(driver.screen.forecast)
            for place in choice.legal():
                _click_target(stage, Place(*place), bodies, f"{label}, {automaton.kind} {choice.armed}", found)
    choice.selected = choice.armed = None


def _click_target(stage, place, bodies, label, found):
    cell, (left, top), width = cell_pixels(stage.view, place), stage._viewport[:2], stage.view.size[0]
    body, others = bodies.get(place, cell[:0]), [pixels for at, pixels in bodies.items() if at != place]
    whole = np.union1d(cell, body)
    contested = np.intersect1d(whole, np.concatenate([cell[:0], *others]))
    points = np.unique(np.concatenate([contested, np.setdiff1d(body, cell), whole[:: len(whole) // SPREAD]]))
    wrong = sum(
        stage.pick(left + point % width + 0.5, top + point // width + 0.5) != place for point in points.tolist()
    )
    found.counts.update(targets=1, points=len(points))
    if wrong:
        found.wrong_clicks.append((wrong, label, place))
