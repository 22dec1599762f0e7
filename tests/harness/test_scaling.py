"""What more search is worth, and single tables of a report."""
import csv
import io
import math
import re

from product import WINRATE, ProductTest

SWEEP = {"game": "connect4", "tournament": "gauntlet", "games_per_match": 200, "players": {
    "base": "mcts:playouts=8", "m": {"name": "mcts", "playouts": [4, 8, 32]}}}


class Scaling(ProductTest):
    def test_gains_are_differences_of_ratings_for_each_doubling(self):
        report = self.json("run", self.config(SWEEP))
        elo = {own["player"]: own["elo"] for own in report["ratings"]}
        low, middle, top = report["scaling"]
        self.assertEqual([(own["player"], own["value"], own["per"]) for own in report["scaling"]],
                         [(f"m(playouts={n})", n, "doubling") for n in (4, 8, 32)])
        self.assertEqual([low["gain"]["value"], middle["mean_gain"]["value"]], [None, None])
        for gain, other, doublings in (top["gain"], middle, 2), (top["mean_gain"], low, 3):
            self.assertAlmostEqual(gain["value"],
                                   (elo[top["player"]] - elo[other["player"]]) / doublings, 3)
            self.assertGreater(gain["low"], 0)
        self.assertEqual(self.json("ratings")["scaling"][-1]["value"], 32)

    def test_margins_hold_the_truth(self):
        gains = []
        for seed in range(60):
            report = self.json("run", self.config({**SWEEP, "game": "connect4:size=5x4"}),
                               "--seed", seed, "--games", 60, "--threads", 1, "--quiet")
            gains.append([own["gain"] for own in report["scaling"][1:]]
                         + [report["scaling"][2]["mean_gain"]])
        long = self.json("run", "config.json", "--seed", 99, "--games", 12000)["scaling"]
        truths = [own["gain"]["value"] for own in long[1:]] + [long[2]["mean_gain"]["value"]]
        errors = [1.96 * (gain["value"] - truth) / (gain["high"] - gain["value"])
                  for row in gains for gain, truth in zip(row, truths)]
        self.assertGreaterEqual(sum(abs(error) < 1.96 for error in errors), 0.9 * len(errors))
        self.assertGreater(math.sqrt(sum(error ** 2 for error in errors) / len(errors)), 0.75)

    def test_arguments_and_variables_make_ladders(self):
        serve = f"{WINRATE} engine isola"
        (self.folder / "bot.sh").write_text(f"exec {serve} mobility:depth=$1\n")
        report = self.json("run", self.config({
            "game": "isola:size=4", "tournament": "gauntlet", "games_per_match": 4,
            "variables": {"depth": [1, 3]}, "players": {
                "base": "random", "plain": "engine:cmd=sh bot.sh {depth},nodes=9",
                "named": f"engine:cmd={serve} mcts:playouts={{depth}}0,depth=1"}}))
        self.assertEqual([(own["ladder"], own["player"], own["parameter"], own["value"], own["per"])
                          for own in report["scaling"]],
                         [(1, "named(depth=1)", "playouts", 10, "doubling"),
                          (1, "named(depth=3)", "playouts", 30, "doubling"),
                          (2, "plain(depth=1)", "depth", 1, "ply"),
                          (2, "plain(depth=3)", "depth", 3, "ply")])

    def test_a_variable_in_a_label_may_hold_an_equals_sign(self):
        report = self.json("run", self.config({
            "game": "isola:size=5", "variables": {"p": ["mobility:depth=2"]}, "games_per_match": 2,
            "matches": [{"players": ["new {p}={p}", "random"]}]}))
        self.assertEqual(report["matches"][0]["players"], ["new mobility:depth=2", "random"])

    def test_steps_that_never_met_have_no_gain(self):
        report = self.json("run", self.config({
            "game": "connect4", "variables": {"n": [4, 8]}, "games_per_match": 10,
            "matches": [{"players": ["mcts:playouts={n}", "mcts:playouts={n},exploration=3"]}]}))
        self.assertEqual((len(report["ratings"]), report["scaling"]), (4, []))

    def test_a_gauntlet_reads_from_the_swept_side(self):
        match = self.json("run", self.config(SWEEP))["matches"][2]
        self.assertEqual(match["players"], ["base", "m(playouts=32)"])
        row = self.winrate("report", "--table", "matches", "--format", "md").stdout.splitlines()[-1]
        self.assertIn(f"| m(playouts=32) | base | {match['wins'][1]} | ", row.replace("\\", ""))
        self.assertIn(f"| {100 * (1 - match['score']):.1f}% |", row)
        self.assertIn(f"| +{-match['elo']['value']:.0f} (+{-match['elo']['high']:.0f} to", row)
        gate = self.config({**SWEEP, "expect": {"min_score": 0}})
        self.assertRegex(self.winrate("run", gate, "--table", "matches").stdout, r"3 +base +m\(")


class Tables(ProductTest):
    def test_each_name_prints_one_table_and_nothing_else(self):
        self.winrate("run", self.config({**SWEEP, "game": ["connect4", "connect4:size=5x4"]}),
                     "--games", 20)
        self.winrate("run", self.config({"game": "hip", "matches": [
            {"players": ["random", "random"], "published": {"wins": 5, "games": 10}}]}))
        for name, command, rows, column in [
                ("matches", ["report", 1], 6, "wins_1"), ("matches", ["report", 2], 1, "wins_1"),
                ("ratings", ["report", 1], 8, "margin"), ("overall", ["report", 1], 4, "margin"),
                ("scaling", ["report", 1], 6, "gain"), ("scaling", ["ratings", 1], 6, "gain"),
                ("overall", ["ratings", 1], 3, "margin"), ("published", ["report", 2], 1, "p")]:
            with self.subTest(name=name, command=command):
                text, md, latex, table = (
                    self.winrate(*command, "--table", name, "--format", form).stdout
                    for form in ("text", "md", "latex", "csv"))
                self.assertEqual([line[:1] for line in md.splitlines()], ["|"] * (rows + 2))
                self.assertEqual(latex.count("\\begin{tabular}"), 1)
                self.assertTrue(latex.endswith("\\bottomrule\n\\end{tabular}}\n"))
                self.assertNotRegex(text, r"(?m)\A\n|\.$")
                found = list(csv.DictReader(io.StringIO(table)))
                self.assertEqual((len(found), column in found[0]), (rows, True))
        cross = self.winrate("report", 1, "--table", "cross-table", "--format", "md").stdout
        self.assertEqual(len(re.findall(r"(?m)^\| connect4:size=5x4 ", cross)), 4)

    def test_a_missing_table_and_a_format_without_tables(self):
        command = ["match", "hip", "random", "random", "--table"]
        self.refused(*command, "matches", "--format", "json", saying="--table goes with")
        self.refused(*command, "scalling", saying='did you mean "scaling"')
        done = self.winrate(*command, "scaling")
        self.assertEqual(done.stdout, "")
        self.assertIn('no table "scaling"', done.stderr)
        self.refused("report", "--table", "ratings", saying='no table "ratings"')
