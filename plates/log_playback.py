"""Playing back a log: a time for each of its commands, and seeking to any of them."""

from bisect import bisect_right

from components.commands import Command, Lay, Lift, Redo, Run, Undo
from ecs.game import Game
from plates.logs import Log, Progress, play_entries

UNTIMED_GAP_S = 0.7
LONGEST_GAP_S = 4.0
AT_ONCE_S = 0.002


def _gap(before: list[Command], command: Command, logged: float | None) -> float:
    """The pause before a command. Those that were logged at one instant are spaced out, except a drag or an undo."""
    one_motion = isinstance(command, Undo | Redo) or list(map(type, (*before, command))) == [Lift, Lay]
    if logged is None or (before and logged < AT_ONCE_S and not one_motion):
        return UNTIMED_GAP_S
    return min(max(logged, 0), LONGEST_GAP_S + (command.seconds if isinstance(command, Run) else 0))


class Recording:
    """Frame n is the game after n commands. A long pause is cut short, but a long run is not."""

    def __init__(self, log: Log, progress: Progress | None = None, unaided: bool = False) -> None:
        """Plays the whole log, and raises as `plates.logs.replay` does.

        `unaided` says that the moves are the player's own, so that playing on from them counts as no help.
        """
        self.unaided = unaided
        self.level, self.player, self.helped = log.level, log.player, log.helped
        self.game = game = Game(log.level)
        self.commands: list[Command] = []
        self.bookmarks = [game.bookmark]
        self.times = [0.0]
        last_t = 0.0
        with game.world:
            for entry in play_entries(log, game, progress):
                gap = _gap(self.commands[-1:], entry.command, None if entry.t is None else entry.t - last_t)
                last_t = last_t if entry.t is None else entry.t
                self.commands.append(entry.command)
                self.bookmarks.append(game.bookmark)
                self.times.append(self.times[-1] + gap)
        self.frame, self.ends_in_a_win = len(self.commands), game.position.won

    @property
    def at_end(self) -> bool:
        return self.frame == len(self.commands)

    def frame_at(self, seconds: float) -> int:
        return max(0, bisect_right(self.times, seconds) - 1)

    def go_to(self, frame: int) -> None:
        """The next frame is reached by its command, so that its events are seen. Any other is a jump."""
        frame = min(max(frame, 0), len(self.commands))
        if frame == self.frame + 1:
            self.game.apply(self.commands[self.frame])
        elif frame != self.frame:
            self.game.seek(self.bookmarks[frame])
        self.frame = frame
