"""Verdicts and exit codes: expectations, SPRTs, published rows, JUnit and compare."""
import csv
import json
import shlex
import signal
import sqlite3
import time
from pathlib import Path
from xml.etree import ElementTree

from product import ROOT, WINRATE, ProductTest

CODES = {None: 0, "pass": 0, "fail": 1, "inconclusive": 3}
MOCK = str(Path(WINRATE).parent / "tests/mock_engine")
PLAYERS = {"good": "mobility", "twin": "mobility", "bad": "random",
           "rigid": {"name": "engine", "cmd": [MOCK, "ugi", "none"]},
           "cheat": {"name": "engine", "cmd": [MOCK, "ugi", "answer", "zzz"]}}


def match(players, **settings):
    return {"players": players.split(), **settings}


class GateTest(ProductTest):
    def experiment(self, *matches, players=None, **settings):
        return self.config({"game": "isola:size=6x6", "games_per_match": 200,
                            "players": {**PLAYERS, **(players or {})}, "matches": matches,
                            **settings})

    def judge(self, verdict, *matches, **settings):
        report = self.json("run", self.experiment(*matches, **settings), code=CODES[verdict])
        self.assertEqual(report["verdict"], verdict)
        return report

    def first(self, verdict, *matches, **settings):
        return self.judge(verdict, *matches, **settings)["matches"][0]


