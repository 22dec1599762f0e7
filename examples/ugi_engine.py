#!/usr/bin/env python3
"""A UGI engine for a game that winrate does not know, so it answers the queries too.

    winrate match ugi "engine:cmd=python3 examples/ugi_engine.py,depth=3" \\
                      "engine:cmd=python3 examples/ugi_engine.py,depth=1"

The game is Kalah with six pits a side. A move is a pit, from 1 to 6. Its seeds are sown one by one
round the board, past the other side's store. A last seed in the own store earns another move; one
in an empty own pit captures the pit opposite. A position is the 14 counts and the side to move.
"""
import random
import sys
from typing import NamedTuple

START = "4,4,4,4,4,4,0,4,4,4,4,4,4,0 1"


class Position(NamedTuple):
    seeds: list[int]  # the first side's pits and store, and then the second's
    mover: int  # 0 or 1

    def moves(self) -> list[int]:
        if not any(self.seeds[:6]) or not any(self.seeds[7:13]):
            return []
        return [pit for pit in range(1, 7) if self.seeds[7 * self.mover + pit - 1]]

    def after(self, pit: int) -> "Position":
        seeds, store = list(self.seeds), 7 * self.mover + 6
        place = store - 7 + pit
        hand, seeds[place] = seeds[place], 0
        while hand:
            place = (place + 1) % 14
            if place != (store + 7) % 14:
                seeds[place] += 1
                hand -= 1
        if store - 6 <= place < store and seeds[place] == 1 and seeds[12 - place]:
            seeds[store] += 1 + seeds[12 - place]
            seeds[place] = seeds[12 - place] = 0
        return Position(seeds, self.mover if place == store else 1 - self.mover)

    def lead(self) -> int:
        """The first side's. At the end, each side keeps the seeds in its pits."""
        if self.moves():
            return self.seeds[6] - self.seeds[13]
        return sum(self.seeds[:7]) - sum(self.seeds[7:])


def search(position: Position, depth: int) -> tuple[int, list[int], int]:
    """Returns the first side's lead, the line that leads there, and the nodes searched."""
    moves = position.moves()
    if depth == 0 or not moves:
        return position.lead(), [], 1
    random.shuffle(moves)
    found = {pit: search(position.after(pit), depth - 1) for pit in moves}
    best = max(moves, key=lambda pit: -found[pit][0] if position.mover else found[pit][0])
    return found[best][0], [best, *found[best][1]], 1 + sum(nodes for *_, nodes in found.values())


def read_position(words: list[str]) -> Position:
    seeds, mover = words[1:3] if words[0] == "fen" else START.split()
    position = Position([int(count) for count in seeds.split(",")], int(mover) - 1)
    for move in words[words.index("moves") + 1:] if "moves" in words else []:
        position = position.after(int(move))
    return position


def answer(position: Position, query: str, move: str = "") -> str:
    if query == "islegal":
        return "true" if move in map(str, position.moves()) else "false"
    if query == "p1turn":
        return "true" if position.mover == 0 else "false"
    if query == "gameover":
        return "false" if position.moves() else "true"
    if position.moves():
        return "none"
    return "p1win" if position.lead() > 0 else "p2win" if position.lead() < 0 else "draw"


def main() -> None:
    position = read_position(["startpos"])
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "ugi":
            print("id name kalah\nid author the winrate project")
            print("option name Seed type spin default 0 min 0 max 2147483647\nugiok")
        elif command == "isready":
            print("readyok")
        elif command == "setoption":
            random.seed(int(words[-1]))
        elif command == "position":
            position = read_position(words)
        elif command == "query":
            print("response", answer(position, *words[:2]))
        elif command == "go":
            depth = int(words[1]) if words[:1] == ["depth"] else 3
            lead, best, nodes = search(position, depth)
            score = 100 * (-lead if position.mover else lead)
            print("info depth", depth, "score cp", score, "nodes", nodes, "pv", *best)
            print("bestmove", best[0])
        elif command == "quit":
            break
        sys.stdout.flush()  # the harness is waiting at the other end of a pipe


if __name__ == "__main__":
    main()
