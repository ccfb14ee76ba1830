"""The macOS window, over a stand-in for Cocoa that hands it what pyglet's source does."""

import sys
from runpy import run_module
from types import SimpleNamespace as Fields
from unittest.mock import MagicMock

import pytest

Z_CODE = 0x06


@pytest.fixture
def mac(driver, monkeypatch):
    import pyglet
    from pyglet.window import BaseWindow, key

    import betafite.app.window.native.base  # noqa: F401  Its package must choose a system first.

    class CocoaWindow(BaseWindow):
        _enable_event_queue = False
        _height = 600

        def __init__(self):
            self._nswindow = MagicMock()

    cocoa = MagicMock(CocoaWindow=CocoaWindow)
    cocoa._AppDelegate_Implementation._AppDelegate.method = lambda encoding: lambda method: method
    cocoa.cocoapy.NSPoint = lambda x, y: (x, y)
    cocoa.cocoapy.quartz.CGDisplayBounds().size.height = 900
    cocoa.NSApplication.sharedApplication().currentEvent().keyCode.return_value = Z_CODE
    with monkeypatch.context() as patch:
        for name in ("pyglet.app.cocoa", "pyglet.libs.darwin", "pyglet.window.cocoa"):
            patch.setitem(sys.modules, name, cocoa)
        patch.setattr(sys, "platform", "darwin")
        module = run_module("betafite.app.window.native.cocoa")
    module["CocoaGameWindow"].__abstractmethods__ = frozenset()
    window, heard = module["CocoaGameWindow"](), []
    window.push_handlers(
        on_key_press=lambda symbol, modifiers: heard.append(("down", symbol)) or True,
        on_key_release=lambda symbol, modifiers: heard.append(("up", symbol)),
        on_close=lambda: heard.append("close") or True,
    )
    monkeypatch.setattr(pyglet.app, "windows", [window])
    return Fields(window=window, heard=heard, key=key, module=module)


def test_a_cyrillic_key_goes_by_its_place(mac):
    from betafite.app.input.keys import key_name
    from betafite.app.platforms import MACOS

    mac.window.dispatch_event("on_key_press", None, 0)
    mac.window.dispatch_event("on_key_release", None, 0)
    assert [(way, key_name(symbol, 0, MACOS)) for way, symbol in mac.heard] == [("down", "Z"), ("up", "Z")]


def test_a_key_that_comes_up_under_cmd_is_released(mac):
    mac.window.dispatch_event("on_key_press", mac.key.Z, mac.key.MOD_COMMAND)
    mac.module["_is_down"].return_value = True
    mac.window.poll()
    assert mac.heard == [("down", mac.key.Z)]
    mac.module["_is_down"].return_value = False
    mac.window.poll()
    mac.window.poll()
    assert mac.heard == [("down", mac.key.Z), ("up", mac.key.Z)]


def test_cmd_q_is_the_close_button_and_cocoa_is_told_not_to_terminate(mac):
    assert mac.module["applicationShouldTerminate_"](None, None) == 0
    assert mac.heard == ["close"]


def test_a_place_on_a_monitor_above_the_main_one_comes_back_the_same(mac):
    mac.window.set_location(200, -1000)
    mac.window._nswindow.setFrameOrigin_.assert_called_once_with((200, 1300))
    mac.window._nswindow.contentRectForFrameRect_.return_value = Fields(
        origin=Fields(x=200.0, y=1300.0), size=Fields(height=600.0)
    )
    assert mac.window.get_location() == (200, -1000)


def test_an_error_in_a_handler_outlives_the_ctypes_callback(mac):
    from ctypes import CFUNCTYPE

    mac.window.push_handlers(on_text=lambda text: 1 / 0)
    CFUNCTYPE(None)(lambda: mac.window.dispatch_event("on_text", "a"))()
    mac.window.dispatch_event("on_close")
    assert isinstance(mac.window.failure, ZeroDivisionError) and mac.heard == []


def test_pyglets_own_redraw_flips_nothing(mac):
    """macOS calls it from its timer, and Windows all through a drag."""
    import pyglet

    mac.window.flip = MagicMock()
    pyglet.app.event_loop._redraw_windows(0.1)
    mac.window.flip.assert_not_called()
