"""Five minutes of each theme, calm and in the worst danger: how loud it is, and what it costs to make."""

from collections.abc import Iterator
from time import process_time

import numpy as np

from betafite.audio.music.cues import MusicCue, Scene
from betafite.audio.music.mixer import Mixer
from betafite.audio.music.themes import THEMES
from tests.bench.figure import Figure

SECONDS = 300
MOST_PEAK = 0.35


def measure() -> Iterator[Figure]:
    for name, danger in (("calm", 0), ("in the worst danger", 1)):
        levels, peaks, shares = zip(*(_play(theme, danger) for theme in range(len(THEMES))), strict=True)
        loudness = f"{min(levels):.0f} to {max(levels):.0f} dBFS, peak {max(peaks):.2f}"
        cost = f"{np.mean(shares):.1%} of a core"
        yield Figure(
            f"music, {name}", cost, result=loudness, target=f"peak {MOST_PEAK}", met=bool(max(peaks) < MOST_PEAK)
        )


def _play(theme, danger):
    started, mixer = process_time(), Mixer(MusicCue(Scene(theme, danger), 1))
    seconds = [mixer.next_second() for _ in range(SECONDS)]
    share, samples = (process_time() - started) / SECONDS, np.hstack(seconds)
    return 10 * np.log10(np.mean(samples**2)), np.abs(samples).max(), share
