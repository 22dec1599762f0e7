#!/usr/bin/env python3
"""Runs a referee of cg-brutaltester's older protocol as one of winrate's:

    relay.py [--seed N] [--seconds S] REFEREE BOT BOT...

Such a referee starts no bots. It writes "###Input SEAT" before the lines for one, "###Output SEAT
LINES" to ask for its answer, and at last "###End" with the seats from best to worst, where "01" is
a tie. Give --seed only to one that reads a line "###Seed N".
"""
import argparse
import contextlib
import queue
import shlex
import subprocess
import sys
import threading


class Program:
    """Its pipes have threads, so that one which never reads or never answers blocks nobody."""

    def __init__(self, command: str) -> None:
        self.input: "queue.Queue[str]" = queue.Queue()
        self.output: "queue.Queue[str]" = queue.Queue(1000)
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, text=True, errors="replace")
        for job in self.write, self.read:
            threading.Thread(target=job, daemon=True).start()

    def write(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                print(self.input.get(), file=self.process.stdin, flush=True)

    def read(self) -> None:
        for line in self.process.stdout or []:
            self.output.put(line)
        self.output.put("")

    def receive(self, seconds: "float | None" = None) -> str:
        try:
            line = self.output.get(timeout=seconds)
        except queue.Empty:
            raise EOFError(f"no answer in {seconds} s") from None
        if not line:
            raise EOFError("it left")
        return line.rstrip("\n")


def relay(referee: Program, bots: list[Program], seconds: float) -> list[int]:
    """A number for each seat. The conversation is the log, by which winrate tells repeats."""
    failed: set[int] = set()
    seat = 0
    while not (line := referee.receive()).startswith("###End"):
        print("#", line)
        if line.startswith(("###Input", "###Output")):
            seat = int(line.split()[1])
        elif not line.startswith("###"):
            bots[seat].input.put(line)
        for _ in range(int(line.split()[2]) if line.startswith("###Output") else 0):
            try:
                answer = "" if seat in failed else bots[seat].receive(seconds)
            except EOFError as fault:
                print(f"seat {seat + 1} forfeits: {fault}")
                failed.add(seat)
                answer = ""
            if len(failed) >= len(bots) - 1:
                return [-(seat in failed) for seat in range(len(bots))]
            print(">", answer)
            referee.input.put(answer)
    ranks = {int(digit): rank for rank, tied in enumerate(line.split()[1:]) for digit in tied}
    return [-1 if seat in failed else len(bots) - 1 - ranks[seat] for seat in range(len(bots))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--seed")
    parser.add_argument("--seconds", type=float, default=10, help="for each line of an answer")
    parser.add_argument("referee")
    parser.add_argument("bots", nargs="+")
    options = parser.parse_args()
    # winrate ends all these programs when the relay exits.
    referee = Program(options.referee)
    if options.seed:
        referee.input.put(f"###Seed {options.seed}")
    referee.input.put(f"###Start {len(options.bots)}")
    try:
        print(*relay(referee, list(map(Program, options.bots)), options.seconds), sep="\n")
    except EOFError:
        sys.exit("the referee left before ###End")
