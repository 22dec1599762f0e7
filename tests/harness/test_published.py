"""The forms that a published result may take."""
import csv
import io

from product import ProductTest


class Published(ProductTest):
    def row(self, published, game="hip:size=4", games=2000, **match):
        return self.config({"game": game, "games_per_match": games, "seats": "rotate", "matches": [
            {"players": ["random", "random"], "published": published, **match}]})

    def test_seats_rotate_only_if_the_match_itself_says_so(self):
        for match, seats in ({}, "fixed"), ({"seats": "rotate"}, "rotate"):
            plan = self.json("run", self.row({"wins": 1, "games": 2}, **match), "--dry-run")
            self.assertEqual(plan["matches"][0]["seats"], seats)

    def test_a_percentage_of_paired_games_from_openings(self):
        paired = {"seats": "rotate", "openings": ["a1", "b2"], "opening_plies": 1}
        report = self.json("run", self.row({"score": 0.522, "games": 2000}, **paired))
        match = report["matches"][0]
        published = match["published"]
        self.assertEqual([published[key] for key in ("wins", "draws", "score", "games")],
                         [1044, None, 0.522, 2000])
        self.assertEqual((published["rate"]["value"], published["our_rate"]["value"]),
                         (0.522, match["score"]))
        self.assertIn("52.2% of 2,000", self.winrate("report").stdout)
        row, = csv.DictReader(io.StringIO(self.winrate("report", "--format", "csv").stdout))
        self.assertEqual((row["published_wins"], row["published_score"]), ("1044", "0.522"))
        self.winrate("run", self.row({"score": 0.62, "games": 2000}, **paired), code=1)
        self.winrate("run", self.row({"score": 0.5, "games": 2002}, **paired), code=3)

    def test_draws_count_and_must_agree_too(self):
        ours = self.json("match", "hip:size=4", "random", "random", "--seats", "fixed", "--games",
                         400, "--seed", 2)["matches"][0]
        wins, draws = ours["wins"][0], ours["draws"]
        self.assertGreater(draws, 40)
        report = self.json("run", self.row({"wins": wins, "draws": draws, "games": 400}))
        self.assertAlmostEqual(report["matches"][0]["published"]["rate"]["value"], ours["score"])
        text = self.winrate("report").stdout
        self.assertIn(f"{wins}+{draws}d/400", text)
        self.assertIn("What the first player scores", text)
        self.assertNotIn("wins ", text.partition("d/400")[0])
        self.winrate("run", self.row({"wins": wins + draws // 2, "draws": 0, "games": 400}), code=1)

    def test_the_row_that_is_closest_to_failing_is_named(self):
        report = self.json("run", self.config({"game": "isola:size=4", "matches": [
            {"players": ["random", "random"], "published": {"wins": wins, "games": 20}}
            for wins in (10, 0, 14, 11)]}), code=1)
        self.assertEqual(report["closest_to_failing"], 3)
        for form in "text", "md":
            self.assertIn("row 3 is the closest to failing",
                          self.winrate("report", "--format", form, code=1).stdout)

    def test_mistakes(self):
        for published, saying in [
            ({"games": 9}, '"wins" is missing'),
            ({"wins": 1, "score": 0.5, "games": 9}, 'found "wins" too'),
            ({"draws": 1, "score": 0.5, "games": 9}, 'found "draws" too'),
            ({"wins": 5, "draws": 5, "games": 9}, "at most the 4 games"),
            ({"score": 52.2, "games": 9}, "0 to 1"),
            ({"score": 0.5}, '"games" is missing'),
        ]:
            self.refused("run", self.row(published), saying=saying)
