"""One night's cards on their way: which requests an hour needs, and those that have been made."""

from collections.abc import Iterable

from betafite.generator.commissions import Commission
from betafite.generator.vigil_pictures import TitledPlate
from betafite.night.cards import FightRequest, PictureRequest, Request, request_for, slots
from betafite.night.codes import plain_seed
from betafite.night.journal import Began
from betafite.night.records import Card, Kit
from betafite.night.rewards import draw_rewards


class Offers:
    def __init__(self, began: Began) -> None:
        self._began, self._seed = began, plain_seed(began.seed)
        self.picture_request = PictureRequest(self._seed, began.kit.pieces)
        self.picture: TitledPlate | None = None
        """The last hour's. No card is offered before it is known."""
        self.made: dict[FightRequest, Commission] = {}
        self.taken: list[str] = []
        """The titles of the pictures of the cards that were chosen. None is offered again."""

    def unmade(self, hour: int, kits: Iterable[Kit]) -> list[Request]:
        requests = dict.fromkeys(request for kit in kits for request in self._requests(hour, kit))
        picture: list[Request] = [] if self.picture else [self.picture_request]
        return picture + [request for request in requests if request not in self.made]

    def cards(self, hour: int, kit: Kit) -> tuple[Card, ...]:
        """Once nothing is unmade."""
        cards = []
        for request in self._requests(hour, kit):
            slot, made = request.slot, self.made[request]
            draft = draw_rewards(slot.dice, slot.grade, hour, kit)
            cards.append(Card(slot.kind, slot.grade, made.level, draft, slot.pressure, made.eased))
        return tuple(cards)

    def _requests(self, hour: int, kit: Kit) -> list[FightRequest]:
        return [request_for(slot, kit, self.picture, self.taken) for slot in slots(self._seed, self._began.rank, hour)]
