"""Between two fights: the choice of a commission, or the draft of a reward."""

from collections.abc import Hashable
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.hud.prints import DEVELOP_S, develop_print
from betafite.app.night.commission_card import commission_card
from betafite.app.night.crew import Refitting, crew_tiles, tray_row
from betafite.app.night.dial import dial
from betafite.app.night.making import CardMaker
from betafite.app.night.menu import open_menu
from betafite.app.night.offer_card import Pick, offer_card, pick_under
from betafite.app.night.page import NOTE, Page, card_rows
from betafite.app.night.preview import PreviewScreen
from betafite.app.night.tallies import terms_of, top_tallies
from betafite.app.pad.wording import said
from betafite.night.records import Card, Kit, Reward, Stage
from betafite.night.words import hardships
from betafite.saves.nights import StoredNight
from betafite.text import N_, _, level_words, words
from components.refusals import Refused
from components.tables import Fitting
from render.prints import ASPECT
from render.rect import Rect
from render.ui import Button, Column, Ui, theme


class HoursScreen(Page):
    def __init__(self, app: App, stored: StoredNight) -> None:
        super().__init__(app)
        self.stored, self.night = stored, stored.night
        self._maker = CardMaker(app.workers, self.night)
        self._pointed: Pick | None = None
        self._after: Kit | None = None
        """What the reward that is pointed at would leave."""
        self._held: tuple[int, Fitting] | None = None
        self._machines_shown = -1
        """A machine's picture takes a while to draw, so the cards come first and these follow, one to a frame."""
        self._developed = 1.0 if app.settings.reduced_motion else 0.0
        if self._drafting:
            app.sounds.play("develop")

    @property
    def question(self) -> str:
        """The second click of a double-click must not take what has just come under the pointer."""
        return f"{self.night.stage} {self.night.ready}"

    def update(self, ui: Ui) -> None:
        night, self._after = self.night, None
        self._pointed = pick_under(ui.focus or ui.hovered, night) if self._drafting else None
        if self._pointed and isinstance(reward := night.choices[self._pointed[0]], Reward):
            self._after = night.after(reward, self._pointed[1])
            self._maker.prefer(night.requests_after(reward, self._pointed[1]))

    def advance(self, dt: float, idle: bool) -> bool:
        if self._maker.advance():
            self._app.refresh()
        elif self._drafting and self._developed < 1:
            self._developed = min(1, self._developed + dt / DEVELOP_S)
            self._app.refresh()
        elif self._cards and self._machines_shown < len(self._cards):
            self._machines_shown += 1
            self._app.refresh()
        return False

    def on_action(self, action: str) -> bool:
        if action == "cancel" and self._held:
            self._held = None
            return True
        return super().on_action("cancel" if action == "menu" else action)

    @property
    def _drafting(self) -> bool:
        return self.night.stage is Stage.DRAFT

    @property
    def _cards(self) -> list[Card]:
        return [each for each in self.night.choices if isinstance(each, Card)] if self.night.ready else []

    @property
    def _main_key(self) -> Hashable:
        return self.night.stage

    def _corner_button(self) -> Button:
        give_up = Button(_("Give up the night"), self._ask_to_give_up, key="give up")
        menu, tip = (
            partial(open_menu, self._app, self.stored, [give_up]),
            _("Menu ({key})", key=self._app.key_for("menu")),
        )
        return Button("", menu, "menu", tip, wordless=True, key="menu")

    def _headings(self) -> tuple[str, str]:
        night = self.night
        title = _("Choose a reward") if self._drafting else _("Choose a commission")
        return title, terms_of(night.seed, night.crew_name, night.rank)

    def _build_top(self, ui: Ui, room: Rect) -> None:
        super()._build_top(ui, top_tallies(ui, room, self.night, self._after))

    def _build_side(self, column: Column) -> None:
        night = self.night
        dial(column, night)
        column.caption(_("Tray"))
        tray_row(column, self._after.tray if self._after else night.tray, night.tray)
        column.gap(6)
        if self._drafting:
            self._build_print(column)
            return
        if picture := night.known_picture:
            column.caption(_("The last hour"))
            where = _("Its picture is in the middle of the clock: {title}.", title=level_words(picture.title))
            column.text(where, NOTE, theme.MUTED)
            column.gap(8)
        if stated := hardships(night.rank):
            column.caption(_("Rank {rank}", rank=night.rank))
            column.text(" ".join(stated), NOTE, theme.MUTED)

    def _build_print(self, column: Column) -> None:
        ui, fought = column.ui, self.night.road[-1]
        sheet = Rect(column.x, column.y, round(ui.px(130) * ASPECT), ui.px(130))
        develop_print(ui, fought.level, sheet, self._developed)
        beside = Column(ui, sheet.right + ui.px(12), sheet.y + ui.px(8), max(1, column.width - sheet.width - ui.px(12)))
        beside.text(_("Hour {hour} is won", hour=fought.hour), theme.TINY, theme.BRASS)
        beside.text(level_words(fought.level.title), theme.STRONG, theme.BRASS_LIGHT)
        column.y = max(sheet.bottom, beside.y)

    def _build_main(self, column: Column) -> None:
        night = self.night
        if self._drafting:
            offers = [
                partial(offer_card, night, index, each, self._pointed, partial(self._take_reward, each))
                for index, each in enumerate(night.choices)
                if isinstance(each, Reward)
            ]
            card_rows(column, "offers", offers, least=200, widest=330, pad=12)
        elif night.ready:
            self._build_cards(column)
        else:
            self._build_wait(column)
        refit = None if self._drafting else Refitting(self._held, self._take_fitting, self._give_fitting)
        column.caption(_("Crew"))
        crew_tiles(column, self._after.crew if self._after else night.crew, night.crew, refit)
        column.y -= column.ui.px(10)

    def _build_cards(self, column: Column) -> None:
        fillers = []
        for index, card in enumerate(self._cards):
            level = self.night.level_of(card) if index < self._machines_shown else None
            fillers.append(
                partial(commission_card, index, card, level, partial(self._look, card), partial(self._take, card))
            )
        card_rows(column, "cards", fillers, least=200, widest=330, pad=10)

    def _build_wait(self, column: Column) -> None:
        column.gap(190)
        error = self._maker.error
        column.text(error or _("Proving this hour's commissions…"), theme.HEADING, theme.MUTED, "centre")
        column.gap(230)

    def _buttons(self, ui: Ui) -> list[Button]:
        if self._drafting:
            return [Button(_("Take nothing"), self._ask_to_decline, key="decline")]
        retry = [Button(_("Try again"), self._maker.retry, primary=True, key="retry")] if self._maker.error else []
        tip = _("Puts each fitting back where it was when these cards were proven")
        return retry + (
            [Button(_("Put back"), self._put_back, "undo", tip, key="put back")] if self.night.moved else []
        )

    def _prompt(self) -> str:
        if self._drafting:
            return _("Take one. Point at an offer to see what it would change.")
        if self._held:
            return said(
                self._app.buttons, N_("Click the automaton that is to have the {fitting}."), fitting=self._held[1]
            )
        if self.night.moved:
            return _("The cards were proven before you moved a fitting, so a win is no longer certain.")
        return said(self._app.buttons, N_("Every card can be won by this crew. To move a fitting, click it."))

    def _look(self, card: Card) -> None:
        self._app.push(PreviewScreen(self._app, self.night, card, partial(self._take, card)))

    def _take(self, card: Card) -> None:
        self.night.choose(card)
        self._app.open(routes.NightInPlay(self.stored))

    def _take_reward(self, reward: Reward, member: int | None) -> None:
        self.night.choose(reward, member)
        self._app.sounds.play("medal")
        self._start_hour()

    def _ask_to_decline(self) -> None:
        confirm(self._app, _("Take nothing?"), _("These offers are gone for good."), _("Take nothing"), self._decline)

    def _decline(self) -> None:
        self.night.decline()
        self._start_hour()

    def _start_hour(self) -> None:
        self._machines_shown = -1
        self._maker.prefer(())
        self._maker.take_stock()

    def _take_fitting(self, member: int, fitting: Fitting) -> None:
        self._held = None if self._held == (member, fitting) else (member, fitting)

    def _give_fitting(self, member: int) -> None:
        assert self._held
        source, fitting = self._held
        try:
            self.night.move_fitting(fitting, source, member)
        except Refused as refused:
            self._app.notices.append(words(refused.message))
            self._app.sounds.play("refuse")
            return
        self._held, self._machines_shown = None, 0
        self._maker.take_stock()

    def _put_back(self) -> None:
        self.night.put_back()
        self._held = None
        self._maker.take_stock()

    def _ask_to_give_up(self) -> None:
        note = _("It ends here, as a loss, and is kept with your past nights.")
        confirm(self._app, _("Give up the night?"), note, _("Give up the night"), self._give_up)

    def _give_up(self) -> None:
        self.night.abandon()
        self._app.open(routes.NightInPlay(self.stored))
