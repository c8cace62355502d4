"""Timing whole processes, for the scripts in this folder."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared" / "data"
ELEVANT = [sys.executable, "-m", "elevant"]

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:6.0f} MB"


def compile_bytecode() -> None:
    for folder in ("elevant", "loaders"):
        compileall.compile_dir(ROOT / folder, quiet=1)


def run(command: Command) -> Measure:
    """Wall time, and the peak of the memory of the process and its children together (Linux)."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log)
        peak = 0
        while process.poll() is None:
            peak = max(peak, _resident_bytes(process.pid))
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read().decode()}")
    return Measure(seconds, peak / 2**20)


def typical(measures: Sequence[Measure]) -> Measure:
    """The median time, and the largest memory."""
    return Measure(median(m.seconds for m in measures), max(m.megabytes for m in measures))


def repeated(command: Command, times: int = 5, before: Callable[[], object] = tuple) -> Measure:
    measures = []
    for _ in range(times):
        before()
        measures.append(run(command))
    return typical(measures)


def verdict(value: float, limit: float) -> str:
    return f"target {limit:g}: {'met' if value <= limit else 'MISSED'}"


def _resident_bytes(pid: int) -> int:
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(_resident_bytes(int(c)) for c in children)
