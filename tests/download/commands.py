"""`python tests/download/commands.py FOLDER` checks the commands of the download that was built in that folder.

It needs no display and only Python's own library, so the workflow runs it on each system.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAMS = {"win32": "betafite-cli.exe", "darwin": "Betafite.app/Contents/MacOS/betafite"}


def check_commands(program, folder):
    environment = os.environ | {"PATH": "", "BETAFITE_HOME": str(folder / "home")}

    def betafite(*words, status=0):
        done = subprocess.run([program, *words], cwd=folder, env=environment, capture_output=True, errors="replace")
        assert done.returncode == status, done
        print(f"  betafite {' '.join(words)}", flush=True)
        return done.stderr if status else done.stdout

    assert len(json.loads(betafite("levels", "--json"))) > 100
    # Several levels go to a pool of workers.
    names = ["first-light", "two-lamps"]
    said = betafite("solve", *names)
    assert [line.partition(":")[0] for line in said.splitlines()] == names, said
    betafite("generate", "vigil", "--difficulty", "1", "--seed", "download", "-o", "new.toml")
    betafite("solve", "new.toml", "-o", "won.jsonl")
    assert json.loads(betafite("replay", "won.jsonl", "--json"))["outcome"] == "won"
    assert "no-such-level" in betafite("play", "no-such-level", status=2)


def main(built):
    (download,) = (path for path in Path(built).absolute().glob("betafite-*") if path.is_dir())
    assert "Betafite" in (download / "README.txt").read_text("utf-8")
    assert any((download / "licences").glob("python-*/*"))
    with TemporaryDirectory() as folder:
        check_commands(download / PROGRAMS.get(sys.platform, "betafite"), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
