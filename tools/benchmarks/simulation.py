"""Benchmarks of the simulation. Each function that tools/bench lists is a group, and its docstring heads its table."""

import json
import math
import os
import shutil
from pathlib import Path

from benchmarks import plots
from benchmarks.harness import CORES, TICK_HZ, TICK_MS, TIME_HEADINGS, Bench, BenchError, Report, times

MARCH_GROUPS = 200
AT_GOAL_PX = 8000  # twice as far as a group of 250 reaches


def brawl(bench: Bench, units: int, thread_count: int, ticks: int = 300) -> Report:
    return bench.soak(f"--scenario brawl --units {bench.units(units)} --ticks {ticks} --threads {thread_count}")


def require_one_hash(reports: list[Report]) -> None:
    if len({report["hash"] for report in reports}) > 1:
        raise BenchError("runs that must play the same match ended in different states")


def sizes(bench: Bench) -> None:
    """The brawl, from a thousand tanks to a million."""
    counts = (1000, 10_000, 100_000, 500_000, 1_000_000)
    one, two = ({units: brawl(bench, units, threads, 300 if units < 10**6 else 150) for units in counts}
                for threads in (1, 2))
    bench.table(TIME_HEADINGS, map(times, [*one.values(), *two.values()]))
    points = {name: [(report["units"], report["tick_ms"]["mean"]) for report in curve.values()]
              for name, curve in (("1 thread", one), ("2 threads", two))}
    bench.plot("sizes", plots.log_curves("Mean tick in the brawl, ms", "tanks", points, ("30 Hz", 1000 / TICK_HZ)))
    bench.at_most("Brawl of 100,000, two threads: mean ms", two[100_000]["tick_ms"]["mean"], 10)
    bench.at_most("The same: p99 ms", two[100_000]["tick_ms"]["p99"], 20)
    bench.at_most("The same: MB", two[100_000]["rss_mb"], 150)
    bench.at_most("Cost of a unit among 100,000 over that among 10,000",
                  one[100_000]["ns_per_unit_tick"] / one[10_000]["ns_per_unit_tick"], 2)
    bench.at_most("Brawl of 500,000, two threads: p99 ms", two[500_000]["tick_ms"]["p99"], TICK_MS)
    bench.at_most("Brawl of 1,000,000, two threads: mean ms", two[1_000_000]["tick_ms"]["mean"], 2 * TICK_MS)
    bench.at_most("The same: MB", two[1_000_000]["rss_mb"], 500)


def threads(bench: Bench) -> None:
    """The brawl on more and more threads, each the fastest of three turns, and where its time goes on the most."""
    counts = sorted({2**power for power in range(7) if 2**power <= CORES} | {2, min(CORES, 64)})
    # Taking turns keeps a slow spell of the machine from falling on one count alone.
    turns = [[brawl(bench, 200_000, count, 150) for count in counts] for _ in range(3)]
    reports = [min(runs, key=lambda report: float(report["tick_ms"]["mean"])) for runs in zip(*turns)]
    require_one_hash(reports)
    speed_ups = [reports[0]["tick_ms"]["mean"] / report["tick_ms"]["mean"] for report in reports]
    bench.table(TIME_HEADINGS + ["speed-up", "% serial"],
                (times(report) + [gain, 100 * report["serial_share"]] for report, gain in zip(reports, speed_ups)))
    bench.at_most("Serial share of a tick on two threads, %", 100 * reports[1]["serial_share"], 5)
    bench.at_least("Two threads over one", speed_ups[1], 1.7)
    last = reports[-1]
    bench.plot("systems", plots.bars(f"Time in each system, ms: {last['units']:,} tanks, {last['threads']} threads",
                                     last["systems"]))


def baselines(bench: Bench) -> None:
    """The charge on one thread, against our scalar path, a search without the grid, and the Spring engine."""
    units = bench.units(10_000)
    reports = {name: bench.soak(f"--scenario charge --units {units} --threads 1{more}") for name, more in
               {"Myriad": "", "scalar path": " --simd off", "brute-force search": " --brute-force"}.items()}
    require_one_hash(list(reports.values()))
    bench.table(TIME_HEADINGS + ["candidates a search", "candidates a shell-tick"],
                (times(report) + [report["candidates_per_search"], report["candidates_per_shell"]]
                 for report in reports.values()))
    costs = {name: report["ns_per_unit_tick"] for name, report in reports.items()}
    if bench.with_spring and shutil.which("spring-headless", path=os.environ["PATH"] + ":/usr/games"):
        peer = json.loads(bench.finish(bench.start(f"spring-charge --units {units}")))
        bench.runs.append(peer)
        costs[peer["peer"].capitalize()] = peer["ns_per_unit_tick"]
        bench.say(f"{peer['peer'].capitalize()} took {peer['ns_per_unit_tick']:,} ns a unit-tick, "
                  f"{peer['ns_per_unit_tick'] / costs['Myriad']:.0f} times as long as Myriad. "
                  "It simulates in 3D, and so does more for each unit.")
        bench.at_least("Charge of 10,000, one thread: times Spring's speed",
                       peer["ns_per_unit_tick"] / costs["Myriad"], 70)
    else:
        bench.say("Spring was not run. To install it: `apt-get install --no-install-recommends spring`.")
    bench.plot("baselines", plots.bars(f"ns a unit and tick: the charge, {units:,} tanks, one thread", costs))


