"""Seats, stopped matches, repeats, cycles and several games, as reports and `ratings` show them."""
import csv
import io
from pathlib import Path

from runs import RunTest

SIGNS = str(Path(__file__).parents[1] / "plugins/signs.c")
HABITS = {"rock": "habit:sign=0", "paper": "habit:sign=1", "scissors": "habit:sign=2"}


class RatingModel(RunTest):
    def tournament(self, players, game="signs", **keys):
        return self.json("run", self.config({
            "game": game, "plugins": [SIGNS], "players": players, "games_per_match": 200,
            "tournament": "round-robin", **keys}))

    def match(self, *arguments, code=0):
        return self.json("match", *arguments, "--plugin", SIGNS, code=code)

    def test_a_cycle_is_named_and_nobody_simply_leads(self):
        for found in self.tournament(HABITS), self.json("ratings"):
            cycle, = found["cycles"]
            self.assertIn(" ".join(cycle), "paper rock scissors paper rock")
            self.assertEqual([own["may_be_best"] for own in found["ratings"]], [True] * 3)
            self.assertRegex(" ".join(found["notes"]), "beats it beyond chance.*a cycle")
            self.assertNotIn("leads", " ".join(found["notes"]))
        rows = csv.DictReader(io.StringIO(self.winrate("ratings", "--format", "csv").stdout))
        self.assertEqual([row["cycle"] for row in rows], ["1"] * 3)

    def test_twins_are_in_cycles_alike(self):
        report = self.tournament({**HABITS, "stone": "habit:sign=0,twin=1"})
        self.assertEqual({label for cycle in report["cycles"] for label in cycle},
                         {*HABITS, "stone"})
        self.assertEqual([own["may_be_best"] for own in report["ratings"]], [True] * 4)

    def test_a_circle_of_first_seats_is_no_cycle(self):
        twins = {name: f"habit:twin={index}" for index, name in enumerate("abc")}
        report = self.json("run", self.config({
            "game": "signs:ties=1", "plugins": [SIGNS], "players": twins, "seats": "fixed",
            "games_per_match": 400,
            "matches": [{"players": list(two)} for two in ("ab", "bc", "ca")]}))
        self.assertEqual(report["cycles"], [])
        seat, = report["seat_advantage"]
        # Two habits show the same sign 76% of the time, so the first seat scores 88%.
        self.assertLess(abs(seat["elo"] - 346), 1.5 * seat["margin"])
        self.assertLess(seat["margin"], 70)
        for own in report["ratings"]:
            self.assertLess(abs(own["elo"]), own["margin"])

    def test_fixed_seats_alone_prove_nothing(self):
        twins = "signs:ties=1", "habit", "habit:twin=1"
        self.match(*twins, "--games", 1000, "--seats", "fixed")
        alone = self.json("ratings")
        self.assertEqual([own["may_be_best"] for own in alone["ratings"]], [True, True])
        self.assertIn("fixed seats cannot tell", " ".join(alone["notes"]))
        self.match(*twins, "--games", 400, "--seed", 2)
        for own in self.json("ratings")["ratings"]:
            self.assertLess(abs(own["elo"]), 1.5 * own["margin"])
            self.assertLess(own["margin"], 30)

    def test_a_failed_sprt_is_rated_above_its_score(self):
        players = "signs", "habit", "habit:twin=1"
        stopped = self.match(*players, "--sprt", "40,80", code=1)
        self.match(*players, "--games", stopped["games"])
        adjusted, plain = (next(own for own in self.json("ratings", run)["ratings"]
                                if own["player"] == players[1]) for run in (1, 2))
        self.assertEqual((stopped["verdict"], adjusted["score"]), ("fail", plain["score"]))
        self.assertGreater(adjusted["elo"], plain["elo"] + 1)

    def test_the_same_games_are_no_new_evidence_from_another_book_or_order(self):
        lines = [f"{a} {b}\n" for a in "abcd" for b in "abcd"]
        players = ["alphabeta:depth=4", "alphabeta:depth=1"]
        margins = []
        for book, order, flags in (lines, 1, []), (lines[3:], 1, []), (lines, -1, []), (
                lines, 1, ["--seats", "fixed"]):
            (self.folder / "book").write_text("".join(book))
            self.match("connect4:size=4", *players[::order], "--openings", "book", "--games",
                       2 * len(book), *flags)
            margins.append(self.json("ratings")["ratings"][0]["margin"])
        for margin in margins[1:]:
            self.assertGreater(margin, 0.9 * margins[0])

    def test_a_report_counts_swapped_names_once(self):
        players = {"a": "alphabeta:depth=4", "b": "alphabeta:depth=1", "c": "alphabeta:depth=2"}
        once, twice = (self.json("run", self.config({
            "game": "connect4:size=4", "players": players, "opening_plies": 3,
            "games_per_match": 40, "matches": [{"players": list(two)} for two in matches]}))
            for matches in (["ab", "bc"], ["ab", "ba", "bc"]))
        for first, second in zip(once["ratings"], twice["ratings"]):
            self.assertGreater(second["margin"], 0.95 * first["margin"])

    def test_a_rerun_under_a_referee_counts_whole_if_any_game_differs(self):
        for _ in range(3):
            (self.folder / "ref").write_text('echo "log $1" >&2; echo $(($1 % 7)) 3\n')
            self.winrate("match", "referee:cmd=sh ref {seed} {1} {2}", "engine:cmd=true a",
                         "engine:cmd=true b", "--games", 8)
        self.assertEqual(self.json("ratings")["games"], 8)
        self.sql("UPDATE games SET scores = '[9,8]' WHERE id = (SELECT max(id) FROM games)")
        self.assertEqual(self.json("ratings")["games"], 16)

    def test_each_game_weighs_the_same_overall(self):
        two = "habit:sign=1", "habit:sign=0"
        self.match("signs", *two, "--games", 4000)
        self.assertNotIn("overall", self.json("ratings"))
        self.match("signs:reversed=1", *two, "--games", 200)
        listed = self.json("ratings")
        self.assertEqual(set(listed["overall"][0]), set(listed["ratings"][0]))
        for own in listed["overall"]:
            elos = [game["elo"] for game in listed["ratings"] if game["player"] == own["player"]]
            self.assertAlmostEqual(own["elo"], sum(elos) / 2)
            self.assertGreater(own["margin"], max(elos))
            self.assertTrue(own["may_be_best"])
        self.assertIn("The order differs between games", " ".join(listed["notes"]))
        self.assertRegex(self.winrate("ratings").stdout,
                         r"(?s)Overall.*Elo by game.*habit:sign=1 +\+\d+ ±\d+ +-\d+ ±\d+")
        anchored = self.json("ratings", "--anchor", two[1])["overall"]
        self.assertIn((two[1], 0, 0),
                      [(own["player"], own["elo"], own["margin"]) for own in anchored])

    def test_a_tournament_starts_with_its_ratings(self):
        self.tournament(HABITS, game={"name": "signs", "ties": [0, 1]})
        self.assertRegex(self.winrate("report").stdout,
                         r"(?s)^[^\n]*\n[^\n]*\n\nOverall ratings\n.*Ratings on.*\nMatches\n")
