"""An immediate-mode interface. Screens import what they need of it from here: `widgets.dialog`, `theme.BRASS`."""

from render.ui import theme, widgets
from render.ui.builder import Column, Ui
from render.ui.controls import Action, Control, Pointer, UiMemory
from render.ui.widgets import Button

__all__ = ["Action", "Button", "Column", "Control", "Pointer", "Ui", "UiMemory", "theme", "widgets"]
