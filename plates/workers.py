"""What each process that searches on another's behalf does first."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread


def become_worker() -> None:
    """Leaves Ctrl+C to the parent, and ends when the parent does, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
