"""The CPU time of a command."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from llvm import SetupError


def cpu_seconds(command: Sequence[str], cwd: Path, statuses: Sequence[int] = ()) -> float:
    """User and system time together. If `statuses` are given, it must end with one of them."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=cwd, stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if statuses and process.returncode not in statuses:
        raise SetupError(f"{command[0]} ended with {process.returncode}")
    return usage.ru_utime + usage.ru_stime
