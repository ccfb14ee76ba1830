"""Builds the Linux download, and gives its size and its time to the first key beside that of the checkout."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.figure import Figure
from tests.bench.window import STARTS, to_first_key
from tests.support.command import ROOT
from tests.support.desktop import FROM_CHECKOUT, desktop


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        build = ["uv", "run", "--quiet", "--group", "bundle", "python", "-m", "bundle", scratch]
        subprocess.run(build, cwd=ROOT, capture_output=True, check=True)
        (archive,) = Path(scratch).glob("*.zip")
        folder = archive.with_suffix("")
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        yield Figure("the folder; zipped", f"{size / 1e6:.0f} MB; {archive.stat().st_size / 1e6:.0f} MB")
        os.environ["BETAFITE_HOME"] = str(Path(scratch, "home"))
        with desktop() as screen:
            for label, name in {"a Darkroom level": "two-lamps", "the last night": "last-night"}.items():
                commands = [[*start, "play", name, "--record"] for start in ([folder / "betafite"], FROM_CHECKOUT)]
                log = Path(scratch, "key.jsonl")
                times = [[to_first_key(screen, command, log) for command in commands] for _ in range(STARTS)]
                ours, checkout = map(min, zip(*times, strict=True))
                work = f"from the command to the first key, {label}"
                yield Figure(work, f"{ours:.2f} s", f"{checkout:.2f} s, from a checkout", f"{ours / checkout:.1f}×")
