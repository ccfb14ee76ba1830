"""`python -m tests.download.window FOLDER` plays the Linux download that was built in that folder, under Xvfb."""

import sys
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from tests.support.desktop import PATIENCE_S, desktop, logged, replayed, until
from tests.wine.window import LEVEL


def main(built):
    (download,) = (path for path in Path(built).glob("betafite-*") if path.is_dir())
    with desktop() as screen, TemporaryDirectory() as scratch:
        program = copytree(download, Path(scratch, "Zoë’s games")) / "betafite"
        options = {"command": [program], "cwd": scratch, "PATH": "", "BETAFITE_HOME": f"{scratch}/home"}
        Path(scratch, "dot.toml").write_text(LEVEL)
        screen.open("play", "dot.toml", "--record", log := Path(scratch, "game.jsonl"), **options)

        def won_by_hints():
            screen.press("h")
            screen.pause()
            return logged(log) and replayed(log).won

        until(won_by_hints, "hints to win the level")
        screen.close()
        print("  a level is won by hints, which a worker searched for")

        game = screen.start(MESA_GL_VERSION_OVERRIDE="2.1", **options)
        until(Path(scratch, "home", "error.log").exists, "the log")
        screen.find_window()
        screen.press("Return")
        assert game.wait(PATIENCE_S) == 1 and "error.log" in screen.stop()
        print("  with no OpenGL 3.3 it writes a log, and waits with a message box")


if __name__ == "__main__":
    main(*sys.argv[1:])
