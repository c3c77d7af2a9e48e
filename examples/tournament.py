#!/usr/bin/env python3
"""Plays two programs against each other: each seed from both sides, with a table of results and the match files.

A program speaks the lines of docs/bots.md on its own stdin and stdout. One that stops, or keeps the match waiting too
long, resigns. In place of a program, bot:LEVEL names the built-in AI. Flags after -- go to myriad-soak, which must be
on the PATH.

Example: tournament.py examples/tank_rush.py bot:easy --seeds 3 -- --map duel
"""

import argparse
import json
import os
import shlex
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Timer
from typing import Any

Json = dict[str, Any]
HOST_LINES = {"reset", "settings", "seat", "bot", "wait"}  # the runner's to say, since they affect both players


class Child:
    """A process that we exchange lines with."""

    def __init__(self, command: list[str], own_group: bool = False) -> None:
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8", start_new_session=own_group)

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def receive(self) -> str:
        if not (line := self.process.stdout and self.process.stdout.readline()):
            raise EOFError("it has stopped, or has run out of time")
        return line.rstrip()

    def finish(self, last_lines: list[Json]) -> None:
        with suppress(BrokenPipeError):
            for line in last_lines:
                self.send(json.dumps(line))
        with suppress(BrokenPipeError), self.process:  # leaving it closes the pipes
            pass
        self.process.wait()


class Match(Child):
    def __init__(self, command: list[str]) -> None:
        super().__init__(command)
        self.denials: dict[int, list[str]] = {}  # by seat, until they are passed on

    def relay(self, line: Json) -> str:
        try:
            self.send(json.dumps(line))
            while (answer := self.receive()).startswith('{"event"'):
                if (event := json.loads(answer))["event"] == "denied":
                    self.denials.setdefault(event["seat"], []).append(answer)
        except (EOFError, OSError):
            raise RuntimeError("myriad-soak has stopped") from None
        return answer

    def ask(self, line: Json) -> Json:
        answer: Json = json.loads(self.relay(line))
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer


class Program(Child):
    def __init__(self, command: str, seat: int) -> None:
        super().__init__(shlex.split(command), own_group=True)
        self.seat, self.wakes_at = seat, 0

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def dismiss(self, last_lines: list[Json]) -> None:
        timer = Timer(2, self.kill)
        timer.start()
        self.finish(last_lines)
        timer.cancel()

    def take_turn(self, match: Match, news: list[Json]) -> None:
        """Tells it the news, then answers its lines, as its seat, until it waits."""
        for item in news:
            self.send(json.dumps(item))
        while True:
            for denial in match.denials.pop(self.seat, []):
                self.send(denial)
            line = {key.lower(): value for key, value in json.loads(self.receive()).items()}
            do, ticks = str(line.get("do")).lower(), line.get("ticks", 1)
            if line.pop("as", self.seat) != self.seat:
                self.send(json.dumps({"error": "as: in a tournament, a program has only its own seat"}))
            elif do == "wait" and isinstance(ticks, int) and ticks > 0 and line.keys() <= {"do", "ticks"}:
                self.wakes_at += ticks
                return
            elif do not in HOST_LINES or (do, ticks) == ("wait", 0):
                self.send(match.relay(line | {"as": self.seat}))
            else:
                self.send(json.dumps({"error": f"{do}: a tournament does not allow this line"}))


def referee(match: Match, programs: list[Program], patience: float) -> Json:
    """Steps the match from one program's turn to the next, and returns the last answer to a wait."""
    playing = list(programs)
    now: Json = {"tick": 0, "over": False}
    while not now["over"]:
        for program in [program for program in playing if program.wakes_at == now["tick"]]:
            greeting = [{"event": event, "seat": program.seat, "token": ""} for event in ("joined", "match")]
            timer = Timer(patience, program.kill)
            timer.start()
            try:
                program.take_turn(match, [now] if now["tick"] else greeting)
            except (EOFError, OSError, ValueError, AttributeError) as trouble:
                print(f"seat {program.seat} resigns at tick {now['tick']}: {trouble}", file=sys.stderr)
                match.ask({"do": "resign", "as": program.seat})
                playing.remove(program)
            finally:
                timer.cancel()
        now = match.ask({"do": "wait", "ticks": min([10000, *(each.wakes_at - now["tick"] for each in playing)])})
    return now


def play(players: list[str], seed: int, file: Path, options: argparse.Namespace) -> Json:
    match = Match(["myriad-soak", "--stdio", "--threads", "1", "--seed", str(seed), "--record", str(file),
                   "--ticks", str(options.ticks), "--until-decided", *options.soak_flags])
    programs: list[Program] = []
    last_lines: list[Json] = []
    with ExitStack() as cleanup:
        cleanup.callback(match.finish, [])
        for seat, player in enumerate(players):
            match.ask({"do": "name", "as": seat, "name": player.encode()[-60:].decode(errors="ignore")})
            level = player.removeprefix("bot:") if player.startswith("bot:") else "none"
            match.ask({"do": "bot", "seat": seat, "level": level})
            if level == "none":
                programs.append(Program(player, seat))
                cleanup.callback(programs[-1].dismiss, last_lines)
        end = referee(match, programs, options.patience)
        result = match.ask({"do": "result"})
        last_lines += [{"event": "result"} | result, end]
    return result


def run(options: argparse.Namespace) -> None:
    def row(seed: int, sides: str) -> tuple[str, str]:
        file = options.out / f"seed-{seed}-{sides}.myriad"
        result = play([getattr(options, side) for side in sides], seed, file, options)
        winners = [side for side, player in zip(sides, result["players"]) if player["team"] == result["winning_team"]]
        winner = winners[0] if len(winners) == 1 else "none"
        return winner, f"{seed:>5}  {sides[0]:<6}  {sides[1]:<6}  {winner:<6}  {result['tick']:>7}  {file}"

    options.out.mkdir(parents=True, exist_ok=True)
    print(" seed  seat 0  seat 1  winner     tick  match file", flush=True)
    games = [(seed + 1, sides) for seed in range(options.seeds) for sides in ("AB", "BA")]
    winners = []
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for winner, text in pool.map(row, *zip(*games)):
            winners.append(winner)
            print(text, flush=True)
    print(f"\nA wins {winners.count('A')}: {options.A}\nB wins {winners.count('B')}: {options.B}")
    print(f"drawn or undecided: {winners.count('none')}")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("A", help="a command, or bot:LEVEL")
    parser.add_argument("B", help="likewise")
    parser.add_argument("--seeds", type=int, default=5, metavar="N", help="play seeds 1 to N (default 5)")
    parser.add_argument("--ticks", type=int, default=54000, help="end a match undecided there (default 54000)")
    parser.add_argument("--patience", type=float, default=30, help="seconds for a program's turn (default 30)")
    parser.add_argument("--out", type=Path, default=Path("tournament"), help="the match files' folder")
    own = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:own], argparse.Namespace(soak_flags=arguments[own + 1:]))
    if options.seeds < 1:
        parser.error("--seeds: there must be at least one")
    try:
        run(options)
    except (RuntimeError, OSError) as trouble:
        sys.exit(f"tournament.py: a match could not be played: {trouble}")


if __name__ == "__main__":
    main(sys.argv[1:])
