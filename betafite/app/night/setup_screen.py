"""Starting a night: its crew, its rank and its seed, or a friend's code."""

from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.night.crew import tray_row
from betafite.app.night.dial import dial
from betafite.app.night.making import CardMaker
from betafite.app.night.page import NOTE, Page, card_rows
from betafite.app.night.pictures import show_member
from betafite.app.night.tallies import name_of_night
from betafite.night.codes import LONGEST_SEED, day_of, new_seed
from betafite.night.crews import CREWS, FIRST_CREW
from betafite.night.night import Night
from betafite.night.ranks import RANKS
from betafite.night.records import HOURS
from betafite.night.words import about_crew, crew_name, hardships
from betafite.progress.night_unlocks import medal_count, open_crews, open_ranks
from betafite.text import _, label, ngettext
from betafite.text.abilities import about_fitting
from plates.files.reading import BadInput
from render.rect import Rect
from render.ui import Button, Column, Control, Ui, theme, widgets


class SetupScreen(Page):
    def __init__(self, app: App, seed: str | None = None) -> None:
        super().__init__(app)
        saves = app.saves
        self._medals, self._crews, self._ranks = medal_count(saves), open_crews(saves), open_ranks(saves)
        self._coded: tuple[str, str, int] | None = None
        """The night of a pasted code, which may be played whatever is locked."""
        self._in_progress = saves.nights.current()
        self._set(Night(seed, 0, FIRST_CREW))

    def advance(self, dt: float, idle: bool) -> bool:
        if self._maker.advance():
            self._app.refresh()
        return False

    @property
    def _lock(self) -> str:
        """What must be done before this night can begin, if anything."""
        night = self.night
        if self._coded == (night.seed, night.crew_name, night.rank):
            return ""
        return self._crew_lock(night.crew_name) or self._rank_lock(night.rank)

    def _crew_lock(self, crew: str) -> str:
        if crew in self._crews:
            return ""
        return ngettext(
            "Opens with {count} medal in the campaign. You have {have}.",
            "Opens with {count} medals in the campaign. You have {have}.",
            CREWS[crew].medals,
            have=self._medals,
        )

    def _rank_lock(self, rank: int) -> str:
        return (
            ""
            if rank in self._ranks
            else _("Rank {rank} opens with a dawn at rank {below}.", rank=rank, below=rank - 1)
        )

    def _headings(self) -> tuple[str, str]:
        return _("The Long Night"), _("One crew, {hours} fights, and a build of your own.", hours=HOURS)

    def _build_side(self, column: Column) -> None:
        dial(column, self.night)
        column.caption(_("Tray"))
        tray_row(column, self.night.tray)
        column.gap(6)
        rules = _(
            "Each hour, take a commission and win its reward. To go back past a tick costs a rewind, and a fight"
            " that is lost cracks the clock. Every fight on offer can be won."
        )
        column.text(rules, NOTE, theme.MUTED)

    def _build_main(self, column: Column) -> None:
        ui, night = column.ui, self.night
        column.caption(_("Crew"))
        card_rows(column, "crews", [partial(self._build_crew, name) for name in CREWS], least=190, widest=330, pad=10)
        column.gap(4)
        column.caption(_("Rank"))
        widgets.button_grid(column, [self._rank_button(rank) for rank in RANKS], height=34)
        stated = " ".join(hardships(night.rank)) or _("The night as it comes, with no hardship.")
        top = column.y
        column.text(stated, theme.SMALL)
        column.text(self._rank_lock(night.rank) if self._lock else "", theme.SMALL, theme.DANGER)
        column.y = max(column.y, top + 3 * ui.line_height(theme.SMALL)) + ui.px(4)
        column.caption(_("Seed"))
        column.text(name_of_night(night.seed) if day_of(night.seed) else night.seed, theme.HEADING, theme.BRASS_LIGHT)
        column.gap(6)
        buttons = [
            Button(_("Another seed"), lambda: self._change(seed=new_seed()), "clockwise", key="new seed"),
            Button(_("Type a seed"), self._ask_for_seed, "pencil", key="seed"),
            Button(
                _("Paste a code"), self._paste_code, "lay", _("Plays the night that a friend has shared"), key="code"
            ),
        ]
        widgets.button_grid(column, buttons, height=34)

    def _build_crew(self, name: str, column: Column, rect: Rect) -> None:
        ui, key, lock, members = column.ui, ("crew", name), self._crew_lock(name), CREWS[name].members
        lit = ui.add(Control(key, rect, partial(self._change, crew=name), lock or about_crew(name)))
        widgets.tile(ui, key, rect, lit, on=name == self.night.crew_name)
        row, width = column.row(ui.px(96), ui.px(4)), min(column.width / len(members), ui.px(84))
        cells = Rect.around(*row.centre, width * len(members), row.height).columns(len(members))
        for member, cell in zip(members, cells, strict=True):
            show_member(ui, member, *cell.centre, min(row.height, width * 1.45), 0.45 if lock else 1)
        column.text(crew_name(name), theme.TextStyle(19, bold=True), theme.MUTED if lock else theme.BRASS_LIGHT)
        for member in members:
            line = column.row(ui.line_height(theme.SMALL))
            for fitting in member.fittings[::-1]:
                slot, line = line.cut_right(line.height)
                tip = _("{name}: {effect}", name=label(fitting), effect=about_fitting(fitting))
                ui.add(Control((*key, fitting), slot, tip=tip, press=lambda pointer: self._change(crew=name)))
                ui.icon(fitting, *slot.centre, slot.height * 0.85, theme.BRASS_LIGHT)
            ui.text(label(member.kind), line, theme.SMALL_BOLD, theme.MUTED if lock else theme.TEXT)
        column.gap(4)
        column.text(about_crew(name), NOTE, theme.MUTED)
        if lock:
            column.gap(4)
            column.text(lock, NOTE, theme.COOL)

    def _rank_button(self, rank: int) -> Button:
        lock, choose = self._rank_lock(rank), partial(self._change, rank=rank)
        tip = " ".join([*hardships(rank)[-1:], lock]).strip()
        return Button(str(rank), choose, "lock" if lock else "", tip, on=rank == self.night.rank, key=("rank", rank))

    def _buttons(self, ui: Ui) -> list[Button]:
        app, lock = self._app, self._lock
        past = Button(_("Past nights"), partial(app.open, routes.PastNights()), "grid", wordless=ui.cramped, key="past")
        buttons = [past, Button(_("Begin"), self._begin, "play", lock, primary=True, enabled=not lock, key="begin")]
        if stored := self._in_progress:
            tip = _("Returns to the night in progress, at hour {hour}", hour=stored.night.hour)
            buttons.insert(1, Button(_("Go on"), partial(app.open, routes.NightInPlay(stored)), tip=tip, key="go on"))
        return buttons

    def _prompt(self) -> str:
        return self._lock or _("The same seed, crew and rank, with the same choices, give the same night.")

    def _set(self, night: Night) -> None:
        """Its first cards are made while the player is still reading."""
        self.night, self._maker = night, CardMaker(self._app.workers, night)

    def _change(self, seed: str | None = None, crew: str | None = None, rank: int | None = None) -> None:
        night = self.night
        self._set(Night(seed or night.seed, night.rank if rank is None else rank, crew or night.crew_name))

    def _ask_for_seed(self) -> None:
        note = _("Any words will do.")
        self._app.push(TextPrompt(self._app, _("Seed"), note, self.night.seed, self._take_seed))

    def _take_seed(self, text: str) -> None:
        if len(text) > LONGEST_SEED:
            raise BadInput(_("A seed has at most {most} letters.", most=LONGEST_SEED))
        self._change(seed=text)

    def _paste_code(self) -> None:
        """A code on the clipboard is taken at once. With none there, it can be typed."""
        try:
            self.take_code(self._app.clipboard.get_clipboard_text())
        except BadInput:
            note = _("Paste or type the code from the last page of a night.")
            self._app.push(TextPrompt(self._app, _("A night’s code"), note, "", self.take_code))

    def take_code(self, text: str) -> None:
        try:
            self._set(Night.from_code(text))
        except ValueError as error:
            raise BadInput(str(error)) from None
        self._coded = self.night.seed, self.night.crew_name, self.night.rank

    def _begin(self) -> None:
        if self._lock:
            self._app.sounds.play("refuse")
        else:
            self._app.open(routes.NightInPlay(self._app.saves.nights.begin(self.night)))