class Expectations(GateTest):
    def test_each_has_three_verdicts(self):
        sprt = {"elo0": 0, "elo1": 30}
        normalized = {**sprt, "model": "normalized"}
        cases = [
            ("pass", match("good bad", expect={"min_score": 0.8})),
            ("fail", match("bad good", expect={"min_score": 0.2})),
            ("inconclusive", match("good twin", expect={"min_score": 0.5})),
            ("pass", match("bad good", expect={"max_score": 0.2})),
            ("fail", match("good bad", expect={"max_score": 0.8})),
            ("inconclusive", match("good twin", expect={"max_score": 0.5})),
            ("pass", match("bad bad", game="box", expect={"min_points": 120})),
            ("fail", match("bad bad", game="box", expect={"min_points": 180})),
            ("inconclusive", match("bad bad", game="box", expect={"min_points": 150})),
            ("pass", match("good bad", sprt=sprt)),
            ("fail", match("bad good", sprt=normalized)),
            ("inconclusive", match("good bad", sprt=sprt, games_per_match=4)),
            (None, match("good bad"))]
        for verdict, one in cases:
            with self.subTest(one):
                self.assertEqual(self.first(verdict, one)["verdict"], verdict)
                self.winrate("report", code=CODES[verdict])

    def test_a_limit_at_the_end_of_the_scale_is_about_every_game(self):
        sweep = {"game": "isola:size=5x5", "seats": "fixed", "games_per_match": 10}
        players = {"sharp": "mobility:own=1,opp=2,depth=3"}
        self.judge("pass", match("sharp sharp", expect={"min_score": 1}, **sweep), players=players)
        self.judge("fail", match("good twin", expect={"min_score": 1}))
        self.judge("fail", match("good twin", expect={"max_score": 0}))

    def test_a_signature_pins_the_games(self):
        signature = self.first(None, match("good bad"))["signature"]
        pinned = match("good bad", expect={"signature": signature})
        self.judge("pass", pinned)
        self.assertNotIn("version", self.first("fail", pinned, seed=2)["checks"][0]["seen"])
        older = match("good bad", expect={"signature": "0.0.1:" + signature.split(":")[1]})
        self.judge("pass", older)
        self.assertIn("version changed", self.first("fail", older, seed=2)["checks"][0]["seen"])

    def test_a_failure_says_what_happened_and_how_to_see_it(self):
        config = self.experiment(match("good bad", expect={"min_score": 0.5}),
                                 match("good twin", expect={"min_score": 0.5}),
                                 match("twin good", expect={"min_score": 0.9}), match("good bad"))
        database = self.folder / "my runs.db"
        text = self.winrate("run", config, "--db", database, "--junit", "out.xml", code=1).stdout
        self.assertRegex(text, r"FAIL: match 3, twin vs good on isola:size=6x6\n"
                               r" +Expected +a score of at least 90%\n +Seen +\d\d\.\d% \(")
        self.assertNotIn(str(self.folder), text)
        command = shlex.split(text.rpartition("Replay")[2].splitlines()[0], comments=True)
        game = self.json(*command[1:])
        self.assertEqual((game["match"], game["players"][game["winner"] - 1]), (3, "good"))

        markdown = self.winrate("report", "--db", database, "--format", "md", code=1).stdout
        self.assertLess(markdown.index("winrate replay 1 3"), markdown.index("| verdict |"))
        suite = ElementTree.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors", "skipped")],
                         ["4", "1", "1", "1"])
        self.assertEqual([case[0].tag for case in suite.iter("testcase")],
                         ["system-out", "error", "failure", "skipped"])
        self.assertIn("winrate replay 1 3", suite.find("testcase/failure").text)

    def test_forfeits_never_pass_silently(self):
        gate = match("good cheat", games_per_match=10, expect={"min_score": 0.5})
        result = self.first("fail", gate)
        self.assertEqual([check["verdict"] for check in result["checks"]], ["inconclusive", "fail"])
        self.assertEqual((result["games"], result["stopped_by"]), (2, "forfeits"))
        self.assertIn("stopped", result["checks"][1]["seen"])
        gate["expect"]["max_forfeits"] = 4
        for threads in 1, 4:
            report = self.json("run", self.experiment(gate), "--threads", threads, code=1)
            self.assertEqual(report["matches"][0]["by_player"][1]["forfeits"]["illegal"], 6)
        gate["expect"]["max_forfeits"] = 10
        self.judge("pass", gate)
        self.assertRegex(self.winrate("report").stdout, r"Forfeits\n.*\n1 +cheat +10 +0 +0\n")

    def test_repeated_games_count_once(self):
        gate = match("rigid rigid", game="isola:size=4x4", games_per_match=204,
                     sprt={"elo0": -10, "elo1": 0})
        report = self.judge("inconclusive", gate)
        self.assertEqual(report["matches"][0]["repeats"], 202)
        self.assertIn("opening_plies", report["notes"][0])

    def test_an_sprt_stops_with_finite_figures_when_one_side_wins_everything(self):
        for model in "logistic", "normalized":
            gate = match("sharp sharp", game="isola:size=5x5", seats="fixed", games_per_match=5000,
                         sprt={"elo0": 0, "elo1": 10, "model": model})
            result = self.first("pass", gate, players={"sharp": "mobility:own=1,opp=2,depth=3"})
            self.assertEqual(result["wins"], [result["games"], 0])
            self.assertEqual(result["sprt"]["path"][-1], [result["games"], result["llr"]])
            self.assertEqual((result["elo"]["high"], result["interval"][1]), (None, 1))
            self.assertRegex(self.winrate("report").stdout, rf"(?s)Elo +≥ \d+.*{model} model")

    def test_a_shard_has_no_verdict(self):
        config = self.experiment(match("bad good", expect={"min_score": 0.9}))
        report = self.json("run", config, "--shard", "1/2")
        self.assertEqual((report["verdict"], report["matches"][0]["verdict"]), (None, None))

    def test_an_unfinished_run_never_passes(self):
        process = self.start("run", "--threads", 1, self.experiment(
            match("good bad", expect={"min_score": 0.5}, games_per_match=10**9)))
        while process.poll() is None and self.stored_games() < 100:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        process.communicate()
        report = self.json("report", "--junit", "out.xml", code=3)
        self.assertGreater(report["matches"][0]["interval"][0], 0.5)
        self.assertEqual(report["matches"][0]["verdict"], "inconclusive")
        self.assertEqual(ElementTree.parse(self.folder / "out.xml").getroot().get("errors"), "2")
        self.winrate("compare", 1, 1, code=3)

    def stored_games(self):
        if not (self.folder / "results/winrate.db").exists():
            return 0
        try:
            return len(self.sql("SELECT 1 FROM game_log LIMIT 100"))
        except sqlite3.OperationalError:
            return 0


