import math
import os
import subprocess
import sys

from betafite.text import _
from betafite.workers.jobs import Job
from tests.support.command import ROOT
from tests.support.desktop import until
from tests.support.made_up_language import in_made_up_language, made_up

ORPHANED = """
import os, time
from betafite.workers.jobs import Job
job = Job(time.sleep, 600)
os._exit(0)
"""


def test_a_worker_ends_quietly_when_its_parent_is_gone():
    # The pipes stay open for as long as the worker lives.
    done = subprocess.run([sys.executable, "-c", ORPHANED], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""


def test_a_job_whose_process_dies_is_finished_with_an_error():
    job = Job(os._exit, 1)
    until(job.finished)
    assert (job.result, job.error) == (None, "The search was stopped")


def test_a_job_answers_and_fails_in_its_parents_language(tmp_path):
    with in_made_up_language(tmp_path):
        answered, failed = Job(_, "End the tick."), Job(math.sqrt, -1)
        until(lambda: answered.finished() and failed.finished())
    assert answered.result == made_up("End the tick.")
    assert failed.error.startswith(made_up("The search failed: {error}").removesuffix("{error}"))
