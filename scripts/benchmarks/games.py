"""The general players on games other than Isola."""
import argparse
import json
import subprocess
import tempfile

from benchmarks.measuring import ROOT, absolute, duration, heading, measure, row

NOISE = 1.1
# Game, depth, and the games of one measurement.
MOBILITY = [("hip:size=7", 3, 1500), ("hip:size=7", 5, 12),
            ("dujoku:size=6x6", 3, 3000), ("dujoku:size=6x6", 5, 40)]


def mobility(options: argparse.Namespace) -> list[bool]:
    if not options.release:
        return []
    heading("CPU time a game of mobility against itself, on one thread and with storage",
            "Game", "Depth", "Release", "This build", "Speed")
    results = []
    for game, depth, usual in MOBILITY:
        games = 2 * max(1, round(usual * options.scale / 2))
        match = ["match", game, f"mobility:own=2,opp=1,depth={depth}",
                 f"mobility:own=1,opp=2,depth={depth}", "--games", str(games), "--seed", "1",
                 "--threads", "1", "--quiet"]
        old, new = (measure([str(program), *match]).cpu_seconds / games
                    for program in (options.release, options.winrate))
        results.append(row(game, str(depth), duration(old), duration(new), f"{old / new:.1f}x",
                           "no slower", met=new <= NOISE * old))
    return results


def strength(options: argparse.Namespace) -> list[bool]:
    heading("The score of alphabeta against mcts at 20 ms a move, from two random plies",
            "Game", "Games", "Score")
    results = []
    games = 2 * max(1, round(30 * options.scale))
    # All but the first two have only their rules; `four` is Connect Four.
    for game, least in (("connect4", 0.5), ("othello", 0.5), ("four", 0.25), ("draughts", 0.65),
                        ("kalah", 0.65), ("breakthrough", 0.5)):
        with tempfile.TemporaryDirectory() as folder:
            report = subprocess.run(
                [options.winrate, "match", game, "alphabeta:ms=20", "mcts:ms=20", "--games",
                 str(games), "--opening-plies", "2", "--quiet", "--format", "json",
                 "--plugin", ROOT / "examples/plugins/game.c",
                 "--plugin", ROOT / "tests/plugins/ordinary.c"],
                cwd=folder, check=True, stdout=subprocess.PIPE).stdout
        score = json.loads(report)["matches"][0]["score"]
        results.append(row(game, str(games), f"{score:.0%}", f"over {least:.0%}",
                           met=score > least))
    return results


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--release", type=absolute,
                        help="a build of the release (commit f2926b5), to compare with")


PARTS = {"mobility": mobility, "strength": strength}
