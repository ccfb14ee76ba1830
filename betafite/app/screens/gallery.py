"""The gallery of prints, which is also how a level is chosen."""

from functools import partial
from itertools import groupby
from pathlib import Path

from betafite.app import routes
from betafite.app.app import App
from betafite.app.hud.descriptions import goal
from betafite.app.hud.layout import bar, side_panel
from betafite.app.hud.measures import measure_label, measure_shown
from betafite.app.hud.medals import medal
from betafite.app.hud.prints import show_print
from betafite.app.screen import Screen
from betafite.progress import level_lists
from betafite.progress.level_lists import GalleryEntry
from betafite.saves.records import FILE
from betafite.text import _, label, level_words, ngettext, words
from components.tables import Mode
from plates.campaign import shipped
from plates.files.reading import BadInput, CheckFailed
from plates.log_playback import Recording
from plates.logs import read_log
from plates.position_report import measure_names
from plates.proofs import pars
from render.rect import Rect
from render.ui import Button, Column, Control, Ui, theme, widgets

YOURS = "yours"
PRINT_HEIGHT = 104
TITLE_TYPE = theme.TextStyle(14)


class GalleryScreen(Screen):
    help_page = "prints"

    def __init__(self, app: App, key: str | None = None) -> None:
        super().__init__()
        self._app = app
        self._chosen: GalleryEntry | None = None
        self._pars: dict[str, dict[str, float]] = {}
        """By level key. A level's pars are found by playing its solutions, so only when it is chosen."""
        self._turn_to(level_lists.shipped_level(key).mode if key in shipped() else YOURS if key else Mode.DARKROOM)
        if any(entry.key == key for entry in self._entries):
            self.memory.focus, self.memory.reveal_focus = ("level", key), True

    def update(self, ui: Ui) -> None:
        chosen = self._chosen = next((each for each in self._entries if ui.focus == ("level", each.key)), self._chosen)
        if chosen and chosen.key not in self._pars:
            self._pars[chosen.key] = pars(chosen.level)

    def build(self, ui: Ui) -> None:
        top, rest = ui.whole.cut_top(ui.em(widgets.BUTTON_HEIGHT) + ui.px(20))
        side, wall = rest.cut_right(min(ui.em(300), round(rest.width * 0.36)))
        with bar(ui, top) as rect:
            self._build_tabs(ui, rect)
        with ui.panel(wall):
            ui.fill(wall.inset(-2), theme.WELL)
            with ui.column(("wall", self._tab), wall, ui.px(18)) as column:
                self._build_wall(column)
        with side_panel(ui, "chosen", side) as column:
            if self._chosen:
                self._build_chosen(column, self._chosen)

    def _turn_to(self, tab: str) -> None:
        saves, self._tab = self._app.saves, tab
        self._entries, self._errors = (
            level_lists.own_levels(saves) if tab == YOURS else (level_lists.campaign(saves, Mode(tab)), [])
        )
        self._chosen = min(self._entries, key=lambda entry: entry.record.won, default=None)

    def _build_tabs(self, ui: Ui, rect: Rect) -> None:
        back = Button("", self._app.back, "left", wordless=True, key="title")
        names = {mode.value: label(mode) for mode in Mode} | {YOURS: _("Yours")}
        tabs = [Button(name, partial(self._turn_to, tab), on=tab == self._tab, key=tab) for tab, name in names.items()]
        rest = widgets.button_row(ui, rect, [back, *tabs])
        won = sum(entry.record.won for entry in self._entries)
        medals = sum(len(entry.record.medals) for entry in self._entries)
        prints = ngettext("{won} of {count} print", "{won} of {count} prints", len(self._entries), won=won)
        tally = " · ".join([prints, ngettext("{count} medal", "{count} medals", medals)])
        if ui.width_of(tally) <= rest.width:
            ui.text(tally, rest, colour=theme.MUTED, align="right")

    def _build_wall(self, column: Column) -> None:
        ui = column.ui
        height = ui.px(PRINT_HEIGHT + 38) + 2 * ui.line_height(TITLE_TYPE)
        for chapter, group in groupby(self._entries, key=lambda entry: entry.chapter):
            entries = list(group)
            column.caption(_(chapter) if self._tab == YOURS else level_words(chapter))
            for entry, rect in zip(entries, column.grid(len(entries), ui.em(118), height, ui.px(8)), strict=True):
                self._build_print(ui, rect, entry)
            column.gap(10)
        if self._tab == YOURS:
            where = _("Levels that you save in {folder} are listed here.", folder=self._app.saves.levels_folder)
            column.text(where, theme.SMALL, theme.MUTED)
            for error in self._errors:
                column.text(words(error), theme.SMALL, theme.DANGER)
            column.gap(10)
            make = Button(_("Make a level"), partial(self._app.open, routes.Editor()), "pencil", key="make")
            widgets.button_row(ui, column.row(ui.em(widgets.BUTTON_HEIGHT)), [make])

    def _build_print(self, ui: Ui, rect: Rect, entry: GalleryEntry) -> None:
        key, won = ("level", entry.key), entry.record.won
        lit = ui.add(Control(key, rect, partial(self._choose, entry), default=entry is self._chosen, repeats=True))
        if not ui.shows(rect):
            return
        if lit or entry is self._chosen:
            widgets.tile(ui, key, rect, lit, on=entry is self._chosen)
        picture, rest = rect.inset(ui.px(3), ui.px(7)).cut_top(ui.px(PRINT_HEIGHT))
        show_print(ui, entry.level, *picture.centre, picture.height, won, 1 if entry.is_open else 0.45)
        if not entry.is_open:
            ui.icon("lock", *picture.centre, ui.px(26), theme.MUTED)
        elif won and not entry.record.bests:
            widgets.chip(ui, _("helped"), picture.centre[0], picture.bottom - ui.px(6), theme.COOL, icon="hint")
        row, name = rest.cut_top(ui.px(26))
        names = measure_names(entry.level)
        for index, measure in enumerate(names if entry.is_open else ()):
            x = row.centre[0] + ui.px(24) * (index - (len(names) - 1) / 2)
            medal(ui, measure, x, row.centre[1] + ui.px(2), ui.px(21), measure in entry.record.medals)
        first, *others = ui.lines_of(level_words(entry.level.title), name.width, TITLE_TYPE) or ("",)
        for line, half in zip((first, " ".join(others)), name.cut_top(name.height / 2), strict=True):
            ui.text(line, half, TITLE_TYPE, theme.TEXT if entry.is_open else theme.FAINT, "centre")

    def _build_chosen(self, column: Column, entry: GalleryEntry) -> None:
        ui, level, won = column.ui, entry.level, entry.record.won
        if not ui.cramped:
            show_print(ui, level, *column.row(ui.px(250), ui.px(6)).centre, ui.px(236), won)
        column.text(level_words(level.title), theme.HEADING, theme.BRASS_LIGHT, "centre")
        lesson = level.notes.get("lesson")
        about = level_words(lesson) if won and isinstance(lesson, str) else goal(level)
        about = about if entry.is_open else _("Win an earlier level to open this one.")
        column.text(about, theme.SMALL, theme.MUTED, "centre")
        if won and not entry.record.bests:
            column.text(_("Won with help. Win it on your own for medals."), theme.SMALL, theme.COOL, "centre")
        column.gap(8)
        buttons = [Button(_("Play"), self._play, "play", primary=True, enabled=entry.is_open, key="play")]
        if entry.key.startswith(FILE) and entry.chapter != level_lists.OTHERS:
            edit = partial(self._app.open, routes.Editor(self._app.saves.path_of(entry.key)))
            buttons.append(Button(_("Edit"), edit, "pencil", key="edit"))
        widgets.button_grid(column, buttons)
        for name in measure_names(level):
            self._build_best(column, entry, name, self._pars[entry.key].get(name))

    def _build_best(self, column: Column, entry: GalleryEntry, name: str, par: float | None) -> None:
        ui, best, mode = column.ui, entry.record.bests.get(name), entry.level.mode
        badge, rest = column.row(ui.em(42), ui.px(2)).cut_left(ui.px(44))
        medal(ui, name, badge.x + ui.px(18), badge.centre[1], ui.px(34), name in entry.record.medals)
        if best:
            slot, rest = rest.cut_right(ui.em(34))
            watch = Button("", partial(self._watch, best.log), "film", wordless=True, key=("watch", name))
            watch.place(ui, slot.inset(0, ui.em(6)))
        upper, lower = rest.cut_top(rest.height / 2)
        ui.text(measure_label(mode, name), upper, theme.SMALL_BOLD)
        figures = [_("best {best}", best=measure_shown(mode, name, best.value))] if best else []
        figures += [] if par is None else [_("par {par}", par=measure_shown(mode, name, par))]
        ui.text(" · ".join(figures), lower, theme.SMALL, theme.MUTED)

    def _choose(self, entry: GalleryEntry) -> None:
        """A level that is not yet won opens at once. A print is looked at first, since it has bests to watch."""
        again, self._chosen = entry is self._chosen, entry
        if again or not (entry.record.won or self._tab == YOURS):
            self._play()

    def _play(self) -> None:
        if self._chosen and self._chosen.is_open:
            self._app.open(routes.Play(self._chosen.key, self._chosen.level))

    def _watch(self, log: Path) -> None:
        try:
            self._app.open(routes.Watch(Recording(read_log(log), unaided=True)))
        except (BadInput, CheckFailed) as error:
            reasons = error.messages() if isinstance(error, BadInput) else [error.message]
            self._app.notices.append(" ".join([_("That game can’t be shown."), *map(words, reasons)]))
