"""The half of the play screen that draws: the boards, the bars and their buttons, and the banner of a loss."""

from betafite.app.hud import descriptions
from betafite.app.hud.bar_text import heading, status_line, status_room
from betafite.app.hud.layout import ScreenLayout, bar, layout_of
from betafite.app.hud.tick_strip import StripLinks, timeline
from betafite.app.hud.tick_summary import tick_summary
from betafite.app.pad.wording import said
from betafite.app.play import pencil_text
from betafite.app.play.act_buttons import act_offer
from betafite.app.play.buttons import bar_button
from betafite.app.play.controller import PlayController
from betafite.app.play.darkroom_panel import clock_buttons
from betafite.app.play.end_tick import warning
from betafite.app.play.pad_prompts import play_prompts
from betafite.app.play.pencil import Pencil
from betafite.app.play.plate_input import how_to_lay
from betafite.app.play.side_panels import side_panels
from betafite.app.screen import Prompt
from betafite.text import N_, _, ngettext, noun, words
from components.tables import Reason
from plates.guides.steps import TOOLS
from render.rect import Rect
from render.ui import Ui, theme
from render.ui.widgets import Button, bubble, button_grid, button_row, card

LOSS_TITLES = {
    Reason.DOSE: N_("Overdosed"),
    Reason.NIGHT: N_("Dawn"),
    Reason.GATE: N_("The gate has fallen"),
    Reason.SEIZED: N_("Run down"),
    Reason.HOUR: N_("The hour has struck"),
}


