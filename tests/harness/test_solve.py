import json
import signal
import time
import unittest

from product import SANITIZED, ProductTest, reference_rows

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


class SolveTest(ProductTest):
    def test_the_reference_games_and_their_perfect_moves(self):
        rows = reference_rows("solved.tsv")
        self.assertEqual(len(rows), 21)
        for game, outcome, margin in rows:
            with self.subTest(game):
                solved = self.json("solve", game)
                self.assertEqual((solved["solved"], solved["outcome"]), (True, outcome))
                self.assertEqual(str(solved.get("margin", "-")), margin)
                reply = self.json("solve", game, "--moves", solved["best"][0], "--threads", 1)
                self.assertEqual(reply["outcome"], OPPOSITE[outcome])
                self.assertEqual(reply.get("margin", 0), -solved.get("margin", 0))

    @unittest.skipIf(SANITIZED, "too slow under a sanitizer")
    def test_isola_by_table_and_in_too_little_memory_for_one(self):
        self.assertEqual(self.json("solve", "isola:size=5x4")["outcome"], "win")
        small = self.json("solve", "isola:size=5x4", "--moves", "b2d2", "--memory", 1)
        self.assertEqual(small["outcome"], "loss")

    def test_a_short_win_on_a_large_board(self):
        position = "B.xxxxxxx/xxxxxxxxx/..xxxxxxx/xxxRxxxxx/" + "xxxxxxxxx/" * 4 + "xxxxxxxxx r"
        self.assertEqual(self.json("solve", "isola", "--position", position)["outcome"], "win")

    def test_text(self):
        text = self.winrate("solve", "dujoku:size=4").stdout
        self.assertIn("Outcome for white: win, margin 1\nPerfect move: ", text)

    def test_the_time_limit_exits_3_and_guesses_nothing(self):
        for game in "isola", "isola:size=5", "hip", "dujoku:size=10":
            with self.subTest(game):
                result = self.json("solve", game, "--seconds", 0.02, code=3)
                self.assertEqual((result["solved"], result["outcome"], result["best"]),
                                 (False, None, []))
                self.assertIsNone(result.get("margin"))
                proven = result["proven"]
                self.assertEqual((proven["min_outcome"], proven["max_outcome"]), ("loss", "win"))
        done = self.winrate("solve", "hip", "--seconds", 0.02, code=3)
        self.assertIn("Not solved", done.stdout)
        self.assertIn("--seconds", done.stderr)
        cramped = self.winrate("solve", "isola:size=5", "--memory", 4, "--seconds", 0.02, code=3)
        self.assertRegex(cramped.stderr, r"--memory \d+")

    def test_a_margin_has_no_bounds_until_some_are_proven(self):
        command = "solve", "othello", "--seconds", 0.02
        proven = self.json(*command, code=3)["proven"]
        self.assertEqual((proven["min_margin"], proven["max_margin"]), (None, None))
        self.assertIn("so far for black: unknown\n", self.winrate(*command, code=3).stdout)
        proven = self.json("solve", "othello:size=4")["proven"]
        self.assertEqual((proven["min_margin"], proven["max_margin"]), (-8, -8))

    def test_an_interrupt_says_what_is_proven(self):
        process = self.start("solve", "hip", "--format", "json", "--threads", 2)
        while process.poll() is None and not self.catches_interrupts(process):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate(timeout=120)
        self.assertEqual(process.returncode, 130)
        self.assertFalse(json.loads(output)["solved"])

    @staticmethod
    def catches_interrupts(process):
        with open(f"/proc/{process.pid}/status") as status:
            caught = next(line.split()[1] for line in status if line.startswith("SigCgt"))
        return int(caught, 16) >> (signal.SIGINT - 1) & 1

    def test_what_cannot_be_solved_is_refused(self):
        self.refused("solve", "box", saying="has chance")
        self.refused("solve", "dujoku:players=3", saying="more than two players")
        self.refused("solve", "hip:stones=2", saying="--position")
        self.refused("solve", "trianon", "--moves", "a1 a2 b1 b2 c1", saying="over")
        self.refused("solve", "hip", "--memory", 0, saying="--memory")
        self.refused("solve", "hip", "--seconds", "soon", saying="--seconds")


if __name__ == "__main__":
    unittest.main()
