"""Shards, merged, give what one machine gives."""
from runs import RunTest

EXPERIMENT = {"game": "isola:size=5", "matches": [
    {"players": ["mobility", "random"], "games_per_match": 101, "expect": {"min_score": 0.6}},
    {"players": ["mobility:depth=3", "random"], "games_per_match": 1000, "opening_plies": 2,
     "sprt": {"elo0": 0, "elo1": 30}},
    {"players": ["random"] * 3, "game": "dujoku:players=3", "games_per_match": 20},
    {"players": ["random", "random"], "games_per_match": 2, "seats": "fixed"}]}


class Shards(RunTest):
    def shard(self, index, *more, count=3, db=None):
        return self.json("run", self.config(EXPERIMENT), "--shard", f"{index}/{count}",
                         "--db", db or f"{index}.db", *more)

    def assert_as_one_machine(self, merged):
        whole = self.json("run", self.config(EXPERIMENT))
        self.assertEqual((merged["run"], merged["verdict"]), (1, "pass"))
        self.assertEqual(self.games(1, "all.db"), self.games(whole["run"]))
        for ours, theirs in zip(merged["matches"], whole["matches"]):
            for field in ("games", "wins", "interval", "llr", "verdict", "signature"):
                self.assertEqual(ours.get(field), theirs.get(field))

    def test_merging_gives_the_whole_and_is_safe_to_repeat(self):
        self.assertEqual([self.shard(index)["verdict"] for index in (1, 2, 3)], [None] * 3)
        for inputs in (("1.db", "2.db", "3.db"), ("3.db", "1.db", "2.db", "1.db")):
            self.assert_as_one_machine(self.json("merge", "all.db", *inputs))
        self.assertEqual(self.json("runs", "--db", "all.db")["runs"][0]["verdict"], "pass")
        self.winrate("verify", "--db", "all.db")

    def test_shards_may_share_a_database(self):
        for index in range(1, 8):
            self.shard(index, count=7, db="shared.db")
        self.assert_as_one_machine(self.json("merge", "all.db", "shared.db"))

    def test_each_shard_gets_its_part_of_every_match(self):
        parts = [[match["games"] for match in self.shard(index)["matches"]] for index in (1, 2, 3)]
        self.assertEqual([sorted(match) for match in zip(*parts)],
                         [[33, 34, 34], [332, 334, 334], [6, 6, 8], [0, 1, 1]])

    def test_a_finished_shard_does_nothing_when_repeated(self):
        self.shard(1)
        before = (self.folder / "1.db").read_bytes()
        self.assertEqual((self.shard(1)["run"], self.shard(1)["verdict"]), (1, None))
        self.assertEqual((self.folder / "1.db").read_bytes(), before)

    def test_missing_and_unfinished_shards_are_named_and_never_pass(self):
        self.shard(1)
        self.shard(3)
        self.sql("DELETE FROM games WHERE id = (SELECT min(id) FROM games WHERE id > 3 << 40)",
                 db="3.db")
        self.sql("UPDATE runs SET finished = 0", db="3.db")
        self.assertIn(": 2/3, 3/3;", self.winrate("merge", "all.db", "1.db", "3.db", code=3).stderr)
        self.winrate("report", "--db", "all.db", code=3)
        self.shard(2)
        self.shard(3)
        self.assert_as_one_machine(self.json("merge", "all.db", "1.db", "2.db", "3.db"))

    def test_shards_that_do_not_fit_are_refused(self):
        self.shard(1)
        self.shard(2, "--seed", 2)
        self.shard(3)
        self.sql("UPDATE runs SET build = 'other'", db="3.db")
        self.shard(4, count=4)
        self.winrate("match", "isola", "random", "random", "--db", "5.db")
        for db, saying in (("2.db", "different experiment"), ("3.db", "one build"),
                           ("4.db", "one of 4 shards"), ("5.db", "no shard"), ("6.db",
                                                                               "cannot read")):
            self.refused("merge", "all.db", "1.db", db, saying=(db, saying))
        self.refused("merge", "1.db", "1.db", saying="a file of its own")

    def test_bad_shards_are_refused(self):
        for shard in ("0/3", "4/3", "1", "1/3x", "a/b"):
            self.refused("run", self.config(EXPERIMENT), "--shard", shard, saying="I/N")
        self.refused("match", "isola", "random", "random", "--sprt", "0,5", "--shard", "1/2",
                     saying="game limit")
