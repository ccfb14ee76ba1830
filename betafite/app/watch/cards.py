"""The pictures that a player saves: a win's print, and a level with no spoiler. Each PNG carries its code."""

from collections.abc import Mapping
from functools import cached_property

from PIL import Image

from betafite.app.hud.descriptions import goal
from betafite.app.hud.measures import measure_label, measure_shown
from betafite.app.hud.medals import MEDAL_ICONS, SILVER
from betafite.progress.level_lists import known_as
from betafite.saves import SaveStore
from betafite.story.pictures import drawing_of, print_name
from betafite.story.places import room_for_title
from betafite.text import _, label, level_words, number
from components.level import Level
from ecs.game import Game
from plates.codes import game_code, level_code
from plates.log_playback import Recording
from plates.medal_scales import near_pars
from plates.position_report import measures
from plates.proofs import medals, pars
from render.cards import Score, Words, board_card, print_card
from render.export import LevelPicture, png_of
from render.prints import STAGES, print_picture
from render.ui import theme

CARD_SIZE = (1600, 900)
MARK = "BETAFITE"


class WinCard:
    """For a recording that ends in a win. A log holds no pars, so they are those of a known level with its rules."""

    def __init__(self, recording: Recording, saves: SaveStore) -> None:
        self._recording, self._level = recording, recording.level
        self._pars = pars(self._level) or pars(known_as(saves, self._level)[1])
        self._player = recording.player or (saves.settings.player_name or "") * recording.unaided

    def stages(self, size: tuple[int, int], count: int = STAGES) -> list[Image.Image]:
        """The card at each of the last `count` stages of the print's developing."""
        level = self._level
        card, sheet = print_card(self.words, level.mode, size)
        cards = [card.copy() for _stage in range(count)]
        for stage, each in enumerate(cards, STAGES - count):
            each.paste(print_picture(level, int(sheet.height), drawing_of(level), stage), sheet.corners[:2])
        return cards

    def png(self, size: tuple[int, int] = CARD_SIZE) -> bytes:
        """Raises `BadInput` if the game is too long for a code."""
        return png_of(self.stages(size, 1)[0], game_code(self._win, self._player, self._recording.helped))

    @property
    def words(self) -> Words:
        level, helped = self._level, self._recording.helped
        if self._player:
            winner = (
                _("Won by {name}, with help", name=self._player) if helped else _("Won by {name}", name=self._player)
            )
        else:
            winner = _("Won with help") if helped else ""
        lines = [line for line in (_byline(level), winner) if line]
        heading = " · ".join(filter(None, (label(level.mode), print_name(level))))
        return Words(heading, level_words(level.title), lines, self._scores(measures(level, self._win.position)), MARK)

    @cached_property
    def _win(self) -> Game:
        """The winning attempt, wherever the recording now stands."""
        game = Game(self._level)
        for node in reversed(list(self._recording.bookmarks[-1].node.attempt())):
            if node.command:
                game.apply(node.command, node.t)
        return game

    def _scores(self, reached: Mapping[str, float]) -> list[Score]:
        level, earning = self._level, {} if self._recording.helped else self._pars
        gold, near = medals(reached, earning), near_pars(level, reached, earning)
        scores = []
        for name, value in reached.items():
            par = _("par {par}", par=measure_shown(level.mode, name, self._pars[name])) if self._pars else ""
            metal = theme.BRASS_LIGHT if name in gold else SILVER if name in near else None
            scores.append(_score(level, name, value)._replace(remark=par, metal=metal, toothed=name in gold))
        return scores


def level_png(level: Level, size: tuple[int, int] = CARD_SIZE) -> bytes:
    """The start, the goal and the pars. The lesson and the print are for whoever wins. Raises `BadInput`."""
    scores = [_score(level, name, par)._replace(remark=_("par")) for name, par in pars(level).items()]
    lines = [line for line in (_byline(level), goal(level)) if line]
    card, board = board_card(Words(label(level.mode), level_words(level.title), lines, scores, MARK), level.mode, size)
    with LevelPicture(level, board.size, room_for_title(level.title)) as picture:
        picture.show(Game(level).position)
        card.paste(picture.image(), board.corners[:2])
    return png_of(card, level_code(level))


def _byline(level: Level) -> str:
    return _("A level by {author}", author=level.author) if level.author else ""


def _score(level: Level, name: str, value: float) -> Score:
    shown = number(measure_shown(level.mode, name, value))
    return Score(measure_label(level.mode, name), shown, "", MEDAL_ICONS[name])
