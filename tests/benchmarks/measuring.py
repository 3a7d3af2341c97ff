"""What the benchmarks share. They run on Linux and macOS."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

LIFEGEN = (sys.executable, "-m", "lifegen")


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_mb: float  # of the largest process


def cost_of(*command, env=None):
    """Run a command in a new process."""
    command = [str(word) for word in command]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def interleaved(rounds, *trials):
    """Each trial's figure in each round. Taking turns spreads a machine's moods evenly, and round 0 only warms up."""
    figures = [[trial(number) for trial in trials] for number in range(rounds + 1)]
    return list(zip(*figures[1:], strict=True))


def ratios(these, those):
    return [this / that for this, that in zip(these, those, strict=True)]


def show(name, figures, unit):
    print(f"  {name:<52}{statistics.median(figures):8.2f} {unit}  ({min(figures):.2f} to {max(figures):.2f})")
