"""The minimax player with a formula, beside mobility and beside a plain alpha-beta."""
import argparse
from typing import NamedTuple

from benchmarks.measuring import absolute, duration, heading, measure, row

MONOTONE = ["own/(opp+1)", "own - opp*(1 + ply/20)"]
LEAST_SHARE_OF_MOBILITY = 0.5


class Work(NamedTuple):
    game: str
    formula: str
    program: str
    rules: list[str]
    baseline_games: int
    games: int
    least_ratio: int


ISOLA = ["isola", "8", "6"]
WORK = [Work("isola:size=8x6", "own - 2*opp - 0.5*own_centre", "centre", ISOLA, 40, 4_000, 200),
        Work("isola:size=8x6", "own2 - 2*opp2", "two-steps", ISOLA, 40, 1_000, 10),
        Work("isolation:size=11x9", "2*own - opp", "knight", ["knight", "11", "9"],
             20_000, 20_000, 1)]


def pairs(games: int, options: argparse.Namespace) -> int:
    return 2 * max(1, round(games * float(options.scale) / 2))


def seconds_a_game(options: argparse.Namespace, game: str, player: str, games: int) -> float:
    return measure([str(options.winrate), "match", game, player, player, "--opening-plies", "2",
                    "--games", str(games), "--threads", "1", "--quiet"]).cpu_seconds / games


def beside_mobility(options: argparse.Namespace) -> list[bool]:
    results = []
    for depth, usual_games in (3, 20_000), (5, 1_000):
        games = pairs(usual_games, options)
        theirs = seconds_a_game(options, "isola:size=8x6", f"mobility:depth={depth}", games)
        for formula in MONOTONE:
            ours = seconds_a_game(options, "isola:size=8x6",
                                  f"minimax:eval={formula},depth={depth}", games)
            results.append(row(f"isola:size=8x6, `{formula}`, depth {depth}",
                               f"{duration(ours)} ({games:,})",
                               f"`mobility`: {duration(theirs)} ({games:,})",
                               f"{theirs / ours:.2f}x", f"{LEAST_SHARE_OF_MOBILITY}x",
                               met=theirs / ours >= LEAST_SHARE_OF_MOBILITY))
    return results


def beside_alpha_beta(options: argparse.Namespace) -> list[bool]:
    results = []
    for work in WORK:
        their_games, games = pairs(work.baseline_games, options), pairs(work.games, options)
        theirs = measure([str(options.alpha_beta / work.program), "match", *work.rules,
                          str(their_games), "3", "3", "1"]).cpu_seconds / their_games
        ours = seconds_a_game(options, work.game, f"minimax:eval={work.formula},depth=3", games)
        results.append(row(f"{work.game}, `{work.formula}`, depth 3",
                           f"{duration(ours)} ({games:,})",
                           f"alpha-beta: {duration(theirs)} ({their_games:,})",
                           f"{theirs / ours:,.1f}x", f"{work.least_ratio}x",
                           met=theirs / ours >= work.least_ratio))
    return results


def formulas(options: argparse.Namespace) -> list[bool]:
    heading("CPU time a game of minimax against itself, from two random plies: one thread, the "
            "whole process, winrate with its database", "Work", "minimax (games)",
            "Beside (games)", "Speed")
    results = beside_mobility(options)
    if options.alpha_beta:
        return results + beside_alpha_beta(options)
    print("\nThe ratios to a plain alpha-beta are left out: there is no --alpha-beta.")
    return results


def add_options(parser: argparse.ArgumentParser) -> None:
    programs = ", ".join(f"{work.program} ({work.formula})" for work in WORK)
    parser.add_argument("--alpha-beta", metavar="FOLDER", type=absolute,
                        help=f"programs with a formula compiled in: {programs}; each takes the "
                        "arguments match RULES COLUMNS ROWS GAMES DEPTH DEPTH SEED")


PARTS = {"formulas": formulas}
