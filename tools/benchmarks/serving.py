"""Benchmarks of what surrounds the simulation: the stream, the match file, a whole server, and the window."""

import json
import re
import time
from pathlib import Path

from benchmarks.harness import TICK_HZ, TICK_MS, TIME_HEADINGS, Bench, Report, cost_of, times

STREAM_FIGURES = {"kBps_mean": "kB/s", "kBps_peak": "peak kB/s", "error_px_p99": "error px",
                  "error_pixels_p99": "error on screen", "hull_degrees_p99": "hull °", "turret_degrees_p99": "turret °",
                  "lag_ms_p99": "lag ms", "shots_shown": "shots shown", "count_error": "crowd error",
                  "blocks_right": "blocks within 15 %", "first_view_ms": "first view ms"}


def worst(report: Report, figure: str) -> float:
    return max(float(client[figure] or 0) for client in report["clients"])


def stream(bench: Bench) -> None:
    """What one client is sent, and how true its picture is. Errors and lag are 99th percentiles."""
    whole = "--units 1000 --threads 1 --clients 1 --view whole"
    charge, lossy, brawl = bench.soaks_at_once([
        f"--scenario charge {whole}", f"--scenario charge {whole} --loss 20 --latency 100 --jitter 100",
        f"--scenario brawl {whole}"])
    near, far = (bench.soak(f"--scenario brawl --units {bench.units(100_000)} --ticks 450 --clients 1 --view {view}")
                 for view in ("0,0,24000,13500", "overview"))
    bench.table(["`myriad-soak`", *STREAM_FIGURES.values()],
                ([report["flags"], *(worst(report, figure) for figure in STREAM_FIGURES)]
                 for report in (charge, lossy, brawl, near, far)))
    targets: list[tuple[str, Report, dict[str, float]]] = [
            ("Charge of 1,000", charge, {"kBps_mean": 5, "error_px_p99": 8, "hull_degrees_p99": 10,
                                         "turret_degrees_p99": 10, "lag_ms_p99": 150}),
            ("The same on a bad link", lossy, {"kBps_mean": 14, "error_px_p99": 160, "lag_ms_p99": 500}),
            ("2,000 of 100,000 in view", near, {"kBps_peak": 50, "error_pixels_p99": 2, "first_view_ms": 2000}),
            ("Overview of 100,000", far, {"kBps_peak": 50, "count_error": 0.15, "first_view_ms": 2000})]
    for name, report, bounds in targets:
        for figure, bound in bounds.items():
            bench.at_most(f"{name}: {STREAM_FIGURES[figure]}", worst(report, figure), bound)
    bench.at_least("Charge of 1,000: % of shots shown", 100 * worst(charge, "shots_shown"), 99)
    bench.at_least("Overview of 100,000: % of blocks within 15 %", 100 * worst(far, "blocks_right"), 99)


def war(bench: Bench) -> None:
    """Sixteen players with fog, for 20 s in real time. The clients share the server's cores."""
    rows = []
    for units, more in ((100_000, ""), (200_000, " --record match")):
        report = bench.soak(f"--scenario war --units {bench.units(units)} --ticks 600 --clients 16 --realtime{more}")
        rate = report["ticks"] / report["wall_seconds"]
        rows.append(times(report) + [rate, worst(report, "kBps_mean")])
        bench.at_most(f"War of {units:,}, 16 clients{', recorded' if more else ''}: p99 ms", report["tick_ms"]["p99"],
                      TICK_MS)
        bench.at_least("The same: ticks a second", rate, TICK_HZ - 0.5)
    bench.table(TIME_HEADINGS + ["ticks a second", "most kB/s"], rows)


def serve_sixteen(bench: Bench, scheme: str) -> float:
    """The server's processor seconds for 15 s of a war."""
    flags = f"--scenario war --units {bench.units(4000)} --ticks 450 --threads 1 --wait-for 16 --no-record --web-port 0"
    with bench.server(flags) as (server, address):
        assert server.stdout
        link = server.stdout.readline().split()[-1]
        for bot in [bench.start(f"myriad-bot {link if scheme == 'ws' else address}") for _ in range(16)]:
            bench.finish(bot)
        return cost_of(server).cpu_seconds


def websocket(bench: Bench) -> None:
    """One client's stream over both transports; and a whole server's processor time with sixteen, in turns."""
    rows = []
    for flags in ("--scenario charge --units 1000 --threads 1 --clients 1 --view whole",
                  f"--scenario brawl --units {bench.units(100_000)} --ticks 450 --clients 1 --view 0,0,24000,13500"):
        rows += bench.soaks_at_once([flags, f"{flags} --websocket"])
    bench.table(["`myriad-soak`", *STREAM_FIGURES.values()],
                ([report["flags"], *(worst(report, figure) for figure in STREAM_FIGURES)] for report in rows))
    for report, figure, bound in ((rows[1], "kBps_mean", 5), (rows[1], "error_px_p99", 8), (rows[1], "lag_ms_p99", 150),
                                  (rows[3], "kBps_peak", 50), (rows[3], "error_pixels_p99", 2)):
        bench.at_most(f"{report['flags']}: {STREAM_FIGURES[figure]}", worst(report, figure), bound)
    turns = [[serve_sixteen(bench, scheme) for scheme in ("udp", "ws")] for _ in range(bench.repeat)]
    udp, over_websocket = (min(seconds) for seconds in zip(*turns))
    bench.table(["sixteen clients over", "processor seconds"], [["UDP", udp], ["WebSocket", over_websocket]])
    bench.at_most("Sixteen clients over WebSocket: times the cost over UDP", over_websocket / udp, 1.3)


