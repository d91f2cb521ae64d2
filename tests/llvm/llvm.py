"""What the checks share: finding the tools and the roots, running them, caching.

A *root* is a .td file together with the include path it is read with. The *oracle*
is llvm-tblgen. Its answers are cached under a key made of the binary, the action and
the text of every file the root can include, so a stale answer is never served and a
moved source tree keeps its cache.
"""

from __future__ import annotations

import argparse
import functools
import gzip
import hashlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any, NoReturn

BLOCK_SIZE = 1 << 20
"""Outputs are read, and hashed, in blocks of this many bytes."""

EXIT_STATUS_HELP = "Exit status: 0 all agree, 1 they do not, 2 the check could not be run."

_CACHE_LAYOUT = "1"
_TARGET_DEF = re.compile(rb"^def\s+\w+\s*:\s*Target\b", re.MULTILINE)
_INCLUDE = re.compile(rb'include(?:\s|/\*.*?\*/|//[^\n]*\n)*"([^"\n]+)"')


class SetupError(Exception):
    """The check cannot be run; this says nothing about tdgen."""


# Roots


@dataclass(frozen=True)
class Root:
    """A .td file and how to read it. Relative paths start from `cwd`."""

    name: str
    cwd: Path
    file: str
    includes: tuple[str, ...]

    def arguments(self) -> list[str]:
        """The `-I ... FILE` tail that both compilers take."""
        return [word for path in self.includes for word in ("-I", path)] + [self.file]

    def shell_line(self, command: Sequence[str]) -> str:
        """A line to paste into a shell to run `command` on this root."""
        return f"(cd {shlex.quote(str(self.cwd))} && {shlex.join([*command, *self.arguments()])})"

    def fingerprint(self) -> str:
        """A digest of the root's text and of everything it might include."""
        search = [self.cwd, *(self.cwd / path for path in self.includes)]
        digests: dict[str, str] = {}
        pending = [self.file]
        while pending:
            name = pending.pop()
            if name in digests:
                continue
            found = next((base / name for base in search if os.path.isfile(base / name)), None)
            digests[name], included = _scan(found) if found else ("missing", ())
            pending.extend(included)
        return digest(json.dumps([self.file, sorted(digests.items())]).encode())


@functools.cache
def _scan(path: Path) -> tuple[str, tuple[str, ...]]:
    """A file's digest and the names it includes, those in dead text among them."""
    text = path.read_bytes()
    return digest(text), tuple(os.fsdecode(name) for name in _INCLUDE.findall(text))


def target_roots(args: argparse.Namespace, default: Sequence[str] = ()) -> list[Root]:
    """The roots under --llvm-src that --targets names, else `default`, else all."""
    if not args.llvm_src:
        raise SetupError("no LLVM source tree: pass --llvm-src or set $LLVM_SRC")
    top = Path(args.llvm_src).absolute() / "llvm"
    if not (top / "include").is_dir() or not (top / "lib/Target").is_dir():
        raise SetupError(f"{args.llvm_src} must hold llvm/include and llvm/lib/Target")
    roots = [
        Root(
            name=file.stem,
            cwd=top,
            file=str(file.relative_to(top)),
            includes=("include", "lib/Target", str(file.parent.relative_to(top))),
        )
        for file in sorted(top.glob("lib/Target/*/*.td"))
        if _TARGET_DEF.search(file.read_bytes())
    ]
    if not roots:
        raise SetupError(f"no target is defined under {top / 'lib/Target'}")
    wanted = args.targets or default
    return list(dict.fromkeys(_named(roots, name) for name in wanted)) if wanted else roots


def _named(roots: Sequence[Root], name: str) -> Root:
    by_folder = {Path(root.file).parent.name.lower(): root for root in roots}
    by_file = {root.name.lower(): root for root in roots}
    root = (by_folder | by_file).get(name.lower())
    if root is None:
        raise SetupError(f"no target {name!r}; the tree has {' '.join(r.name for r in roots)}")
    return root


# Running a compiler


@dataclass
class Outcome:
    """How a process ended. A negative status is the signal that killed it."""

    status: int = 0
    stderr: str = ""
    timed_out: bool = False

    def __str__(self) -> str:
        if self.timed_out:
            return "timed out"
        ending = f"exit {self.status}" if self.status >= 0 else f"signal {-self.status}"
        lines = self.stderr.strip().splitlines()
        gist = next((line for line in lines if "error" in line), lines[0] if lines else "")
        return f"{ending}: {clip(gist)}" if gist else ending


def stream(
    command: Sequence[str], root: Root, timeout: float, sink: Callable[[bytes], object]
) -> Outcome:
    """Run `command` on `root` and hand its output to `sink`, block by block."""
    outcome = Outcome()
    with tempfile.TemporaryFile() as stderr:
        process = subprocess.Popen(
            [*command, *root.arguments()],
            cwd=root.cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,  # A group of its own, so that its children end with it.
        )
        assert process.stdout is not None

        def kill() -> None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        def expire() -> None:
            outcome.timed_out = True
            kill()

        alarm = threading.Timer(timeout, expire)
        alarm.start()
        with process:
            try:
                while block := process.stdout.read(BLOCK_SIZE):
                    sink(block)
                outcome.status = process.wait()
            except BaseException:
                kill()
                raise
            finally:
                alarm.cancel()
        stderr.seek(0)
        outcome.stderr = stderr.read(1 << 14).decode(errors="replace")
    return outcome


def capture(command: Sequence[str], root: Root, timeout: float) -> tuple[Outcome, bytes]:
    """Run `command` on `root` and return its whole output."""
    blocks: list[bytes] = []
    return stream(command, root, timeout, blocks.append), b"".join(blocks)


