"""Settings: text, sound, motion, and the keys."""

from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.input import keys
from betafite.app.screen import Screen
from render.rect import Rect
from render.ui import theme
from render.ui.builder import Column, Ui
from render.ui.widgets import BUTTON_HEIGHT, Button, button_grid, button_row, dialog, slider

TEXT_STEP = 0.25
SWITCHES = {"reduced_motion": "Reduced motion", "guide": "Guides in the first levels", "fullscreen": "Full screen"}


class SettingsScreen(Screen):
    covers = False

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self._showing_keys = False
        self._listening: str | None = None

    def build(self, ui: Ui) -> None:
        with dialog(ui, ("settings", self._showing_keys), 560) as column:
            row = column.row(ui.em(BUTTON_HEIGHT), ui.px(14))
            tabs = [
                Button("Game", partial(self._turn, to_keys=False), on=not self._showing_keys),
                Button("Keys", partial(self._turn, to_keys=True), on=self._showing_keys),
                Button("Done", self._app.pop, primary=True),
            ]
            ui.text("Settings", button_row(ui, row, tabs, from_right=True), theme.HEADING, theme.BRASS_LIGHT)
            (self._build_keys if self._showing_keys else self._build_game)(column)

    def on_key(self, name: str) -> bool:
        action, self._listening = self._listening, None
        if action and name != "Tab" and (name != "Esc" or action == "cancel"):
            self._app.change_settings(keys=keys.rebound(self._app.settings.keys, action, name))
        return action is not None

    def _turn(self, to_keys: bool) -> None:
        self._showing_keys, self._listening = to_keys, None

    def _build_game(self, column: Column) -> None:
        ui, settings, change = column.ui, self._app.settings, self._app.change_settings
        size = _labelled(column, "Text size")
        for by, icon, cut in ((-TEXT_STEP, "minus", size.cut_left), (TEXT_STEP, "plus", size.cut_right)):
            scale = min(2.0, max(1.0, settings.text_scale + by))
            button = Button(
                icon,
                partial(change, text_scale=scale),
                icon,
                enabled=scale != settings.text_scale,
                wordless=True,
                repeats=True,
            )
            button.place(ui, cut(button.width(ui))[0])
        ui.text(f"{settings.text_scale:.0%}", size, theme.STRONG, align="centre")
        volume = _labelled(column, f"Volume: {settings.volume:.0%}" if settings.volume else "Volume: off")
        slider(ui, "volume", volume, settings.volume, self._set_volume, 0.1)
        for name, label in SWITCHES.items():
            on = getattr(settings, name)
            flip = partial(change, **{name: not on})
            Button("On" if on else "Off", flip, "check" if on else "", on=on, key=name).place(
                ui, _labelled(column, label)
            )

    def _build_keys(self, column: Column) -> None:
        for action, binding in keys.ACTIONS.items():
            listening = action == self._listening
            label = "Press a key…" if listening else self._app.key_for(action)
            button = Button(label, partial(self._listen, action), on=listening, key=("key", action))
            button.place(column.ui, _labelled(column, binding.label))
        column.gap(6)
        button_grid(column, [Button("Use the default keys", self._ask_for_default_keys)])

    def _ask_for_default_keys(self) -> None:
        if self._app.settings.keys:
            reset = partial(self._app.change_settings, keys={})
            confirm(self._app, "Use the default keys?", "The keys that you chose are forgotten.", "Use them", reset)

    def _listen(self, action: str) -> None:
        self._listening = None if action == self._listening else action

    def _set_volume(self, share: float) -> None:
        volume = round(share * 20) / 20
        if volume != self._app.settings.volume:
            self._app.change_settings(volume=volume)
            self._app.sounds.play("select")


def _labelled(column: Column, label: str) -> Rect:
    """A row with its label on the left. Returns the room for its control."""
    control, words = column.row(column.ui.em(BUTTON_HEIGHT), column.ui.px(6)).cut_right(column.width * 0.46)
    column.ui.text(label, words)
    return control
