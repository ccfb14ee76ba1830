"""Runs the game with a made-up controller, which is worked through a pipe: `python -m tests.support.pad_window FIFO`.

pyglet's loop waits on the pipe as it would on a device's file. Each line is a call, as a JSON list.
"""

import json
import os
import runpy
import sys

import pyglet

from betafite.app.window import controllers


class PipedDevice:
    def __init__(self, path):
        self._file, self._unread = os.open(path, os.O_RDWR), b""

    def manager(self):
        from pyglet.input.base import ControllerManager

        from tests.support.pad import Hands

        self._hands, self._manager = Hands(), ControllerManager()
        self._manager.get_controllers = lambda: [self._hands.controller]
        pyglet.app.platform_event_loop.select_devices.add(self)
        return self._manager

    def fileno(self):
        return self._file

    def poll(self):
        return False

    def select(self):
        *lines, self._unread = (self._unread + os.read(self._file, 4096)).split(b"\n")
        for name, *arguments in map(json.loads, lines):
            if name.startswith("on_"):
                self._manager.dispatch_event(name, self._hands.controller)
            else:
                getattr(self._hands, name)(*arguments)


if __name__ == "__main__":
    device = PipedDevice(sys.argv.pop(1))
    controllers.system_manager = device.manager
    runpy.run_module("betafite", run_name="__main__")
