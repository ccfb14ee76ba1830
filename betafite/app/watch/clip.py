"""A game as a looping GIF, small enough to post however long the game was. A win ends on its print."""

from collections.abc import Generator, Iterator
from itertools import pairwise

from PIL import Image

from betafite.app.watch.cards import WinCard
from betafite.saves import SaveStore
from betafite.story.places import room_for_title
from betafite.text import level_words
from components.commands import Redo, Restart, Run, run_of, whole_steps
from components.position import Position
from components.tables import Mode
from ecs.forecast import Forecaster
from plates.log_playback import Recording
from render.export import LevelPicture
from render.font.lines import draw_label
from render.gif import gif_of, palette_of, reduced

SIZES = {Mode.DARKROOM: (480, 576), Mode.ESCAPEMENT: (640, 468), Mode.VIGIL: (800, 444)}
MOST_FRAMES = 160
MOST_FRAMES_A_COMMAND = 8
FRAME_MS = 80
PAUSE_MS = 160
FIRST_FRAME_MS, LAST_FRAME_MS = 900, 2200
WON_MS, DEVELOPING_MS, PRINT_MS = 700, 180, 4000
"""The ending takes its time at any speed."""
PALETTE_SAMPLES = 5
BOARD_SHARE = 0.9


class Clip:
    """Iterate over `draw`, which yields the share done after each frame, and then call `gif`."""

    def __init__(
        self, recording: Recording, saves: SaveStore, size: tuple[int, int] | None = None, speed: float = 1
    ) -> None:
        self._recording, self._size, self._speed = recording, size or SIZES[recording.level.mode], speed
        self._card = WinCard(recording, saves) if recording.ends_in_a_win else None
        self._frames: list[Image.Image] = []
        self._durations: list[float] = []

    def draw(self) -> Generator[float, None, None]:
        level = self._recording.level
        with LevelPicture(level, self._size, room_for_title(level.title)) as picture:
            yield from (share * BOARD_SHARE for share in self._draw_game(picture))
        if self._card:
            yield from (BOARD_SHARE + share * (1 - BOARD_SHARE) for share in self._draw_ending(self._card))

    def gif(self) -> bytes:
        return gif_of(self._frames, self._durations)

    def _draw_game(self, picture: LevelPicture) -> Iterator[float]:
        count, speed, samples = len(self._recording.commands), self._speed, []
        # The palette comes first, so that no frame is kept in full colour.
        for frame in sorted({count * index // (PALETTE_SAMPLES - 1) for index in range(PALETTE_SAMPLES)}):
            picture.show(self._position(frame))
            samples.append(self._titled(picture))
            yield 0
        palette = palette_of(samples)
        self._add(samples[0], palette, FIRST_FRAME_MS)
        # A long game gets one frame to a command, and a very long one skips commands.
        shown = sorted({round(count * index / MOST_FRAMES) for index in range(1, MOST_FRAMES + 1)} - {0})
        usual = max(1, min(MOST_FRAMES_A_COMMAND, MOST_FRAMES // max(1, count)))
        each = 1 if usual == 1 else max(2, round(usual / max(speed, 0.5)))
        frame_ms = FRAME_MS * usual / each / speed
        pause_ms = frame_ms + (PAUSE_MS if usual > 1 else FRAME_MS) / speed
        forecast = Forecaster(self._recording.level)
        for done, frame in enumerate(shown):
            for _ in self._in_between(picture, forecast, frame, each - 1):
                self._add(self._titled(picture), palette, frame_ms)
                yield done / len(shown)
            picture.show(self._position(frame))
            self._add(self._titled(picture), palette, pause_ms)
            yield (done + 1) / len(shown)
        self._durations[-1] = WON_MS if self._card else LAST_FRAME_MS

    def _draw_ending(self, card: WinCard) -> Iterator[float]:
        stages = card.stages(self._size)
        yield 0
        palette = palette_of([*stages, stages[-1]])
        for done, (before, after) in enumerate(pairwise(stages)):
            for frame in (before, Image.blend(before, after, 0.5)):
                self._add(frame, palette, DEVELOPING_MS)
            yield (done + 1) / len(stages)
        self._add(stages[-1], palette_of(stages[-1:]), PRINT_MS)
        yield 1

    def _in_between(self, picture: LevelPicture, forecast: Forecaster, frame: int, most: int) -> Iterator[None]:
        """Stops at each of up to `most` pictures on the way to a frame: exposure building up, or units moving."""
        recording = self._recording
        command, node = recording.commands[frame - 1], recording.bookmarks[frame].node
        if not most or node.parent is not recording.bookmarks[frame - 1].node or isinstance(command, Redo | Restart):
            return
        before = self._position(frame - 1)
        if isinstance(command, Run):
            for part in range(1, most + 1):
                steps = max(1, whole_steps(command.seconds) * part // (most + 1))
                picture.show(forecast(before, (run_of(steps),)).before)
                yield
            return
        after = forecast(before, (command,))
        picture.show(after.before, after.order_events)
        for _ in range(most):
            picture.advance(FRAME_MS / 1000 * MOST_FRAMES_A_COMMAND / (most + 1), idle=False)
            if not picture.moving:
                return
            yield

    def _position(self, frame: int) -> Position:
        return self._recording.game.position_at(self._recording.bookmarks[frame].node)

    def _titled(self, picture: LevelPicture) -> Image.Image:
        image, pixels = picture.image(), max(11, min(self._size) // 27)
        title = level_words(self._recording.level.title)
        draw_label(image, title, pixels * 0.6, image.height - pixels * 1.1, pixels, "#ebd39b")
        return image

    def _add(self, image: Image.Image, palette: Image.Image, ms: float) -> None:
        self._frames.append(reduced(image, palette))
        self._durations.append(ms)
