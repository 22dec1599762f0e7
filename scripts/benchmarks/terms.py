"""Formulas beside the release, and every term of every game beside its game's cheapest."""
import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.formulas import pairs
from benchmarks.measuring import duration, heading, measure, row

WEIGHTED_SQUARES = ["100 -20 10 5 5 10 -20 100", "-20 -50 -2 -2 -2 -2 -50 -20",
                    "10 -2 -1 -1 -1 -1 -2 10", "5 -2 -1 -1 -1 -1 -2 5"]
TABLE = "/".join(WEIGHTED_SQUARES + WEIGHTED_SQUARES[::-1])
# Game, formula, the games of one measurement, and the least speed.
WORK = [("othello", "own_table - opp_table", 100, 5), ("othello", "own_cells - opp_cells", 100, 5),
        ("isola:size=8x6", "own_territory - opp_territory", 20, 4),
        ("isola:size=8x6", "own_area - opp_area", 20, 4),
        ("isola:size=8x6", "own - 2*opp - 0.5*own_centre", 4_000, 1.6)]
REPEATS = 3
MOST_COST = 5
SECONDS_A_TERM = 0.05
CONSTANTS = ["columns", "rows", "cells"]
HAVE_SECRETS = ["box"]
# The proof search finds one best move where alpha-beta lists them all, so it is no yardstick.
PROVEN = [("isola", "own"), ("isola", "ply")]
# These take a flood fill at each leaf, or count so many tiles that most removals change them.
NEEDED = [("isola", "own2"), *((game, name) for game in ("isola", "isolation")
                               for name in ("own_area", "own_territory"))]


def run(winrate: Path, *arguments: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        return json.loads(subprocess.run([winrate, *arguments, "--format", "json"], cwd=folder,
                                         check=True, stdout=subprocess.PIPE).stdout)


def match(game: str, formula: str, table: str, games: int) -> list[str]:
    player = f"minimax:depth=3,eval={formula}" + (f",table={table}" if "_table" in formula else "")
    return ["match", game, player, player, "--opening-plies", "2", "--games", str(games),
            "--seed", "1", "--threads", "1", "--quiet"]


def beside_release(options: argparse.Namespace) -> list[bool]:
    if not options.release:
        print("\nFormulas beside the release are left out: there is no --release.")
        return []
    heading("CPU time a game of minimax against itself at depth 3, on one thread and with storage, "
            f"the best of {REPEATS} runs", "Work", "Release", "This build", "Games", "Speed")
    results = []
    for game, formula, usual, least in WORK:
        games = pairs(usual, options)
        arguments, programs = match(game, formula, TABLE, games), (options.release, options.winrate)
        runs = [[measure([str(program), *arguments]).cpu_seconds / games for program in programs]
                for _ in range(REPEATS)]
        old, new = (min(times) for times in zip(*runs))
        same = len({run(program, *arguments)["matches"][0]["signature"].split(":")[1]
                    for program in programs}) == 1
        results.append(row(f"{game}, `{formula}`", duration(old), duration(new),
                           "the same" if same else "DIFFERENT", f"{old / new:.1f}x", f"{least}x",
                           met=same and old / new >= least))
    return results


def seconds_a_move(options: argparse.Namespace, game: str, formula: str, table: str) -> float:
    games = 2
    while True:
        played = run(options.winrate, *match(game, formula, table, games))["matches"][0]
        seconds = sum(player["seconds_per_move"]["value"] for player in played["by_player"]) / 2
        if played["seconds"] >= SECONDS_A_TERM * options.scale:
            return float(seconds)
        games = 2 * int(1 + games * 0.6 * SECONDS_A_TERM * options.scale / played["seconds"])


def terms_of(options: argparse.Namespace, game: str, names: list[str]) -> bool:
    cells = run(options.winrate, "analyze", game, "minimax")["terms"]["cells"]
    table = " ".join(f"{cell * 7 % 11 / 10 - 0.5:.1f}" for cell in range(cells))
    costs = {name: seconds_a_move(options, game, f"{name} - opp{name[3:]}"
                                  if name.startswith("own") else name, table)
             for name in names if not name.startswith("opp") and name not in CONSTANTS}
    least = min(cost for name, cost in costs.items() if (game, name) not in PROVEN)
    shares = [f"`{name}` {cost / least:.1f}{'*' if (game, name) in NEEDED else ''}"
              for name, cost in costs.items()]
    return row(game, duration(least), ", ".join(shares), f"{MOST_COST}x",
               met=all(cost <= MOST_COST * least or (game, name) in NEEDED
                       for name, cost in costs.items()))


def terms(options: argparse.Namespace) -> list[bool]:
    heading("CPU time a move of minimax at depth 3, with a term less its opponent's twin; a term "
            "with * is known to need more", "Game", "Cheapest", "Each term, in multiples of that")
    return [terms_of(options, game["name"], [term["name"] for term in game["terms"]])
            for game in run(options.winrate, "list")["games"]
            if game["terms"] and game["name"] not in HAVE_SECRETS]


PARTS = {"tuned-formulas": beside_release, "terms": terms}
