"""Copy code, for a level or for a win."""

from functools import partial
from pathlib import Path

from betafite.app.app import App
from betafite.app.dialogs.choice import Choice
from betafite.app.dialogs.text_prompt import TextPrompt
from betafite.app.hud.descriptions import sentences
from betafite.app.sharing.report import reporting
from betafite.text import _
from components.level import Level, shown_name
from ecs.game import Game
from plates.codes import USUAL_LENGTH, game_code, level_code
from plates.proofs import pars
from render.ui import Button


def copy_level(app: App, level: Level) -> None:
    proven = (
        _("It keeps the pars, and shows no solution.") if pars(level) else _("It is not proven, so it has no pars.")
    )
    with reporting(app, _("There is no code for this")):
        _copied(app, level_code(level), level.title, _("The level’s code is copied"), proven)


def copy_win(app: App, game: Game, helped: bool) -> None:
    """The first time, it asks for a name to send the win under."""

    def take_name(text: str) -> None:
        app.change_settings(player_name=shown_name(text))
        copy_win(app, game, helped)

    def ask_name() -> None:
        note = _("Your friends will see it beside your wins.")
        app.push(TextPrompt(app, _("Your name"), note, app.settings.player_name or "", take_name))

    if (name := app.settings.player_name) is None:
        return ask_name()
    signed = _("It goes under the name {name}.", name=name) if name else _("It goes under no name.")
    note = sentences(signed, _("It says that you had help.") if helped else None)
    rename = Button(_("Change the name"), ask_name, "pencil", key="name")
    with reporting(app, _("There is no code for this")):
        code = game_code(game, name, helped)
        _copied(app, code, f"{name} {game.level.title}", _("The win’s code is copied"), note, rename)


def show_saved(app: App, path: Path, note: str | None = None) -> None:
    done = Button(_("Done"), app.refresh, primary=True, key="done")
    show = Button(_("Open its folder"), partial(app.show_folder, path.parent), key="folder")
    where = _("It is in {folder}.", folder=str(path.parent))
    app.push(Choice(app, _("Saved as {file}.", file=path.name), sentences(where, note), [done, show]))


def _copied(app: App, code: str, title: str, heading: str, note: str, *more: Button) -> None:
    def save() -> None:
        with reporting(app, _("This can’t be saved")):
            show_saved(app, app.saves.library.save_code(title, code))

    app.clipboard.set_clipboard_text(code)
    how = _(
        "Paste it into a chat or a mail. Your friend copies it, and presses {key} in the game.",
        key=app.key_for("paste"),
    )
    too_long = _("It is so long that some chats would cut it.") if len(code) > USUAL_LENGTH else None
    buttons = [Button(_("Done"), app.refresh, primary=True, key="done"), *more]
    buttons.append(Button(_("Save it as a file"), save, key="file"))
    app.push(Choice(app, heading, sentences(how, note, too_long), buttons))
