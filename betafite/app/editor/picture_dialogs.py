"""Fitting an image to the plate, and offering the nearest picture that can be printed."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PIL import Image

from betafite.app.editor.controller import EditorController
from betafite.app.editor.dialogs import EditorDialog
from betafite.app.editor.widgets import Stepper, switch
from betafite.drafts.draft import Draft
from betafite.text import N_, _, ngettext
from components.tables import CELLS, COLUMNS, ROWS
from plates.pictures import Fit, Picture
from render.rect import Rect
from render.ui import Column, Control, Pointer, Ui, theme
from render.ui.widgets import Button

WIDTH = 900
CONTROLS_WIDTH = 220
PICTURE_HEIGHT = 300
ZOOM_STEP = 0.92
FIELDS = {
    "threshold": (N_("Threshold"), 1, 100, 5, N_("How much ink makes a cell dark, in percent. Less darkens more")),
    "size": (N_("Crop size"), 1, 200, 2, N_("How much of the picture is taken, in percent")),
    "across": (N_("Across"), 0, 100, 1, N_("How far across the picture the crop’s centre is, in percent")),
    "down": (N_("Down"), 0, 100, 1, N_("How far down the picture the crop’s centre is, in percent")),
}
"""The label, the range, the step and the tip of each number in a `Fit`."""


class FitDialog(EditorDialog):
    """The source with its crop, beside the cells that it gives. Nothing changes until `use` is called."""

    def __init__(self, editor: EditorController, picture: Picture, fit: Fit, use: Callable[[Fit, bool], object]):
        """`use` is told the fit, and whether to solve at once."""
        buttons = [
            Button(_("Use and solve"), partial(self._accept, True), primary=True, key="use and solve"),
            Button(_("Use"), partial(self._accept, False), key="use"),
            Button(_("Cancel"), editor.app.pop, key="cancel"),
        ]
        super().__init__(_("Fit the picture"), self._build_body, buttons, WIDTH)
        self._editor, self._picture, self._use = editor, picture, use
        self._grabbed = Pointer(0, 0), fit
        self._set(fit)

    def _set(self, fit: Fit) -> None:
        self.fit, self.cells = fit, self._picture.cells(fit)

    def _change(self, field: str, value: float) -> None:
        self._set(structs.replace(self.fit, **{field: min(max(value, FIELDS[field][1]), FIELDS[field][2])}))

    def _accept(self, solve: bool) -> None:
        if self.cells:
            self._editor.app.pop()
            self._use(self.fit, solve)
        else:
            self._editor.app.sounds.play("refuse")

    def _build_body(self, column: Column) -> None:
        ui, app, picture = column.ui, self._editor.app, self._picture
        side, rest = column.row(0).cut_right(min(ui.em(CONTROLS_WIDTH), column.width * 0.45))
        views = rest._replace(width=rest.width - ui.px(14), height=min(ui.px(PICTURE_HEIGHT), rest.width * 0.55))
        result, source = views.cut_right(views.height * COLUMNS / ROWS)
        self._build_source(ui, source.cut_right(ui.px(10))[1])
        cell_picture(ui, result, self.cells)
        controls = Column(ui, side.x, side.y, side.width)
        for field, (name, low, high, step, tip) in FIELDS.items():
            stepper = Stepper(field, _(name), low, high, _(tip), step)
            stepper.place(app, controls, round(getattr(self.fit, field)), partial(self._change, field))
        tip, light = _("While this is on, the picture’s light parts are printed"), self.fit.light
        switch(controls, _("Light on dark"), tip, light, lambda: self._set(picture.first_fit(not light)), "light")
        tip = _("Goes back to the first crop and threshold")
        switch(controls, _("Start over"), tip, False, lambda: self._set(picture.first_fit()), "start over")
        column.y = max(controls.y, views.bottom + ui.px(6))
        if self.cells:
            line = ui.tip or _("Drag the crop to move it, and turn the wheel to size it")
            ui.text(line, column.row(ui.line_height(theme.SMALL)), theme.SMALL, theme.MUTED)
        else:
            line = _("No cell is dark: move the crop, or try another picture")
            ui.text(line, column.row(ui.line_height(theme.SMALL)), theme.SMALL, theme.DANGER)

    def _build_source(self, ui: Ui, rect: Rect) -> None:
        picture, image = self._picture, self._picture.image
        scale = min(rect.width / image.width, rect.height / image.height)
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        shown = Rect.around(*rect.centre, *size)
        left, top, width, height = (length * scale for length in picture.crop(self.fit))
        crop = Rect(shown.x + left, shown.y + top, width, height)

        def grab(pointer: Pointer) -> None:
            self._grabbed = pointer, self.fit

        def drag(pointer: Pointer) -> None:
            start, fit = self._grabbed
            self._change("across", fit.across + 100 * (pointer.x - start.x) / shown.width)
            self._change("down", fit.down + 100 * (pointer.y - start.y) / shown.height)

        def zoom(clicks: float) -> None:
            self._change("size", self.fit.size * ZOOM_STEP**clicks)

        ui.add(Control("source", rect, press=grab, drag=drag, wheel=zoom))
        ui.fill(rect, theme.WELL)
        smoothing = Image.Resampling.NEAREST if scale > 2 else Image.Resampling.LANCZOS
        ui.picture((picture, size), partial(image.resize, size, smoothing), *rect.centre)
        with ui.clipped(rect):
            lines = [Rect(crop.x + crop.width * n / COLUMNS, crop.y, 1, crop.height) for n in range(1, COLUMNS)]
            lines += [Rect(crop.x, crop.y + crop.height * n / ROWS, crop.width, 1) for n in range(1, ROWS)]
            for line in lines:
                ui.fill(line, theme.faded(theme.COOL, 0.55))
            ui.outline(crop.inset(-1), theme.NIGHT, width=4)
            ui.outline(crop, theme.COOL, width=2)


def offer_nearest(editor: EditorController, reason: str, nearest: Draft) -> None:
    wanted = editor.draft.picture
    changed = wanted ^ nearest.picture

    def body(column: Column) -> None:
        ui = column.ui
        column.text(reason, theme.SMALL, theme.MUTED)
        offer = ngettext(
            "The nearest picture found that can be printed differs in {count} cell.",
            "The nearest picture found that can be printed differs in {count} cells.",
            len(changed),
        )
        column.text(offer)
        column.gap(8)
        left, right = column.row(ui.px(200), ui.px(6)).columns(2, ui.px(10))
        cell_picture(ui, left, wanted)
        cell_picture(ui, right, nearest.picture, changed)
        ui.icon("right", (left.right + right.x) / 2, left.centre[1], ui.px(28), theme.BRASS)

    def take() -> None:
        editor.app.pop()
        editor.change(nearest)

    buttons = [Button(_("Use it"), take, primary=True, key="use"), Button(_("Keep mine"), editor.app.pop, key="cancel")]
    editor.app.push(EditorDialog(_("Print this instead?"), body, buttons, 560))


def cell_picture(ui: Ui, rect: Rect, dark: frozenset[int], marked: frozenset[int] = frozenset()) -> None:
    """The plate's cells, as large as fit."""
    side = max(2, int(min(rect.width / COLUMNS, rect.height / ROWS)))
    whole = Rect.around(*rect.centre, side * COLUMNS, side * ROWS).whole()
    ui.fill(whole.inset(-1), theme.BRASS_DARK)
    for cell in range(CELLS):
        pane = Rect(whole.x + cell % COLUMNS * side, whole.y + cell // COLUMNS * side, side - 1, side - 1)
        ui.fill(pane, theme.INK if cell in dark else theme.PAPER)
        if cell in marked:
            ui.outline(pane, theme.DANGER, width=2)
