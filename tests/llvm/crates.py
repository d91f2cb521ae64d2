"""Users' crates that depend on this checkout, and what building them costs."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from timing import Cost, measure

CHECKOUT = Path(__file__).resolve().parents[2]


def run(command: Sequence[str], cwd: Path, env: Mapping[str, str] | None = None) -> Cost:
    """Run a command with Cargo's defaults, whatever the caller's environment asks of Cargo."""
    tuning = ("CARGO_TARGET_DIR", "CARGO_INCREMENTAL", "CARGO_PROFILE_", "RUSTFLAGS")
    plain = {name: value for name, value in os.environ.items() if not name.startswith(tuning)}
    return measure(command, cwd, env={**plain, **(env or {})})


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