class PlayScreen(PlayController):
    """The screen on which a level is played. All here only reads what `PlayController.update` has left."""

    def build(self, ui: Ui) -> None:
        position, layout = self.sender.position, layout_of(ui, self.level)
        self.stages.draw(ui)
        if self.machine:
            self.machine.build(ui, layout.stage, self.forecast)
        if self.plate:
            self.plate.build(ui, layout.flat_plate if self.machine else layout.stage)
        if self.darkroom:
            self.darkroom.build_marks(ui, layout.stage)
        with bar(ui, layout.top) as room:
            menu = bar_button(self, "back" if self.on_win else "menu", action=self.open_menu, wordless=True)
            strip = heading(ui, room, self.level, menu)
            if self.darkroom:
                self.darkroom.build_strip(ui, strip)
            else:
                timeline(ui, strip, self.level, position, self._strip_links())
        self._build_sides(ui, self.advice.leaving_room(ui, layout))
        self.stages.camera_buttons(ui, layout.stage, self.app.key_for, self.app.default_action)
        self.advice.build(ui, layout)
        if position.reason and not position.won and not self.editing_phase:
            self._build_loss_banner(ui, layout.stage.inset(ui.px(12)), position.reason)
        if self.machine:
            act_offer(ui, self.machine.input, self.machine.stage, position)
        if not ui.cramped:
            ui.keep_clear.append(layout.right)
        self._build_bottom_bar(ui, layout.bottom)
        self.advice.build_highlights(ui)

    def prompts(self) -> list[Prompt]:
        return play_prompts(self)

    def _build_sides(self, ui: Ui, layout: ScreenLayout) -> None:
        side_panels(ui, layout, self)

    def _tool(self, name: str) -> Button:
        return bar_button(self, name, enabled=self.has_effect(name), wordless=True, repeats=name in ("undo", "redo"))

    def _after_loss(self) -> tuple[str, list[Button]]:
        """What the banner adds to the reason for a loss, and its buttons."""
        return "", [bar_button(self, name, key=("lost", name)) for name in ("undo", "restart", "hint")]

    def _strip_links(self) -> StripLinks:
        assert self.ticks
        pencil = self.pencil
        sketching = pencil and (pencil.pending or pencil.in_hand)
        notes = pencil_text.strip_notes(pencil.plate, pencil.projection) if pencil and sketching else {}
        chosen, sender = pencil.tick if pencil else None, self.sender
        return StripLinks(self.click_tick, sender.forecast(), self.ticks.furthest_tick, chosen, notes, bool(pencil))

    def _build_loss_banner(self, ui: Ui, room: Rect, reason: Reason) -> None:
        """It leaves the board in view, since the board is what explains the loss."""
        height = min(ui.length_of("loss"), room.height)
        rect = Rect.around(room.centre[0], room.bottom - height / 2, min(ui.em(400), room.width), height)
        card(ui, rect, theme.DANGER, theme.faded(theme.mixed(theme.PANEL, theme.DANGER_DARK, 0.5), 0.95))
        note, buttons = self._after_loss()
        with ui.column("loss", rect, ui.px(12)) as column:
            column.text(_(LOSS_TITLES[reason]), theme.HEADING, theme.DANGER, "centre")
            column.text(descriptions.sentences(_("You lose."), descriptions.why_lost(reason), note), align="centre")
            column.gap(8)
            button_grid(column, buttons)
            column.y -= ui.px(8)

    def _build_bottom_bar(self, ui: Ui, rect: Rect) -> None:
        """It shows the tip of whatever is hovered over, so it is built after all else that has one."""
        tools = [self._tool(name) for name in TOOLS]
        if self.sender.position.won and not self.editing_phase:
            buttons = [Button(_("See the print"), self.show_result, "star", primary=True, key="result")]
        else:
            buttons = clock_buttons(ui, self, self.darkroom) if self.darkroom else self._tick_buttons(ui)
        with bar(ui, rect) as room:
            own_row, row = status_room(ui, room)
            between = button_row(ui, button_row(ui, row, tools), buttons, from_right=True)
        self._build_status(ui, own_row or between, rect)

    def _build_status(self, ui: Ui, line: Rect, bottom_bar: Rect) -> None:
        """With large text a bubble would hide the board, so a refusal or a question takes the status line."""
        popup = self.sender.popup if self.app.top is self else None
        if popup and ui.cramped:
            status_line(ui, line, popup.text, danger=True)
            return
        status_line(ui, line, ui.tip or self._prompt())
        if popup and popup.at:
            # A question stands over the button that asked it, and a refusal where the player was looking.
            x, y = (ui.size[0], bottom_bar.y) if popup.is_question else (popup.at[0], popup.at[1] - ui.px(8))
            bubble(ui, popup.text, x, y, danger=True)

    def _tick_buttons(self, ui: Ui) -> list[Button]:
        live = not self.sender.position.ended
        tick = bar_button(self, "tick", primary=True, enabled=live)
        if danger := warning(self.sender, self.pencil):
            tick.icon, tick.tip = "warning", danger
        elif summary := tick_summary(self.level, self.sender.forecast()):
            tick.tip = descriptions.sentences(*summary, tick.tip)
        skip = bar_button(self, "skip", key="onward", enabled=live, wordless=ui.cramped)
        return [*(self._pencil_buttons(ui, self.pencil) if self.pencil else ()), skip, tick]

    def _pencil_buttons(self, ui: Ui, pencil: Pencil) -> list[Button]:
        """The button for what is due comes first, so that the others stay where they are."""
        assert self.machine
        live = not self.sender.position.ended
        buttons = [bar_button(self, "pencil", on=pencil.in_hand, enabled=live, wordless=ui.cramped)]
        if due := pencil.due:
            give = bar_button(self, "give_due", on=True, wordless=ui.cramped)
            give.label = ngettext("Give {count} due", "Give {count} due", len(due))
            refused = pencil.due_orders(self.machine.input.selected)[1]
            fault = _("One can't be given: {reason}.", reason=words(refused.message)) if refused else None
            give.icon, give.tip = "warning" if refused else give.icon, descriptions.sentences(fault, give.tip)
            buttons.insert(0, give)
        return buttons

    def _prompt(self) -> str:
        """What the bottom bar says while nothing is hovered over."""
        if self.sender.position.ended:
            return ""
        briefing = None if self.sender.game.commands else descriptions.briefing(self.level)
        if self.machine is None:
            return (self.darkroom and self.darkroom.prompt()) or descriptions.sentences(
                briefing, how_to_lay(self.app.buttons)
            )
        if armed := self.machine.input.armed:
            return said(self.app.buttons, N_("Click a target to {act}"), act=noun(armed))
        if self.pencil_in_hand:
            return _("Sketching: lay and lift as you would in that tick. The game stays as it is")
        if danger := warning(self.sender, self.pencil):
            return danger
        if self.machine.input.automaton:
            return said(self.app.buttons, N_("Click a lit cell to step, or a target to act"))
        return descriptions.sentences(briefing, said(self.app.buttons, N_("Click an automaton to give it orders")))
