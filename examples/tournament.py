#!/usr/bin/env python3
"""Plays two programs against each other: each seed from both sides, with a table of results and the match files.

A program speaks the lines of docs/bots.md on its own stdin and stdout. One that stops, or keeps the match waiting too
long, resigns. In place of a program, bot:LEVEL names the built-in AI. Flags after -- go to myriad-soak, which must be
on the PATH.

Example: tournament.py examples/tank_rush.py bot:easy --seeds 3 -- --map duel
"""

import argparse
import asyncio
import json
import os
import shlex
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import Any

Json = dict[str, Any]
LONGEST_LINE = 1 << 28
HOST_LINES = {"reset", "settings", "seat", "bot", "wait"}  # the runner's to say, since they affect both players


async def start(*command: str) -> Process:
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, limit=LONGEST_LINE)


def send(process: Process, message: Json) -> None:
    assert process.stdin
    process.stdin.write(json.dumps(message).encode() + b"\n")


async def receive(process: Process) -> Json:
    assert process.stdout
    if not (line := await process.stdout.readline()):
        raise EOFError("it has stopped")
    return dict(json.loads(line))


async def ask(match: Process, line: Json) -> Json:
    send(match, line)
    while "event" in (answer := await receive(match)):
        pass
    return answer


async def serve(program: Process, match: Process, seat: int, deadline: float) -> int:
    """Answers a program's lines, as its seat, until it waits. Returns for how many ticks."""
    while True:
        # Only the program's turn can time out, never the match's, or its answers would get out of step.
        said = await asyncio.wait_for(receive(program), deadline - asyncio.get_running_loop().time())
        line = {key.lower(): value for key, value in said.items()}
        do, ticks = str(line.get("do")).lower(), line.get("ticks", 1)
        if line.pop("as", seat) != seat:
            send(program, {"error": "as: in a tournament, a program has only its own seat"})
        elif do == "wait" and isinstance(ticks, int) and ticks >= 0 and line.keys() <= {"do", "ticks"}:
            return max(ticks, 1)
        elif do in HOST_LINES:
            send(program, {"error": f"{do}: a tournament does not allow this line"})
        else:
            send(program, await ask(match, line | {"as": seat}))


async def referee(match: Process, programs: dict[int, Process], patience: float) -> Json:
    """Steps the match from one program's turn to the next, and returns the result."""
    wakes_at = dict.fromkeys(programs, 0)
    now: Json = {"tick": 0, "over": False}
    while not now["over"]:
        for seat in [seat for seat, tick in wakes_at.items() if tick == now["tick"]]:
            if now["tick"]:
                send(programs[seat], now)
            try:
                wakes_at[seat] += await serve(programs[seat], match, seat, asyncio.get_running_loop().time() + patience)
            except (EOFError, ValueError, TypeError, asyncio.TimeoutError) as trouble:
                print(f"seat {seat} resigns at tick {now['tick']}: {str(trouble) or 'out of time'}", file=sys.stderr)
                await ask(match, {"do": "resign", "as": seat})
                del wakes_at[seat]
        ticks = min(wakes_at.values(), default=sys.maxsize) - now["tick"]
        if "error" in (now := await ask(match, {"do": "wait", "ticks": min(ticks, 10000)})):
            raise EOFError(now["error"])
    result = await ask(match, {"do": "result"})
    for seat in wakes_at:
        send(programs[seat], {"event": "result"} | result)
        send(programs[seat], now)
    return result


async def finish(process: Process, patience: float) -> None:
    assert process.stdin
    process.stdin.close()
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(process.wait(), patience)
    if process.returncode is None:
        process.kill()
        await process.wait()


async def play(players: list[str], seed: int, file: Path, options: argparse.Namespace) -> Json:
    match = await start("myriad-soak", "--stdio", "--threads", "1", "--seed", str(seed), "--record", str(file),
                        "--ticks", str(options.ticks), "--until-decided", *options.soak_flags)
    programs: dict[int, Process] = {}
    try:
        for seat, player in enumerate(players):
            await ask(match, {"do": "name", "as": seat, "name": player.encode()[-60:].decode(errors="ignore")})
            level = player.removeprefix("bot:") if player.startswith("bot:") else "none"
            if "error" in (answer := await ask(match, {"do": "bot", "seat": seat, "level": level})):
                raise EOFError(answer["error"])
            if level == "none":
                programs[seat] = await start(*shlex.split(player))
                for event in ("joined", "match"):
                    send(programs[seat], {"event": event, "seat": seat, "token": ""})
        return await referee(match, programs, options.patience)
    finally:
        await asyncio.gather(finish(match, 600), *(finish(program, 2) for program in programs.values()))


async def run(options: argparse.Namespace) -> None:
    cores = asyncio.Semaphore(os.cpu_count() or 1)

    async def row(seed: int, sides: str) -> tuple[str, str]:
        file = options.out / f"seed-{seed}-{sides}.myriad"
        async with cores:
            result = await play([getattr(options, side) for side in sides], seed, file, options)
        winners = [side for side, player in zip(sides, result["players"]) if player["team"] == result["winning_team"]]
        winner = winners[0] if len(winners) == 1 else "none"
        return winner, f"{seed:>5}  {sides[0]:<6}  {sides[1]:<6}  {winner:<6}  {result['tick']:>7}  {file}"

    options.out.mkdir(parents=True, exist_ok=True)
    print(" seed  seat 0  seat 1  winner     tick  match file", flush=True)
    winners = []
    for game in [asyncio.create_task(row(seed + 1, sides)) for seed in range(options.seeds) for sides in ("AB", "BA")]:
        winner, text = await game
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
        asyncio.run(run(options))
    except (EOFError, OSError) as trouble:
        sys.exit(f"tournament.py: a match could not be played: {trouble}")


if __name__ == "__main__":
    main(sys.argv[1:])
