"""Files of a chosen size, in each format that a user or a stranger can hand us."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SOAK = "myriad-soak --ticks 1 --threads 1"
SERVER = "myriad-server --bind 127.0.0.1 --port 0 --no-record --scenario idle --units 2 --wait-for 0 --ticks 1"
READERS = {
    "scenario.json": f"{SOAK} --scenario",
    "defs.json": f"{SOAK} --scenario idle --units 2 --defs",
    "settings.json": f"{SERVER} --config",
    "bans.json": f"{SERVER} --bans",
    "ground.map": "myriad-map info",
    "ground.tmx": "myriad-map info",
    "ground.tmj": "myriad-map info",
}


@dataclass(frozen=True)
class Input:
    file: str
    fill: Callable[[Path, int], object]

    def write(self, folder: Path, size: int) -> str:
        """Returns the command that reads it."""
        self.fill(folder / self.file, size)
        return f"{READERS[self.file]} {self.file}"


def text(file: str, content: Callable[[int], str]) -> Input:
    return Input(file, lambda path, size: path.write_text(content(size)))


def document(file: str, content: Callable[[int], object]) -> Input:
    return text(file, lambda size: json.dumps(content(size)))


def of_bytes(file: str) -> Input:
    def fill(path: Path, size: int) -> None:
        path.write_text("{")
        os.truncate(path, size)
    return Input(file, fill)


def scenario(members: Callable[[int], dict[str, object]]) -> Input:
    plain = {"map": {"width": 1_000_000, "height": 1_000_000}, "units": [{"tag": "a", "player": 0, "x": 500, "y": 500}]}
    return document("scenario.json", lambda size: plain | members(size))


def kind(fields: Callable[[int], dict[str, object]], like: str = "tank") -> Input:
    return document("defs.json", lambda size: {"units": {"new": {"like": like} | fields(size)}})


def field(name: str, like: str = "tank") -> Input:
    return kind(lambda size: {name: size}, like)


def tmx(inner: str, width: int = 1, height: int = 1) -> str:
    size = f'width="{width}" height="{height}" tilewidth="32" tileheight="32"'
    return f'<map orientation="orthogonal" {size}>{inner}</map>'


def tmx_objects(of_class: str) -> Input:
    one = f'<object type="{of_class}" x="16" y="16"/>'
    return text("ground.tmx", lambda count: tmx(f"<objectgroup>{one * count}</objectgroup>"))


def fill_with_templates(path: Path, count: int) -> None:
    for index in range(count):
        path.with_name(f"{index}.tx").write_text("<template><object/></template>")
    objects = "".join(f'<object template="{index}.tx"/>' for index in range(count))
    path.write_text(tmx(f"<objectgroup>{objects}</objectgroup>"))


def movingai_text(width: int, height: int) -> str:
    return f"type octile\nheight {height}\nwidth {width}\nmap\n" + ("." * width + "\n") * height


def tmx_of_rows(rows: int) -> str:
    cells = ",".join("0" * 1024 * rows)
    return tmx(f'<layer width="1024" height="{rows}"><data encoding="csv">{cells}</data></layer>', 1024, rows)


movingai_rows = text("ground.map", lambda rows: movingai_text(1024, rows))
tmx_rows = text("ground.tmx", tmx_of_rows)
tmj_rows = document("ground.tmj", lambda rows: {
    "orientation": "orthogonal", "width": 1024, "height": rows, "tilewidth": 32, "tileheight": 32,
    "layers": [{"type": "tilelayer", "width": 1024, "height": rows, "data": [0] * 1024 * rows}]})
unit_entries = scenario(lambda count: {"units": [
    {"tag": f"t{index}", "player": 0, "x": 500 + index % 1000 * 300, "y": 500 + index // 1000 * 300}
    for index in range(count)]})
orders = scenario(lambda count: {"orders": [{"tick": count - index, "tag": "a", "do": "stop"}
                                            for index in range(count)]})
bans = document("bans.json", lambda count: {"version": 1, "bans": [
    {"address": f"10.0.{index >> 8}.{index & 255}", "name": "x"} for index in range(count)]})
