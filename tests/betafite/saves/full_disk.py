"""A full disk, which unlike a folder without permissions stops root too."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest


@contextmanager
def disk_full(room=0):
    """No file may grow past `room` bytes."""
    resource = pytest.importorskip("resource", reason="this system has no limit on the size of files")
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, hard))
    try:
        # Python would keep the cut bytecode of a module first imported now.
        with patch("sys.dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
