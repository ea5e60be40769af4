"""Measure the time and memory that whole processes take."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Stopwatch:
    """Times commands, with pnp's cache in `home`. With `processor`, it counts processor time."""

    home: Path
    rounds: int
    processor: bool

    def clear_caches(self, folder: Path) -> None:
        """Make the next run in this project a cold one."""
        for made in self.home / "cache", folder / "output":
            if made.exists():
                shutil.rmtree(made)
        (folder / "output").mkdir()

    def time_once(self, command: Command, folder: Path) -> float:
        start = self._now()
        self._run(command, folder, subprocess.Popen.wait)
        return self._now() - start

    def time_best(self, commands: Sequence[Command], folder: Path) -> list[float]:
        """The quickest cold run of each. They take turns, so that all meet the same machine."""
        times: list[list[float]] = [[] for _ in commands]
        for _ in range(self.rounds):
            for command, own in zip(commands, times, strict=True):
                self.clear_caches(folder)
                own.append(self.time_once(command, folder))
        return list(map(min, times))

    def measure_memory(self, command: Command, folder: Path) -> float:
        """The most megabytes that a cold run and its workers hold at once."""
        peak = 0

        def watch(process: subprocess.Popen[bytes]) -> None:
            nonlocal peak
            while process.poll() is None:
                with suppress(psutil.Error):
                    parent = psutil.Process(process.pid)
                    family = [parent, *parent.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
                time.sleep(0.01)

        self.clear_caches(folder)
        self._run(command, folder, watch)
        return peak / 1e6

    def _now(self) -> float:
        return sum(os.times()[2:4]) if self.processor else time.perf_counter()

    def _run(
        self, command: Command, folder: Path, wait: Callable[[subprocess.Popen[bytes]], object]
    ) -> None:
        # Installing compiles a program's code, so the runs may keep theirs compiled too.
        settings = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        settings["PNP_CACHE_DIR"] = str(self.home / "cache")
        with tempfile.TemporaryFile() as log:
            process = subprocess.Popen(command, cwd=folder, env=settings, stdout=log, stderr=log)
            wait(process)
            if process.returncode:
                log.seek(0)
                said = log.read().decode(errors="replace")[-2000:]
                sys.exit(f"{' '.join(map(str, command[:5]))} failed in {folder}:\n{said}")