def write_two_armies(bench: Bench, tiles: int) -> str:
    """The same fogged battle, whatever the size of the map around it."""
    (bench.folder / f"{tiles}.map").write_text(f"type octile\nheight {tiles}\nwidth {tiles}\nmap\n"
                                               + "@" * tiles + "\n" + ("." * tiles + "\n") * (tiles - 1))
    armies = [{"tag": str(player), "player": player, "x": 2000 + 9000 * player, "y": 2000, "count": 500,
               "columns": 10, "spacing": 300} for player in (0, 1)]
    orders = [{"tick": 0, "tag": str(player), "do": "attack-move", "x": 12000 - 9000 * player, "y": 9500}
              for player in (0, 1)]
    name = f"armies-on-{tiles}-tiles.json"
    (bench.folder / name).write_text(json.dumps({"map": f"{tiles}.map", "fog": True, "units": armies,
                                                 "orders": orders}))
    return name


def crowds(bench: Bench) -> None:
    """The fullest cells beside the brawl, and one battle on a small map and on the largest."""
    loose = brawl(bench, 10_000, 1, 900)
    crush = bench.soak(f"--scenario crush --units {bench.units(10_000)} --ticks 3600 --threads 1")
    small, large = (bench.soak(f"--scenario {write_two_armies(bench, tiles)} --ticks 900 --threads 1")
                    for tiles in (128, 4096))
    bench.table(TIME_HEADINGS, map(times, (loose, crush, small, large)))
    bench.at_most("Crush of 10,000 over the brawl", crush["ns_per_unit_tick"] / loose["ns_per_unit_tick"], 4)
    bench.at_most("1,000 tanks on 4,096 tiles over 128", large["ns_per_unit_tick"] / small["ns_per_unit_tick"], 2)


def aircraft(bench: Bench) -> None:
    """The brawl beside the dogfight, in which one unit in five flies. Each is the fastest of three turns."""
    turns = [[bench.soak(f"--scenario {name} --units {bench.units(100_000)} --ticks 300 --threads 1")
              for name in ("brawl", "dogfight")] for _ in range(3)]
    ground, mixed = (min(runs, key=lambda report: float(report["ns_per_unit_tick"])) for runs in zip(*turns))
    bench.table(TIME_HEADINGS, map(times, (ground, mixed)))
    bench.at_most("Dogfight of 100,000 over the brawl", mixed["ns_per_unit_tick"] / ground["ns_per_unit_tick"], 1.3)


def routes(bench: Bench) -> None:
    """200 groups ordered across a map in one tick; and, if the map has a .scen beside it, the routes' length."""
    march = bench.soak(f"--scenario march --units {bench.units(50_000)} --threads 2 --map", bench.march_map)
    bench.table(TIME_HEADINGS, [times(march)])
    bench.at_most("March of 50,000, two threads: slowest ms", march["tick_ms"]["max"], TICK_MS)
    trips = Path(f"{bench.march_map}.scen")
    if trips.is_file():
        found = json.loads(bench.finish(bench.start("myriad-map scen --json", bench.march_map, str(trips))))
        bench.at_most(f"Routes of {trips.name}: unsolved", found["rows"] - found["solved"], 0)
        bench.at_most("The same: mean % over the optimum", 100 * (found["ratio_mean"] - 1), 3)
        bench.at_most("The same: most % over the optimum", 100 * (found["ratio_max"] - 1), 20)


def arrival_ticks(bench: Bench, units: int, ticks: int, every: int) -> dict[int, tuple[int, Report]]:
    """For each tank of a march that came to rest: the first dumped tick from which it stayed so, and the tank."""
    bench.finish(bench.start(f"myriad-soak --scenario march --units {units} --ticks {ticks} --dump march.jsonl "
                             f"--dump-every {every} --map", bench.march_map))
    arrived: dict[int, tuple[int, Report]] = {}
    with (bench.folder / "march.jsonl").open() as dump:
        for tank in map(json.loads, dump):
            if tank["idle"]:
                arrived.setdefault(tank["id"], (tank["tick"], tank))
            else:
                arrived.pop(tank["id"], None)
    return arrived


def arrivals(bench: Bench) -> None:
    """The march to its end, beside one tank on each of its routes. Ticks are rounded up, to 1,000 for the army."""
    alone = {tank["tag"]: (tick, tank) for tick, tank in arrival_ticks(bench, MARCH_GROUPS, 45_000, 50).values()}
    units = max(MARCH_GROUPS, bench.units(50_000))
    if len(alone) < MARCH_GROUPS:
        raise BenchError(f"only {len(alone)} of {MARCH_GROUPS} lone tanks arrived")
    # A tank that gave up on the way is not there.
    ratios = sorted(tick / alone[tank["tag"]][0] for tick, tank in arrival_ticks(bench, units, 45_000, 1000).values()
                    if math.dist(*((one["x"], one["y"]) for one in (tank, alone[tank["tag"]][1]))) < AT_GOAL_PX)
    in_time = 100 * sum(ratio <= 3 for ratio in ratios) / units
    bench.table(["tanks", "at their goal", "median time over one tank's", "% within three times"],
                [[units, len(ratios), ratios[len(ratios) // 2], in_time]])
    bench.at_least("March of 50,000: % there within three times the driving time", in_time, 95)
