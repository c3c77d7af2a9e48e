"""What input past a limit costs, and how cost grows within the limits."""

import re

from benchmarks import inputs
from benchmarks.harness import ROOT, Bench, BenchError, cost_of
from benchmarks.inputs import Input, field, kind, of_bytes, scenario, text, tmx

MEMORY_CAP_MB, CPU_CAP_SECONDS = 1000, 20
BAD_INPUT = 2

# Each makes input whose size, depth or count is the number given.
LIMITED: list[tuple[str, Input]] = [
    ("JSON_DEPTH", text("scenario.json", lambda depth: "[" * depth + "]" * depth)),
    ("JSON_CONTAINERS", text("scenario.json", lambda count: "[" + ",".join(["{}"] * (count - 1)) + "]")),
    ("SETTINGS_BYTES", of_bytes("settings.json")),
    ("THREADS", inputs.document("settings.json", lambda count: {"threads": count})),
    ("BAN_FILE_BYTES", of_bytes("bans.json")),
    ("BANS", inputs.bans),
    ("DEFS_BYTES", of_bytes("defs.json")),
    ("KINDS", inputs.document("defs.json", lambda count: {"units": {f"k{n}": {"like": "tank"} for n in range(count)}})),
    ("TURRETS", kind(lambda count: {"turrets": [{}] * count})),
    ("HIT_BOXES", kind(lambda count: {"hit_boxes": [{"length": 9, "width": 9}] * count})),
    ("SHELLS_PER_TURRET", kind(lambda count: {"reload": 1, "shell_speed": 100, "range": 100 * count})),
    ("HEALTH", field("health")),
    ("SPEED", field("speed")),
    ("RADIUS", field("radius")),
    ("RANGE", field("range")),
    ("SHELL_SPEED", field("shell_speed")),
    ("COST", field("cost")),
    ("SQUAD", field("squad")),
    ("BUILD_SECONDS", field("build_time")),
    ("FOOTPRINT", field("footprint", like="factory")),
    ("SCENARIO_BYTES", of_bytes("scenario.json")),
    ("SCENARIO_ENTRIES", inputs.unit_entries),
    ("SCENARIO_ENTRIES", inputs.orders),
    ("WORKLOAD_UNITS", scenario(lambda count: {"units": [
        {"player": 0, "x": 500, "y": 500, "count": part, "columns": 2000, "spacing": 200}
        for part in (count - 1, 1)]})),
    ("UNIT_CAP", scenario(lambda count: {"unit_cap": count})),
    ("INCOME_PERCENT", scenario(lambda percent: {"income": percent})),
    ("START_RESOURCES", scenario(lambda amount: {"resources": amount})),
    ("MAP_FILE_BYTES", of_bytes("ground.map")),
    ("MAP_TILES", text("ground.map", lambda side: inputs.movingai_text(side, 1))),
    ("MAP_TILES", text("ground.tmx", lambda side: tmx("", side))),
    ("MAP_RESOURCES", inputs.tmx_objects("resource")),
    ("MAP_UNITS", inputs.tmx_objects("unit")),
    ("TILED_JSON_BYTES", text("ground.tmj", lambda size: "{}".ljust(size))),
    ("TILED_DEPTH", text("ground.tmx", lambda depth: tmx("<group>" * (depth - 1) + "</group>" * (depth - 1)))),
    ("TILED_ELEMENTS", text("ground.tmx", lambda count: tmx("<group/>" * (count - 1)))),
    ("TILED_FILES", Input("ground.tmx", inputs.fill_with_templates)),
]

GROWING: list[tuple[str, Input, int]] = [
    ("unit entries in a scenario", inputs.unit_entries, 10_000),
    ("orders in a scenario", inputs.orders, 10_000),
    ("rows of 1,024 tiles, Moving AI", inputs.movingai_rows, 400),
    ("rows of 1,024 tiles, Tiled XML", inputs.tmx_rows, 400),
    ("rows of 1,024 tiles, Tiled JSON", inputs.tmj_rows, 100),
    ("units in a Tiled map", inputs.tmx_objects("unit"), 10_000),
]


def limits(bench: Bench) -> None:
    """Files just past a limit. Each must be refused, with the limit named, under a cap on memory and time."""
    header = (ROOT / "shared/base/limits.h").read_text()
    values = {name: int(value) for name, value in re.findall(r"#define MYR_MAX_(\w+) (\d+)", header)}
    rows = []
    for name, source in LIMITED:
        command = source.write(bench.folder, values[name] + 1)
        cost = cost_of(bench.start(f"prlimit --as={MEMORY_CAP_MB * 10**6} --cpu={CPU_CAP_SECONDS} {command}"))
        if cost.status != BAD_INPUT or not re.search(rf"\b{values[name]}\b", cost.errors):
            raise BenchError(f"past {name}, `{command}` exited {cost.status}: {cost.errors}")
        rows.append([f"`{name}`", values[name], source.file, 1000 * cost.cpu_seconds])
    bench.table(["limit", "at most", "file", "ms of processor time"], rows)


def scaling(bench: Bench) -> None:
    """Processor time for a large file and for ten times as much, less the time for the smallest such file."""
    def cost_ms(source: Input, size: int) -> float:
        command = source.write(bench.folder, size)
        costs = [cost_of(bench.start(command)) for _ in range(3)]
        if costs[0].status:
            raise BenchError(f"`{command}` exited {costs[0].status}: {costs[0].errors}")
        return 1000 * min(cost.cpu_seconds for cost in costs)

    rows, ratios = [], []
    for name, source, usual in GROWING:
        least, once, ten_times = (cost_ms(source, size) for size in (1, usual, 10 * usual))
        ratios.append((ten_times - least) / (once - least))
        rows.append([name, usual, once - least, ten_times - least, ratios[-1]])
    bench.table(["input", "count", "ms", "ms for ten times as many", "ratio"], rows)
    bench.at_most("Ten times the input, the worst format: times the cost", max(ratios), 15)
