"""What reports show, and that every format keeps users' text as text."""
import csv
import itertools
import json
import re
import statistics
import unicodedata
from xml.etree import ElementTree

from pages import Page
from product import ProductTest

NAMES = ['<b>&"x', "=1+1", "</script><!--", "a|b*c*`d`", "深い探索", "{{script}}", "@e\u0301,x"]


def width(text):
    return sum(0 if unicodedata.combining(sign) else 1 + (unicodedata.east_asian_width(sign) == "W")
               for sign in text)


class ReportTest(ProductTest):
    def play(self, players, code=0, **settings):
        if "matches" not in settings:
            settings["tournament"] = "round-robin"
        config = {"game": "isola:size=5x5", "games_per_match": 20, "players": players, **settings}
        return self.json("run", self.config(config), code=code)

    def report(self, form, code=0):
        return self.winrate("report", "--format", form, code=code).stdout


class HostileNames(ReportTest):
    def setUp(self):
        super().setUp()
        self.result = self.play(dict.fromkeys(NAMES, "random"), name=NAMES[0], code=1, matches=[
            {"players": [name, NAMES[0]], "expect": {"min_score": 1}} for name in NAMES])

    def test_json_csv_and_junit(self):
        self.assertEqual([match["players"][0] for match in self.result["matches"]], NAMES)
        rows = list(csv.DictReader(self.report("csv", 1).splitlines()))
        self.assertEqual([row["player_1"] for row in rows],
                         ["'" * (name[0] in "=@") + name for name in NAMES])
        self.assertEqual([float(row["score"]) for row in rows],
                         [match["score"] for match in self.result["matches"]])
        self.winrate("report", "--junit", "out.xml", code=1)
        for case, name in zip(ElementTree.parse(self.folder / "out.xml").iter("testcase"), NAMES):
            self.assertIn(f": {name} vs {NAMES[0]} on", case.get("name"))

    def test_text_columns_line_up(self):
        rows = [line for line in self.report("text", 1).splitlines() if line.endswith("  FAIL")]
        self.assertEqual(len(rows), len(NAMES))
        self.assertEqual(len(set(map(width, rows))), 1)

    def test_markdown(self):
        markup = re.sub(r"\\.", "", self.report("md", 1))
        self.assertNotRegex(markup, r"<|@\w|[^*]\*[^*]|[^`]`[^`]")
        for table in re.findall(r"(?m)(?:^\|.*\n)+", markup):
            self.assertEqual(len({line.count("|") for line in table.splitlines()}), 1)

    def test_html_is_one_page_that_holds_the_report(self):
        source = self.report("html", 1)
        page = Page(source)
        data, games, _ = page.texts("script")
        self.assertEqual(json.loads(data), self.result)
        self.assertEqual(page.texts("b"), [])
        self.assertIn(NAMES[0], page.texts("title")[0])
        self.assertNotRegex(source, r"\b(src=|href=|url\(|@import)")
        self.assertNotIn(str(self.folder), source)
        game = json.loads(games)[-1]
        replay = self.json("replay", 1, game["match"], game["number"])
        self.assertEqual([frame["move"] for frame in game["frames"][1:]], replay["moves"])
        cells = {cell[0]: cell[1] for frame in game["frames"] for cell in frame["cells"]}
        rows = ["".join(cells[5 * row + column] for column in range(5)) for row in range(5)]
        self.assertEqual("/".join(reversed(rows)), replay["positions"][-1].split()[0])


