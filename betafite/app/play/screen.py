"""The half of the play screen that draws: the boards, the bars and their buttons, and the banner of a loss."""

from functools import partial
from typing import Any

from betafite.app.hud import descriptions
from betafite.app.hud.bar_text import heading, status_line, status_room
from betafite.app.hud.layout import bar, lay_out
from betafite.app.hud.tick_strip import timeline
from betafite.app.play.controller import PlayController
from betafite.app.play.darkroom_clock import FAST
from betafite.app.play.darkroom_controls import DarkroomControls
from betafite.app.play.plate_input import how_to_lay
from betafite.app.play.side_panels import side_panels
from betafite.text import N_, _, noun
from components.tables import Reason
from render.rect import Rect
from render.ui import Ui, theme
from render.ui.widgets import Button, bubble, button_grid, button_row, card

BUTTONS = {
    "undo": (N_("Undo"), "undo", N_("Undo ({key})")),
    "redo": (N_("Redo"), "redo", N_("Redo ({key})")),
    "restart": (N_("Restart"), "restart", N_("Restart ({key})")),
    "hint": (N_("Hint"), "hint", N_("Hint ({key})")),
    "help": (N_("Help"), "help", N_("Help ({key})")),
    "menu": (N_("Menu"), "menu", N_("Menu ({key})")),
    "back": (N_("Back"), "left", N_("Back ({key})")),
    "skip": (N_("Skip ahead"), "fast", N_("Ends ticks until something needs an order ({key})")),
    "tick": (N_("End tick"), "play", N_("The rust moves, and the clock goes on ({key})")),
    "fast": (N_("Fast"), "fast", N_("Runs the held clock {times} times as fast ({key})")),
    "onward": (N_("Next change"), "next", N_("Runs until a cell goes dark, and never spoils one ({key})")),
    "run": (N_("Hold to run"), "play", N_("Hold to run the clock; a tap is 0.1 s ({key})")),
    "cancel": (N_("Cancel"), "cross", N_("Leaves the game as it was")),
    "apply": (N_("Apply"), "play", N_("Plays every phase again from the start, with your changes ({key})")),
}
"""The label, icon and tip of each button of the bars."""
ACTION_OF = {"menu": "cancel", "back": "cancel", "skip": "onward", "apply": "tick"}
"""The action of each button that is not named after its own."""
TOOLS = ("undo", "redo", "restart", "hint", "help")
LOSS_TITLES = {
    Reason.DOSE: N_("Overdosed"),
    Reason.NIGHT: N_("Dawn"),
    Reason.GATE: N_("The gate has fallen"),
    Reason.SEIZED: N_("Run down"),
}


