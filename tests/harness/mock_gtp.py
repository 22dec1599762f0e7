"""A GTP engine for a game in which each side takes any free point of column A, until none is left.

    mock_gtp.py [HABIT[=ARGUMENT]...]

It notes its process in `pids` and what it reads in `heard`. The side with the higher sum of rows
wins. At `level 1` it takes the best point, and otherwise one at random.
"""
import os
import random
import sys
import time

HABITS = dict(word.partition("=")[::2] for word in sys.argv[1:])


def note(name, text):
    with open(name, "a") as file:
        print(text, file=file)


class Refusal(Exception):
    pass


class Engine:
    def __init__(self):
        self.size, self.strength = 0, float(HABITS.get("level", 0))
        self.stones = {}

    def free(self):
        return [f"A{row}" for row in range(self.size, 0, -1) if f"A{row}" not in self.stones]

    def do_boardsize(self, size):
        if int(size) > 19:
            raise Refusal("unacceptable size")
        self.size = int(size)

    def do_clear_board(self):
        self.stones = {}

    def do_level(self, level):
        self.strength = float(level)

    def do_set_random_seed(self, seed):
        random.seed(seed)

    def do_play(self, colour, move):
        if move == HABITS.get("allergic"):
            sys.exit("cannot bear it")
        if move == "pass" and "pass" in HABITS:
            raise Refusal(HABITS["pass"])
        if move != "pass" and (move.upper() not in self.free() or "liar" in HABITS):
            raise Refusal("illegal move")
        self.stones[move.upper()] = colour

    def do_genmove(self, colour):
        time.sleep(float(HABITS.get("slow", 0)))
        if "move" in HABITS:
            return HABITS["move"]
        free = self.free() or ["PASS"]
        move = free[0] if random.random() < self.strength else random.choice(free)
        self.stones[move] = colour
        return move

    def do_final_score(self):
        lead = sum(int(move[1:]) * (1 if colour == "b" else -1)
                   for move, colour in self.stones.items() if move != "PASS")
        return HABITS.get("score", f"{'BW'[lead < 0]}+{abs(lead)}" if lead else "0")

    def answer(self, command, *arguments):
        if command == HABITS.get("die"):
            sys.exit("giving up")
        if command == HABITS.get("die-once") and os.path.exists("fuse"):
            os.remove("fuse")
            sys.exit("giving up")
        if command == HABITS.get("hang"):
            time.sleep(600)
        is_plain = command in ("protocol_version", "komi", "time_settings", "time_left", "quit")
        if command in HABITS.get("lack", "").split("+") or not (
                is_plain or hasattr(self, "do_" + command)):
            raise Refusal("unknown command")
        if is_plain:
            return "2" if command == "protocol_version" else ""
        return getattr(self, "do_" + command)(*arguments) or ""


def main():
    note("pids", os.getpid())
    engine = Engine()
    sys.stdout.reconfigure(newline="\r\n" if "crlf" in HABITS else "\n")
    for number, line in enumerate(sys.stdin):
        note("heard", line.strip())
        try:
            sign, text = "=", engine.answer(*line.split())
        except Refusal as refusal:
            sign, text = "?", refusal
        if "chatty" in HABITS:
            print("=== thinking ===\n")
        print(f"{sign}{number if 'ids' in HABITS else ''} {text}", flush=True)
        if "long" in HABITS and number:
            time.sleep(0.002)  # so that the rest comes after the next command
            print("= A1\n? illegal move\nand more")
        print(end="" if "terse" in HABITS else "\n", flush=True)


main()
