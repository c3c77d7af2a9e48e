#!/usr/bin/env python3
"""A small Myriad player: it takes resource points, builds factories, and attacks with tanks in waves.

Usage: tank_rush.py HOST[:PORT] [flags for myriad-bot]    plays on a server
       tank_rush.py --step [flags for myriad-soak]        steps a match, such as with --bots 1
       tank_rush.py                                       speaks on its own stdin and stdout, as in a tournament

Myriad's programs must be on the PATH.
"""

import json
import math
import subprocess
import sys
from typing import IO, Any

Json = dict[str, Any]
TURN_TICKS = 60
WAVE = 30  # idle tanks that make an attack


class Connection:
    """The lines to and from a match. They are the same whatever runs it."""

    def __init__(self, answers: IO[str], questions: IO[str]) -> None:
        self.answers, self.questions = answers, questions
        self.events: dict[str, Json] = {}  # the latest of each kind

    def read(self) -> Json:
        line = self.answers.readline()
        if not line:
            raise EOFError
        message: Json = json.loads(line)
        if "event" in message:
            self.events[message["event"]] = message
        return message

    def ask(self, do: str, **fields: object) -> Json:
        print(json.dumps({"do": do, **fields}), file=self.questions, flush=True)
        while "event" in (answer := self.read()):
            pass
        return answer

    def await_event(self, kind: str) -> Json:
        while kind not in self.events:
            self.read()
        return self.events[kind]


def distance(a: Json, b: Json) -> float:
    return math.hypot(a["x"] - b["x"], a["y"] - b["y"])


class Player:
    def __init__(self, game: Connection, seat: int) -> None:
        self.game, self.seat = game, seat
        self.map = game.ask("map")
        self.kinds = game.ask("defs")["units"]

    def free_site(self, kind: str, places: list[Json]) -> Json | None:
        sites = (self.game.ask("site", type=kind, x=place["x"], y=place["y"]) for place in places)
        return next((site for site in sites if site.get("free")), None)

    def build(self, builder: Json, home: Json, resources: float) -> None:
        """Resources that pile up go into another factory; otherwise the builder takes the nearest point."""
        kind, places = "extractor", sorted(self.map["resources"], key=lambda point: distance(point, builder))
        if resources >= self.kinds["factory"]["cost"]:
            kind = "factory"
            places = [{"x": home["x"] + radius * math.cos(turn), "y": home["y"] + radius * math.sin(turn)}
                      for radius in (2000, 3500, 5000) for turn in range(6)]
        if site := self.free_site(kind, places):
            self.game.ask("build", ids=[builder["id"]], type=kind, x=site["x"], y=site["y"])

    def take_turn(self) -> None:
        seen, purse = self.game.ask("units"), self.game.ask("resources")
        buildings = self.game.ask("buildings").get("buildings", [])
        mine = [unit for unit in seen.get("units", []) if unit["player"] == self.seat]
        if not mine:
            return
        home = next((unit for unit in mine if unit["type"] == "headquarters"), mine[0])
        idle_ids = set(seen["idle"])
        idle = [unit for unit in mine if unit["id"] in idle_ids]

        for builder in [unit for unit in idle if unit["type"] == "builder"][:1]:
            self.build(builder, home, purse["resources"])
        for building in buildings:
            if building["type"] == "factory" and building["finished"] and building.get("queue") == []:
                self.game.ask("produce", ids=[building["id"]], type="tank", count=2)

        teams = [player["team"] for player in purse["players"]]
        enemies = [thing for thing in buildings + seen["units"] if teams[thing["player"]] != teams[self.seat]]
        headquarters = [enemy for enemy in enemies if enemy["type"] == "headquarters"]
        targets = headquarters or [start for start in self.map["starts"] if distance(start, home) > 3000] or enemies
        tanks = [unit["id"] for unit in idle if unit["type"] == "tank"]
        if targets and len(tanks) >= WAVE:
            target = min(targets, key=lambda place: distance(place, home))
            self.game.ask("attack-move", ids=tanks, x=target["x"], y=target["y"])


def play(game: Connection) -> None:
    try:
        game.await_event("joined")
        if game.ask("lobby")["phase"] == "lobby":
            game.ask("ready")
        player = Player(game, game.await_event("match")["seat"])
        while not game.ask("wait", ticks=TURN_TICKS)["over"]:
            player.take_turn()
        game.await_event("result")
    except (EOFError, BrokenPipeError):
        pass  # the match has been stopped, or its program has said on stderr what went wrong


def main(arguments: list[str]) -> int:
    if not arguments:
        play(Connection(sys.stdin, sys.stdout))
        return 0
    program, *flags = ["myriad-soak", *arguments[1:]] if arguments[0] == "--step" else ["myriad-bot", *arguments]
    process = subprocess.Popen([program, "--stdio", "--name", "Tank rush", *flags],
                               stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout and process.stdin
    game = Connection(process.stdout, process.stdin)
    play(game)
    process.communicate()
    if result := game.events.get("result"):
        print(f"winning team: {result['winning_team']}, at tick {result['tick']}")
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
