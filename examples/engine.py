#!/usr/bin/env python3
"""A small UGI engine for Isola: it keeps its own steps many and its opponent's few.

    winrate match isola "engine:cmd=python3 examples/engine.py" random
"""
import random
import re
import sys
from dataclasses import dataclass
from typing import Iterator

Cell = tuple[int, int]  # the column and the row, from 0 at a1


def name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


@dataclass
class Position:
    tiles: set[Cell]  # those with no pawn on them
    mover: Cell
    waiter: Cell
    fixed: set[Cell]  # the tiles that cannot be removed

    def steps(self, pawn: Cell) -> set[Cell]:
        return {(pawn[0] + x, pawn[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1)} & self.tiles

    def after(self, move: str) -> "Position":
        step, *removal = [(ord(column) - ord("a"), int(row) - 1)
                          for column, row in re.findall(r"([a-z])(\d+)", move)]
        tiles = (self.tiles | {self.mover}) - {step, *removal}
        return Position(tiles, self.waiter, step, self.fixed)

    def promising_moves(self) -> Iterator[str]:
        for step in sorted(self.steps(self.mover)):
            stepped = self.after(name(step))
            removable = stepped.tiles - self.fixed
            removals = sorted(removable & stepped.steps(self.waiter) or removable)
            yield from [name(step) + name(tile) for tile in removals] or [name(step)]

    def value(self, move: str) -> int:
        after = self.after(move)
        own, other = len(after.steps(after.waiter)), len(after.steps(after.mover))
        return own - 2 * other if other else 100


def start(game: str) -> Position:
    """`game` is a spec, such as isola:size=8x6,starts=fixed."""
    size = re.search(r"(\d+)x(\d+)", game)
    columns, rows = (int(size[1]), int(size[2])) if size else (8, 6)
    red, blue = (0, rows // 2), (columns - 1, (rows - 1) // 2)
    tiles = {(x, y) for x in range(columns) for y in range(rows)} - {red, blue}
    return Position(tiles, red, blue, {red, blue} if "starts=fixed" in game else set())


def read_position(game: str, words: list[str]) -> Position:
    position = start(game)
    if words[0] == "fen":
        signs = {(x, y): sign for y, row in enumerate(reversed(words[1].split("/")))
                 for x, sign in enumerate(row)}
        red, blue = (cell for pawn in "RB" for cell in signs if signs[cell] == pawn)
        position.tiles = {cell for cell in signs if signs[cell] == "x"}
        position.mover, position.waiter = (red, blue) if words[2] == "r" else (blue, red)
    for move in words[words.index("moves") + 1:] if "moves" in words else []:
        position = position.after(move)
    return position


def main() -> None:
    game = "isola"
    position = start(game)
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "ugi":
            print("id name example", "id author the winrate project", sep="\n")
            print("option name Game type string default isola")
            print("option name Seed type spin default 0 min 0 max 2147483647")
            print("ugiok")
        elif command == "isready":
            print("readyok")
        elif command == "setoption" and words[:2] == ["name", "Game"]:
            game = words[3]
            if game.partition(":")[0] != "isola":
                sys.exit(f"this engine plays isola, not {game}")
        elif command == "setoption" and words[:2] == ["name", "Seed"]:
            random.seed(int(words[3]))
        elif command == "position":
            position = read_position(game, words)
        elif command == "go":
            moves = list(position.promising_moves())
            random.shuffle(moves)
            print("bestmove", max(moves, key=position.value) if moves else "none")
        elif command == "quit":
            break
        sys.stdout.flush()  # the harness is waiting at the other end of a pipe


if __name__ == "__main__":
    main()
