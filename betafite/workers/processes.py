"""Starting a process that works on this one's behalf, the same way on every system and in a frozen build."""

import os
import signal
from collections.abc import Callable
from multiprocessing import get_context, parent_process
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread
from typing import Any

from betafite.text import language


def start_worker(work: Callable[..., object], *arguments: object) -> tuple[BaseProcess, Any]:
    """Calls `work(pipe, *arguments)` in a new process. Returns that, and this end of the pipe."""
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(language.catalogue, work, theirs, *arguments), daemon=True)
    with theirs:
        process.start()
    return process, ours


def become_worker(catalogue: Path | None) -> None:
    """Takes the parent's language, leaves Ctrl+C to the parent, and ends when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    language.use_catalogue(catalogue)


def _run(catalogue: Path | None, work: Callable[..., object], *arguments: object) -> None:
    become_worker(catalogue)
    work(*arguments)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
