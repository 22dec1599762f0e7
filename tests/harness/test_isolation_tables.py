"""The two published tables on Isolation, against large samples from an independent program."""
import math

from product import SANITIZED, ProductTest, reference_rows

GAMES = 20 if SANITIZED else 2000
LEE = ["-3 -1 -1 -1 -1 -1 -1 -1 -1 -1 -3", "-1 0 0 0 0 0 0 0 0 0 -1",
       "-1 0 0 .5 .5 .5 .5 .5 0 0 -1", "-1 0 0 .5 1 1 1 .5 0 0 -1", "-1 0 0 .5 1 2 1 .5 0 0 -1"]


def spec_of(formula, depth):
    table = f",table={' / '.join(LEE + LEE[-2::-1])}" if "table" in formula else ""
    return "random" if depth == "0" else f"minimax:depth={depth},eval={formula}{table}"


class Tables(ProductTest):
    def check(self, table):
        rows = [row[1:] for row in reference_rows("isolation-win-rates.tsv") if row[0] == table]
        code = 3 if SANITIZED else 0  # fewer games than were published
        matches = self.json("run", f"isolation-{table}", "--games", GAMES, code=code)["matches"]
        self.assertEqual(len(matches), len(rows))
        for match, (*players, percent, wins, games, plies) in zip(matches, rows):
            with self.subTest(players):
                self.assertEqual((match["published"]["games"], match["seats"]), (400, "rotate"))
                self.assertAlmostEqual(100 * match["published"]["rate"]["value"], float(percent))
                rate, spread = int(wins) / int(games), 1 / GAMES + 1 / int(games)
                self.assertLess(abs(match["score"] - rate),
                                4 * math.sqrt(rate * (1 - rate) * spread))
                lengths = [length for length, in self.sql(
                    "SELECT plies FROM game_log WHERE run = 1 AND match = ?", match["match"])]
                mean = sum(lengths) / GAMES
                variance = sum((length - mean) ** 2 for length in lengths) / (GAMES - 1)
                self.assertLess(abs(mean - float(plies)), 4 * math.sqrt(variance * spread))

                # The row's own formulas play the very games of the config's players.
                self.winrate("match", "isolation", spec_of(*players[:2]), spec_of(*players[2:]),
                             "--opening-plies", 2, "--games", 10, "--db", f"{match['match']}.db")
                query = "SELECT number, moves FROM game_log WHERE match = ? AND number <= 10"
                self.assertEqual(set(self.sql(query, 1, db=f"{match['match']}.db")),
                                 set(self.sql(query, match["match"])))

    def test_becker(self):
        self.check("becker")

    def test_lee(self):
        self.check("lee")
