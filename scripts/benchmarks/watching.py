"""What the watch on files adds to a game under a referee that starts Python bots."""
import argparse
import shutil
import statistics
import sys

from benchmarks.measuring import ROOT, duration, heading, measure, row

GAMES, REPEATS = 20, 9
MOST_SHARE = 0.1


def watching(options: argparse.Namespace) -> list[bool]:
    python = shutil.which("python3", path="/usr/bin") or sys.executable
    example = ROOT / "examples/referee"
    folder = f"dir={example},files={example / 'referee.py'}"
    games = max(2, round(GAMES * options.scale))
    command = [str(options.winrate), "match",
               f"referee:cmd={python} referee.py {{seed}} {{1}} {{2}},{folder}",
               *(f"engine:cmd={python} bot.py {sight},{folder}"
                 for sight in (20, 8)),
               "--games", str(games), "--threads", "1", "--quiet"]
    pairs = [[measure(["env", f"WINRATE_WATCH={state}", *command]).seconds / games
              for state in ("off", "on")] for _ in range(REPEATS)]
    off, on = (statistics.median(times) for times in zip(*pairs))
    share = statistics.median(1 - off / on for off, on in pairs)
    heading("A game of examples/referee", "Unwatched", "Watched", "The watch's share")
    return [row(duration(off), duration(on), f"{share:.1%}", f"at most {MOST_SHARE:.0%}",
                met=share <= MOST_SHARE)]


PARTS = {"watching": watching}
