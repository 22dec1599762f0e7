"""`export`, and the swept values and ratings in a report's CSV."""
import csv
import io
import json

from product import ProductTest

NAME = 'a, "b"'
SWEEP = {"game": {"name": "squares", "size": [3, 4]}, "games_per_match": 6,
         "players": {NAME: "random", "m": {"name": "mcts", "playouts": [2, 10]}},
         "tournament": "round-robin"}


class Export(ProductTest):
    def rows(self, *command):
        return list(csv.DictReader(io.StringIO(self.winrate(*command).stdout)))

    def test_each_row_is_a_stored_game(self):
        self.winrate("run", self.config(SWEEP))
        rows = self.json("export")
        games = self.sql("SELECT match, number, players, winner, scores, plies, moves "
                         "FROM game_log ORDER BY 1, 2")
        self.assertEqual(len(rows), 36)
        for row, (match, number, players, winner, scores, plies, moves) in zip(rows, games):
            players, scores = json.loads(players), json.loads(scores)
            self.assertEqual([row[key] for key in ("match", "number", "round", "plies", "moves")],
                             [match, number, (number + 1) // 2, plies, moves])
            self.assertEqual((row["winner_seat"], row["winner"]),
                             (winner, winner and players[winner - 1]))
            for i in "12":
                seat = row[f"seat_{i}"]
                self.assertEqual((row[f"player_{i}"], row[f"game_score_{i}"], row[f"score_{i}"]),
                                 (players[seat - 1], scores[seat - 1],
                                  0.5 if winner is None else int(winner == seat)))
                swept = row[f"player_{i}_playouts"]
                self.assertEqual(row[f"player_{i}"], f"m(playouts={swept})" if swept else NAME)
            self.assertIn(f"size={row['game_size']}", row["game"])
        self.assertEqual({row["winner_seat"] for row in rows}, {None, 1, 2})

        def as_text(row):
            return {key: "" if value is None else str(value) for key, value in row.items()
                    if key != "seconds"}
        self.assertEqual([*map(as_text, self.rows("export", 1))], [*map(as_text, rows)])

    def test_three_players_share_a_point_as_in_the_report(self):
        match = self.json("match", "dujoku:size=4,players=3", "random", "random", "mcts:playouts=5",
                          "--games", 120)["matches"][0]
        rows = self.json("export")
        for i, player in enumerate(match["by_player"], 1):
            self.assertAlmostEqual(sum(row[f"score_{i}"] for row in rows) / 120,
                                   player["score"]["value"])

    def test_a_forfeit_names_the_player(self):
        (self.folder / "bot").write_text("""#!/bin/sh
            while read -r word rest; do case $word in
            ugi) echo ugiok;; isready) echo readyok;; go) echo bestmove zz;; quit) exit;;
            esac; done""")
        (self.folder / "bot").chmod(0o755)
        self.winrate("run", self.config({
            "game": "hip", "games_per_match": 2, "players": {"=bot": "engine:cmd=./bot"},
            "matches": [{"players": ["random", "=bot"]}]}))
        self.assertEqual([(row["winner"], row["termination"], row["forfeiter"])
                          for row in self.rows("export")], [("random", "illegal", "'=bot")] * 2)

    def test_a_tuning_has_the_values_that_each_game_was_played_with(self):
        """This referee gives each seat its bot's bid for a score."""
        (self.folder / "referee.sh").write_text('shift; for seat; do sh -c "$seat"; done\n')
        tune = ["tune", "referee:cmd=sh referee.sh {seed} {1} {2}",
                "engine:cmd=printenv Bid,env=Bid=0..1000", "--games", 64, "--check-games", 2]
        best = self.json(*tune)["parameters"]["Bid"]
        rows = self.json("export")
        bids = [(row["player_1_Bid"], row["player_2_Bid"]) for row in rows]
        self.assertEqual(bids, [(row["game_score_1"], row["game_score_2"]) for row in rows])
        self.assertEqual((len(bids), bids[0]), (66, (best, 500)))
        self.assertGreater(len(set(bids)), 20)
        self.winrate(*tune, "engine:cmd=echo 7")
        rows = self.rows("export")
        self.assertNotIn("player_2_Bid", rows[0])
        self.assertEqual([row["player_1_Bid"] for row in rows],
                         [row["game_score_1"] for row in rows])

    def test_bad_requests(self):
        self.winrate("match", "hip", "random", "random", "--games", 2)
        self.refused("export", 2, saying="run 2")
        self.refused("export", "--format", "md", saying="csv")

    def test_a_reports_csv_has_ratings_and_swept_values(self):
        report = self.json("run", self.config(SWEEP))
        ratings = {(row["game"], row["player"]): row for row in report["ratings"]}
        rows = self.rows("report", "--format", "csv")
        self.assertEqual([(row["player_1_playouts"], row["player_2_playouts"]) for row in rows],
                         [("", "2"), ("", "10"), ("2", "10")] * 2)
        for row in rows:
            for i in "12":
                rating = ratings[row["game"], row[f"player_{i}"]]
                self.assertAlmostEqual(float(row[f"rating_{i}"]), rating["elo"], 4)
                self.assertAlmostEqual(float(row[f"rating_margin_{i}"]), rating["margin"], 4)
