"""Runs the programs, and keeps what they report."""

import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/release/bin"
CORES = len(os.sched_getaffinity(0))
TICK_HZ = 30
TICK_MS = 33
TIME_HEADINGS = ["`myriad-soak`", "mean ms", "p99 ms", "max ms", "ns a unit-tick", "MB"]

Report = dict[str, Any]


@dataclass
class Cost:
    status: int
    errors: str
    cpu_seconds: float


class BenchError(Exception):
    """A program failed, or its result cannot be trusted."""


def describe_machine() -> str:
    models = [line.partition(":")[2].strip() for line in Path("/proc/cpuinfo").read_text().splitlines()
              if line.startswith("model name")]
    processor = models[0] if models else platform.machine()
    return f"{processor}, {CORES} cores, with a load of {os.getloadavg()[0]:.1f} at the start."


def format_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def format_table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *([format_cell(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def times(report: Report) -> list[object]:
    tick_ms = report["tick_ms"]
    return [report["flags"], tick_ms["mean"], tick_ms["p99"], tick_ms["max"], report["ns_per_unit_tick"],
            report["rss_mb"]]


def cost_of(process: subprocess.Popen[str]) -> Cost:
    """Waits for a process that prints little."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(process.returncode, process.communicate()[1][-300:].strip(), usage.ru_utime + usage.ru_stime)


class Bench:
    """Programs run in a scratch folder, so the commands in the tables name no path."""

    def __init__(self, out: Path, repeat: int, scale: float, march_map: str, with_spring: bool) -> None:
        self.out, self.repeat, self.scale, self.with_spring = out, repeat, scale, with_spring
        self.paragraphs: list[str] = []
        self.runs: list[Report] = []
        self.targets: list[list[object]] = []
        self._scratch = tempfile.TemporaryDirectory(prefix="myriad-bench-")
        self.folder = Path(self._scratch.name)
        self.march_map = march_map
        if Path(march_map).is_file():
            self.march_map = str(Path(march_map).resolve())

    def units(self, count: int) -> int:
        return max(2, round(count * self.scale))

    def start(self, command: str, *whole_arguments: str) -> subprocess.Popen[str]:
        """The command is split at spaces; arguments that may hold one follow it."""
        print(" ", command, *whole_arguments, file=sys.stderr)
        changes = {f"XDG_{name}_HOME": str(self.folder) for name in ("CONFIG", "DATA", "STATE")}
        changes["PATH"] = os.pathsep.join([str(BIN), str(Path(__file__).parent), os.environ["PATH"]])
        return subprocess.Popen([*command.split(), *whole_arguments], cwd=self.folder, env=os.environ | changes,
                                text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    @contextmanager
    def server(self, flags: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
        """Gives the process and its address."""
        (self.folder / "match").unlink(missing_ok=True)
        with self.start(f"myriad-server --bind 127.0.0.1 --port 0 --log-level error {flags}") as process:
            try:
                assert process.stdout
                yield process, process.stdout.readline().rpartition(" ")[2].strip()
            finally:
                process.kill()

    def finish(self, process: subprocess.Popen[str]) -> str:
        output, errors = process.communicate()
        if process.returncode:
            raise BenchError(f"{process.args!r} exited {process.returncode}: {errors[-300:].strip()}")
        return output

    def finish_soak(self, flags: str, process: subprocess.Popen[str]) -> Report:
        report: Report = json.loads(self.finish(process)) | {"flags": f"`{flags}`"}
        self.runs.append(report)
        return report

    def soaks_at_once(self, flag_sets: Iterable[str]) -> list[Report]:
        """For light runs whose figures are not times."""
        running = [(flags, self.start(f"myriad-soak --json {flags}")) for flags in flag_sets]
        return [self.finish_soak(flags, process) for flags, process in running]

    def soak(self, flags: str, *whole_arguments: str) -> Report:
        shown = " ".join([flags, *(Path(argument).name for argument in whole_arguments)])
        reports = []
        for _ in range(self.repeat):
            (self.folder / "match").unlink(missing_ok=True)
            process = self.start(f"myriad-soak --json {flags}", *whole_arguments)
            reports.append(self.finish_soak(shown, process))
        return sorted(reports, key=lambda report: float(report["tick_ms"]["mean"]))[len(reports) // 2]

    def say(self, paragraph: str) -> None:
        print(paragraph, end="\n\n", flush=True)
        self.paragraphs.append(paragraph)

    def table(self, headings: list[str], rows: Iterable[Iterable[object]]) -> None:
        self.say(format_table(headings, rows))

    def at_most(self, what: str, measured: float, bound: float) -> None:
        self.targets.append([what, measured, f"at most {bound:,g}", "yes" if measured <= bound else "**no**"])

    def at_least(self, what: str, measured: float, bound: float) -> None:
        self.targets.append([what, measured, f"at least {bound:,g}", "yes" if measured >= bound else "**no**"])

    def plot(self, name: str, svg: str) -> None:
        (self.out / f"{name}.svg").write_text(svg)
        self.say(f"![{name}]({name}.svg)")
