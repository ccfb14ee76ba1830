"""The command line where Windows differs. The Windows Python runs this, in a scratch folder."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

BETAFITE = [sys.executable, "-m", "betafite"]


def betafite(*words, stdout=subprocess.PIPE):
    return subprocess.run([*BETAFITE, *words], stdout=stdout, stderr=subprocess.PIPE, text=True)


def wildcards_are_expanded():
    level = next(each["path"] for each in json.loads(betafite("levels", "--json").stdout))
    names = [shutil.copy(level, name) for name in ("a.toml", "b.toml")]
    for command in ("verify", "solve"):
        done = betafite(command, "*.toml")
        assert (done.returncode, [line.partition(":")[0] for line in done.stdout.splitlines()]) == (0, names), done


def nul_swallows_the_output():
    done = betafite("solve", "first-light", "-o", "NUL")
    assert (done.returncode, done.stdout) == (0, ""), done


def a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = betafite("verify", "first-light", stdout=writer)
    assert (done.returncode, done.stderr) == (141, ""), done


def an_open_file_is_waited_for():
    log = Path("held", "won.jsonl")
    log.parent.mkdir()
    with log.open("w"):
        solving = subprocess.Popen([*BETAFITE, "solve", "first-light", "-o", log], stderr=subprocess.PIPE)
        while solving.poll() is None and list(log.parent.iterdir()) == [log]:
            time.sleep(0.02)
        time.sleep(0.5)  # The new file has been written beside the old, and is now being refused its place.
    said = solving.communicate()[1]
    assert solving.returncode == 0 and log.stat().st_size and list(log.parent.iterdir()) == [log], said


if __name__ == "__main__":
    assert sys.platform == "win32"
    Path("commands").mkdir()
    os.chdir("commands")
    for check in (wildcards_are_expanded, nul_swallows_the_output, a_closed_pipe_is_quiet, an_open_file_is_waited_for):
        check()
        print(f"  {check.__name__.replace('_', ' ')}", flush=True)
