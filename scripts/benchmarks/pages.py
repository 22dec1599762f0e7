"""The size of a large tournament's page."""
import argparse
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measuring import heading, row
from benchmarks.storing import round_robin

MOST_MEGABYTES = 5


def page_megabytes(program: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(program), *round_robin(Path(folder), 300), "--format", "html"]
        return len(subprocess.check_output(command, cwd=folder)) / 1e6


def page(options: argparse.Namespace) -> list[bool]:
    heading("The HTML report of a round-robin, with 2 games a match",
            "Players", "Release", "This build")
    before = f"{page_megabytes(options.release):.1f} MB" if options.release else ""
    now = page_megabytes(options.winrate)
    return [row("300", before, f"{now:.1f} MB", f"{MOST_MEGABYTES} MB", met=now <= MOST_MEGABYTES)]


PARTS = {"page": page}
