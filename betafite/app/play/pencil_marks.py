"""What the pencil draws over the plate: each sketch on its cells, and a frame while a tick is shown as sketched."""

from betafite.app.play.pencil import Pencil
from betafite.app.play.sketches import PendingSketch
from betafite.text import _
from components.tables import CELLS, NUMERALS
from render.rect import Rect
from render.stage.plate import PlateStage
from render.ui import Ui, theme


def pencil_marks(ui: Ui, stage: PlateStage, rect: Rect, pencil: Pencil, now: int) -> None:
    """A cell shows its next lay and its next lift, from the tick that is shown."""
    shown, marked = now if pencil.shown_tick is None else pencil.shown_tick, set[tuple[int, bool]]()
    for each in pencil.pending:
        if each.tick >= shown and (key := (each.cell, each.lays)) not in marked:
            marked.add(key)
            _mark(
                ui,
                stage,
                each,
                each.beams(pencil.plate),
                each.tick == shown,
                second=(each.cell, not each.lays) in marked,
            )
    if pencil.shown_tick is not None:
        ui.outline(rect, theme.COOL, ui.px(4), 3)
    # On open glass the band would hide the numerals of the lowest wedges.
    if pencil.shown_tick is not None and not pencil.plate.open:
        if not (pencil.pending or pencil.in_hand):
            title = _("Tick {tick}, if nothing is moved", tick=shown)
        elif shown >= pencil.projection.end.tick:
            title = _("The end, as sketched")
        else:
            title = _("Tick {tick}, as sketched", tick=shown)
        band = rect.cut_top(stage.locate(CELLS - 1).bottom - rect.y + ui.px(2))[1]
        ui.fill(band, theme.COOL)
        ui.text(title, band, _sized(ui, min(ui.em(14), band.height * 0.8)), theme.INK, "centre")


def _sized(ui: Ui, pixels: float) -> theme.TextStyle:
    return theme.TextStyle(pixels / ui.scale / ui.text_scale, bold=True)


def _mark(ui: Ui, stage: PlateStage, pending: PendingSketch, beams: list[int], is_due: bool, second: bool) -> None:
    """A lay's tick stands at the left of its cell, and a lift's at the right. A cell's `second` mark is lower."""
    colour, cell, lays = theme.DANGER if pending.refused else theme.COOL, stage.locate(pending.cell), pending.lays
    for covered in pending.piece.cells if lays and pending.piece else ():
        box = stage.locate(covered).inset(ui.px(3))
        ui.outline(box.inset(-ui.px(1)), theme.NIGHT, ui.px(8), 4)
        ui.outline(box, colour, ui.px(7), 2)
    pixels = min(ui.em(13), cell.height * 0.32)
    style = _sized(ui, pixels)
    icon, text = "cross" if pending.refused else "down" if lays else "up", str(pending.tick)
    width, height = ui.width_of(text, style) + pixels * 1.05, pixels * 1.2
    pill = Rect(cell.x if lays else cell.right - width, cell.y + second * height * 0.8, width, height)
    ink, ground = (theme.INK, colour) if is_due else (colour, theme.NIGHT)
    ui.fill(pill, ground, pixels / 3)
    ui.icon(icon, pill.x + pixels * 0.48, pill.centre[1], pixels * 0.9, ink)
    ui.text(text, pill.cut_left(pixels * 0.85)[1], style, ink)
    if beams:
        sectors = " ".join(NUMERALS[sector - 1] for sector in beams)
        under = Rect(cell.x, pill.bottom, ui.width_of(sectors, style) + pixels * 0.5, height)
        ui.fill(under, theme.NIGHT, pixels / 3)
        ui.text(sectors, under, style, theme.GLOW, "centre")
