"""Formulas as a user meets them: in specs, configs, `analyze` and `list`."""
import os

from product import ProductTest

POSITION = "xxx.x/xxxxx/xRx.B/xxxxx/x.xxx r"
TABLE = [[0, 0, 0, 0, 0], [0, 0, 9, 0, 0], [0, 1, 0, 0, 4], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]
TABLE_TEXT = "/".join(" ".join(map(str, row)) for row in TABLE)


class Formulas(ProductTest):
    def analyze(self, player):
        return self.json("analyze", "isola", player, "--position", POSITION)

    def games(self, game, *players, db="a.db"):
        self.winrate("match", game, *players, "--games", 20, "--db", db)
        return self.sql("SELECT moves FROM game_log ORDER BY number", db=db)

    def labels(self, player):
        config = self.config({"game": "isola:size=5x5", "tournament": "gauntlet",
                              "games_per_match": 2, "players": {"r": "random", "m": player}})
        return [match["players"][1] for match in self.json("run", config)["matches"]]

    def test_analyze_shows_each_term(self):
        seen = self.analyze(
            f"minimax:eval=max(own, 9) - k*opp + own_table,k=0.5,table={TABLE_TEXT}")
        wanted = {"own": 8, "opp": 4, "ply": 3, "own2": 16, "opp2": 12, "own_x": 1, "opp_centre": 2,
                  "distance": 3, "shared": 0, "own_area": 20, "own_table": 1, "opp_table": 4}
        self.assertEqual({name: seen["terms"][name] for name in wanted}, wanted)
        self.assertEqual(seen["formula"], 9 - 2 + 1)
        self.assertEqual(seen["value"], 9 - 1.5 + 9)
        self.assertEqual(seen["best"], ["c4d2", "c4e2", "c4d4", "c4e4"])

    def test_every_listed_term_can_be_used(self):
        listed = self.json("list")
        plays = next(each["games"] for each in listed["strategies"] if each["name"] == "minimax")
        self.assertNotIn("box", plays)
        for game in listed["games"]:
            names = [term["name"] for term in game["terms"] if term["help"]]
            if game["name"] in plays:
                self.assertLessEqual({"own", "opp", "ply", "cells", "own_table"}, set(names))
                names = [name for name in names if not name.endswith("_table")]
                seen = self.json("analyze", game["name"], "minimax:eval=" + "+".join(names))
                self.assertEqual(list(seen["terms"]), names)
                self.assertAlmostEqual(seen["formula"], sum(seen["terms"].values()))

    def test_a_plug_in_with_only_its_rules_takes_a_formula(self):
        (self.folder / "mine.c").write_text(self.winrate("generate", "game").stdout)
        cache = {"env": {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")}}
        game = self.json("list", "--plugin", "mine.c", **cache)["games"][-1]
        self.assertIn("own_cells", [term["name"] for term in game["terms"]])
        for player in "minimax", "alphabeta":
            seen = self.json("analyze", game["name"], f"{player}:eval=ply + own_cells/2,depth=3",
                             "--plugin", "mine.c", **cache)
            self.assertEqual(seen["value"], 4)

    def test_the_formula_of_mobility_plays_its_games(self):
        for game in "isola", "hip:size=5", "dujoku:size=4x5,players=3":
            self.assertEqual(
                self.games(game, "minimax:eval=2*own - opp,depth=3", "random",
                           *["random"] * ("players" in game), db=f"{game[:3]}1.db"),
                self.games(game, "mobility:depth=3", "random",
                           *["random"] * ("players" in game), db=f"{game[:3]}2.db"))

    def test_constants_and_formulas_sweep_and_a_table_does_not(self):
        self.assertEqual(
            self.labels({"name": "minimax", "k": [1, 1.5], "table": TABLE, "c": 2,
                         "eval": ["c*own_table - k*opp", "max(own_table, c)/k"]}),
            [f"m(k={k},eval={formula})" for k in (1, 1.5)
             for formula in ("c*own_table - k*opp", "max(own_table, c)/k")])

    def test_a_table_is_the_same_in_every_form(self):
        signatures = set()
        for table in TABLE, sum(TABLE, []), TABLE_TEXT, TABLE_TEXT.replace("/", " "):
            player = {"name": "minimax", "eval": "own_table", "table": table}
            config = self.config({"game": "isola:size=5x5", "games_per_match": 10,
                                  "matches": [{"players": [player, "random"]}]})
            signatures.add(self.json("run", config)["matches"][0]["signature"])
        self.assertEqual(len(signatures), 1)

    def test_a_mistake_is_explained_before_anything_is_played(self):
        for player, saying in [
            ("minimax:eval=own - 2*", "eval: column 9: the formula ends"),
            ("minimax:eval=own - own_center", ["column 7", 'did you mean "own_centre"?']),
            ("minimax:eval=own - k*opp", ["column 7", "no constant such as k=1"]),
            ("minimax:eval=own_score", '"own_score" is no term of isola'),
            ("minimax:eval=own,k=2", "its formula uses no such constant"),
            ("minimax:eval=own,dept=2", 'did you mean "depth"?'),
            ("minimax:eval=own - opp,own=2", "own is a term of isola"),
            ("minimax:eval=own/depth,depth=2", "depth is a parameter of minimax"),
            ("minimax:eval=own_table", "needs the parameter table"),
            ("minimax:eval=own_table,table=1 2/3 4", "needs 25 in rows of 5"),
            (f"minimax:table={TABLE_TEXT}", "table is not used"),
            (f"alphabeta:table={TABLE_TEXT}", "table is not used"),
            ("alphabeta:eval=own - op", 'did you mean "opp"?'),
            ("alphabeta:k=2", 'unknown parameter "k" of alphabeta'),
        ]:
            with self.subTest(player):
                self.refused("match", "isola:size=5x5", player, "random", saying=saying)
        for player in "minimax", "alphabeta:eval=own_score":
            self.refused("match", "box", player, "random", saying="box")

    def test_alphabeta_finds_the_value_of_minimax(self):
        for formula in "own - k*opp2", "k*opp - own*ply", "own_table/k - own_x":
            table = f",table={TABLE_TEXT}" * ("table" in formula)
            for depth in 1, 2, 3:
                spec = f"eval={formula},k=2,depth={depth}{table}"
                wanted, seen = self.analyze(f"minimax:{spec}"), self.analyze(
                    f"alphabeta:{spec},selective=false")
                for field in "value", "best", "terms":
                    self.assertEqual(seen[field], wanted[field], spec)
