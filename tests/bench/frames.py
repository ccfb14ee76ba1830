"""Frames of the machine's stage at 1280×720 while three games are played, beside Panda3D."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from math import cos
from multiprocessing import get_context
from statistics import median
from time import perf_counter

from betafite.app.window.frame_timer import put_off_full_collections
from components.events import Turned
from ecs.forecast import Forecaster
from ecs.game import Game
from plates.campaign import load_level
from plates.logs import read_log
from render.headless import ensure_context
from render.rect import Rect
from tests.bench.figure import Figure, slowest_frames
from tests.support.cases import CASES

SIZE = (1280, 720)
FRAME_S = 1 / 30
PAUSE_FRAMES = 15
ORBIT_FRAMES = 120
PEER_FRAMES = 30
PLAYING, TURNING = "a level is played", "rings turn"
ORBITING, TILTING = "the camera orbits", "the camera orbits and tilts"
COARSE = "it orbits and tilts, drawn coarsely"
TARGETS = {PLAYING: 7, TURNING: 1, ORBITING: 1, TILTING: 1.2, COARSE: 2}
PEERS = {0: "Panda3D, jagged edges", 4: "Panda3D, 4× MSAA"}


def crowded():
    log = read_log(CASES / "games/vigil-6.jsonl")
    return log.level, [entry.command for entry in log.entries]


def small():
    level = load_level("free-ride")
    return level, level.machine.proof


def largest():
    level = load_level("leading-light")
    return level, level.machine.proof


def play(stage, level, commands):
    """Gives each command, waits out its motion and a pause, and at last orbits. Yields what each frame shows."""
    from render.stage.marks import MachineMarks

    game, forecaster = Game(level), Forecaster(level)
    stage.show(game.position)
    for command in commands:
        events = game.apply(command)
        stage.show(game.position, events)
        stage.mark(MachineMarks(forecaster(game.position)))
        turns = any(isinstance(event, Turned) for event in events)
        while stage.moving:
            yield (PLAYING, TURNING) if turns and stage.animation_frame().turning else (PLAYING,)
        yield from [(PLAYING,)] * PAUSE_FRAMES
    for _ in range(ORBIT_FRAMES):
        stage.camera.orbit(3, 0)
        yield (ORBITING,)
    for frame in range(ORBIT_FRAMES):
        stage.camera.orbit(3, cos(frame / 8))
        yield (TILTING,)
    stage.coarse = True
    for frame in range(ORBIT_FRAMES):
        stage.camera.orbit(3, cos(frame / 8))
        yield (COARSE,)


def measure() -> Iterator[Figure]:
    # Panda3D takes the process's EGL display for its own, so no other benchmark could draw after it.
    for game in (crowded, small, largest):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            yield from pool.submit(_listed, game).result()


def _listed(game):
    peers = {0: PEERS[0]} if game is largest else PEERS
    return [figure._replace(work=f"{game.__name__}: {figure.work}") for figure in _figures(*game(), peers)]


def _figures(level, commands, peers):
    ensure_context()
    import pyglet

    from render.stage.machine import MachineStage

    window = pyglet.window.Window(*SIZE, visible=False, config=pyglet.gl.current_context.config)
    put_off_full_collections()  # As the game's window does.
    stage = MachineStage(level)
    stage.frame(Rect(0, 0, *SIZE), SIZE)
    ours, frames = defaultdict(list), []
    for works in play(stage, level, commands):
        started = perf_counter()
        stage.advance(FRAME_S)
        stage.draw()
        pyglet.gl.glFinish()
        for work in works:
            ours[work].append(perf_counter() - started)
        scene = stage.scene()
        frames.append((works, scene.view, [*scene.symmetric, *scene.background, *scene.foreground()]))
    renderer = pyglet.gl.gl_info.get_renderer()
    stage.delete()
    window.close()

    # The first frame is the level's opening, which `window` measures.
    yield slowest_frames(f"while {PLAYING}, on {renderer}", [each * 1000 for each in ours[PLAYING][1:]])
    for samples, name in peers.items():
        theirs = _peer(frames, samples) if find_spec("panda3d") else {}
        for work, target in TARGETS.items():
            if not ours[work]:
                continue
            title, own = f"median frame while {work}", median(ours[work])
            if work not in theirs:
                yield Figure(title, f"{own * 1000:.1f} ms", f"{name}: not installed")
                continue
            peer = median(theirs[work])
            times = f"{own * 1000:.1f} ms", f"{name}: {peer * 1000:.1f} ms"
            yield Figure(title, *times, f"{peer / own:.2f}× as fast", f"{target}×", peer / own >= target)


def _peer(frames, samples):
    """Panda3D keeps nothing of one frame's pixels for the next, so frames spread through each work stand for all."""
    from tests.bench.frames_panda import Panda

    panda, seconds = Panda(SIZE, samples), defaultdict(list)
    for work in (PLAYING, TURNING, ORBITING, TILTING):
        indices = [index for index, (works, *_) in enumerate(frames) if work in works]
        for index in indices[1 :: max(1, len(indices) // PEER_FRAMES)]:
            panda.draw(*frames[index - 1][1:])
            seconds[work].append(panda.draw(*frames[index][1:]))
    panda.close()
    return {**seconds, COARSE: seconds[TILTING]}
