"""A failure of the window is printed and logged, and shown in a box where no one would see it printed."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from betafite.app.window import message_box
from betafite.cli import crashes, windowed
from betafite.cli.main import main
from tests.support.cases import CASES
from tests.support.command import betafite


@pytest.fixture
def boxes(monkeypatch):
    monkeypatch.setattr(windowed, "run_window", lambda *_: 1 / 0)
    monkeypatch.setattr(crashes, "show_message", (shown := []).append)
    return shown


def error_log():
    return Path(os.environ["BETAFITE_HOME"], "error.log")


@pytest.mark.parametrize(
    "words", [(), ("play", "first-light"), ("edit",), ("replay", CASES / "games" / "vigil-1.jsonl", "--watch")]
)
def test_it_is_one_line_that_names_a_log_with_the_traceback(boxes, words):
    status, _, said = betafite(*words)
    assert (status, len(said.splitlines()), boxes) == (1, 1, [])
    assert "ZeroDivisionError" in said and said.strip().endswith(str(error_log()))
    assert "Traceback" in error_log().read_text() and "windowed.py" in error_log().read_text()


def test_a_download_shows_the_box_even_if_its_output_is_read(boxes, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    said = betafite().err
    assert [" ".join(box) for box in boxes] == [said.strip()]


def test_output_to_a_file_is_taken_for_a_start_from_a_menu(boxes, monkeypatch, tmp_path):
    with (tmp_path / "session-errors").open("w") as file:
        monkeypatch.setattr(sys, "stderr", file)
        assert main([]) == 1
    assert str(error_log()) in boxes[0][1]


def test_with_no_console_bad_input_is_shown_too_and_not_logged(boxes, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["play", "no-such-level"]) == 2
    assert "no-such-level" in boxes[0][0] and not error_log().exists()


def test_where_the_log_cannot_be_written_it_goes_to_the_temporary_folder(boxes, monkeypatch, tmp_path):
    error_log().mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    said = betafite().err
    (log,) = tmp_path.iterdir()
    assert str(log) in said and "ZeroDivisionError" in log.read_text()


def test_a_box_that_fails_changes_nothing(boxes, monkeypatch):
    monkeypatch.setattr(crashes, "show_message", lambda _: [][0])
    monkeypatch.setattr(sys, "stderr", None)
    assert main([]) == 1 and "ZeroDivisionError" in error_log().read_text()


def test_on_macos_the_text_is_an_argument_and_no_part_of_the_script(monkeypatch):
    monkeypatch.setattr(message_box, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(subprocess, "run", lambda words, **_: ran.extend(words))
    ran = []
    message_box.show_message(['a "quoted" name', "the log"])
    assert ran[-2:] == ["Betafite", 'a "quoted" name\n\nthe log'] and "quoted" not in " ".join(ran[:-1])