def seek_seconds(bench: Bench, tick: int) -> float:
    began = time.monotonic()
    bench.finish(bench.start(f"myriad-replay dump match --tick {tick}"))
    return time.monotonic() - began


def recording(bench: Bench) -> None:
    """The match file's size, and the slowest `myriad-replay dump` at the ticks just before its full states."""
    rows = []
    for units, ticks, most_megabytes, most_seconds in ((1000, 9000, 2, 0.25), (100_000, 1800, 60, 2)):
        report = bench.soak(f"--scenario brawl --units {bench.units(units)} --ticks {ticks} --record match")
        seek = max(seek_seconds(bench, tick) for tick in range(899, ticks, 900))
        megabytes = (bench.folder / "match").stat().st_size / 1e6 / (ticks / TICK_HZ / 60)
        rows.append(times(report) + [megabytes, seek])
        bench.at_most(f"Brawl of {units:,}, recorded: MB a minute", megabytes, most_megabytes)
        bench.at_most("The same: seek s", seek, most_seconds)
        bench.at_most("The same: p99 ms", report["tick_ms"]["p99"], TICK_MS)
    bench.table(TIME_HEADINGS + ["MB a minute", "seek s"], rows)


def serve_two_bots(bench: Bench, units: int, ticks: int) -> list[object]:
    flags = f"--scenario brawl --units {units} --ticks {ticks} --threads 1 --wait-for 2 --record match"
    with bench.server(flags) as (server, address):
        bots = [bench.start(f"myriad-bot {address} --seat {seat} --view overview") for seat in (0, 1)]
        peak_kib = 0
        while bots[0].poll() is None:
            status = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
            peak_kib = int(status[1]) if status else peak_kib
            time.sleep(0.25)
        for bot in bots:
            bench.finish(bot)
        core_share = cost_of(server).cpu_seconds / (ticks / TICK_HZ)
    return [f"`{flags}`", 100 * core_share, 1 / core_share, peak_kib * 1024 / 1e6]


def hosting(bench: Bench) -> None:
    """Processor time of a whole server, recording, with two bots connected."""
    bench.table(["`myriad-server`", "% of a core", "matches a core", "MB"],
                [serve_two_bots(bench, bench.units(units), 300) for units in (1000, 10_000, 100_000)])


def watch_brawl(bench: Bench, units: int, view: str) -> Report:
    with bench.server(f"--scenario brawl --units {units} --wait-for 1 --no-record") as (_, address):
        command = f"myriad {address} --spectate --mute --view {view} --screenshot frame.png --after 6 --json"
        report: Report = json.loads(bench.finish(bench.start(command))) | {"flags": f"{units:,} tanks, `--view {view}`"}
    bench.runs.append(report)
    return report


def window(bench: Bench) -> None:
    """The window at 1280x720 on a brawl; then `myriad --bench`, which times ways of drawing sprites."""
    close, far = watch_brawl(bench, 1000, "2000,4000,7680,4320"), watch_brawl(bench, bench.units(100_000), "overview")
    bench.table(["`myriad`", "fps", "prepare ms", "draw calls", "sprites"],
                ([report[key] for key in ("flags", "fps", "prepare_ms", "draw_calls", "sprites")]
                 for report in (close, far)))
    drawing = json.loads(bench.finish(bench.start("myriad --bench --json")))
    bench.runs.append(drawing)
    bench.say(f"Drawn by {drawing['driver']}.")
    swarms = {"100,000 upright": drawing["upright"], "20,000 turned": drawing["turned"]}
    bench.table(["sprites", "method", "ms a frame"], ([name, key.removesuffix("_ms"), ms] for name, swarm in
                                                      swarms.items() for key, ms in swarm.items() if key != "default"))
    bench.at_least("Close view of 1,000 tanks: fps", close["fps"], 30)
    bench.at_most("Draw calls", max(close["draw_calls"], far["draw_calls"]), 16)
    bench.at_most("100,000 moving sprites: prepare ms", drawing["moving"]["prepare_ms"], 3)
    bench.at_most("50,000 moving among a million: prepare ms", drawing["among_still"]["prepare_ms"], 2)
    for name, swarm in swarms.items():
        bench.at_least(f"{name} sprites: times SDL's speed", swarm["sdl_ms"] / swarm[f"{swarm['default']}_ms"], 1)
