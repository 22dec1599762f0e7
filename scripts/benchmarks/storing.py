"""Storing and reporting many games, beside the release."""
import argparse
import json
import shutil
import tempfile
from pathlib import Path
from typing import Callable

from benchmarks.measuring import Usage, duration, heading, measure, row

REPEATS = 3
QUICK = ["match", "isola", "mobility:depth=1", "mobility:depth=1", "--threads", "2", "--quiet"]
MILLION = 1_000_000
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


def small_run(program: Path, folder: Path, games: int) -> Usage:
    """Times 10 games in a database that holds so many."""
    command = [str(program), *QUICK, "--db", str(folder / "large/it.db"), "--games"]
    measure([*command, str(games)])
    usage = best([*command, "10"], repeats=10)[0]
    shutil.rmtree(folder / "large")
    return usage


def share_row(work: str, old: float, new: float, most: float, show: Callable[[float], str]) -> bool:
    return row(work, show(old), show(new), f"{new / old:.0%}", f"{most:.0%}", met=new <= most * old)


def storing(options: argparse.Namespace) -> list[bool]:
    if not options.release:
        print("\nStoring is left out: it needs --release.")
        return []

    def both(*arguments: str, repeats: int = REPEATS) -> list[Usage]:
        return best([str(options.release), *arguments], [str(options.winrate), *arguments],
                    repeats=repeats)

    heading("On two threads, the best of several runs", "Work", "Release", "This build", "Share")
    old, new = both(*QUICK, "--games", str(MILLION))
    # The interval cannot get so narrow, so the rule is judged to the last game.
    old_ruled, ruled = both(*QUICK, "--precision", "0.0001", "--games", str(MILLION))
    results = [
        share_row("A million depth-1 games", old.seconds, new.seconds, 1, duration),
        share_row("The writer thread, a game", old.main_thread_seconds / MILLION,
                  new.main_thread_seconds / MILLION, 0.6, duration),
        share_row("The same under a stop rule, beside the release without one",
                  old.main_thread_seconds / MILLION, ruled.main_thread_seconds / MILLION, 0.6,
                  duration),
        share_row("CPU time under `--precision`", old_ruled.cpu_seconds, ruled.cpu_seconds, 0.8,
                  duration)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        old, new = both(*round_robin(folder, 200))
        results.append(share_row("A round-robin of 200 players", old.seconds, new.seconds, 1,
                                 duration))
        old, new = both(*round_robin(folder, 1000), repeats=1)
        results += [share_row("One of 1,000 players", old.seconds, new.seconds, 1, duration),
                    share_row("Its memory", old.megabytes, new.megabytes, 1 / 3,
                              "{:.0f} MB".format)]
        empty, large = (small_run(options.winrate, folder, games) for games in (2, GAMES_IN_50_MB))
        results.append(share_row("10 games in a 50 MB database, beside an empty one",
                                 empty.seconds, large.seconds, 1.2, duration))
    return results


PARTS = {"storing": storing}
