from random import Random

import pytest
from msgspec import structs

from components.commands import Lift, Run
from components.tables import Mode
from plates.level_files import parse_level, read_level
from plates.level_writer import level_text
from tests.support.cases import cases
from tests.support.random_play import random_level


@pytest.mark.parametrize("path", cases("format-1/*.toml"), ids=lambda path: path.stem)
def test_a_level_with_its_solutions_reads_back_the_same(path):
    level = structs.replace(read_level(path), alternatives=((Lift("a1"), Run(0.3)), ()))
    assert parse_level(level_text(level)) == level


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("title", ['"""\\', "[b]\x1b[2J\r\n\x7f\x00", "夜 \U0001f56f\u2028", ""])
def test_any_title_reads_back_the_same(mode, title):
    level = structs.replace(random_level(Random(title), mode), title=title, notes={title: {"deep": [title]}})
    assert parse_level(level_text(level)) == level
