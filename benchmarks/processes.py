"""Timing whole commands."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

TOKSPEC = [sys.executable, "-m", "tokspec"]
# An installed copy has its bytecode, so the timed one gets it too.
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident size of the largest process."""


def cost(command, *, env=None, statuses=(0,)):
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, env=_ENVIRONMENT | (env or {})
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise SystemExit(f"{command} exited with {process.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def best_of(count, command, **options):
    return min(cost(command, **options) for _ in range(count)).seconds
