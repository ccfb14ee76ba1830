"""`python -m bundle [FOLDER]` builds the download for this system, in `dist` unless a folder is given."""

import os
import platform
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from betafite import __version__
from betafite.app.window.icon import game_icon
from bundle import HERE, ROOT

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
NAME = f"betafite-{__version__}-{SYSTEM}-{platform.machine().lower()}"


def main() -> None:
    parser = ArgumentParser(prog="python -m bundle", description="Builds a folder that runs with no Python.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="Where to put it (dist).")
    goal = parser.parse_args().folder.absolute() / NAME
    # PyInstaller keeps its analysis in `work`, and makes it again when a source has changed.
    scratch = ROOT / "build"
    for old in (goal, scratch / "made", scratch / "licences"):
        shutil.rmtree(old, ignore_errors=True)
    for folder in (scratch, goal.parent):
        folder.mkdir(parents=True, exist_ok=True)
    made = _freeze(scratch)
    _add_files(made, scratch)
    shutil.move(made, goal)
    # An app is full of links, which Python's zip files would not keep.
    archive = Path(shutil.make_archive(str(goal), "gztar" if SYSTEM == "macos" else "zip", goal.parent, NAME))
    size = sum(path.lstat().st_size for path in goal.rglob("*") if not path.is_dir())
    print(f"{goal}: {size / 1e6:.0f} MB\n{archive}: {archive.stat().st_size / 1e6:.0f} MB")


def _freeze(scratch: Path) -> Path:
    """Runs PyInstaller, and returns the folder that holds the program."""
    icon = game_icon(1024)
    icon.save(scratch / "icon.ico")
    icon.save(scratch / "icon.icns")
    folders = ["--workpath", str(scratch / "work"), "--distpath", str(scratch / "made")]
    words = [sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *folders, str(HERE / "betafite.spec")]
    if status := subprocess.run([*words, "--", str(scratch)], cwd=ROOT, check=False).returncode:
        sys.exit(status)
    if SYSTEM == "macos":
        shutil.rmtree(scratch / "made" / "betafite")  # The app has its own copy.
        return scratch / "made"
    return scratch / "made" / "betafite"


def _add_files(folder: Path, scratch: Path) -> None:
    shutil.move(scratch / "licences", folder)  # Not a copy, for which Python calls CopyFile2, and Wine 8 has none.
    start = (HERE / "files" / f"start-{SYSTEM}.txt").read_text("utf-8").strip()
    readme = (HERE / "files" / "README.txt").read_text("utf-8").format(version=__version__, start=start)
    (folder / "README.txt").write_text(readme, "utf-8", newline=os.linesep)
    if SYSTEM == "linux":
        game_icon(256).save(folder / "betafite.png")
        shutil.copy(HERE / "files" / "betafite.desktop", folder)
        shutil.copy(HERE / "files" / "add-to-menu.sh", folder)


if __name__ == "__main__":
    main()
