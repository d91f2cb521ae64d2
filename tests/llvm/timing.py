"""What a command costs. Every script that times a child does it here."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import llvm

RSS_UNIT = 1 if sys.platform == "darwin" else 1024

# Linux starts a child's memory peak at its parent's, so a bare interpreter does the timing.
STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
wall = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Failed(llvm.SetupError):
    """A command did not do its job, so its cost means nothing."""


@dataclass(frozen=True)
class Cost:
    """Seconds of a process and its children, and the peak resident bytes of the largest."""

    wall: float
    cpu: float
    memory: float

    def __str__(self) -> str:
        return f"{self.wall:8.3f} {self.cpu:8.3f} {self.memory / 1e6:7.0f}"


def measure(
    command: Sequence[str],
    cwd: Path,
    *,
    env: Mapping[str, str] | None = None,
    statuses: Container[int] | None = (0,),
    timeout: float | None = None,
) -> Cost:
    """Run a command and drop its output. Its status must be among `statuses`, if given."""
    line = f"(cd {shlex.quote(str(cwd))} && {shlex.join(command)})"
    with subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", STOPWATCH, *command],
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,  # A group of its own, so that the command ends with the stopwatch.
    ) as stopwatch:
        try:
            reading, log = stopwatch.communicate(timeout=timeout)
        except subprocess.TimeoutExpired as error:
            raise Failed(f"timed out in {line}") from error
        finally:
            if stopwatch.poll() is None:
                os.killpg(stopwatch.pid, signal.SIGKILL)
    complaint = log[-4000:].decode(errors="replace")
    if stopwatch.returncode != 0:
        raise Failed(f"cannot run {line}\n{complaint}")
    status, wall, cpu, peak = reading.split()
    if statuses is not None and int(status) not in statuses:
        raise Failed(f"status {int(status)} in {line}\n{complaint}")
    # Ratios divide by the CPU time, which the kernel may round down to nothing.
    return Cost(float(wall), max(float(cpu), 1e-6), int(peak) * RSS_UNIT)
