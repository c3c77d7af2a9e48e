"""Matches that a Python program steps."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median

from benchmarks.harness import BIN, Bench, BenchError, Report

Ask = Callable[[Report], Report]
YOUNG_TICKS = 3000
ROUNDS = 5


@contextmanager
def stepped(flags: str) -> Iterator[Ask]:
    with subprocess.Popen([str(BIN / "myriad-soak"), "--stdio", *flags.split()], text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as process:
        def ask(line: Report) -> Report:
            assert process.stdout
            print(json.dumps(line), file=process.stdin, flush=True)
            for text in process.stdout:
                answer: Report = json.loads(text)
                if "error" in answer:
                    raise BenchError(f"{line}: {answer['error']}")
                if "event" not in answer:
                    return answer
            raise BenchError(f"myriad-soak --stdio {flags} has stopped")
        yield ask


def ticks_a_second(flags: str, ticks: int, step: int, question: str) -> tuple[float, str]:
    """Also gives the last hash."""
    with stepped(flags) as ask:
        ask({"do": "wait", "ticks": 0})
        began = time.perf_counter()
        for _ in range(ticks // step):
            ask({"do": question})
            ask({"do": "wait", "ticks": step})
        return ticks / (time.perf_counter() - began), ask({"do": "status"})["hash"]


def beside_bare_soak(bench: Bench, flags: str, ticks: int, question: str) -> list[float]:
    """Ticks a second: bare, in steps of 30, and the ratio. The two take turns, and each figure is a median."""
    rounds = []
    for _ in range(ROUNDS):
        bare = bench.soak(f"{flags} --ticks {ticks} --check-every {ticks}")
        rate, last_hash = ticks_a_second(flags, ticks, 30, question)
        if last_hash != bare["hash"]:
            raise BenchError(f"{flags}: the stepped match is another than the bare one")
        rounds.append([ticks / bare["wall_seconds"], rate, rate * bare["wall_seconds"] / ticks])
    return [median(figures) for figures in zip(*rounds)]


def question_ms(units: int, question: str) -> float:
    with stepped(f"--scenario brawl --units {units} --threads 1") as ask:
        ask({"do": "wait", "ticks": 30})
        times = []
        for _ in range(15):
            began = time.perf_counter()
            ask({"do": question})
            times.append(1000 * (time.perf_counter() - began))
        return median(times)


def stepping(bench: Bench) -> None:
    """A Python program that steps matches, and reads the world at each step."""
    young = "--bots 1 --threads 1"
    single = median(ticks_a_second(young, YOUNG_TICKS, 1, "units")[0] for _ in range(ROUNDS))
    bench.at_least("Steps a second of a young skirmish, reading the units at each", single, 1000)

    cases = [(young, YOUNG_TICKS, "units"), ("--bots 2 --threads 1", 12000, "units"),
             (f"--scenario brawl --units {bench.units(100_000)} --threads 1", 300, "grid")]
    rows = [(case, beside_bare_soak(bench, *case)) for case in cases]
    bench.table(["`myriad-soak`", "ticks", "reads", "bare ticks/s", "in steps of 30", "share"],
                ([f"`{flags}`", ticks, f"`{question}`", *figures] for (flags, ticks, question), figures in rows))
    for (flags, _, _), figures in rows:
        bench.at_least(f"Steps of 30 ticks, as a share of the bare soak's speed: `{flags}`", figures[-1], 0.5)

    bench.table(["units in a brawl", "ms to read `units`", "ms to read `grid`"],
                ([units, question_ms(units, "units"), question_ms(units, "grid")]
                 for units in (1000, bench.units(100_000))))
