"""Real play at scale, and costs that must not grow faster than their job. All are ratios within one run."""

import json
import random

from . import harness
from .harness import TICK_MS, Bench, Report


def write(bench: Bench, name: str, content: object) -> str:
    (bench.folder / name).write_text(json.dumps(content))
    return name


def block(tag: str, player: int, x: int, y: int, count: int, columns: int, **more: object) -> dict[str, object]:
    return {"tag": tag, "player": player, "x": x, "y": y, "count": count, "columns": columns, **more}


def brawl_ms(bench: Bench, units: int, threads: int) -> float:
    return float(bench.soak(f"--scenario brawl --units {units} --ticks 120 --threads {threads}")["tick_ms"]["p50"])


def front(bench: Bench) -> None:
    """Mixed armies on terrain and in fog: bare on one thread, then recorded and watched in real time on two."""
    units = bench.units(100_000)
    reports = [bench.soak(f"--scenario front --units {units} --ticks 600 --threads 1")]
    bench.at_most("The front over the brawl", reports[0]["tick_ms"]["mean"] / brawl_ms(bench, units, 1), 2)
    hosted = "--ticks 600 --threads 2 --realtime --clients 2 --view overview --record match"
    reports += [bench.soak(f"--scenario front --units {bench.units(size)} {hosted}")
                for size in (200_000, 300_000, 400_000, 500_000)]
    bench.table(harness.TIME_HEADINGS, (harness.times(report) for report in reports))
    holding = [report["units"] for report in reports[1:] if report["tick_ms"]["p99"] <= TICK_MS]
    bench.say(f"The largest that holds 30 Hz: {max(holding, default=0):,} units.")


def million(bench: Bench) -> None:
    """A brawl of a million, bare and then recorded and watched."""
    flags = f"--scenario brawl --units {bench.units(1_000_000)} --ticks 1000 --threads 2"
    bare, hosted = bench.soak(flags), bench.soak(f"{flags} --clients 1 --view overview --record match")
    megabytes = (bench.folder / "match").stat().st_size / 1e6 * 60 * harness.TICK_HZ / hosted["ticks"]
    bench.table(harness.TIME_HEADINGS, map(harness.times, (bare, hosted)))
    bench.at_most("A hosted million over a bare one", hosted["tick_ms"]["mean"] / bare["tick_ms"]["mean"], 1.1)
    bench.at_most("A hosted million's MB", hosted["rss_mb"], 700)
    bench.at_most("A hosted million's MB a minute recorded", megabytes, 400)


def ordered_army(bench: Bench, units: int, ticks: list[int], flags: str) -> Report:
    """One army on the left of a map strewn with rocks, sent to random points on the right."""
    side, dice = int(units**0.5) + 1, random.Random(4)
    width, height = 3 * side + 40, side + 20
    rows = ["".join("@" if x > side + 10 and (x + 7 * (y // 20)) % 20 < 6 and y % 20 < 9 else "." for x in range(width))
            for y in range(height)]
    (bench.folder / "rocks.map").write_text(f"type octile\nheight {height}\nwidth {width}\nmap\n" + "\n".join(rows))
    orders = [{"tick": tick, "tag": "a", "do": "attack-move", "x": 256 * dice.randrange(2 * side, width),
               "y": 256 * dice.randrange(height)} for tick in ticks]
    file = write(bench, f"{len(ticks)}-orders-to-{units}.json",
                 {"map": "rocks.map", "units": [block("a", 0, 500, 500, units, side, spacing=250)], "orders": orders})
    return bench.soak(f"--scenario {file} {flags}")


def clicks(bench: Bench) -> None:
    """One order to a huge army, and two orders a second to a large one."""
    huge, large = bench.units(400_000), bench.units(50_000)
    reports = [ordered_army(bench, huge, [15], "--ticks 60 --threads 2"),
               ordered_army(bench, large, [0], "--ticks 300 --threads 1"),
               ordered_army(bench, large, list(range(0, 300, 15)), "--ticks 300 --threads 1")]
    bench.table(harness.TIME_HEADINGS, map(harness.times, reports))
    bench.at_most("The slowest tick of a huge order, in ticks of the brawl",
                  reports[0]["tick_ms"]["max"] / brawl_ms(bench, huge, 2), 4)
    bench.at_most("Two orders a second over one", reports[2]["tick_ms"]["mean"] / reports[1]["tick_ms"]["mean"], 1.6)


def modded(bench: Bench, **tank: int) -> str:
    return "--defs " + write(bench, "-".join(tank) + ".json", {"units": {"tank": tank}})


def gun_line(bench: Bench, name: str, wall: str) -> str:
    """Two armies in range of each other's long guns, with that tile down the middle."""
    rows = "\n".join("." * 55 + wall + "." * 57 for _ in range(57))
    (bench.folder / f"{name}.map").write_text(f"type octile\nheight 57\nwidth 113\nmap\n{rows}")
    armies = [block("a", 0, 980, 300, 1936, 44), block("b", 1, 14_536, 300, 1936, 44)]
    file = write(bench, f"{name}.json", {"map": f"{name}.map", "units": armies})
    return f"--scenario {file} --ticks 24 {modded(bench, range=14_000, sight=14_000, shell_speed=9000)}"


def builders(bench: Bench, count: int) -> str:
    places = [(1500 + i % 100 * 1536, 1500 + i // 100 * 1536) for i in range(count)]
    units = [block("t", 0, 1024, 120_000, 3 * count, 150, type="tower", spacing=1024),
             *(block(f"b{i}", 0, x, y, 1, 1, type="builder") for i, (x, y) in enumerate(places))]
    orders = [{"tick": 0, "tag": f"b{i}", "do": "build", "type": "tower", "x": x + 600, "y": y}
              for i, (x, y) in enumerate(places)]
    file = write(bench, f"{count}-builders.json", {"map": {"width": 160_000, "height": 220_000}, "units": units,
                                                   "orders": orders, "resources": 10_000_000, "unit_cap": 100_000})
    return f"--scenario {file} --ticks 150"


def army_spaced(bench: Bench, spacing: float) -> str:
    units = [block("a", 0, 5000, 5000, bench.units(100_000), 316, spacing=spacing)]
    file = write(bench, f"spacing-{spacing}.json", {"map": {"width": 110_000, "height": 110_000}, "units": units})
    return f"--scenario {file} --ticks 10"


def extremes(bench: Bench) -> None:
    """What the extremes of the definitions and of a scenario cost, in usual ticks, on one thread."""
    charge = f"--scenario charge --units {bench.units(50_000)} --ticks 150"
    brawl = f"--scenario brawl --units {bench.units(20_000)} --ticks 60"
    cases = {"A sight of 30,000 px": (f"{charge} {modded(bench, sight=30_000)}", charge),
             "Long guns behind a wall, over firing ones": (gun_line(bench, "wall", "@"), gun_line(bench, "water", "W")),
             "Ten times the builders and buildings": (builders(bench, 4000), builders(bench, 400)),
             "100,000 placed on one spot": (army_spaced(bench, 0.01), army_spaced(bench, 300)),
             "A radius of 2,048 px": (f"{brawl} {modded(bench, radius=2048)}", brawl),
             "A splash of 30,000 px": (f"{brawl} {modded(bench, splash=30_000)}", brawl)}
    means = {name: [bench.soak(f"{flags} --threads 1")["tick_ms"]["mean"] for flags in pair]
             for name, pair in cases.items()}
    bench.table(["case", "mean ms", "usual ms", "times"], ([name, *ms, ms[0] / ms[1]] for name, ms in means.items()))
