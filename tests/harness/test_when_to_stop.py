"""--precision, the games that a question takes, and who may be the best of a sweep."""
import json
import shlex

from runs import RunTest

MATCH = ["match", "isola:size=5", "mobility:depth=2", "mobility:depth=1"]


def reach(match):
    return max(match["score"] - match["interval"][0], match["interval"][1] - match["score"])


class Precision(RunTest):
    def first(self, *flags, **options):
        return self.json(*MATCH, *flags, **options)["matches"][0]

    def test_it_stops_at_the_first_precise_pair_on_any_threads(self):
        match = self.first("--precision", 0.03, "--threads", 1)
        self.assertEqual(match["stopped_by"], "precision")
        self.assertLessEqual(reach(match), 0.03)
        self.first("--precision", 0.03, "--threads", 4)
        self.assertEqual(self.games(1), self.games(2))
        self.assertGreater(reach(self.first("--games", match["games"] - 2)), 0.03)
        self.assertEqual(self.json("run", "--from", 1)["games"], match["games"])
        self.assertEqual(self.json("run", "--from", 3, "--precision", 0.03, "--reuse")["games"],
                         match["games"])

    def test_shards_merge_into_the_same_match(self):
        command = [*MATCH, "--precision", 0.05]
        self.refused(*command, "--shard", "1/2", saying="limit")
        for shard in 1, 2:
            self.winrate(*command, "--games", 1000, "--shard", f"{shard}/2", "--db", f"{shard}.db")
        self.assertEqual(self.json("merge", "all.db", "1.db", "2.db")["matches"][0]["signature"],
                         self.first("--precision", 0.05)["signature"])

    def test_a_limit_that_comes_first_is_told(self):
        report = self.json(*MATCH, "--precision", 0.01, "--games", 100)
        self.assertEqual(report["games"], 100)
        self.assertIn("precision", report["notes"][0])

    def test_a_match_has_one_way_to_end(self):
        self.refused(*MATCH, "--precision", 0.01, "--sprt", "0,5", saying="keep one")
        self.refused(*MATCH, "--precision", 0, saying="--precision")
        players = ["random", "mobility"]
        plan = self.json("run", "--dry-run", self.config({
            "game": "isola", "precision": 0.02, "games_per_match": 1000, "matches": [
                {"players": players}, {"players": players, "precision": 0.01},
                {"players": players, "sprt": {"elo0": 0, "elo1": 5}}]}))["matches"]
        self.assertEqual([(own["games"], own["precision"], own["sprt"]) for own in plan],
                         [(1000, 0.02, False), (None, 0.01, False), (None, None, True)])
        self.assertEqual([own["expected_games"] for own in plan[:2]], [1000, 9604])
        self.assertAlmostEqual(plan[2]["expected_games"] / 41860, 1, delta=0.01)


class Extension(RunTest):
    def settle(self, report, code=0):
        """Runs the command that a report offers."""
        extended = self.json(*shlex.split(report["extend"])[1:], code=code)
        self.assertEqual(extended["reused"], report["games"])
        self.assertIsNone(extended["extend"])
        return extended

    def gate(self, *matches):
        return self.json("run", "--db", "my games.db", self.config({
            "game": "isola:size=5", "games_per_match": 40, "matches": [
                {"players": MATCH[2:], **match} for match in matches]}), code=3)

    def test_an_undecided_sprt_says_how_to_go_on(self):
        report = self.json(*MATCH, "--sprt", "0,20", "--games", 40, code=3)
        more = report["matches"][0]["checks"][0]["more_games"]
        text = self.winrate("report", code=3).stdout
        self.assertIn(f"bout {more:,} more games", text)
        self.assertIn(report["extend"], text)
        self.assertTrue(more / 4 < self.settle(report)["games"] - 40 < more * 4)

    def test_an_undecided_limit_says_how_to_go_on_and_shortens_no_other_match(self):
        self.settle(self.gate({"expect": {"min_score": 0.9}}), code=1)
        report = self.gate({"expect": {"min_score": 0.75}},
                           {"players": ["random", "random"], "games_per_match": 3000})
        self.assertIn("--games 3000 ", report["extend"])

    def test_the_offers_settle_a_limit_on_either_side_without_waste(self):
        score, variance = 0.809, 0.145  # of a game, from 100,000 in pairs
        for limit, code in (0.75, 0), (0.9, 1):
            report = self.gate({"expect": {"min_score": limit}})
            # Forty games may flatter the score, so the first offer can fall short; not the second.
            for _ in range(2):
                if report["extend"]:
                    process = self.start(*shlex.split(report["extend"])[1:], "--format", "json")
                    report = json.loads(process.communicate()[0])
            self.assertEqual(process.returncode, code)
            nine_in_ten = variance * ((1.96 + 1.28) / (score - limit)) ** 2
            self.assertLess(report["games"], 2 * nine_in_ten)

    def test_a_precision_that_was_cut_short_says_how_to_go_on(self):
        report = self.json(*MATCH, "--precision", 0.03, "--games", 100)
        self.assertEqual(self.settle(report)["matches"][0]["stopped_by"], "precision")

    def test_no_games_are_offered_where_they_would_not_help(self):
        report = self.json("match", "dujoku:size=2", "random", "random", "--sprt", "-5,5", code=3)
        self.assertIsNone(report["extend"])


class Leaders(RunTest):
    def sweep(self, **swept):
        return self.json("run", self.config({
            "game": "isola:size=5", "games_per_match": 400, "tournament": "gauntlet",
            "players": {"rival": "mobility:depth=4,own=2", "own": {"name": "mobility", **swept}}}))

    def test_a_sweep_of_equals_has_no_winner(self):
        report = self.sweep(depth=1, own=[100, 101, 102, 103])
        self.assertEqual([rating.get("may_be_best") for rating in report["ratings"]],
                         [None, True, True, True, True])
        self.assertRegex(report["notes"][0], "4 swept players, but .*cannot tell.*looks better")

    def test_a_clear_winner_is_named(self):
        report = self.sweep(depth=[1, 3])
        best, = (rating["player"] for rating in report["ratings"] if rating.get("may_be_best"))
        self.assertIn("3", best)
        self.assertIn("beyond chance", report["notes"][0])
