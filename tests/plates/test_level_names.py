from pathlib import Path

import pytest

from plates.campaign import level_path, shipped
from plates.files.reading import BadInput


def test_a_shipped_name_in_any_case_comes_before_a_file_of_that_name(tmp_path, monkeypatch):
    name, first = next(iter(shipped().items()))
    monkeypatch.chdir(tmp_path)
    Path(name).touch()
    assert level_path(name) == level_path(name.upper()) == first.path
    assert level_path(f"./{name}") == level_path(Path(name)) == Path(name)


def test_an_unknown_name_says_where_to_find_the_names():
    with pytest.raises(BadInput, match="betafite levels"):
        level_path("no-such-level")