class Figures(ReportTest):
    def test_a_match_agrees_with_its_stored_games(self):
        result = self.play({"a": "mcts:playouts=5", "b": "random"}, game="box")["matches"][0]
        games = [(json.loads(points)[(number - 1) % 2], winner, plies) for number, points, winner,
                 plies in self.sql("SELECT number, points, winner, plies FROM game_log")]
        points, winners, plies = zip(*games)
        self.assertAlmostEqual(result["by_player"][0]["points"]["value"], statistics.mean(points))
        self.assertAlmostEqual(result["mean_plies"], statistics.mean(plies))
        self.assertAlmostEqual(result["first_seat"]["value"],
                               (winners.count(1) + winners.count(None) / 2) / 20)
        self.assertEqual(sum(i * count for i, count in enumerate(result["pairs"])),
                         2 * result["wins"][0] + result["draws"])
        self.assertRegex(self.report("text"), "game score +points +time a move")

    def test_only_a_game_that_has_points_shows_them(self):
        self.play({"a": "random", "b": "random"}, game=["dujoku:size=4", "box"])
        table = self.report("md").split("Mean scores")[1].split("###")[0]
        self.assertEqual([row.count("±") for row in table.splitlines() if "±" in row], [2, 4])
        self.assertEqual([bool(row["points_1"]) for row in
                          csv.DictReader(self.report("csv").splitlines())], [False, True])

    def test_an_odd_game_is_played_and_explained(self):
        report = self.json("match", "isola", "mobility", "random", "--games", 7)
        self.assertEqual((report["games"], sum(report["matches"][0]["pairs"])), (7, 3))
        self.assertIn("(1 game) counts in wins", report["notes"][0])
        lone = self.winrate("match", "isola", "mobility", "random", "--games", 1).stdout
        self.assertNotRegex(lone + self.report("csv") + self.report("md"), r"\b(nan|inf)\b")

    def test_one_pair_claims_no_superiority(self):
        def summary(games):
            return self.winrate("match", "isola", "mobility", "random", "--games", games).stdout
        self.assertNotIn("superiority", summary(2))
        self.assertIn("superiority over 99.9%", summary(100))

    def test_three_players_are_credited_by_name(self):
        report = self.play({"a": "random", "b": "random", "strong": "mcts:playouts=100"},
                           game="dujoku:players=3", games_per_match=60)
        result = report["matches"][0]
        scores = [player["score"] for player in result["by_player"]]
        self.assertGreater(scores[2]["low"], max(scores[0]["high"], scores[1]["high"]))
        self.assertTrue(result["elo"]["low"] < 0 < result["elo"]["high"])
        leader = report["ratings"][0]
        self.assertEqual((leader["player"], leader["elo"] > leader["margin"]), ("strong", True))
        self.assertIn("who is placed ahead", report["notes"][0])

    def test_a_training_has_a_learning_curve(self):
        self.winrate("train", "dujoku:size=4", "--out", "net", "--generations", 1, "--games", 8,
                     "--playouts", 8, "--width", 64, "--layers", 1, "--opponent", "random",
                     "--rating-games", 10)
        report = self.json("report")
        untrained, trained = report["generations"]
        self.assertIsNone(untrained["policy_loss"])
        self.assertEqual(trained["score"]["value"], report["matches"][0]["score"])
        self.assertRegex(self.report("text"), rf"\n +1 +8 .* {trained['policy_loss']:.3f} ")


class Ratings(ReportTest):
    def test_a_hundred_players_stay_readable(self):
        weights = {"name": "mobility", "own": list(range(10)), "opp": list(range(10))}
        report = self.play({"m": weights}, games_per_match=2)
        self.assertEqual((len(report["ratings"]), len(report["cross_table"])), (100, 4950))
        self.assertAlmostEqual(sum(rating["elo"] for rating in report["ratings"]), 0, places=6)
        lines = self.report("text").splitlines()
        self.assertLess(len(lines), 230)
        self.assertLess(max(map(len, lines)), 115)
        self.assertLess(len(self.report("md")), 65536)

    def test_clones_of_an_opponent_do_not_narrow_the_interval(self):
        clones = {f"clone {number}": "mobility" for number in range(9)}
        report = self.play({"odd": "mobility:opp=3", **clones}, games_per_match=400)
        rating = next(rating for rating in report["ratings"] if rating["player"] == "odd")
        one = report["matches"][0]
        self.assertAlmostEqual(rating["interval"][0], one["interval"][0], delta=0.002)
        self.assertGreater(rating["margin"], 0.8 * (one["elo"]["high"] - one["elo"]["value"]))

    def test_sweeps_and_pools_get_a_note(self):
        players = {"a": "random", "b": "random", "c": "random", "top": "mobility:depth=3"}
        report = self.play(players, game="isola", games_per_match=6,
                           matches=[{"players": ["a", "b"]}, {"players": ["top", "c"]}])
        self.assertEqual({rating["player"]: (rating["pool"], rating["unbounded"])
                          for rating in report["ratings"]},
                         {"a": (1, False), "b": (1, False), "c": (2, True), "top": (2, True)})
        self.assertRegex(" ".join(report["notes"]), "One drawn game.*2 pools that never met")

    def test_the_cross_table_adds_up_both_seat_orders(self):
        players = {"a": "mobility", "b": "random", "c": "mobility:opp=3"}
        report = self.play(players, seats="fixed", matches=[
            {"players": pair} for pair in itertools.permutations(players, 2)])
        for cell in report["cross_table"]:
            wins = sum(match["wins"][match["players"].index(cell["player"])]
                       for match in report["matches"]
                       if set(match["players"]) == {cell["player"], cell["opponent"]})
            self.assertEqual((cell["games"], cell["score"]), (40, wins / 40))
