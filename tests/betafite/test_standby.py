import math
import os
import time

import pytest

from betafite.workers.standby import Standby
from tests.support.desktop import until


@pytest.fixture
def standby():
    yield (made := Standby())
    made.stop()


def answer(standby, *call):
    standby.begin(*call)
    return until(standby.answer)


def test_the_process_that_was_started_ahead_answers_every_call(standby):
    standby.start()
    started = standby.process.pid
    assert "The search failed" in answer(standby, math.sqrt, -1)[1]
    standby.cancel()
    assert answer(standby, os.getpid) == (started, None)


def test_a_call_takes_the_place_of_one_that_is_running(standby):
    standby.begin(time.sleep, 600)
    sleeper = standby.process
    assert standby.answer() is None
    assert answer(standby, math.sqrt, 9) == (3, None)
    until(lambda: not sleeper.is_alive())


def test_a_process_that_dies_is_an_error_and_another_takes_its_place(standby):
    assert answer(standby, os._exit, 1) == (None, "The search was stopped")
    assert answer(standby, math.sqrt, 9) == (3, None)
