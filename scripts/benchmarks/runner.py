"""What a second thread gains, and the memory of a long match."""
import argparse
import os

from benchmarks.isola import STRATEGIES, WORK, match
from benchmarks.measuring import ROOT, duration, heading, measure, row

LEAST_SPEED_UP = 1.9
MOST_MEGABYTES = 64
MOST_GROWTH = 1.1


def threads(options: argparse.Namespace) -> list[bool]:
    if len(os.sched_getaffinity(0)) < 2:
        print("\nThe speed-up from two threads is left out: there is only one CPU.")
        return []
    heading("Elapsed time of configs/isola-published.json, the best of several runs",
            "Games a row (runs)", "One thread", "Two threads", "Speed-up")
    results = []
    for games, repeats in (100, 10), (1000, 3):
        command = [str(options.winrate), "run", str(ROOT / "configs/isola-published.json"),
                   "--quiet", "--games", str(games), "--threads"]
        runs = [[measure([*command, count]).seconds for count in "12"] for _ in range(repeats)]
        one, two = (min(run[index] for run in runs) for index in (0, 1))
        results.append(row(f"{games:,} ({repeats})", duration(one), duration(two),
                           f"{one / two:.2f}x", f"{LEAST_SPEED_UP}x",
                           met=one / two >= LEAST_SPEED_UP))
    return results


def memory(options: argparse.Namespace) -> list[bool]:
    heading("Peak resident memory at depth 1 on 8x6, with two threads", "Games", "Peak")
    results, limit = [], float(MOST_MEGABYTES)
    for games in [1_000_000] + [10_000_000] * options.ten_million:
        peak = match(options.winrate, WORK[0], STRATEGIES["defensive"][1], games, 2).megabytes
        results.append(row(f"{games:,}", f"{peak:.1f} MB", f"under {limit:.1f} MB",
                           met=peak < limit))
        limit = peak * MOST_GROWTH
    return results


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ten-million", action="store_true",
                        help="add the memory of ten million games: gigabytes in $TMPDIR")


PARTS = {"threads": threads, "memory": memory}
