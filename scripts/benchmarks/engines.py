"""The runner's own CPU time for a move of the game ugi, beside that of cutegames."""
import argparse
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measuring import absolute, duration, heading, row

GAMES, PLIES, REPEATS = 300, 60, 3
MOST_SHARE = 0.5


def own_cpu_seconds(command: list[str], folder: str) -> float:
    """Without the engines, which are its children."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def cutegames_settings(engine: Path, gameover: str) -> str:
    return json.dumps({
        "game": "generic", "games": GAMES, "concurrency": 1, "ratinginterval": GAMES,
        "openings": {"path": "openings"}, "pgn": {"enabled": False},
        "protocol": {"gameover": gameover}, "timecontrol": {"type": "depth", "ply": 1},
        "engines": [{"name": name, "protocol": "UGI", "path": str(engine),
                     "parameters": str(PLIES)} for name in "ab"]})


def engines(options: argparse.Namespace) -> list[bool]:
    engine = options.winrate.parent / "tests/mock_ugi_game"
    if not options.cutegames or not engine.exists():
        print("\nThe cost of a move is left out: it needs --cutegames, and the tests built.")
        return []
    player = f"engine:cmd='{engine}' {PLIES},depth="
    commands = {"winrate": [str(options.winrate), "match", "ugi", player + "1", player + "2",
                            "--games", str(GAMES), "--threads", "1", "--quiet"]}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "openings").write_text("startpos\n")
        for gameover in "tomove", "both":
            Path(folder, gameover).write_text(cutegames_settings(engine, gameover))
            commands[gameover] = [str(options.cutegames), "--settings", gameover]
        runs = [{name: own_cpu_seconds(command, folder) / (GAMES * PLIES)
                 for name, command in commands.items()} for _ in range(REPEATS)]
    cost = {name: statistics.median(run[name] for run in runs) for name in commands}
    heading(f"CPU time a move, over {GAMES} games of {PLIES} plies by an instant engine",
            "cutegames asks whether the game is over", "cutegames", "winrate", "Share")
    return [row(whom, duration(cost[name]), duration(cost["winrate"]),
                f"{cost['winrate'] / cost[name]:.0%}", f"{MOST_SHARE:.0%}",
                met=cost["winrate"] / cost[name] <= MOST_SHARE)
            for name, whom in (("tomove", "the mover (its default)"), ("both", "both engines"))]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cutegames", type=absolute, help="the program of kz04px/cutegames")


PARTS = {"engines": engines}
