"""The benchmarks. Each function is a group, and its docstring heads its table."""

import json
import os
import shutil
import time
from collections.abc import Callable

from benchmarks import plots
from benchmarks.harness import BIN, CORES, Bench, BenchError, Report

TICK_HZ = 30
TIME_HEADINGS = ["`myriad-soak`", "mean ms", "p99 ms", "max ms", "ns a unit-tick", "MB"]


def times(report: Report) -> list[object]:
    tick_ms = report["tick_ms"]
    return [report["flags"], tick_ms["mean"], tick_ms["p99"], tick_ms["max"], report["ns_per_unit_tick"],
            report["rss_mb"]]


def brawl(bench: Bench, units: int, thread_count: int, ticks: int = 300) -> Report:
    return bench.soak(f"--scenario brawl --units {bench.units(units)} --ticks {ticks} --threads {thread_count}")


def require_one_hash(reports: list[Report]) -> None:
    if len({report["hash"] for report in reports}) > 1:
        raise BenchError("runs that must play the same match ended in different states")


def sizes(bench: Bench) -> None:
    """The brawl, from a thousand tanks to a million."""
    curves = {f"{count} thread{'s' * (count > 1)}": [brawl(bench, units, count, 300 if units < 10**6 else 150)
                                                     for units in (1000, 10_000, 100_000, 500_000, 1_000_000)]
              for count in sorted({1, CORES})}
    bench.table(TIME_HEADINGS, (times(report) for curve in curves.values() for report in curve))
    points = {name: [(report["units"], report["tick_ms"]["mean"]) for report in curve]
              for name, curve in curves.items()}
    bench.plot("sizes", plots.log_curves("Mean tick in the brawl, ms", "tanks", points, ("30 Hz", 1000 / TICK_HZ)))


def threads(bench: Bench) -> None:
    """The brawl on more and more threads, and where its time goes on the most."""
    counts = sorted({2**power for power in range(7) if 2**power <= CORES} | {min(CORES, 64)})
    reports = [brawl(bench, 200_000, count, 150) for count in counts]
    require_one_hash(reports)
    speed_ups = [reports[0]["tick_ms"]["mean"] / report["tick_ms"]["mean"] for report in reports]
    bench.table(TIME_HEADINGS + ["speed-up"], (times(report) + [gain] for report, gain in zip(reports, speed_ups)))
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
    """The fullest cells, 200 groups routed in one tick, and one battle on a small map and on the largest."""
    reports = [bench.soak(f"--scenario crush --units {bench.units(10_000)} --ticks 3600 --threads 1"),
               bench.soak(f"--scenario march --units {bench.units(50_000)} --threads 2 --map", bench.march_map)]
    reports += [bench.soak(f"--scenario {write_two_armies(bench, tiles)} --ticks 900 --threads 1")
                for tiles in (128, 4096)]
    bench.table(TIME_HEADINGS, map(times, reports))


def skirmish(bench: Bench) -> None:
    """Whole games between bots: a duel, and eight with large armies."""
    reports = [bench.soak("--scenario skirmish --bots 2 --threads 1"),
               bench.soak(f"--scenario skirmish --bots 8 --income {max(100, bench.units(2000))} --ticks 9000 "
                          "--threads 2")]
    bench.table(TIME_HEADINGS + ["minutes", "most units"],
                (times(report) + [report["ticks"] / TICK_HZ / 60, max(report["alive"])] for report in reports))


def worst(report: Report, figure: str) -> float:
    return max(float(client[figure] or 0) for client in report["clients"])


def stream(bench: Bench) -> None:
    """What one client is sent, and how true its picture is. Errors and lag are 99th percentiles."""
    whole = "--units 1000 --threads 1 --clients 1 --view whole"
    reports = bench.soaks_at_once([f"--scenario charge {whole}", f"--scenario brawl {whole}",
                                   f"--scenario charge {whole} --loss 20 --latency 100 --jitter 100"])
    reports += bench.soaks_at_once(f"--scenario brawl --units {bench.units(100_000)} --ticks 300 --threads 1 "
                                   f"--clients 1 --view {view}" for view in ("0,0,24000,13500", "overview"))
    figures = {"kBps_mean": "kB/s", "kBps_peak": "peak", "error_px_p99": "error px", "error_pixels_p99": "on screen",
               "hull_degrees_p99": "hull °", "turret_degrees_p99": "turret °", "lag_ms_p99": "lag ms",
               "shots_shown": "shots shown", "count_error": "crowd error"}
    bench.table(["`myriad-soak`", *figures.values()],
                ([report["flags"], *(worst(report, figure) for figure in figures)] for report in reports))


def war(bench: Bench) -> None:
    """Sixteen players with fog, in real time. The clients share the server's cores."""
    reports = [bench.soak(f"--scenario war --units {bench.units(units)} --ticks 300 --clients 16 --realtime{more}")
               for units, more in ((100_000, ""), (200_000, " --record match"))]
    bench.table(TIME_HEADINGS + ["seconds", "most kB/s"],
                (times(report) + [report["wall_seconds"], worst(report, "kBps_mean")] for report in reports))


def recording(bench: Bench) -> None:
    """The match file's size, and the slowest of five runs of `myriad-replay dump` at ticks across it."""
    rows = []
    for units, ticks in ((1000, 9000), (100_000, 1800)):
        report = bench.soak(f"--scenario brawl --units {bench.units(units)} --ticks {ticks} --record match")
        seeks = []
        for part in range(1, 6):
            began = time.monotonic()
            bench.finish(bench.start(f"myriad-replay dump match --tick {ticks * part // 5 - 1}"))
            seeks.append(time.monotonic() - began)
        megabytes = (bench.folder / "match").stat().st_size / 1e6
        rows.append(times(report) + [megabytes / (ticks / TICK_HZ / 60), max(seeks)])
    bench.table(TIME_HEADINGS + ["MB a minute", "seek s"], rows)


def serve_two_bots(bench: Bench, units: int, ticks: int) -> list[object]:
    flags = f"--scenario brawl --units {units} --ticks {ticks} --threads 1 --wait-for 2 --record match"
    (bench.folder / "match").unlink(missing_ok=True)
    with bench.start(f"myriad-server --bind 127.0.0.1 --port 0 --log-level error {flags}") as server:
        try:
            assert server.stdout
            address = server.stdout.readline().rpartition(" ")[2]
            for bot in [bench.start(f"myriad-bot {address} --seat {seat} --view overview") for seat in (0, 1)]:
                bench.finish(bot)
        except BenchError:
            server.kill()
            raise
        usage = os.wait4(server.pid, 0)[2]
    core_share = (usage.ru_utime + usage.ru_stime) / (ticks / TICK_HZ)
    return [f"`{flags}`", 100 * core_share, 1 / core_share, usage.ru_maxrss * 1024 / 1e6]


def hosting(bench: Bench) -> None:
    """Processor time of a whole server, recording, with two bots connected."""
    bench.table(["`myriad-server`", "% of a core", "matches a core", "MB"],
                [serve_two_bots(bench, bench.units(units), 300) for units in (1000, 10_000)])


def window(bench: Bench) -> None:
    """Ways of drawing sprites, and the cost of preparing a frame: `myriad --bench`."""
    if (BIN / "myriad").exists():
        bench.say(f"```\n{bench.finish(bench.start('myriad --bench'))}```")


GROUPS: dict[str, Callable[[Bench], None]] = {group.__name__: group for group in (
    sizes, threads, baselines, crowds, skirmish, stream, war, recording, hosting, window)}
