"""What a report says of each opening."""
import collections
import json

from product import ProductTest

# Red wins the first at once, and blue the second; the third is open.
BOOK = ["...../xRx../x..xB r", "...../xBx../x..xR b", "xxxxx/RxxxB/xxxxx r"]


class OpeningResults(ProductTest):
    def test_a_sure_seat_needs_different_players_in_it(self):
        config = {"game": "isola", "openings": BOOK, "games_per_match": 60,
                  "matches": [{"players": ["mobility:depth=5", "mobility:own=0,opp=0"]}]}
        openings = self.json("run", self.config(config))["openings"]
        self.assertEqual([(row["opening"], row["position"], row["games"], row["always_won_by_seat"],
                           [loss["player"] for loss in row["lost_by"]]) for row in openings],
                         [(1, BOOK[0], 20, 1, []), (2, BOOK[1], 20, 2, []),
                          (3, BOOK[2], 20, None, ["mobility:own=0,opp=0"])])
        text = self.winrate("report").stdout
        self.assertRegex(text, r"opp=0 loses 1 of 3 openings\n +3 +\d of 20 +xxxxx/R")
        self.assertRegex(text, r"Whoever plays, seat 2 wins 1 of 3 openings\n +2 +20 of 20 ")

        fixed = self.json("run", self.config({**config, "seats": "fixed"}))["openings"]
        self.assertEqual([row["always_won_by_seat"] for row in fixed], [None] * 3)
        config["matches"] = [{"players": ["mobility", "mobility"]}]
        alone = self.json("run", self.config(config))["openings"]
        self.assertEqual([(row["always_won_by_seat"], row["lost_by"]) for row in alone[:2]],
                         [(1, []), (2, [])])

    def test_a_tournament_on_a_shuffled_book_agrees_with_the_stored_games(self):
        book = [f"{column}{row}" for column in "abcd" for row in "1234"]
        report = self.json("run", self.config({
            "game": "hip:size=4", "openings": book, "openings_order": "shuffled",
            "players": ["random", "mobility", "mcts:playouts=5"], "tournament": "round-robin",
            "games_per_match": 22}))
        points = collections.defaultdict(list)
        for start, players, winner in self.sql("SELECT start, players, winner FROM game_log"):
            for seat, player in enumerate(json.loads(players), 1):
                points[start, player].append(0.5 if winner is None else winner == seat)
        self.assertEqual({(row["position"], loss["player"]): (loss["points"], loss["games"])
                          for row in report["openings"] for loss in row["lost_by"]},
                         {key: (sum(won), len(won)) for key, won in points.items()
                          if 2 * sum(won) < len(won)})
        self.assertEqual(len(report["openings"]), 11)
        for row in report["openings"]:
            shown = self.json("show", "hip:size=4", "--moves", book[row["opening"] - 1])
            self.assertEqual((row["position"], row["games"]), (shown["position"], 6))

    def test_a_book_with_nothing_to_show_takes_one_line(self):
        text = self.winrate("run", self.config({
            "game": "isola", "openings": BOOK, "seats": "fixed", "games_per_match": 3,
            "matches": [{"players": ["mobility", "mobility"]}]})).stdout
        self.assertIn("No opening stands out", text)
        self.assertNotIn("Openings on", text)

    def test_a_run_without_a_book_has_no_such_section(self):
        self.assertNotIn("openings", self.json("match", "hip", "random", "random"))
        self.assertNotIn("Openings", self.winrate("report").stdout)
