#!/usr/bin/env python3
"""A Nim bot for referee.py: bot.py SIGHT plays perfectly once at most SIGHT are left."""
import sys
from functools import reduce
from operator import xor


def choose(heaps: list[int], sight: int) -> tuple[int, int]:
    excess = reduce(xor, heaps)
    for heap, size in enumerate(heaps):
        if sum(heaps) <= sight and size ^ excess < size:
            return heap, size - (size ^ excess)
    return heaps.index(max(heaps)), 1


if __name__ == "__main__":
    for line in sys.stdin:
        print(*choose([int(size) for size in line.split()], int(sys.argv[1])), flush=True)
