"""What a race gains over a round-robin, and what choosing its matches costs."""
import argparse
import subprocess

from benchmarks.measuring import heading, row
from benchmarks.storing import best

MOST_SHORTFALL = 1.0
MOST_SHARE = 0.1
FIELD = [f"mobility:depth=3,own={own},opp={opp}" for own in range(1, 6) for opp in range(1, 9)]


def races(options: argparse.Namespace) -> list[bool]:
    results = []
    study = options.winrate.parent / "tests/bench_races"
    if study.exists():
        tables = subprocess.check_output([study, str(max(20, round(1000 * options.scale)))],
                                         text=True)
        print(f"\nThe Elo by which the chosen player falls short, a newcomer's games for a margin "
              f"of 30, and honesty\n\n{tables}")
        results.append(float(tables.splitlines()[2].split("|")[5].split()[0]) <= MOST_SHORTFALL)
    else:
        print("\nThe simulated races are left out: they need the tests built.")
    heading("The writer thread's share of the CPU time, with 40 depth-3 Isola players. It stores "
            "and reports, and in the last two also chooses", "Kind", "Share", "Choosing")
    common = [str(options.winrate), "tournament", "isola", *FIELD, "--opening-plies", "2",
              "--threads", "2", "--quiet"]
    plain, *chosen = (usage.main_thread_seconds / usage.cpu_seconds for usage in best(
        [*common, "--games", "10"],
        *([*common, "--kind", kind, "--budget", "7800"] for kind in ("race", "league"))))
    print(f"| round-robin | {plain:.1%} | | | |")
    return results + [row(kind, f"{share:.1%}", f"{share - plain:.1%}", f"{MOST_SHARE:.0%}",
                          met=share - plain < MOST_SHARE)
                      for kind, share in zip(("race", "league"), chosen)]


PARTS = {"races": races}
