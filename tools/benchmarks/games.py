"""Whole games between bots."""

from benchmarks.harness import CORES, TICK_HZ, TICK_MS, TIME_HEADINGS, Bench, Report, times

SEEDS = 10


def minutes(report: Report) -> float:
    return float(report["ticks"]) / TICK_HZ / 60


def skirmish(bench: Bench) -> None:
    """Whole games between bots: a duel, and eight with large armies."""
    duel = bench.soak("--scenario skirmish --bots 2 --threads 1")
    eight = bench.soak(f"--scenario skirmish --bots 8 --income 2000 --unit-cap {bench.units(7000)} --ticks 12000 "
                       "--threads 2")
    bench.table(TIME_HEADINGS + ["minutes", "most units", "kills"],
                (times(report) + [minutes(report), max(report["alive"]), report["kills"]] for report in (duel, eight)))
    bench.at_least("Eight bots: most units alive", max(eight["alive"]), 50_000)
    bench.at_most("The same: p99 ms", eight["tick_ms"]["p99"], TICK_MS)


def play(bench: Bench, levels: str) -> list[Report]:
    matches = [f"--bots 2 --bot-level {levels} --seed {seed} --threads 1"
               for seed in range(1, max(1, round(SEEDS * bench.scale)) + 1)]
    return [report for first in range(0, len(matches), CORES)
            for report in bench.soaks_at_once(matches[first:first + CORES])]


def wins(reports: list[Report], seat: int) -> int:
    return sum(report["winner"] == seat for report in reports)


def bots(bench: Bench) -> None:
    """Who wins a duel, and how soon, over ten seeds."""
    played = {levels: play(bench, levels)
              for levels in ("normal,normal", "hard,easy", "easy,hard", "hard,rush", "rush,hard")}
    bench.table(["seats 0 and 1", "wins of 0", "wins of 1", "shortest minutes", "longest", "least of most units"],
                ([levels, wins(reports, 0), wins(reports, 1), min(map(minutes, reports)), max(map(minutes, reports)),
                  min(max(report["alive"]) for report in reports)] for levels, reports in played.items()))
    even = played.pop("normal,normal")
    bench.at_least("Two normal bots: minutes in the shortest match", min(map(minutes, even)), 3)
    bench.at_most("The same: in the longest", max(map(minutes, even)), 40)
    bench.at_least("The same: most units alive, in the smallest", min(max(report["alive"]) for report in even), 1000)
    for levels, reports in played.items():
        bench.at_least(f"Wins of hard, seated {levels}", wins(reports, levels.split(",").index("hard")), SEEDS - 1)
