import pickle

import msgspec
import pytest

import betafite
from components.commands import Command, Run, whole_steps
from components.tables import ACTS


def test_every_tenth_of_a_second_is_whole_steps_despite_floats():
    assert all(whole_steps(steps / 10) == whole_steps(steps * 0.1) == steps for steps in range(1, 36_001))


@pytest.mark.parametrize("seconds", [0, -0.1, 1e-9, 0.05, 1.25, 3600.1, float("nan"), float("inf")])
def test_any_other_run_cannot_be_made(seconds):
    with pytest.raises(ValueError, match="seconds must be"):
        Run(seconds)


def test_each_act_of_the_table_is_a_command_that_files_and_other_processes_can_take():
    for verb in ACTS.keys() - {"slew"}:
        command = msgspec.convert({"do": str(verb), "unit": 1, "target": 2}, Command)
        assert command == getattr(betafite, verb.capitalize())(1, 2) == pickle.loads(pickle.dumps(command))
        assert command.verb == verb
