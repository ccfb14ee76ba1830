"""`Night`, which holds every rule of the Long Night."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import structs

from betafite.generator.commissions import Commission
from betafite.generator.vigil_pictures import TitledPlate
from betafite.night import journal, rewards
from betafite.night.cards import FightRequest, Made, Request, make
from betafite.night.codes import new_seed, read_code
from betafite.night.crews import FIRST_CREW
from betafite.night.fight import Fight, GuardedGame, with_fittings_of
from betafite.night.offers import Offers
from betafite.night.opening import first_entry
from betafite.night.records import HOURS, Card, Kit, Reward, Stage
from betafite.night.rules import NightRule
from betafite.night.standing import Standing
from betafite.solver.effort import Effort
from betafite.solver.hints import Hint, find_hint
from components.argument_checks import expect
from components.commands import Command
from components.events import Event
from components.level import Level
from components.refusals import Refused
from components.tables import MOST_FITTINGS, Fitting, Outcome
from components.validation import plain_float, plain_int
from plates.logs import LATEST_T


class Night(Standing):
    """The same seed, crew and rank, with the same choices, give the same night.

    A call that breaks a rule raises `Refused`, a wrong argument `TypeError` or `ValueError`, and nothing changes.
    """

    def __init__(self, seed: str | int | None = None, rank: int = 0, crew: str = FIRST_CREW) -> None:
        """Any text is a seed, and with none a new one is drawn."""
        self._begin(first_entry(new_seed() if seed is None else seed, rank, crew))

    @classmethod
    def from_code(cls, code: str) -> "Night":
        expect(code, str, "code")
        seed, crew, rank = read_code(code)
        return cls(seed, rank, crew)

    @classmethod
    def reopened(cls, began: journal.Began, *entries: journal.Entry) -> "Night":
        """The night that a journal tells of."""
        night = cls.__new__(cls)
        night._begin(began)
        for entry in entries:
            night.follow(entry)
        return night

    def _begin(self, began: journal.Began) -> None:
        super().__init__(began)
        self.entries: list[journal.Entry] = [began]
        self.on_change: Callable[[], None] = lambda: None
        """Is called after each new entry."""
        self._offers = Offers(began)
        self._cards: tuple[Card, ...] = ()

    def __reduce__(self) -> tuple[Callable[..., "Night"], tuple[object, ...]]:
        """A copy or a pickle is made from the journal, so it shares nothing and is not saved."""
        return self.reopened, tuple(self.entries)

    @property
    def known_picture(self) -> TitledPlate | None:
        """The last hour's picture, if it has been made."""
        return self._offers.picture

    @property
    def last_picture(self) -> TitledPlate:
        if self._offers.picture is None:
            self.supply(self._offers.picture_request, make(self._offers.picture_request))
        assert self._offers.picture
        return self._offers.picture

    # Between fights.

    @property
    def choices(self) -> tuple[Card, ...] | tuple[Reward, ...]:
        """The commissions or the rewards on offer. Cards that were not supplied are made now."""
        if self._stage is Stage.DRAFT:
            return self._road[-1].card.rewards
        while wanted := self.wanted:
            self.supply(wanted[0], make(wanted[0]))
        return self._cards

    def choose(self, choice: Card | Reward, member: int | None = None) -> None:
        """A fitting goes to `member`, counting from 0, or else to the first of its `bearers`."""
        self._require(NightRule.IN_A_FIGHT, Stage.CARDS, Stage.DRAFT)
        expect(choice, Card | Reward, "choice")
        if choice not in (choices := self.choices):
            raise ValueError("choice must be one of night.choices")
        member = self._bearer(choice, member)
        if isinstance(choice, Card):
            self._fight = fight = Fight(choice, self.level_of(choice))
            self._game = GuardedGame(fight.game, partial(self._play, fight))
            self._stage, self._cards, self._offers.made = Stage.FIGHT, (), {}
            if choice.level.plate:
                self._offers.taken.append(choice.level.title)
        else:
            self._road[-1] = structs.replace(self._road[-1], reward=choice)
            self._next_hour(self._kit.with_reward(choice, member))
        self._note(journal.Chose(choices.index(choice), member))

    def decline(self) -> None:
        """Goes on with no reward."""
        self._require(NightRule.NO_DRAFT, Stage.DRAFT)
        self._next_hour(self._kit)
        self._note(journal.Declined())

    def bearers(self, reward: Reward) -> tuple[int, ...]:
        """Those of the crew who can take a reward's fitting, the best suited first."""
        expect(reward, Reward, "reward")
        return rewards.bearers(self._kit, reward)

    def after(self, reward: Reward, member: int | None = None) -> Kit:
        """What taking a reward would leave."""
        expect(reward, Reward, "reward")
        return self._kit.with_reward(reward, self._bearer(reward, member))

    def move_fitting(self, fitting: Fitting | str, source: int, target: int) -> None:
        """The cards are not proven again."""
        self._require(NightRule.NOT_BETWEEN_HOURS, Stage.CARDS)
        fitting, source, target = Fitting(fitting), self._member(source, "source"), self._member(target, "target")
        if fitting not in self.crew[source].fittings:
            raise Refused(NightRule.NOT_CARRIED)
        if not self._kit.has_room(target, fitting):
            raise Refused(NightRule.NO_ROOM, most=MOST_FITTINGS)
        kit = self._kit.refitted(source, tuple(each for each in self.crew[source].fittings if each is not fitting))
        self._kit = kit.with_reward(Reward(fitting), target)
        self._note(journal.Moved(fitting, source, target))

    def put_back(self) -> None:
        self._require(NightRule.NOT_BETWEEN_HOURS, Stage.CARDS)
        if self.moved:
            self._kit = structs.replace(self._kit, crew=self._proven_crew)
            self._note(journal.PutBack())

    def level_of(self, card: Card) -> Level:
        """A card's level with the fittings as they now are. It keeps its proof only if that still wins."""
        if card not in self._cards:
            raise ValueError("card must be one of night.choices")
        return with_fittings_of(self.crew, card.level) if self.moved else card.level

    def abandon(self) -> None:
        """Gives up the whole night."""
        self._require(NightRule.OVER, Stage.CARDS, Stage.FIGHT, Stage.DRAFT)
        if self._fight:
            self._close(self._fight)
        self._end(Outcome.LOST)
        self._note(journal.Abandoned())

    # In a fight.

    @property
    def seconds(self) -> float:
        """The `t` of the fight's last command."""
        return self._the_fight().seconds

    def cost(self, command: Command) -> int:
        """The rewinds that a command would spend."""
        return self._the_fight().cost(_checked(command))

    def apply(self, command: Command, t: float | None = None) -> list[Event]:
        """A won fight leads on by itself. A lost one waits to be rewound or conceded."""
        return self._play(self._the_fight(), command, t)

    @property
    def hint_cost(self) -> int:
        """The rewinds that seeing a move would spend. One pays for all the moves of a tick."""
        fight = self._the_fight()
        return int(fight.game.position.tick not in fight.hinted)

    def pay_for_hint(self) -> None:
        if self.hint_cost:
            self._afford(1)
            self._spend(fight := self._the_fight(), 1)
            fight.hinted.add(fight.game.position.tick)
            self._note(journal.Hinted())

    def hint(self, effort: Effort | None = None) -> Hint:
        """Its move costs a rewind, and the rest of its plan is left out. Word of how far to undo is free."""
        game = self._the_fight().game
        hint = find_hint(game.level, game.commands, effort)
        if hint.move:
            self.pay_for_hint()
        return structs.replace(hint, plan=hint.move, line=())

    def concede(self) -> None:
        """Gives up the fight, which cracks the clock and pays nothing."""
        self._close(self._the_fight())
        ends, self._kit = self.conceding_ends_it, structs.replace(self._kit, cracks=self.cracks + 1)
        if ends:
            self._end(Outcome.LOST)
        else:
            self._next_hour(self._kit)
        self._note(journal.Conceded())

    # Making cards ahead of time, elsewhere.

    @property
    def wanted(self) -> list[Request]:
        """What must still be made before the cards can be shown."""
        if self._stage is not Stage.CARDS or self._cards:
            return []
        return self._offers.unmade(self._hour, [self._proven_kit])

    @property
    def ready(self) -> bool:
        return not self.wanted

    @property
    def foreseen(self) -> list[Request]:
        """What the next hour may want, however this one ends, the likeliest first."""
        if self._stage not in (Stage.FIGHT, Stage.DRAFT) or self._hour == HOURS:
            return []
        draft = (self.card or self._road[-1].card).rewards
        kits = rewards.kits_after(self._kit_for(draft), draft)
        kits.insert(0 if self._fight else len(kits), self._kit)  # A fight may be conceded at any moment.
        return self._offers.unmade(self._hour + 1, kits)

    def requests_after(self, reward: Reward, member: int | None = None) -> list[Request]:
        return self._offers.unmade(self._hour + 1, [self.after(reward, member)])

    def supply(self, request: Request, made: Made) -> None:
        """Takes what `cards.make` gave for a request."""
        if isinstance(request, FightRequest) and isinstance(made, Commission):
            self._offers.made[request] = made
        elif request == self._offers.picture_request and isinstance(made, TitledPlate) and not self._offers.picture:
            self.follow(journal.Pictured(made))
        self._offer_if_made()

    def follow(self, entry: journal.Entry) -> None:
        """Does again what an entry of a journal tells of. Raises as that call would."""
        match entry:
            case journal.Pictured(picture) if not self._offers.picture:
                self._offers.picture = picture
                self._note(entry)
            case journal.Offered(cards) if self._stage is Stage.CARDS and not self._cards:
                self._cards = cards
                self._note(entry)
            case journal.Chose(index, member) if self.ready and index in range(len(self.choices)):
                self.choose(self.choices[index], member)
            case journal.Moved(fitting, source, target):
                self.move_fitting(fitting, source, target)
            case journal.Played(command, t):
                self.apply(command, t)
            case journal.PutBack():
                self.put_back()
            case journal.Declined():
                self.decline()
            case journal.Hinted():
                self.pay_for_hint()
            case journal.Conceded():
                self.concede()
            case journal.Abandoned():
                self.abandon()
            case _:
                raise ValueError(f"{type(entry).__name__} can't follow here")

    @property
    def _proven_kit(self) -> Kit:
        return structs.replace(self._kit, crew=self._proven_crew)

    def _kit_for(self, draft: Iterable[Reward]) -> Kit:
        """Fittings that were moved go back if they leave nobody with room for one that is offered."""
        fits = all(rewards.bearers(self._kit, each) for each in draft if each.fitting)
        return self._kit if fits else self._proven_kit

    def _offer_if_made(self) -> None:
        if self._stage is Stage.CARDS and not self._cards and self.ready:
            self.follow(journal.Offered(self._offers.cards(self._hour, self._proven_kit)))

    def _play(self, fight: Fight, command: Command, t: float | None) -> list[Event]:
        if fight is not self._fight:
            raise Refused(NightRule.FIGHT_OVER)
        if t is not None and not 0 <= (t := plain_float(t, "t")) <= LATEST_T:
            raise ValueError(f"t must be 0 to {LATEST_T:.0f}, and {t} is not")
        self._afford(cost := fight.cost(_checked(command)))
        events = fight.apply(command, t)
        self._spend(fight, cost)
        if fight.game.position.won:
            self._close(fight)
            self._stage, self._kit = Stage.DRAFT, self._kit_for(fight.card.rewards)
            if self._hour == HOURS:
                self._end(Outcome.WON)
        self._note(journal.Played(command, t))
        return events

    def _afford(self, rewinds: int) -> None:
        if rewinds > self.rewinds:
            raise Refused(NightRule.NO_REWINDS)

    def _spend(self, fight: Fight, rewinds: int) -> None:
        self._kit = structs.replace(self._kit, rewinds=self.rewinds - rewinds)
        fight.rewinds_spent += rewinds

    def _close(self, fight: Fight) -> None:
        self._road.append(fight.fought(self._hour))
        self._fight = self._game = None

    def _next_hour(self, kit: Kit) -> None:
        self._kit, self._proven_crew, self._stage, self._hour = kit, kit.crew, Stage.CARDS, self._hour + 1

    def _end(self, outcome: Outcome) -> None:
        self._stage, self._outcome, self._cards, self._offers.made = Stage.OVER, outcome, (), {}

    def _note(self, entry: journal.Entry) -> None:
        self.entries.append(entry)
        self.on_change()
        self._offer_if_made()

    def _require(self, rule: NightRule, *stages: Stage) -> None:
        if self._stage not in stages:
            raise Refused(NightRule.OVER if self._stage is Stage.OVER else rule)

    def _the_fight(self) -> Fight:
        self._require(NightRule.NO_FIGHT, Stage.FIGHT)
        assert self._fight
        return self._fight

    def _member(self, index: int, name: str) -> int:
        if (index := plain_int(index, name)) not in range(len(self.crew)):
            raise ValueError(f"{name} must be 0 to {len(self.crew) - 1}, and {index} is not")
        return index

    def _bearer(self, choice: Card | Reward, member: int | None) -> int | None:
        if not (isinstance(choice, Reward) and choice.fitting):
            if member is not None:
                raise ValueError("member is only for a reward with a fitting")
            return None
        able = self.bearers(choice)
        member = next(iter(able), 0) if member is None else self._member(member, "member")
        if member not in able:
            raise Refused(NightRule.NO_ROOM, most=MOST_FITTINGS)
        return member


def _checked(command: Command) -> Command:
    if not isinstance(command, Command):
        raise TypeError(f"command must be a command such as Tick(), not {command!r:.60}")
    return command
