"""`winrate assess`, against figures that follow from the rules or from the stored games."""
import csv
import io
import json
import math
import signal
import statistics
import time

from product import ProductTest

QUICK = ["--player", "mcts:playouts=16", "--doublings", 2, "--threads", 1]


class Assess(ProductTest):
    def assess(self, *games, count=24, flags=QUICK):
        return self.json("assess", *games, "--games", count, *flags)["variants"]

    def games(self, match, columns):
        return self.sql(f"SELECT {columns} FROM game_log WHERE match = ? ORDER BY number", match)

    def assert_estimate(self, estimate, value):
        self.assertAlmostEqual(estimate["value"], value)
        self.assertLessEqual(estimate["low"], estimate["value"])
        self.assertGreaterEqual(estimate["high"], estimate["value"])

    def test_a_game_that_is_always_drawn(self):
        # No square fits in two stones, and the four plies offer 4, 3, 2 and 1 moves.
        variant, = self.assess("hip:size=2")
        for play in variant["random_play"], variant["thinking_play"]:
            self.assert_estimate(play["plies"], 4)
            self.assertEqual(play["branching"]["value"], 2.5)
            self.assertEqual([seat["value"] for seat in play["seat_wins"]], [0, 0])
            self.assertAlmostEqual(play["draws"]["low"], 24 / (24 + 1.959964 ** 2), 6)
            self.assertIsNone(play["favours"])
        self.assertAlmostEqual(variant["elo_per_doubling"]["value"], 0)

    def test_the_figures_are_those_of_the_stored_games(self):
        variant, = self.assess("trianon:size=4", count=200)
        for match, play in (1, variant["random_play"]), (2, variant["thinking_play"]):
            winners, plies = zip(*self.games(match, "winner, plies"))
            for seat, wins in enumerate(play["seat_wins"], 1):
                self.assert_estimate(wins, winners.count(seat) / 200)
            self.assert_estimate(play["plies"], statistics.mean(plies))
            self.assertAlmostEqual(play["plies"]["high"] - play["plies"]["value"],
                                   1.972 * statistics.stdev(plies) / math.sqrt(200), 3)
            self.assert_estimate(play["branching"], 16 - (statistics.mean(plies) - 1) / 2)
        winner = "json_extract(players, '$[' || (winner - 1) || ']')"
        self.assert_estimate(variant["against_random"]["random_wins"],
                             self.games(3, winner).count(("random",)) / 200)
        self.assertEqual([(step["from"], step["to"]) for step in variant["doublings"]],
                         [(4, 8), (8, 16)])
        for match, step in enumerate(variant["doublings"], 4):
            winners = self.games(match, winner)
            score = (winners.count((f"mcts:playouts={step['to']}",)) +
                     winners.count((None,)) / 2) / 200
            self.assert_estimate(step["score"], score)
            self.assertAlmostEqual(step["elo"]["value"], -400 * math.log10(1 / score - 1), 1)

    def test_skill_and_a_seat_advantage_show(self):
        variant, = self.assess("triples:size=3", count=240,
                               flags=["--player", "mcts:playouts=64", "--threads", 1])
        self.assertEqual(variant["random_play"]["favours"], 1)
        self.assertLess(variant["against_random"]["random_wins"]["high"], 0.1)
        self.assertGreater(variant["elo_per_doubling"]["low"], 0)

    def test_three_players(self):
        variant, = self.assess("dujoku:size=5,players=3", count=60)
        play = variant["thinking_play"]
        self.assertEqual(len(play["seat_wins"]), 3)
        self.assert_estimate(play["draws"], 1 - sum(seat["value"] for seat in play["seat_wins"]))
        score = 0
        for row in self.games(5, "players, scores"):
            players, scores = map(json.loads, row)
            own = scores[players.index("mcts:playouts=16")]
            score += (own == max(scores)) / scores.count(own) / 60
        step = variant["doublings"][1]
        self.assert_estimate(step["score"], score)
        self.assertAlmostEqual(step["elo"]["value"], 400 * math.log10(2 * score / (1 - score)), 1)

    def test_lists_give_every_combination_once(self):
        variants = self.assess("dujoku:size=3/4 ,colours=1/2", "dujoku:size=3x3,colours=2", "box",
                               "hip:size=4,stones=1", count=2)
        self.assertEqual([variant["game"] for variant in variants],
                         [f"dujoku:size={size},colours={colours}" for size in ("3x3", "4x4")
                          for colours in (1, 2)] + ["box", "hip:size=4,stones=1"])
        self.assertGreater(variants[4]["random_play"]["branching"]["value"], 20)

    def test_other_thinkers(self):
        report = self.json("assess", "isola:size=4", "--player", "alphabeta:nodes=100",
                           "--doublings", 1, "--games", 4)
        self.assertEqual((report["doubled"], report["variants"][0]["doublings"][0]["from"]),
                         ("nodes", 50))
        variant, = self.assess("isola:size=4", flags=["--player", "mobility", "--doublings", 0])
        self.assertEqual((variant["doublings"], variant["elo_per_doubling"]["value"]), ([], None))
        self.assertNotIn("Elo", self.winrate("assess", "--report", 2).stdout)

    def test_a_thinker_that_repeats_itself_gets_no_narrow_intervals(self):
        command = ["assess", "isola:size=4", "--player", "alphabeta:depth=2",
                   "--doublings", 0, "--games", 40]
        report = self.json(*command)
        play = report["variants"][0]["thinking_play"]
        self.assertEqual((report["repeated_games"], play["favours"]), (39, None))
        self.assertGreater(play["draws"]["high"], 0.7)
        self.assertIn("--opening-plies", self.winrate("assess", "--report", 1).stdout)
        self.assertLess(self.json(*command, "--opening-plies", 2)["repeated_games"], 5)

    def test_a_stored_assessment_prints_in_every_format(self):
        variants = self.assess("dujoku:size=4,players=2/3")
        self.assertEqual(self.json("assess", "--report", 1)["variants"], variants)
        self.assertEqual(len(self.json("report", 1)["matches"]), 10)
        text, markdown, table = (self.winrate("assess", "--report", 1, "--format", name).stdout
                                 for name in ("text", "md", "csv"))
        for shown in text, markdown:
            self.assertIn(f"{100 * variants[1]['random_play']['seat_wins'][2]['value']:.1f}%",
                          shown)
            self.assertIn("8 to 16 playouts", shown)
        rows = {(row["game"], row["match"], row["measure"]): row
                for row in csv.DictReader(io.StringIO(table))}
        self.assertEqual(len(rows), 18 + 20)
        self.assertAlmostEqual(float(rows[variants[0]["game"], "all_doublings", "elo"]["low"]),
                               variants[0]["elo_per_doubling"]["low"], 2)

    def test_an_interrupted_assessment_resumes(self):
        command = ["assess", "box", "--player", "mcts:ms=60000", "--doublings", 0, "--games", 2,
                   "--threads", 1]
        self.winrate("match", "hip", "random", "random", "--games", 2)
        run = self.start(*command)
        while not self.sql("SELECT * FROM game_log WHERE run = 2") and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(), 130)
        self.refused("assess", "--report", 2, saying="unfinished")
        self.assertRegex(self.start(*command).stderr.readline(), "(?i)resum.* run 2")

    def test_bad_input(self):
        many = "/".join(map(str, range(2, 17)))
        for arguments, saying in [
            ([], "needs a GAME"), (["dujoku:size=4/99"], "size=99"), (["dujoku:size=4/"], "size"),
            (["dujoku/hip"], "unknown game"),
            ([f"dujoku:size={many},colours={many},reach=queen/rook/king,players=2/3"], "1000"),
            (["hip", "--player", "random"], "--doublings 0"),
            (["hip", "--player", "mcts:playouts=8"], "halved"),
            (["hip", "--player", "tiles", "--doublings", 0], "cannot play"),
            (["dujoku:players=2/3", "--games", 100], "rounds of 6"),
            (["hip", "--report", 1], "leave out"), (["--report", 1, "--games", 2], "--games"),
        ]:
            self.refused("assess", *arguments, saying=saying)
        self.winrate("match", "hip", "random", "random", "--games", 2)
        self.refused("assess", "--report", 1, saying="no assessment")
