"""Checks the game on the Windows build of Python. `.ci/wine` sets that up, and runs this."""

import shutil
import sys
from pathlib import Path

from tests.wine.desktop import Desktop
from tests.wine.download import build, check_download
from tests.wine.window import check_window


def check_commands(desk):
    script = shutil.copy(Path(__file__).with_name("command_line.py"), desk.folder)
    print(desk.run_python(Path(script).name), end="")


CHECKS = {"commands": check_commands, "window": check_window, "build": build, "download": check_download}


def main(python, folder, *names):
    sys.stdout.reconfigure(line_buffering=True)
    checks = {name: CHECKS[name] for name in names} or CHECKS
    shutil.rmtree(folder, ignore_errors=True)
    Path(folder).mkdir()
    print(f"Screenshots and the recording go to {folder}")
    with Desktop(python, Path(folder)) as desk:
        desk.switch_on()
        for name, check in checks.items():
            print(name)
            check(desk)
    print("All passed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
