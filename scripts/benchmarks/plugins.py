"""The built-in Connect Four and Othello beside the same files loaded as plug-ins."""
import argparse
import tempfile
from pathlib import Path

from benchmarks.measuring import ROOT, duration, heading, measure, row

LEAST_SPEED = 0.9
REPEATS = 5
WORK = [("connect4", "mcts:playouts=1000", 60), ("connect4", "alphabeta:nodes=10000", 30),
        ("othello", "mcts:playouts=200", 20), ("othello", "alphabeta:nodes=10000", 8)]


def plugins(options: argparse.Namespace) -> list[bool]:
    heading(f"CPU time a game on one thread, the best of {REPEATS} runs",
            "Work", "Built in", "As a plug-in", "Speed")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for game, player, games in WORK:
            copy = Path(folder) / f"{game}.c"
            source = (ROOT / f"engine/games/{game}.plugin.c").read_text()
            copy.write_text(source.replace(f'"{game}"', '"copy"'))
            command = [str(options.winrate), "match", "--quiet", "--threads", "1",
                       "--opening-plies", "2", "--games", str(games)]
            runs = [[measure([*command, *which, player, player]).cpu_seconds / games
                     for which in ([game], ["--plugin", str(copy), "copy"])]
                    for _ in range(REPEATS)]
            built_in, loaded = (min(run[index] for run in runs) for index in (0, 1))
            results.append(row(f"{game}, {player}", duration(built_in), duration(loaded),
                               f"{built_in / loaded:.2f}x", f"{LEAST_SPEED}x",
                               met=built_in / loaded >= LEAST_SPEED))
    return results


PARTS = {"plugins": plugins}
