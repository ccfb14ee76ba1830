import pytest

from components.commands import Run, whole_steps


def test_every_tenth_of_a_second_is_whole_steps_despite_floats():
    assert all(whole_steps(steps / 10) == whole_steps(steps * 0.1) == steps for steps in range(1, 36_001))


@pytest.mark.parametrize("seconds", [0, -0.1, 1e-9, 0.05, 1.25, 3600.1, float("nan"), float("inf")])
def test_any_other_run_cannot_be_made(seconds):
    with pytest.raises(ValueError, match="seconds must be"):
        Run(seconds)
