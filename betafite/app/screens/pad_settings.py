"""The page of the settings on which a controller's buttons are rebound."""

from collections.abc import Callable, Hashable
from functools import partial

from betafite.app.app import App
from betafite.app.dialogs.choice import confirm
from betafite.app.pad.glyphs import chord_glyphs
from betafite.app.pad.layout import DIRECTIONS, NEVER_CHORDS, PAD_ACTIONS, rebound
from betafite.text import _
from render.rect import Rect
from render.ui import Button, Column, theme, widgets


class PadSettings:
    def __init__(self, app: App) -> None:
        self._app = app
        self.rebinding: str | None = None
        """The action that the next chord will be bound to."""

    def follow_focus(self, focus: Hashable) -> None:
        if focus not in (None, ("button", self.rebinding)):
            self.rebinding = None

    def take(self, chord: str) -> bool:
        """Returns whether a chord was being waited for."""
        app, name = self._app, self.rebinding
        if name is None or (chord == app.pad_layout["more"] and name not in NEVER_CHORDS):
            return name is not None
        self.rebinding = None
        if (changed := rebound(app.settings.buttons, name, chord)) is not None:
            app.change_settings(buttons=changed)
        elif chord not in DIRECTIONS:
            app.sounds.play("refuse")
            app.notices.append(_("Choose, Cancel and More each need a button of their own. Change those first."))
        return True

    def build(self, column: Column, labelled: Callable[[Column, str], Rect]) -> None:
        app, shapes = self._app, bool(self._app.pad.in_use and self._app.pad.in_use.has_shapes)
        note = _("A button that is in use changes places with the old one. The D-pad by itself changes nothing.")
        column.text(note, theme.SMALL, theme.MUTED)
        column.gap(8)
        for name, chord in app.pad_layout.items():
            waiting = name == self.rebinding
            label = _("Press a button…") if waiting else chord_glyphs(chord, app.pad_layout, shapes)
            button = Button(label, partial(self._rebind, name), on=waiting, key=("button", name))
            button.place(column.ui, labelled(column, _(PAD_ACTIONS[name].label)))
        column.gap(6)
        widgets.button_grid(column, [Button(_("Use the default buttons"), self._ask_to_reset, key="default_buttons")])

    def _rebind(self, name: str) -> None:
        self.rebinding = None if name == self.rebinding else name

    def _ask_to_reset(self) -> None:
        self.rebinding = None
        if self._app.settings.buttons:
            note, reset = _("The buttons that you chose are forgotten."), partial(self._app.change_settings, buttons={})
            confirm(self._app, _("Use the default buttons?"), note, _("Use them"), reset)
