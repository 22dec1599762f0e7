"""While a run plays: what its progress says, and how its matches advance."""
import os
import pty
import re
import signal
import subprocess

from product import WINRATE
from runs import RunTest

MANY = 10**8
BOT = """#!/bin/sh
echo >> starts
while read -r word rest; do case $word in
  ugi) echo ugiok;; isready) echo readyok;; go) echo bestmove zzz;; quit) exit;;
esac; done
"""


class ProgressTest(RunTest):
    def setUp(self):
        super().setUp()
        (self.folder / "bot").write_text(BOT)
        (self.folder / "bot").chmod(0o755)

    def shown(self, pattern, *command):
        """The first of a terminal's updates that has the pattern."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([WINRATE, *map(str, command), "--threads", "1"], cwd=self.folder,
                              stderr=theirs, env={**os.environ, "TERM": "xterm"}) as run:
            os.close(theirs)
            text = b""
            try:
                while not (found := re.search(pattern, text.decode(errors="replace"))):
                    self.assertLess(len(text), 20000, text[-300:])
                    text += os.read(ours, 1000)
            finally:
                run.kill()
        return found


class Progress(ProgressTest):
    def test_a_match_shows_its_score_with_an_interval(self):
        found = self.shown(r"\d{4}/\d+ games.*\nscore (\S+)% \((\S+) to (\S+)\)", "match", "isola",
                           "mobility:depth=1", "random", "--games", MANY)
        score, low, high = map(float, found.groups())
        self.assertTrue(80 < low <= score <= high < 100, found[0])

    def test_an_sprt_shows_its_bounds_and_its_likely_end(self):
        self.shown(r"left.*\n.*LLR \S+ \(-2.94 to 2.94\)", "match", "isola", "mobility:depth=3",
                   "mobility:depth=3", "--sprt", "0,0.5")

    def test_forfeits_show(self):
        self.shown(r"\d+ forfeits", "match", "isola", "engine:cmd=./bot", "random", "--games", MANY)

    def test_a_tournament_shows_its_leaders(self):
        config = self.config({"game": "isola", "tournament": "round-robin", "players": {
            "blind": "random", "deep": "mobility:depth=3", "quick": "mobility:depth=1"}})
        self.shown(r"leading: deep \S+%, quick \S+%, blind \S+%", "run", config, "--games", MANY)


class Together(ProgressTest):
    def test_an_interrupted_tournament_has_games_in_every_match(self):
        config = self.config({"game": "isola", "tournament": "round-robin", "players": {
            "m": {"name": "mobility", "depth": 3, "own": [1, 2, 3, 4, 5]}}})
        process = self.start("run", config, "--games", MANY, "--threads", 1)
        self.wait_for_games(10000, process)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 130)
        self.assertEqual(self.sql("SELECT count(*) FROM match_results"), [(10,)])

    def test_engines_are_seldom_started(self):
        slow = BOT.replace("go) echo bestmove zzz", 'position) p=$rest;; go) sleep 0.01; for m in '
                           '$CELLS; do case $p in *$m*) ;; *) echo bestmove $m; break;; esac; done')
        (self.folder / "bot").write_text(slow)
        cells = " ".join(column + row for row in "123" for column in "abc")
        config = self.config({"game": "triples:size=3", "tournament": "round-robin", "players": {
            "bot": "engine:cmd=./bot", "a": "random", "b": "random"}})
        report = self.json("run", config, "--games", 32, "--threads", 1,
                           env={**os.environ, "CELLS": cells})
        self.assertEqual(self.sql("SELECT count(*) FROM forfeit_log"), [(0,)], report)
        self.assertLessEqual(len((self.folder / "starts").read_text()), 8)
