"""What the benchmarks share: running a command once and reading what it cost."""

import contextlib
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOKENSAT = ROOT / "target" / "release" / "tokensat"
DATA_HELP = "the folder of public sets: see docs/performance.md"


@dataclass(frozen=True)
class Run:
    """One finished process. CPU time is user plus system, for the whole process."""

    code: int
    stdout: str
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    timed_out: bool


def kill(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def run(command: Sequence[str | Path], stdin: str = "", timeout: float = 600) -> Run:
    """Run a command, killing it after `timeout` seconds.

    The kernel counts this interpreter's size at the fork into the child's peak, so a peak is an
    upper bound and never reads below about 10 MB.
    """
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as sink:
        source.write(stdin.encode())
        source.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        # `child.kill` would reap a child that has just ended, and its usage with it.
        watchdog = threading.Timer(timeout, kill, [child.pid])
        watchdog.start()
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        watchdog.cancel()
        sink.seek(0)
        return Run(
            code=child.returncode,
            stdout=sink.read().decode(errors="replace"),
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            wall_seconds=wall,
            peak_megabytes=usage.ru_maxrss * 1024 / 1e6,
            timed_out=wall >= timeout,
        )


def run_capped(command: Sequence[str | Path], cap: int) -> Run:
    """Cap CPU time, not wall time, so that a busy machine does not change who finishes.

    The shell that sets the cap would weigh on a short run, so that is tried first without it.
    """
    short = run(command, timeout=0.05)
    if not short.timed_out:
        return short
    return run(["sh", "-c", f'ulimit -t {cap}; exec "$@"', "sh", *command])


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a Markdown table, ready for the manual."""
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(str(cell) for cell in row) + " |")
