"""What a verdict or a table must not be fooled by."""
from runs import RunTest

PLAYERS = {"a": "mobility", "b": "mobility:own=1", "c": "mobility:own=3"}


class Verdicts(RunTest):
    def test_an_sprt_ends_when_both_bounds_are_ruled_out(self):
        matches = [self.json("match", "dujoku:size=2", "random", "random", "--sprt", "-5,5",
                             "--threads", threads, code=3)["matches"][0] for threads in (1, 3)]
        self.assertEqual([(match["stopped_by"], match["games"]) for match in matches],
                         [("neither_bound", 1628)] * 2)
        self.assertIn("rule out both", matches[0]["checks"][0]["seen"])

    def test_three_scores_add_up_to_one(self):
        match = self.json("match", "dujoku:players=3", "mcts:playouts=20", "random", "random",
                          "--games", 60)["matches"][0]
        self.assertGreater(match["draws"], 0)
        self.assertAlmostEqual(sum(own["score"]["value"] for own in match["by_player"]), 1)

    def test_copies_of_a_match_add_no_evidence(self):
        def tables(*lengths):
            matches = [{"players": ["a", "b"], "games_per_match": games} for games in lengths]
            report = self.json("run", self.config({
                "game": "isola:size=5", "players": PLAYERS,
                "matches": matches + [{"players": ["b", "c"]}]}))
            return [{**rating, "seconds_per_move": None} for rating in report["ratings"]], \
                report["cross_table"]
        self.assertEqual(tables(40), tables(20, 40, 40, 10))

    def test_matches_from_other_openings_are_not_compared(self):
        books = ["xxxxx/xxxxx/RxxxB/xxxxx/xxxxx r", "Rx.xx/...xx/xxxBx/xxxxx/xxxxx r"]
        for book in books + books[:1]:
            (self.folder / "book").write_text(book)
            self.winrate("match", "isola", "mobility", "mobility", "--seats", "fixed",
                         "--openings", "book")
        self.refused("compare", 1, 2, saying="openings")
        self.assertEqual(self.json("compare", 1, 3)["matches"][0]["change"], "identical")

    def test_a_partial_merge_says_what_its_llr_covers(self):
        for shard in 1, 2:
            self.winrate("match", "isola:size=5", "random", "random", "--sprt", "0,5", "--games",
                         600, "--shard", f"{shard}/3", "--db", f"{shard}.db")
        report = self.json("merge", "all.db", "1.db", "2.db", code=3)
        self.assertRegex(report["matches"][0]["checks"][0]["seen"],
                         r"over the first [012] pairs?, with (198|199|200) more beyond a missing")

    def test_an_unfinished_published_row_says_so(self):
        config = self.config({"game": "isola:size=5", "games_per_match": 100, "matches": [
            {"players": ["random", "random"], "seats": "fixed",
             "published": {"wins": 10, "games": 20}}]})
        self.winrate("run", config, "--shard", "1/2", "--db", "1.db")
        text = self.winrate("merge", "all.db", "1.db", code=3).stdout
        self.assertIn("UNFINISHED", text)
        self.assertNotIn("few", text.lower())
