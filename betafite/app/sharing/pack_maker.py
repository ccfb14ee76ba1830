"""Making a pack of the player's own levels."""

from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.screen import Screen
from betafite.app.sharing.copying import show_saved
from betafite.app.sharing.report import reporting
from betafite.progress.level_lists import GalleryEntry, own_levels
from betafite.text import _, level_words, listed
from components.level import shown_name
from plates.level_files import read_level_text
from plates.packs import Pack
from plates.proofs import pars
from render.ui import Button, Ui, theme, widgets


class PackMakerScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._levels = app, list(own_levels(app.saves).readable())
        self._chosen: list[GalleryEntry] = []
        self._fields = {"title": _("My levels"), "author": app.settings.player_name or ""}

    def build(self, ui: Ui) -> None:
        title, author = self._fields.values()
        with widgets.dialog(ui, "pack", 640) as column:
            column.text(_("Make a pack"), theme.HEADING, theme.BRASS_LIGHT)
            note = _("Choose from your saved levels, in the order in which they are to be played.")
            column.text(note if self._levels else _("The levels that you save will be here."), theme.SMALL, theme.MUTED)
            column.gap(10)
            by = _("by {author}", author=author) if author else _("Author")
            names = [
                Button(title, partial(self._ask, "title", _("Title")), "pencil", key="title"),
                Button(by, partial(self._ask, "author", _("Author")), "pencil", key="author"),
            ]
            for button, rect in zip(names, column.grid(2, column.width * 0.4, ui.em(34), ui.px(8)), strict=True):
                button.place(ui, rect)
            column.caption(_("Your levels"))
            for entry, rect in zip(
                self._levels, column.grid(len(self._levels), ui.em(180), ui.em(30), ui.px(5)), strict=True
            ):
                name, chosen = level_words(entry.level.title), entry in self._chosen
                name = f"{self._chosen.index(entry) + 1} · {name}" if chosen else name
                Button(name, partial(self._toggle, entry), on=chosen, key=entry.key).place(ui, rect)
            column.gap(12)
            save = Button(_("Save the pack"), self._save, primary=True, enabled=bool(self._chosen), key="save")
            everything = Button(_("Choose all"), self._choose_all, key="all")
            widgets.button_grid(column, [everything, Button(_("Cancel"), self._app.pop, key="cancel"), save])

    def _ask(self, field: str, heading: str) -> None:
        def take(text: str) -> None:
            if shown_name(text) or field == "author":
                self._fields[field] = shown_name(text)

        self._app.push(
            TextPrompt(self._app, heading, _("The gallery shows it over the pack."), self._fields[field], take)
        )

    def _toggle(self, entry: GalleryEntry) -> None:
        self._chosen.remove(entry) if entry in self._chosen else self._chosen.append(entry)

    def _choose_all(self) -> None:
        self._chosen += [entry for entry in self._levels if entry not in self._chosen]

    def _save(self) -> None:
        if not self._chosen:
            return self._app.sounds.play("refuse")
        unproven = [entry.level.title for entry in self._chosen if not pars(entry.level)]
        note = _("Not proven, and so without pars: {titles}.", titles=listed(unproven)) if unproven else None
        with reporting(self._app, _("This can’t be saved")):
            files = [(each.path.name, read_level_text(each.path).encode()) for each in self._chosen if each.path]
            path = self._app.saves.library.save_zip(Pack(self._fields["title"], self._fields["author"], files))
            self._app.pop()
            show_saved(self._app, path, note)
