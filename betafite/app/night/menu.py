"""The menu over a night in progress."""

from collections.abc import Sequence
from functools import partial

from betafite.app import routes
from betafite.app.app import App
from betafite.app.dialogs.choice import Choice
from betafite.app.night.tallies import terms_of
from betafite.app.play.pause_menu import general_buttons
from betafite.saves.nights import StoredNight
from betafite.text import _
from render.ui import Button


def open_menu(app: App, stored: StoredNight, own: Sequence[Button]) -> None:
    night = stored.night
    buttons = [
        Button(_("Resume"), app.refresh, primary=True, key="resume"),
        *own,
        Button(_("Other nights"), partial(app.open, routes.NightSetup()), key="nights"),
        *general_buttons(app),
    ]
    saved = _("Your night is saved") if stored.saved else _("This night could not be saved")
    app.push(Choice(app, saved, terms_of(night.seed, night.crew_name, night.rank), buttons))
