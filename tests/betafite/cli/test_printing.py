"""What the command line prints, and how it behaves where a system's habits differ."""

import errno
import multiprocessing
import os
import shutil
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from betafite.cli.main import main
from plates.campaign import shipped
from plates.files.reading import BadInput, CheckFailed
from tests.support.command import betafite, start_betafite

READERS = pytest.mark.parametrize(
    ("words", "reader"), [(["levels"], "levels.load_level"), (["verify", "cat"], "verify.level_in")]
)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@READERS
def test_each_mistake_gets_a_line(monkeypatch, words, reader):
    monkeypatch.setattr(f"betafite.cli.{reader}", raising(BadInput("line 3: one", "line 5: another")))
    assert betafite(*words) == (2, "", "line 3: one\nline 5: another\n")


@pytest.mark.parametrize("kind", [BadInput, CheckFailed])
@READERS
def test_a_newline_in_a_players_text_makes_no_line(monkeypatch, words, kind, reader):
    monkeypatch.setattr(f"betafite.cli.{reader}", raising(kind("a title\nof two lines")))
    said = betafite(*words).err
    assert said.endswith("a title of two lines\n") and said.count("\n") == 1


@pytest.mark.parametrize("command", ["verify", "solve"])
@pytest.mark.parametrize("pattern", ["*.toml", "?.toml"])
def test_wildcards_that_no_shell_has_expanded_are_expanded(tmp_path, command, pattern):
    folder = tmp_path / "levels [old]"
    folder.mkdir()
    paths = [str(shutil.copy(shipped()["first-light"].path, folder / name)) for name in ("b.toml", "a.toml")]
    status, out, _ = betafite(command, folder / pattern)
    assert (status, [line.partition(": ")[0] for line in out.splitlines()]) == (0, sorted(paths))


def test_a_wildcard_that_matches_nothing_is_named(tmp_path):
    status, out, err = betafite("verify", tmp_path / "*.toml")
    assert (status, out) == (2, "") and "*.toml" in err


def test_a_device_with_no_number_is_not_taken_for_standard_output(monkeypatch):
    device, stat = os.stat_result((0o20666, *[0] * 9)), Path.stat
    monkeypatch.setattr(Path, "stat", lambda path, **more: device if path == Path(os.devnull) else stat(path, **more))
    monkeypatch.setattr(os, "fstat", lambda _: device)
    assert betafite("solve", "first-light", "-o", os.devnull)[:2] == (0, "")


@pytest.mark.parametrize(("number", "status"), [(errno.EPIPE, 141), (errno.EINVAL, 141), (errno.ENOSPC, 2)])
def test_a_closed_pipe_has_one_status_on_every_system(tmp_path, monkeypatch, number, status):
    with (tmp_path / "out").open("w") as file:
        monkeypatch.setattr(sys, "stdout", Mock(write=raising(OSError(number, "")), fileno=file.fileno))
        assert main(["levels"]) == status


def test_a_closed_standard_error_changes_no_status():
    reader, writer = os.pipe()
    os.close(reader)
    process = start_betafite("verify", "no-such-level", stderr=writer)
    os.close(writer)
    assert (process.communicate()[0], process.returncode) == ("", 2)


def test_a_file_is_replaced_while_standard_output_is_closed(tmp_path):
    (output := tmp_path / "code.txt").touch()
    process = start_betafite("share", "first-light", "-o", output, preexec_fn=lambda: os.close(1))
    assert (process.communicate()[1], process.returncode) == ("", 0)
    assert output.read_text() == betafite("share", "first-light").out


def test_a_frozen_build_hands_a_workers_words_to_multiprocessing(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(multiprocessing, "freeze_support", raising(SystemExit(7)))
    with pytest.raises(SystemExit, match="7"):
        main(["--multiprocessing-fork", "pipe_handle=5"])
