"""Where the player's folder is, and the one setting that every command needs. Quick to import, as `saves` is not."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_data_path


class _Chosen(msgspec.Struct):
    language: str | None = None


def usual_home() -> Path:
    return Path(os.environ.get("BETAFITE_HOME") or user_data_path("betafite", appauthor=False)).absolute()


def chosen_language() -> str | None:
    """Settings that can't be read choose none. It is for the window to say so, and to set them aside."""
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        return msgspec.json.decode((usual_home() / "saves" / "settings.json").read_bytes(), type=_Chosen).language
    return None
