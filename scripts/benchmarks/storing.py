"""Storing and reporting many games, beside the release."""
import argparse
import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.measuring import Usage, duration, heading, measure, row

REPEATS = 3
QUICK = ["match", "isola", "mobility:depth=1", "mobility:depth=1", "--threads", "2", "--quiet"]
GAMES_IN_50_MB = 250_000


def round_robin(folder: Path, players: int) -> list[str]:
    config = folder / "league.json"
    config.write_text(json.dumps({
        "game": "isola", "tournament": "round-robin", "games_per_match": 2,
        "players": {f"p{i}": f"mobility:depth=1,own={1 + i % 40},opp={1 + i // 40}"
                    for i in range(players)}}))
    return ["run", str(config), "--threads", "2", "--quiet"]


def best(*commands: list[str], repeats: int = REPEATS) -> list[Usage]:
    """The quickest run of each command; they take turns."""
    runs: list[list[Usage]] = [[] for _ in commands]
    for _ in range(repeats):
        for own, command in zip(runs, commands):
            own.append(measure(command))
    return [min(own, key=lambda usage: usage.seconds) for own in runs]


def times(usage: Usage) -> str:
    return f"{duration(usage.seconds)} ({duration(usage.cpu_seconds)})"


def small_run(program: Path, folder: Path, games: int) -> Usage:
    """Times 10 games in a database that holds so many."""
    command = [str(program), *QUICK, "--db", str(folder / "large/it.db"), "--games"]
    measure([*command, str(games)])
    usage = best([*command, "10"], repeats=10)[0]
    shutil.rmtree(folder / "large")
    return usage


def storing(options: argparse.Namespace) -> list[bool]:
    if not options.release:
        print("\nStoring is left out: it needs --release.")
        return []
    programs = options.release, options.winrate
    heading("Elapsed (and CPU) time on two threads, the best of several runs",
            "Work", "First release", "Now", "Share")
    results = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for work, arguments, most in (
                ("A million depth-1 games", [*QUICK, "--games", "1000000"], 0.65),
                ("A round-robin of 200 players", round_robin(folder, 200), 0.25)):
            old, new = best(*([str(program), *arguments] for program in programs))
            results.append(row(work, times(old), times(new),
                               f"{new.seconds / old.seconds:.0%}", f"{most:.0%}",
                               met=new.seconds <= most * old.seconds))
        before, now = (small_run(program, folder, GAMES_IN_50_MB) for program in programs)
        empty = small_run(options.winrate, folder, 2)
        results.append(row("10 games in a 50 MB database", times(before), times(now),
                           f"{now.seconds / before.seconds:.0%}",
                           f"as in an empty one: {times(empty)}",
                           met=now.seconds <= 1.2 * empty.seconds))
    return results


def thousand_players(options: argparse.Namespace) -> list[bool]:
    with tempfile.TemporaryDirectory() as name:
        usage = measure([str(options.winrate), *round_robin(Path(name), 1000)])
    print(f"\nA round-robin of 1,000 players: {duration(usage.seconds)}, {usage.megabytes:.0f} MB")
    return []


PARTS = {"storing": storing, "thousand": thousand_players}