class Published(GateTest):
    def test_swapped_depths_are_not_reproduced(self):
        config = json.loads((ROOT / "configs/isola-published.json").read_text())
        config["matches"] = config["matches"][9:11]
        text = self.winrate("run", self.config(config), "--games", 20).stdout
        self.assertRegex(text, r"defensive-5 +defensive-3 .* consistent with +18/20 +90% +70–97%")
        self.assertIn("another machine", text)
        players = config["players"]
        players["defensive-3"], players["defensive-5"] = (players["defensive-5"],
                                                          players["defensive-3"])
        text = self.winrate("run", self.config(config), "--games", 20, code=1).stdout
        self.assertIn("DIFFERS FROM", text)

    def test_fewer_games_than_were_published_are_inconclusive(self):
        self.judge("inconclusive", match("good bad", published={"wins": 0, "games": 201}))

    def test_a_row_in_the_tail_passes_only_in_a_long_table(self):
        wins = self.first(None, match("good twin", seats="fixed"))["wins"][0]
        odd = match("good twin", published={"wins": wins + 23, "games": 200})
        usual = match("good twin", published={"wins": wins, "games": 200})
        self.assertLess(self.first("fail", odd)["published"]["p"], 0.05)
        row = self.first("pass", odd, *[usual] * 7)["published"]
        self.assertAlmostEqual(row["p_adjusted"], 8 * row["p"])
        for form in "text", "md", "latex":
            self.assertRegex(self.winrate("report", "--format", form).stdout,
                             rf"{row['p']:.3f}[ |&]+{row['p_adjusted']:.3f}")


class Compare(GateTest):
    def changes(self, *arguments, code):
        return [row["change"] for row in self.json("compare", *arguments, code=code)["matches"]]

    def test_it_finds_the_match_that_changed(self):
        matches = match("good bad"), match("twin bad"), match("twin twin")
        self.judge(None, *matches)
        self.judge(None, *matches, seed=2)
        self.judge(None, match("bad bad"), matches[2], match("bad good"), matches[1],
                   players={"good": "mobility:own=0,opp=0"})
        self.assertEqual(self.changes(1, 2, code=0), ["none"] * 3)
        self.assertEqual(self.changes(1, 3, code=1), ["worse", "identical", "identical"])
        self.assertEqual(self.changes(3, 1, code=1), ["identical", "worse", "identical"])
        text = self.winrate("compare", 1, 3, code=1).stdout
        self.assertRegex(text, r"good +bad .* WORSE")
        self.assertIn("1 only in the second", text)
        lines = self.winrate("compare", 1, 3, "--format", "csv", code=1).stdout.splitlines()
        row = next(csv.DictReader(lines))
        self.assertEqual(row["after_match"], "3")
        self.assertAlmostEqual(float(row["difference"]),
                               float(row["after_score"]) - float(row["before_score"]))
        self.assertAlmostEqual(float(row["p_adjusted"]) / float(row["p"]), 3, places=5)

    def test_the_second_run_may_be_in_another_database(self):
        self.winrate("match", "isola", "random", "random", "--db", "old.db")
        self.winrate("match", "isola", "mobility", "random", "--db", "new.db")
        both = 1, 1, "--db", "old.db", "--after-db", "new.db"
        self.assertEqual(self.changes(*both, code=1), ["better"])
        self.assertEqual(self.changes(*both, "--fail-on", "worse", code=0), ["better"])

    def test_it_says_when_the_referee_has_changed(self):
        for scores in "2\\n1", "2\\n1", "1\\n2":
            (self.folder / "referee.sh").write_text(f"printf '{scores}\\n'\n")
            self.winrate("match", "referee:cmd=sh referee.sh {1} {2}", "engine:cmd=true",
                         "engine:cmd=false", "--games", 2, "--fresh")
        for after, changed in (2, False), (3, True):
            def compare(form):
                return self.winrate("compare", 1, after, "--format", form).stdout
            self.assertEqual("The rules may differ" in compare("text"), changed)
            self.assertEqual(json.loads(compare("json"))["matches"][0]["rules_changed"], changed)
            row, = csv.DictReader(compare("csv").splitlines())
            self.assertEqual(row["rules_changed"], str(int(changed)))

    def test_runs_must_exist_and_share_a_match(self):
        self.winrate("match", "isola", "random", "random")
        self.winrate("match", "hip", "random", "random")
        self.refused("compare", 1, 2, saying="no match in common")
        self.refused("compare", 1, 9, saying="9")
        self.refused("compare", 1, 1, "--after-db", "missing.db", saying="missing.db")
