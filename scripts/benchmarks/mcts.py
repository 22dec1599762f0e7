"""mcts beside the release, and on Hex beside plain plug-ins."""
import argparse
import json
import resource
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measuring import absolute, duration, heading, row

REPEATS = 3
TEXTBOOK = "mcts:playouts=2000,solver=false,reuse=false"
# Ours and its games, the plain plug-in's parameters and its games, and the least ratio.
HEX = [("UCT", "exploration=0.25", 16, "c=0.25", 2, 3),
       ("RAVE", "exploration=0,rave=0.02", 8, "c=0,rave=1,bias=0.02", 2, 12)]


def play(program: Path, game: str, player: str, games: int, *more: str) -> tuple[float, str]:
    """The CPU time a move of a player against itself, and the signature of the games."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder:
        report = subprocess.run(
            [program, "match", game, player, player, "--games", str(games), "--threads", "1",
             "--quiet", "--format", "json", *more],
            cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    match = json.loads(report)["matches"][0]
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds / (games * match["mean_plies"]), match["signature"].split(":")[-1]


def beside_release(options: argparse.Namespace) -> bool:
    heading(f"CPU time a move of mcts:playouts=100000, the best of {REPEATS} runs",
            "Game", "Release", "This build", "Games", "Speed")
    runs = [[play(program, "connect4", "mcts:playouts=100000", 2)
             for program in (options.release, options.winrate)] for _ in range(REPEATS)]
    (old, wanted), (new, seen) = (min(run[index] for run in runs) for index in (0, 1))
    return row("connect4", duration(old), duration(new), "same" if seen == wanted else "OTHERS",
               f"{old / new:.2f}x", "1.3x", met=seen == wanted and old / new >= 1.3)


def beside_plain(options: argparse.Namespace) -> list[bool]:
    heading("CPU time a move on Hex 11x11 at 2,000 playouts", "Search", "Plain", "mcts", "Speed")
    plugins = [f"--plugin={options.plain_mcts}/plain-{name}.c" for name in ("hex", "mcts")]
    play(options.winrate, "plain-hex", "random", 2, *plugins)  # compiles them off the clock
    results = []
    for name, ours, games, theirs, plain_games, least in HEX:
        plain, _ = play(options.winrate, "plain-hex", f"plain-mcts:playouts=2000,{theirs}",
                        plain_games, *plugins)
        new, _ = play(options.winrate, "hex", f"{TEXTBOOK},{ours}", games)
        results.append(row(name, duration(plain), duration(new), f"{plain / new:.1f}x",
                           f"{least}x", met=plain / new >= least))
    return results


def mcts(options: argparse.Namespace) -> list[bool]:
    return (([beside_release(options)] if options.release else [])
            + (beside_plain(options) if options.plain_mcts else []))


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain-mcts", metavar="FOLDER", type=absolute,
                        help="the plug-ins plain-hex.c, and plain-mcts.c with the parameters "
                             "playouts, c, rave and bias")


PARTS = {"mcts": mcts}
