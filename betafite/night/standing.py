"""How a night stands. All of it is read-only, so that only the rules in `Night` change it."""

from betafite.generator.machines import Member
from betafite.night.codes import code_of
from betafite.night.fight import Fight
from betafite.night.journal import Began
from betafite.night.records import HOURS, MOST_CRACKS, Card, Fought, Kit, Stage
from components.tables import Outcome, PieceKind
from ecs.game import Game


class Standing:
    def __init__(self, began: Began) -> None:
        self._began, self._kit, self._proven_crew = began, began.kit, began.kit.crew
        self._stage, self._outcome, self._hour = Stage.CARDS, Outcome.PLAYING, 1
        self._road: list[Fought] = []
        self._fight: Fight | None = None
        self._game: Game | None = None

    def __repr__(self) -> str:
        return f"<Night {self.code}: hour {self.hour}, {self.outcome}>"

    @property
    def seed(self) -> str:
        return self._began.seed

    @property
    def rank(self) -> int:
        return self._began.rank

    @property
    def crew_name(self) -> str:
        return self._began.crew

    @property
    def code(self) -> str:
        return code_of(self.seed, self.crew_name, self.rank)

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    @property
    def stage(self) -> Stage:
        return self._stage

    @property
    def hour(self) -> int:
        return self._hour

    @property
    def kit(self) -> Kit:
        return self._kit

    @property
    def crew(self) -> tuple[Member, ...]:
        return self._kit.crew

    @property
    def tray(self) -> dict[PieceKind, int]:
        return self._kit.tray

    @property
    def rewinds(self) -> int:
        return self._kit.rewinds

    @property
    def cracks(self) -> int:
        return self._kit.cracks

    @property
    def road(self) -> tuple[Fought, ...]:
        return tuple(self._road)

    @property
    def moved(self) -> bool:
        """Whether the fittings are not where this hour's cards were proven."""
        return self._stage in (Stage.CARDS, Stage.FIGHT) and self.crew != self._proven_crew

    @property
    def conceding_ends_it(self) -> bool:
        return self._hour == HOURS or self.cracks + 1 >= MOST_CRACKS

    @property
    def game(self) -> Game | None:
        """The fight that is under way. Its own `apply` is this night's."""
        return self._game

    @property
    def card(self) -> Card | None:
        return self._fight.card if self._fight else None

    @property
    def rewinding(self) -> bool:
        """Whether going back is paid for, as it is until a tick is next ended."""
        return bool(self._fight and self._fight.rewinding)
