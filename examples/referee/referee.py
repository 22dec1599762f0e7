#!/usr/bin/env python3
"""A referee for Nim, as winrate's game `referee` runs it: referee.py SEED COMMAND COMMAND

A bot reads a line with the sizes of the heaps, and answers with a heap's index and how many it
takes from it. Whoever takes the last one wins.
"""
import os
import random
import select
import shlex
import subprocess
import sys
import time

SECONDS_A_MOVE = 10


def ask(bot: "subprocess.Popen[bytes]", heaps: list[int]) -> tuple[int, int]:
    """Raises OSError or ValueError for anything that is the bot's fault."""
    assert bot.stdin and bot.stdout
    bot.stdin.write(" ".join(map(str, heaps)).encode() + b"\n")
    answer, deadline = b"", time.monotonic() + SECONDS_A_MOVE
    while not answer.endswith(b"\n"):
        left = deadline - time.monotonic()
        if left < 0 or not select.select([bot.stdout], [], [], left)[0]:
            raise TimeoutError("no answer in time")
        more = os.read(bot.stdout.fileno(), 100)
        if not more:
            raise ValueError("it left")
        answer += more
    heap, count = map(int, answer.split())
    if not (0 <= heap < len(heaps) and 1 <= count <= heaps[heap]):
        raise ValueError(f"cannot take {count} from heap {heap} of {heaps}")
    return heap, count


def play(seed: int, commands: list[str]) -> list[int]:
    """A number for each seat: the highest wins, and a negative one is a forfeit."""
    heaps = random.Random(seed).choices(range(1, 10), k=4)
    # winrate ends the bots when the referee exits.
    bots = [subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             bufsize=0) for command in commands]
    numbers, seat = [0, 0], 0
    while True:
        try:
            heap, count = ask(bots[seat], heaps)
        except (OSError, ValueError) as fault:
            print(f"seat {seat + 1} forfeits: {fault}")
            numbers[seat] = -1
            return numbers
        print(f"{heaps}: seat {seat + 1} takes {count} from heap {heap}")
        heaps[heap] -= count
        if not any(heaps):
            numbers[seat] = 1
            return numbers
        seat = 1 - seat


if __name__ == "__main__":
    print(*play(int(sys.argv[1]), sys.argv[2:]), sep="\n")
