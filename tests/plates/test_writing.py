import errno
import os
from pathlib import Path

import pytest

from plates.files import writing
from plates.files.writing import write_whole


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "file"
    write_whole(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_whole(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_link_stays_a_link_and_a_file_keeps_its_permissions(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    mode = path.stat().st_mode
    write_whole(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode) == (True, b"new", mode)


def hold_open(monkeypatch, for_pauses):
    """Refuses to rename, as Windows does while another program has the file. Gives the pauses that are made."""
    pauses = []

    def replace(draft, path):
        if len(pauses) < for_pauses:
            raise PermissionError(errno.EACCES, "Access is denied")
        os.replace(draft, path)  # noqa: PTH105

    monkeypatch.setattr(writing, "sleep", pauses.append)
    monkeypatch.setattr(Path, "replace", replace)
    return pauses


def test_a_file_that_another_program_has_open_is_waited_for(tmp_path, monkeypatch):
    pauses = hold_open(monkeypatch, for_pauses=3)
    write_whole(tmp_path / "file", b"new")
    assert ([each.read_bytes() for each in tmp_path.iterdir()], len(pauses)) == ([b"new"], 3)


def test_a_file_that_stays_open_is_waited_for_once_and_left_as_it_was(tmp_path, monkeypatch):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    for _ in range(2):
        pauses = hold_open(monkeypatch, for_pauses=1000)
        for _ in range(3):
            with pytest.raises(PermissionError):
                write_whole(path, b"new")
        assert tuple(pauses) == writing.RETRY_PAUSES_S
        assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
        hold_open(monkeypatch, for_pauses=0)
        write_whole(path, b"old")
