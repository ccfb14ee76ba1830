"""Replaying a Vigil log, beside `json.loads` on its lines, and beside a log ten times as long."""

import json
import tracemalloc
from collections.abc import Iterator
from functools import partial

from plates.logs import command_line, header_line, parse_log, replay
from tests.bench.figure import Figure, best_of
from tests.support.cases import level_of
from tests.support.random_play import long_vigil, recorded

SHORT, LONG = 3_000, 30_000


def measure() -> Iterator[Figure]:
    level, commands = long_vigil(level_of("vigil-1"), LONG)
    kinds = {
        "": [header_line(level), *map(command_line, commands)],
        ", with times and hashes": recorded(level, commands),
    }
    for kind, lines in kinds.items():
        logs = [b"".join(lines[: count + 1]) for count in (SHORT, LONG)]
        jobs = [partial(_replay, log) for log in logs] + [partial(_loads, log.decode().splitlines()) for log in logs]
        short, long, *loads = best_of(5, *jobs)
        for count, ours, theirs in zip((SHORT, LONG), (short, long), loads, strict=True):
            times = f"{ours * 1000:.0f} ms", f"json.loads, {theirs * 1000:.1f} ms"
            yield _ratio(f"replaying {count:,} commands{kind}", *times, ours / theirs, 60)
        yield _ratio(
            f"ten times the log{kind}: time", f"{long * 1000:.0f} ms", f"{short * 1000:.0f} ms", long / short, 12
        )
        short, long = map(_peak_mib, logs)
        yield _ratio(f"ten times the log{kind}: memory", f"{long:.1f} MiB", f"{short:.1f} MiB", long / short, 12)


def _replay(log):
    return replay(parse_log(log))


def _loads(lines):
    for line in lines:
        json.loads(line)


def _peak_mib(log):
    tracemalloc.start()
    _replay(log)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _ratio(work, ours, beside, ratio, most):
    return Figure(work, ours, beside, f"{ratio:.1f}×", f"at most {most}×", ratio <= most)
