import subprocess
import sys

from tests.support.command import ROOT

ORPHANED = """
import os, time
from render.jobs import Job
job = Job(time.sleep, 600)
os._exit(0)
"""


def test_a_worker_ends_quietly_when_its_parent_is_gone():
    # The pipes stay open for as long as the worker lives.
    done = subprocess.run([sys.executable, "-c", ORPHANED], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
