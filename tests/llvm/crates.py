"""Users' crates that depend on this checkout, and what building them costs."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Failed(Exception):
    """A command did not succeed."""


@dataclass(frozen=True)
class Cost:
    """CPU seconds of a process and its children, and the peak bytes of the largest."""

    cpu: float
    memory: int


def run(command: Sequence[str], cwd: Path, env: Mapping[str, str] | None = None) -> Cost:
    """Run a command with Cargo's defaults, whatever the caller's environment asks of Cargo."""
    tuning = ("CARGO_TARGET_DIR", "CARGO_INCREMENTAL", "CARGO_PROFILE_", "RUSTFLAGS")
    plain = {name: value for name, value in os.environ.items() if not name.startswith(tuning)}
    with tempfile.TemporaryFile() as log:
        child = subprocess.Popen(
            command, cwd=cwd, env={**plain, **(env or {})}, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            log.seek(0)
            raise Failed(f"{shlex.join(command)}\n{log.read(4000).decode(errors='replace')}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * RSS_UNIT)


def dependency(*features: str) -> str:
    """The line of a manifest that asks for tdgen."""
    path, wanted = json.dumps(str(CHECKOUT)), json.dumps(features)
    return f"tdgen = {{ path = {path}, default-features = false, features = {wanted} }}\n"


def create(folder: Path, manifest: str, files: Mapping[str, str]) -> Path:
    """A crate named `user`, with its dependencies fetched."""
    package = '[package]\nname = "user"\nedition = "2024"\n[workspace]\n'
    lock = (CHECKOUT / "Cargo.lock").read_text()
    for name, text in {"Cargo.toml": package + manifest, "Cargo.lock": lock, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    run(["cargo", "fetch"], folder)
    return folder
