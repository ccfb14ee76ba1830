import re

import pytest

import betafite
from tests.support.command import ROOT


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) == 4
    for example in examples:
        exec(example, {})
    assert re.search(r"won at tick \d+", capsys.readouterr().out)


def test_every_public_name_can_be_imported_and_no_other():
    assert all(getattr(betafite, name) for name in betafite.__all__)
    with pytest.raises(AttributeError):
        betafite.nothing  # noqa: B018
