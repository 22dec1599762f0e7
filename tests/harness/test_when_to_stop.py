"""--precision, the games that a question takes, and who may be the best of a sweep."""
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


class Leaders(RunTest):
    def sweep(self, **swept):
        return self.json("run", self.config({
            "game": "isola:size=5", "games_per_match": 400, "tournament": "gauntlet",
            "players": {"rival": "mobility:depth=5", "own": {"name": "mobility", **swept}}}))

    def test_a_sweep_of_equals_has_no_winner(self):
        report = self.sweep(depth=1, own=[100, 101, 102, 103])
        self.assertEqual([rating.get("may_be_best") for rating in report["ratings"]],
                         [None, True, True, True, True])
        self.assertRegex(report["notes"][0], "4 swept players, but .*cannot tell.*looks better")

    def test_a_clear_winner_is_named(self):
        report = self.sweep(depth=[1, 4])
        best, = (rating["player"] for rating in report["ratings"] if rating.get("may_be_best"))
        self.assertIn("4", best)
        self.assertIn("beyond chance", report["notes"][0])