def find_tdgen(args: argparse.Namespace) -> str:
    """The absolute path of the binary under test."""
    found: str | None = shutil.which(args.tdgen)
    if found is None:
        raise SetupError(f"cannot run {args.tdgen!r}: pass the binary with --tdgen")
    return os.path.abspath(found)


# The oracle and its cache


@dataclass(frozen=True)
class Answer:
    """One cached run of llvm-tblgen. Its output lies, compressed, at `path`."""

    path: Path
    outcome: Outcome
    size: int
    defs: int
    block_digests: list[str]

    def read(self, start: int = 0, size: int = -1) -> bytes:
        with gzip.open(self.path) as file:
            file.seek(start)
            return file.read(size)

    def require_success(self, root: Root) -> Answer:
        if self.outcome.status != 0:
            raise SetupError(
                f"llvm-tblgen fails on {root.name} ({self.outcome}); "
                "are the tools and the source tree of the same release?"
            )
        return self


class Oracle:
    """llvm-tblgen behind a cache."""

    def __init__(self, args: argparse.Namespace) -> None:
        if not args.llvm_bin:
            raise SetupError("no LLVM tools: pass --llvm-bin or set $LLVM_BIN")
        binary = Path(args.llvm_bin).absolute() / "llvm-tblgen"
        if not binary.is_file() or not os.access(binary, os.X_OK):
            raise SetupError(f"cannot run {binary}")
        self.binary = str(binary)
        banner = subprocess.run([binary, "--version"], capture_output=True, check=False).stdout
        version = re.search(rb"LLVM version ((\d+)\S*)", banner)
        if version is None:
            raise SetupError(f"{binary} --version names no LLVM version")
        self.version = version[1].decode()
        self.major = int(version[2])
        self._timeout: float = args.timeout
        self._identity = digest(banner + binary.read_bytes())

    def cache_path(self, purpose: str, root: Root, suffix: str) -> Path:
        """Where a result derived from this tool and this root is kept."""
        home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        key = digest(f"{_CACHE_LAYOUT} {self._identity} {purpose} {root.fingerprint()}".encode())
        return home / "tdgen-checks" / self.version / f"{Path(root.file).stem}-{key}{suffix}"

    def ask(self, action: str, root: Root) -> Answer:
        """The result of `llvm-tblgen ACTION` on `root`, from the cache if possible."""
        path = self.cache_path(action, root, ".gz")
        index = path.with_suffix(".json")
        if path.is_file() and index.is_file():
            facts: dict[str, Any] = json.loads(index.read_bytes())
            return Answer(path, Outcome(**facts.pop("outcome")), **facts)

        size, defs, tail = 0, 0, b""
        digests: list[str] = []
        with replacing(path) as raw, gzip.open(raw, "wb", compresslevel=1) as packed:

            def keep(block: bytes) -> None:
                nonlocal size, defs, tail
                packed.write(block)
                digests.append(digest(block))
                size += len(block)
                defs += (tail + block).count(b"\ndef ")
                tail = block[-4:]

            outcome = stream([self.binary, action], root, self._timeout, keep)
            if outcome.timed_out:
                raise SetupError(f"llvm-tblgen timed out on {root.name}; raise --timeout")
        if outcome.status in (0, 1):  # Anything else may be the machine's fault: ask again.
            facts = {
                "outcome": asdict(outcome),
                "size": size,
                "defs": defs,
                "block_digests": digests,
            }
            with replacing(index) as file:
                file.write(json.dumps(facts).encode())
        return Answer(path, outcome, size, defs, digests)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that appears at `path` whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


# Command lines and reports


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser holding the options that every check takes."""
    parser = argparse.ArgumentParser(
        description=description,
        epilog=EXIT_STATUS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--tdgen", default="tdgen", metavar="BINARY", help="the binary under test (default: tdgen)"
    )
    parser.add_argument(
        "--llvm-bin",
        default=os.environ.get("LLVM_BIN"),
        metavar="DIR",
        help="the folder holding llvm-tblgen (default: $LLVM_BIN)",
    )
    parser.add_argument(
        "--llvm-src",
        default=os.environ.get("LLVM_SRC"),
        metavar="DIR",
        help="the folder holding llvm/include and llvm/lib/Target (default: $LLVM_SRC)",
    )
    parser.add_argument(
        "--targets",
        type=comma_list,
        metavar="A,B",
        help="only these targets, by root file (PPC, R600) or by folder (PowerPC)",
    )
    parser.add_argument(
        "--timeout",
        type=positive,
        default=600,
        metavar="SECONDS",
        help="the longest any one process may run (default: %(default)s)",
    )
    return parser


def comma_list(text: str) -> list[str]:
    words = text.replace(",", " ").split()
    if not words:
        raise argparse.ArgumentTypeError("the list is empty")
    return words


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def clip(text: str, width: int = 200) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def same_json(left: Any, right: Any) -> bool:
    """Equality of JSON values. Unlike `==`, it tells true from 1 and 1 from 1.0."""
    if type(left) is not type(right):
        return False
    if isinstance(left, dict):
        return left.keys() == right.keys() and all(same_json(v, right[k]) for k, v in left.items())
    if isinstance(left, list):
        return len(left) == len(right) and all(map(same_json, left, right))
    return bool(left == right)


def run_main(main: Callable[[], bool]) -> NoReturn:
    """Run a check's `main` and turn its verdict into the exit status."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind, ending any child.
    try:
        sys.exit(0 if main() else 1)
    except BrokenPipeError:
        os._exit(2)
    except (SetupError, OSError) as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