class PlayScreen(PlayController):
    """The screen on which a level is played. All here only reads what `PlayController.update` has left."""

    def build(self, ui: Ui) -> None:
        position, layout = self.player.position, lay_out(ui, self.level.mode)
        self.stages.draw(ui)
        if self.machine:
            self.machine.build(ui, layout.stage, self.forecast)
        if self.plate:
            self.plate.build(ui, layout.flat_plate if self.machine else layout.stage)
        with bar(ui, layout.top) as room:
            menu = self._button("back" if self.on_win else "menu", action=self.open_menu, wordless=True)
            strip = heading(ui, room, self.level, menu)
            if self.darkroom:
                self.darkroom.build_strip(ui, strip)
            else:
                timeline(ui, strip, self.level, position)
        side_panels(ui, layout, self)
        self.stages.home_button(ui, layout.stage, self.app.key_for("home"))
        self.advice.build(ui, layout)
        if position.reason and not position.won and not self.editing_phase:
            self._build_loss_banner(ui, layout.stage.inset(ui.px(12)), position.reason)
        if self.machine:
            self.machine.build_offer(ui)
        self._build_bottom_bar(ui, layout.bottom)
        self.advice.build_highlights(ui)
        if (popup := self.player.popup) and popup.at and self.app.top is self:
            # A question stands over the button that asked it, and a refusal where the player was looking.
            x, y = (ui.size[0], layout.bottom.y) if popup.is_question else (popup.at[0], popup.at[1] - ui.px(8))
            bubble(ui, popup.text, x, y, danger=True)

    def _build_loss_banner(self, ui: Ui, room: Rect, reason: Reason) -> None:
        """It leaves the board in view, since the board is what explains the loss."""
        height = min(ui.length_of("loss"), room.height)
        rect = Rect.around(room.centre[0], room.bottom - height / 2, min(ui.em(400), room.width), height)
        card(ui, rect, theme.DANGER, theme.faded(theme.mixed(theme.PANEL, theme.DANGER_DARK, 0.5), 0.95))
        with ui.column("loss", rect, ui.px(12)) as column:
            column.text(_(LOSS_TITLES[reason]), theme.HEADING, theme.DANGER, "centre")
            column.text(descriptions.sentences(_("You lose."), descriptions.why_lost(reason)), align="centre")
            column.gap(8)
            button_grid(column, [self._button(name, key=("lost", name)) for name in ("undo", "restart", "hint")])
            column.y -= ui.px(8)

    def _build_bottom_bar(self, ui: Ui, rect: Rect) -> None:
        """It shows the tip of whatever is hovered over, so it is built after all else that has one."""
        tools = [
            self._button(name, enabled=self.can_repeat(name), wordless=True, repeats=name in ("undo", "redo"))
            for name in TOOLS
        ]
        if self.player.position.won and not self.editing_phase:
            buttons = [Button(_("See the print"), self.show_result, "star", primary=True, key="result")]
        else:
            buttons = self._clock_buttons(ui, self.darkroom) if self.darkroom else self._tick_buttons(ui)
        with bar(ui, rect) as room:
            own_row, row = status_room(ui, room)
            between = button_row(ui, button_row(ui, row, tools), buttons, from_right=True)
            status_line(ui, own_row or between, ui.tip or self._prompt())

    def _tick_buttons(self, ui: Ui) -> list[Button]:
        live = not self.player.position.ended
        tick = self._button("tick", primary=True, enabled=live)
        if danger := descriptions.danger(self.player.forecast()):
            tick.icon, tick.tip = "warning", danger
        return [self._button("skip", key="onward", enabled=live, wordless=ui.cramped), tick]

    def _clock_buttons(self, ui: Ui, darkroom: DarkroomControls) -> list[Button]:
        if darkroom.edit:
            cancel = self._button("cancel", action=darkroom.interrupt, wordless=ui.cramped)
            return [cancel, self._button("apply", primary=True)]
        clock, live = darkroom.clock, not self.player.position.ended
        hold = clock.start, clock.stop
        return [
            self._button("fast", on=clock.fast, wordless=ui.cramped),
            self._button("onward", enabled=live, wordless=ui.cramped),
            self._button("run", action=clock.tap, hold=hold, primary=True, enabled=live, repeats=True),
        ]

    def _button(self, name: str, **fields: Any) -> Button:
        """One of `BUTTONS`. Unless `fields` say otherwise, it does what its key does, and its id is its name."""
        (text, icon, tip), action = BUTTONS[name], ACTION_OF.get(name, name)
        fields = {"action": partial(self.on_action, action), "key": name, **fields}
        return Button(_(text), icon=icon, tip=_(tip, key=self.app.key_for(action), times=FAST), **fields)

    def _prompt(self) -> str:
        """What the bottom bar says while nothing is hovered over."""
        if self.player.position.ended:
            return ""
        if self.machine is None:
            return how_to_lay()
        if armed := self.machine.input.armed:
            return _("Click a target to {act}", act=noun(armed))
        if danger := descriptions.danger(self.player.forecast()):
            return danger
        if self.machine.input.automaton:
            return _("Click a lit cell to step, or a target to act")
        return _("Click an automaton to give it orders")
