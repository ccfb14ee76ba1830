"""Giving the `betafite` command, in this process or in one of its own."""

import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import NamedTuple

from betafite.cli.main import main

ROOT = Path(__file__).parents[2]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def betafite(*words, encoding="utf-8"):
    out, err = (TextIOWrapper(BytesIO(), encoding, newline="\n", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    return Result(status, out.buffer.getvalue().decode(encoding), err.buffer.getvalue().decode(encoding))


def start_betafite(*words, python_options=(), **options):
    command = [sys.executable, *python_options, "-m", "betafite", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)}, **pipes | options)
