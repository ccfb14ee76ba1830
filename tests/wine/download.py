"""The Windows download: built by the Windows Python, and then played with that Python off the path."""

import json
import os
import shutil
import struct
from pathlib import Path, PureWindowsPath
from unittest.mock import patch

import numpy as np

from bundle import PACKAGES
from tests.support.command import ROOT
from tests.wine.desktop import HOME, PATIENCE_S, PIPED, until
from tests.wine.window import AUDIBLE, LEVEL, NEXT_CHANGE, click, log, take_a_hint

BUILT = "Zoë’s games"
WINDOWED, CONSOLE = 2, 3
"""A program's subsystem, in its header."""


def build(desk):
    """From a copy on C:, as under QEMU Wine gives a file on Z: a real path that is on no drive."""
    source = desk.folder.with_name("source")
    for name in (*PACKAGES, "bundle"):
        shutil.rmtree(source / name, ignore_errors=True)
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    # micromamba has noted where each package's licences are as a path of Linux.
    for record in Path(desk.python).parent.glob("conda-meta/*.json"):
        record.write_text(record.read_text().replace('"extracted_package_dir": "/', '"extracted_package_dir": "Z:/'))
    shutil.rmtree(desk.folder.with_name(BUILT), ignore_errors=True)
    said = desk.run_python("-X", "utf8", "-m", "bundle", PureWindowsPath("C:/", BUILT), cwd=source)
    print(*(f"  {line}" for line in said.splitlines()), sep="\n")


def check_download(desk):
    (folder,) = (path for path in desk.folder.with_name(BUILT).iterdir() if path.is_dir())
    assert [subsystem(folder / name) for name in ("Betafite.exe", "betafite-cli.exe")] == [WINDOWED, CONSOLE]
    print("  the game has no console, and the commands have one")
    # Wine's own user32 needs the first, and Windows has the second. Wine's lacks functions that numpy calls.
    for name in ("zlib1.dll", "ucrtbase.dll"):
        shutil.copy(Path(desk.python).parent / "Library" / "bin" / name, folder)
    shutil.rmtree(desk.folder / HOME, ignore_errors=True)
    place = PureWindowsPath("C:/", BUILT, folder.name)
    # `start` hands the game no standard streams, as a double click does.
    game = "start", "/wait", place / "Betafite.exe"
    with patch.dict(desk.environment, WINEPATH=str(place)):
        play(desk, game, place / "betafite-cli.exe")
        fail_to_start(desk, game)
    script = shutil.copy(ROOT / "tests" / "download" / "commands.py", desk.folder)
    print(desk.run_python(Path(script).name, place.parent), end="")


def subsystem(program):
    data = program.read_bytes()
    return struct.unpack_from("<H", data, struct.unpack_from("<I", data, 0x3C)[0] + 92)[0]


def play(desk, game, commands):
    def betafite(*words):
        done = desk.run(os.environ["WINELOADER"], commands, *words, **PIPED)
        assert done.returncode == 0, done.stdout
        return done.stdout

    (desk.folder / "dot.toml").write_text(LEVEL)
    with desk.recording("download") as heard, desk.game("play", "dot.toml", command=game):
        take_a_hint(desk, "download-")
        click(desk, NEXT_CHANGE)
        desk.screenshot("download-won")
        until(lambda: np.abs(heard()).max() > AUDIBLE, "a sound")
    won = log(desk).relative_to(desk.folder)
    assert json.loads(betafite("replay", won, "--json"))["outcome"] == "won"
    print("  the level is won, with sound")
    betafite("export", won, "-o", "download-export.png")
    assert (desk.folder / "download-export.png").stat().st_size > 10_000
    print("  the win is exported")


def fail_to_start(desk, game):
    error_log = desk.folder / HOME / "error.log"
    assert not error_log.exists(), error_log.read_text("utf-8")
    old_driver = desk.environment | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    process = desk.serve(os.environ["WINELOADER"], *game, env=old_driver, **PIPED)
    until(error_log.exists, "the log")
    box = until(lambda: desk.xdotool("search", "--onlyvisible", "--name", "^Betafite$"), "the message box", pause=5)
    desk.xdotool("windowactivate", "--sync", box, "sleep", 5)
    desk.run("import", "-silent", "-window", box, "download-message.png")
    assert process.poll() is None and "OpenGL 3.3" in error_log.read_text("utf-8")
    desk.xdotool("key", "Return")
    assert process.wait(PATIENCE_S) == 1
    print("  with no OpenGL 3.3 it writes a log, and waits with a message box")
