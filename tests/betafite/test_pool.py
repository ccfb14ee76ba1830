import math
import os
import time
from multiprocessing import active_children

import pytest

from betafite.workers.pool import IDLE_S, Call, Pool, PoolJob
from tests.support.desktop import until


@pytest.fixture
def pool():
    yield (made := Pool())
    made.close()


def answer(pool, call):
    until((job := PoolJob(pool, call)).finished)
    return job.result or job.error


def test_one_process_answers_call_after_call_until_it_has_been_idle(pool):
    others = set(active_children())
    assert answer(pool, Call(math.sqrt, 9)) == 3 and "The search failed" in answer(pool, Call(math.acos, 9))
    [worker] = set(active_children()) - others
    pool.advance(IDLE_S + 1)
    until(lambda: not worker.is_alive())
    assert answer(pool, Call(math.sqrt, 4)) == 2


def test_what_is_needed_does_not_wait_for_what_is_only_foreseen(pool):
    for _ in range(3):
        pool.ask([], [Call(time.sleep, 600), Call(time.sleep, 601)])
    assert answer(pool, Call(math.sqrt, 9)) == 3


def test_a_process_that_dies_is_an_error_and_another_takes_its_place(pool):
    assert answer(pool, Call(os._exit, 1)) == "The search was stopped"
    assert answer(pool, Call(math.sqrt, 9)) == 3
