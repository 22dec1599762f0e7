"""Isola beside the Fortran programs of Delastelle's article."""
import argparse
import os
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import Usage, absolute, duration, heading, measure, row

STRATEGIES = {"defensive": (2, "own=2,opp=1"), "offensive": (3, "own=1,opp=2")}


class Work(NamedTuple):
    board: str
    depths: tuple[int, int]
    baseline_games: int
    games: int
    least_ratio: int


WORK = [Work("8x6", (1, 1), 20_000, 500_000, 15),
        Work("8x6", (3, 3), 30, 30_000, 1_500),
        Work("5x5", (5, 5), 6, 2_000, 3_000)]
SLOW_WORK = Work("8x6", (5, 3), 1, 2_000, 20_000)


def match(winrate: Path, work: Work, weights: str, games: int, threads: int) -> Usage:
    players = [f"mobility:{weights},depth={depth}" for depth in work.depths]
    return measure([str(winrate), "match", f"isola:size={work.board}", *players, "--quiet",
                    "--seats", "fixed", "--games", str(games), "--threads", str(threads)])


def ratios(options: argparse.Namespace) -> list[bool]:
    if not options.baseline:
        print("\nThe ratios to the Fortran are left out: there is no BASELINE.")
        return []
    heading("CPU time a game: one thread, the whole process, winrate with its database",
            "Work", "Fortran (games)", "winrate (games)", "Ratio")
    results = []
    for work in WORK + [SLOW_WORK] * options.slow:
        for name, (number, weights) in STRATEGIES.items():
            their_games, games = (max(1, round(count * options.scale))
                                  for count in (work.baseline_games, work.games))
            red, blue = work.depths
            theirs = measure([str(options.baseline / f"isola-{work.board}")],
                             f"{their_games} {number} {red} {number} {blue}\n").cpu_seconds
            ours = match(options.winrate, work, weights, games, 1).cpu_seconds
            ratio = theirs / their_games / (ours / games)
            results.append(row(f"{work.board}, {name}, depth {red} against {blue}",
                               f"{duration(theirs / their_games)} ({their_games:,})",
                               f"{duration(ours / games)} ({games:,})", f"{ratio:,.0f}x",
                               f"{work.least_ratio:,}x", met=ratio >= work.least_ratio))
    return results


def baseline_folder(text: str) -> Path:
    for board in "8x6", "5x5":
        if not os.access(Path(text, f"isola-{board}"), os.X_OK):
            raise argparse.ArgumentTypeError(
                f"{text} has no program isola-{board}; compile it there")
    return absolute(text)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("baseline", metavar="BASELINE", nargs="?", type=baseline_folder,
                        help="a folder with the Fortran programs isola-8x6 and isola-5x5; each "
                        "reads GAMES RED_STRATEGY RED_DEPTH BLUE_STRATEGY BLUE_DEPTH from "
                        "standard input, and prints no boards")
    parser.add_argument("--slow", action="store_true",
                        help="add 8x6 at depth 5 against 3: minutes a game for the Fortran")


PARTS = {"ratios": ratios}
