"""A game as a looping GIF, small enough to post however long the game was."""

from collections.abc import Generator, Iterator
from io import BytesIO

from PIL import Image

from betafite.text import level_words
from components.commands import Redo, Restart, Run, run_of, whole_steps
from components.tables import Mode
from ecs.forecast import Forecaster
from plates.log_playback import Recording
from render.export import LevelPicture
from render.font.lines import draw_label

SIZES = {Mode.DARKROOM: (400, 480), Mode.ESCAPEMENT: (576, 420), Mode.VIGIL: (720, 400)}
MOST_FRAMES = 160
MOST_FRAMES_A_COMMAND = 8
FRAME_MS = 80
PAUSE_MS = 240
FIRST_FRAME_MS, LAST_FRAME_MS = 900, 2200
PALETTE_SAMPLES = 6


class Clip:
    """Iterate over `draw`, which yields the share done after each frame, and then call `gif`."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []

    def draw(self) -> Generator[float, None, None]:
        recording, count = self._recording, len(self._recording.commands)
        # A long game gets one frame to a command, and a very long one skips commands.
        shown = sorted({round(count * index / MOST_FRAMES) for index in range(1, MOST_FRAMES + 1)} - {0})
        each = max(1, min(MOST_FRAMES_A_COMMAND, MOST_FRAMES // max(1, count)))
        pause_ms = PAUSE_MS if each > 1 else 2 * FRAME_MS
        with LevelPicture(recording.level, SIZES[recording.level.mode]) as picture:
            picture.show(recording.game.start)
            self._add(picture, FIRST_FRAME_MS)
            forecast = Forecaster(recording.level)
            for done, frame in enumerate(shown):
                for _ in self._in_between(picture, forecast, frame, each - 1):
                    self._add(picture, FRAME_MS)
                    yield done / len(shown)
                picture.show(recording.game.position_at(recording.bookmarks[frame].node))
                self._add(picture, LAST_FRAME_MS if frame == count else pause_ms)
                yield (done + 1) / len(shown)

    def gif(self) -> bytes:
        """With one palette and no dithering, what stands still is the same in every frame, and is stored once."""
        frames = self._frames
        samples = [*frames[:: max(1, len(frames) // PALETTE_SAMPLES)], frames[-1]]
        sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
        for index, sample in enumerate(samples):
            sheet.paste(sample, (0, index * sample.height))
        # An octree keeps rare colours, such as a crystal's green, which a median cut loses.
        palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
        file = BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=self._durations, loop=0, optimize=True)
        return file.getvalue()

    def _in_between(self, picture: LevelPicture, forecast: Forecaster, frame: int, most: int) -> Iterator[None]:
        """Stops at each of up to `most` pictures on the way to a frame: exposure building up, or units moving."""
        recording = self._recording
        command, node = recording.commands[frame - 1], recording.bookmarks[frame].node
        if not most or node.parent is not recording.bookmarks[frame - 1].node or isinstance(command, Redo | Restart):
            return
        before = recording.game.position_at(recording.bookmarks[frame - 1].node)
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

    def _add(self, picture: LevelPicture, ms: int) -> None:
        image = picture.image()
        draw_label(image, level_words(self._recording.level.title), 10, image.height - 18, 16, "#ebd39b")
        self._frames.append(image)
        self._durations.append(ms)
