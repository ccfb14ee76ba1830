"""The gallery of prints, which is also how a level is chosen: on the map of the tower, or from a list."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.hud.layout import bar, side_panel
from betafite.app.screen import Screen
from betafite.app.screens.chapter_card import chapter_card, why_shut
from betafite.app.screens.level_panel import level_panel, play, unreadable_panel
from betafite.app.screens.level_tile import level_tile, print_place, tile_height, tile_title
from betafite.app.screens.tower_map import tower_map
from betafite.progress.level_lists import GalleryEntry, Listing, Unreadable, added_levels, other_games, own_levels
from betafite.progress.road import Chapter, Road
from betafite.saves import SaveStore
from betafite.saves.friends import FriendsWin
from betafite.text import _, ngettext, words
from plates.files.reading import BadInput
from plates.medal_scales import Scale, scales
from plates.proofs import pars
from render.rect import Rect
from render.ui import Button, Column, Control, Ui, theme, widgets

TOWER, YOURS, OTHERS = "tower", "yours", "others"
LISTS: dict[str, Callable[[SaveStore], list[Listing]]] = {
    TOWER: lambda saves: [],
    YOURS: lambda saves: [own_levels(saves), *added_levels(saves)],
    OTHERS: lambda saves: [other_games(saves)],
}
"""What each tab lists, heading by heading."""
PRINT_HEIGHT = 104


class GalleryScreen(Screen):
    help_page = "prints"

    def __init__(self, app: App, key: str | None = None) -> None:
        super().__init__()
        self._app, self._road = app, Road(app.saves)
        self._scales: dict[str, dict[str, Scale]] = {}
        """By level key. A level's pars are found by playing its solutions, so only when it is chosen."""
        self._wins: list[FriendsWin] = []
        self._chosen: str | None = None
        for tab in (*LISTS, YOURS) if key else (TOWER,):
            self._turn_to(tab)
            if key and self._entry(key):
                self._chosen, self.memory.focus, self.memory.reveal_focus = key, ("level", key), True
                break

    @property
    def pages(self) -> str:
        return _("Chapters") if self._tab == TOWER else ""

    def turn_page(self, by: int) -> None:
        chapters = self._road.chapters
        self._enter(chapters[min(max(chapters.index(self._chapter) + by, 0), len(chapters) - 1)])

    def update(self, ui: Ui) -> None:
        match ui.focus:
            case ("level", str(key)) if self._entry(key):
                self._chosen = key
            case ("chapter", int(number)) if self._tab == TOWER:
                self._visit(self._road.chapters[number - 1])
        if self._chosen in self._road.entries and self._tab == TOWER:
            self._chapter = self._road.chapter_of(self._chosen)
        if isinstance(entry := self._entry(self._chosen), GalleryEntry):
            self._wins = self._app.saves.friends.wins(entry.level)
            if entry.key not in self._scales:
                self._scales[entry.key] = scales(entry.level, pars(entry.level))

    def build(self, ui: Ui) -> None:
        top, rest = ui.whole.cut_top(ui.em(widgets.BUTTON_HEIGHT) + ui.px(20))
        side, wall = rest.cut_right(min(ui.em(300), round(rest.width * 0.33)))
        with bar(ui, top) as rect:
            self._build_tabs(ui, rect)
        with ui.panel(wall):
            if self._tab == TOWER:
                room = tower_map(ui, wall, self._road, self._chapter, self._chosen, self._enter)
                chapter_card(ui, room, self._road, self._chapter, self._build_tile)
            else:
                ui.fill(wall.inset(-2), theme.WELL)
                with ui.column(("wall", self._tab), wall, ui.px(18)) as column:
                    self._build_lists(column)
        with side_panel(ui, "chosen", side) as column:
            match self._entry(self._chosen):
                case GalleryEntry() as entry:
                    shut = "" if entry.is_open else why_shut(self._road, entry.key)
                    level_panel(column, self._app, entry, self._scales[entry.key], self._wins, shut)
                case Unreadable() as broken:
                    unreadable_panel(column, broken)
            self._build_remove(column)

    def _entry(self, key: str | None) -> GalleryEntry | Unreadable | None:
        if key is None or self._tab == TOWER:
            return self._road.entries.get(key or "")
        return next((listing.entry(key) for listing in self._listings if key in listing.keys), None)

    def _turn_to(self, tab: str) -> None:
        self._tab, self._listings = tab, LISTS[tab](self._app.saves)
        onward = self._road.next_after(None) or next(reversed(self._road.entries.values()))
        self._chapter = self._road.chapter_of(onward.key)
        first = next((key for listing in self._listings for key in listing.keys), None)
        self._chosen = onward.key if tab == TOWER else first

    def _visit(self, chapter: Chapter) -> None:
        if chapter is not self._chapter:
            likeliest = min(chapter.entries, key=lambda each: each.record.won or not each.is_open, default=None)
            self._chapter, self._chosen = chapter, likeliest.key if likeliest else None

    def _enter(self, chapter: Chapter) -> None:
        self._visit(chapter)
        self.memory.focus, self.memory.reveal_focus = ("level", self._chosen), True

    def _build_tabs(self, ui: Ui, rect: Rect) -> None:
        back = Button("", self._app.back, "left", wordless=True, key="title")
        names = {TOWER: _("The tower"), YOURS: _("Yours"), OTHERS: _("Other games")}
        tabs = [Button(name, partial(self._turn_to, tab), on=tab == self._tab, key=tab) for tab, name in names.items()]
        album = Button(_("Album"), partial(self._app.open, routes.Album()), key="album")
        rest, road = widgets.button_row(ui, rect, [back, *tabs, album]), self._road
        won = sum(entry.record.won for entry in road.entries.values())
        prints = ngettext("{won} of {count} print", "{won} of {count} prints", len(road.entries), won=won)
        tally = " · ".join([prints, _("{count} gold", count=road.gold), _("{count} silver", count=road.silver)])
        if self._tab == TOWER and ui.width_of(tally) <= rest.width:
            ui.text(tally, rest, colour=theme.MUTED, align="right")

    def _build_lists(self, column: Column) -> None:
        ui, app = column.ui, self._app
        if self._tab == YOURS:
            where = _("Your own levels, those that were sent to you, and packs. Drop one on the window to add it.")
            buttons = [
                Button(_("Make a level"), partial(app.open, routes.Editor()), "pencil", key="make"),
                Button(_("Open a code or a file"), partial(app.open, routes.Browse()), key="open"),
                Button(_("Make a pack"), partial(app.open, routes.MakePack()), key="pack"),
                Button(_("Open your folder"), partial(app.show_folder, app.saves.home), key="folder"),
            ]
        else:
            where = _("Levels of the day, levels from other places and earlier versions are kept here once played.")
            buttons = []
        column.text(where, theme.SMALL, theme.MUTED)
        column.gap(8)
        if buttons:
            widgets.button_grid(column, buttons, height=widgets.BUTTON_HEIGHT)
            column.gap(4)
        for listing in (each for each in self._listings if each.keys):
            column.caption(listing.heading)
            rects = column.grid(len(listing.keys), ui.em(118), tile_height(ui, PRINT_HEIGHT), ui.px(8))
            # One row more on either side, for the arrow keys to reach.
            near = ui.clip.inset(0, -tile_height(ui, PRINT_HEIGHT) - ui.px(12))
            for key, rect in zip(listing.keys, rects, strict=True):
                if near.meets(rect) or key == self._chosen:
                    self._build_tile(ui, rect, key)
            column.gap(10)

    def _build_remove(self, column: Column) -> None:
        """For a level that was added, or for its whole pack."""
        listing = next((each for each in self._listings[1:] if self._chosen in each.keys), None)
        if listing and (group := listing.group) and (entry := self._entry(self._chosen)) and entry.path:
            note = _(
                "Its files move to {folder}. Your games and medals stay.", folder=str(self._app.saves.library.replaced)
            )
            question = _("Remove {title}?", title=group.title if group.is_pack else entry.path.name)
            remove = partial(self._remove, group.folder if group.is_pack else entry.path)
            ask = partial(confirm, self._app, question, note, _("Remove"), remove)
            button = Button(_("Remove the pack") if group.is_pack else _("Remove"), ask, "cross", key="remove")
            widgets.button_grid(column, [button], height=30)

    def _remove(self, path: Path) -> None:
        try:
            self._app.saves.library.remove(path)
        except BadInput as error:
            self._app.notices.extend(map(words, error.messages()))
        self._turn_to(YOURS)

    def _build_tile(self, ui: Ui, rect: Rect, key: str) -> None:
        control, chosen = ("level", key), key == self._chosen
        lit = ui.add(Control(control, rect, partial(self._choose, key), default=chosen, repeats=True))
        if not ui.shows(rect):
            return
        if lit or chosen:
            widgets.tile(ui, control, rect, lit, on=chosen)
        match self._entry(key):
            case GalleryEntry() as entry:
                level_tile(ui, rect, entry)
            case Unreadable() as broken:
                ui.icon("warning", *print_place(ui, rect).centre, ui.px(40), theme.DANGER)
                tile_title(ui, rect, broken.path.name, theme.DANGER)

    def _choose(self, key: str) -> None:
        """A level of the road that is not yet won opens at once. A print is looked at first, as it has bests."""
        again, self._chosen, entry = key == self._chosen, key, self._entry(key)
        if isinstance(entry, GalleryEntry) and (again or (self._tab == TOWER and not entry.record.won)):
            play(self._app, entry)
