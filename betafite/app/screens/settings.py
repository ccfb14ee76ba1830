"""The settings dialog: language, text size, sound, music, motion, the keys and the buttons."""

from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice, confirm
from betafite.app.input import keys
from betafite.app.screen import Screen
from betafite.app.screens.pad_settings import PadSettings
from betafite.text import N_, _, language, pgettext
from render.rect import Rect
from render.ui import Button, Column, Ui, theme, widgets

TEXT_STEP = 0.25
TABS = {"game": N_("Game"), "keys": N_("Keys"), "controller": N_("Controller")}
SWITCHES = {
    "reduced_motion": N_("Reduced motion"),
    "guide": N_("Guides in the first levels"),
    "story": N_("The story between levels"),
    "fullscreen": N_("Full screen"),
}


class SettingsScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._tab, self._pad = app, "game", PadSettings(app)
        self._rebinding: str | None = None
        """The action that the next key will be bound to."""

    @property
    def pages(self) -> str:
        return _("Pages")

    def turn_page(self, by: int) -> None:
        names = list(TABS)
        self._turn(names[(names.index(self._tab) + by) % len(names)])
        self.memory.focus, self.memory.reveal_focus = self._tab, True

    def update(self, ui: Ui) -> None:
        self._pad.follow_focus(ui.focus)

    def build(self, ui: Ui) -> None:
        with widgets.dialog(ui, ("settings", self._tab), 680) as column:
            tabs = [
                *(
                    Button(_(name), partial(self._turn, tab), on=tab == self._tab, key=tab)
                    for tab, name in TABS.items()
                ),
                Button(_("Done"), self._app.pop, primary=True, key="done"),
            ]
            rest = widgets.button_row(ui, column.row(ui.em(widgets.BUTTON_HEIGHT), ui.px(14)), tabs, from_right=True)
            ui.text(_("Settings"), rest, theme.HEADING, theme.BRASS_LIGHT)
            if self._tab == "controller":
                self._pad.build(column, _labelled)
            else:
                (self._build_keys if self._tab == "keys" else self._build_game)(column)

    def on_chord(self, chord: str) -> bool:
        """A controller has no key to give, so any of its buttons ends the wait for one."""
        action, self._rebinding = self._rebinding, None
        return action is not None or self._pad.take(chord)

    def on_key(self, name: str) -> bool:
        if self._pad.rebinding:
            self._pad.rebinding = None
            return True
        action, self._rebinding = self._rebinding, None
        if action and name != "Tab" and (name != "Esc" or action == "cancel"):
            self._app.change_settings(keys=keys.rebound(self._app.settings.keys, action, name))
        return action is not None

    def _turn(self, tab: str) -> None:
        self._tab, self._rebinding, self._pad.rebinding = tab, None, None

    def _build_game(self, column: Column) -> None:
        ui, settings, change = column.ui, self._app.settings, self._app.change_settings
        spoken = Button(_name_of(settings.language), self._choose_language, "globe", key="language")
        spoken.place(ui, _labelled(column, _("Language")))
        size = _labelled(column, _("Text size"))
        for by, icon, cut in ((-TEXT_STEP, "minus", size.cut_left), (TEXT_STEP, "plus", size.cut_right)):
            scale = min(2.0, max(1.0, settings.text_scale + by))
            action, enabled = partial(change, text_scale=scale), scale != settings.text_scale
            button = Button("", action, icon, enabled=enabled, wordless=True, repeats=True, key=icon)
            button.place(ui, cut(button.width(ui))[0])
        ui.text(_("{percent}%", percent=round(settings.text_scale * 100)), size, theme.STRONG, align="centre")
        volume = _("Sounds: {percent}%", percent=round(settings.volume * 100)) if settings.volume else _("Sounds: off")
        widgets.slider(ui, "volume", _labelled(column, volume), settings.volume, self._set_volume, 0.1)
        music = _("Music: {percent}%", percent=round(settings.music * 100)) if settings.music else _("Music: off")
        widgets.slider(ui, "music", _labelled(column, music), settings.music, self._set_music, 0.1)
        for name, label in SWITCHES.items():
            on = getattr(settings, name)
            state, icon = (pgettext("switch", "On"), "check") if on else (pgettext("switch", "Off"), "")
            switch = Button(state, partial(change, **{name: not on}), icon, on=on, key=name)
            switch.place(ui, _labelled(column, _(label)))

    def _build_keys(self, column: Column) -> None:
        for action, binding in keys.ACTIONS.items():
            waiting = action == self._rebinding
            label = _("Press a key…") if waiting else self._app.keys_for(action)
            button = Button(label, partial(self._rebind, action), on=waiting, key=("key", action))
            button.place(column.ui, _labelled(column, _(binding.label)))
        column.gap(6)
        widgets.button_grid(column, [Button(_("Use the default keys"), self._ask_for_default_keys, key="default_keys")])

    def _choose_language(self) -> None:
        app, chosen = self._app, self._app.settings.language
        buttons = [
            Button(_name_of(code), partial(app.change_language, code), primary=code == chosen, key=("language", code))
            for code in (None, *language.available())
        ]
        note = _("The translations were made by a language model, and no person has reviewed them.")
        app.push(Choice(app, _("Language"), note, buttons))

    def _ask_for_default_keys(self) -> None:
        if self._app.settings.keys:
            note, reset = _("The keys that you chose are forgotten."), partial(self._app.change_settings, keys={})
            confirm(self._app, _("Use the default keys?"), note, _("Use them"), reset)

    def _rebind(self, action: str) -> None:
        self._rebinding = None if action == self._rebinding else action

    def _set_volume(self, share: float) -> None:
        volume = _rounded(share)
        if volume != self._app.settings.volume:
            self._app.change_settings(volume=volume, music_volume=self._app.settings.music)
            self._app.sounds.play("select")

    def _set_music(self, share: float) -> None:
        if _rounded(share) != self._app.settings.music:
            self._app.change_settings(music_volume=_rounded(share))


def _name_of(code: str | None) -> str:
    return language.own_name(code) if code and code in language.available() else _("As the system")


def _rounded(share: float) -> float:
    return round(share * 20) / 20


def _labelled(column: Column, label: str) -> Rect:
    """A row with its label on the left. Returns the room for its control."""
    control, words = column.row(column.ui.em(widgets.BUTTON_HEIGHT), column.ui.px(6)).cut_right(column.width * 0.46)
    column.ui.text(label, words)
    return control
