"""Sweeps of an engine's options, and variables."""
from product import WINRATE, ProductTest


class OptionSweeps(ProductTest):
    def gauntlet(self, **engine):
        return self.config({"game": "isola:size=4", "tournament": "gauntlet", "games_per_match": 4,
                            "players": {"base": "random",
                                        "e": {"name": "engine", "cmd": "true", **engine}}})

    def players(self, **engine):
        matches = self.json("run", self.gauntlet(**engine), "--dry-run")["matches"]
        return [(match["players"][1], match["specs"][1].split("options=")[1].split(",")[0])
                for match in matches]

    def test_lists_multiply_and_options_keep_their_order(self):
        self.assertEqual(
            self.players(options={"A": [1, "x y"], "AB": True, "C": [0.5]}, depth=[1, 2]),
            [(f"e(A={a},C=0.5,depth={depth})", f"{word} AB=true C=0.5")
             for a, word in [(1, "A=1"), ("x y", "'A=x y'")] for depth in (1, 2)])

    def test_text_is_never_a_sweep(self):
        for options in "A=1/2 'B=[3]'", {"A": "1/2", "B": "[3]"}:
            self.assertEqual(self.players(options=options), [("e", "A=1/2 'B=[3]'")])

    def test_an_option_is_told_from_a_parameter_of_its_name(self):
        self.assertEqual(self.players(options={"depth": [7]}, depth=[1]),
                         [("e(options.depth=7,depth=1)", "depth=7")])

    def test_bad_lists_are_placed(self):
        for values, saying in [([], "options.A: found an empty list"), ([1, 1], "A[1]: 1 is in"),
                               ([[1]], "A[0]: found a list"), (["a\nb"], "one line"),
                               (list(range(1001)), "too many")]:
            self.refused("run", self.gauntlet(options={"A": values}), saying=saying)
        self.refused("run", self.gauntlet(options=["A=1", "A=2"]), saying='{"NAME": [VALUE, ...]}')

    def test_each_value_reaches_the_engine_and_the_report(self):
        config = self.gauntlet(cmd=[WINRATE, "engine", "isola", "random"], depth=1, trace=True,
                               options={"Seed": [5, 6]})
        said = self.winrate("run", config, "--threads", 1).stderr
        for seed in 5, 6:
            self.assertIn(f"setoption name Seed value {seed}\n", said)
        self.assertEqual([(swept["owner"], swept["parameter"], swept["value"])
                          for match in self.json("report")["matches"] for swept in match["swept"]],
                         [("e", "Seed", "5"), ("e", "Seed", "6")])


class Variables(ProductTest):
    def plan(self, **keys):
        return self.json("run", self.config({"game": "isola:size=4", **keys}),
                         "--dry-run")["matches"]

    def test_players_meet_at_equal_values_and_a_fixed_one_is_shared(self):
        players = {"a": "mcts:playouts={n}", "b{n}": {"name": "mcts", "playouts": "{n}"},
                   "c": "random"}
        for kind, meetings in ("round-robin", [(0, 1), (0, 2), (1, 2)]), \
                              ("gauntlet", [(0, 1), (0, 2)]):
            matches = self.plan(variables={"n": [4, 1e1]}, players=players, tournament=kind)
            self.assertEqual([match["players"] for match in matches],
                             [[[f"a(n={n})", f"b{n}", "c"][i] for i in meeting]
                              for n in (4, 10) for meeting in meetings])
        self.assertEqual(["playouts=10" in spec for spec in matches[2]["specs"]], [True, True])
        report = self.json("run", "config.json", "--games", 4)
        self.assertEqual([(own["owner"], own["parameter"], own["value"])
                          for own in report["matches"][2]["swept"]],
                         [("a", "n", "10"), ("b{n}", "n", "10")])
        self.assertEqual(self.json("run", "--from", 1, "--dry-run")["matches"][2]["players"],
                         ["a(n=10)", "b10"])

    def test_several_multiply_with_each_other_and_with_lists(self):
        matches = self.plan(
            variables={"size": [4, 5], "who": ["random", "mcts"]},
            players={"m": {"name": "mobility", "depth": [1, "{size}"]}},
            matches=[{"game": "isola:size={size}", "players": ["{who}", "m"]}])
        self.assertEqual([(match["game"], *match["players"]) for match in matches],
                         [(f"isola:size={size}x{size}", who, f"m(depth={depth},size={size})")
                          for size in (4, 5) for who in ("random", "mcts") for depth in (1, size)])

    def test_a_match_that_no_variable_changes_is_played_once(self):
        matches = self.plan(variables={"n": [1, 2]}, players=["a=mobility:depth={n}"], matches=[
            {"players": ["random", "mcts"]}, {"players": ["a", "mcts"]},
            {"players": ["random", "mcts"], "opening_plies": 2}])
        self.assertEqual([match["players"][0] for match in matches],
                         ["random", "a(n=1)", "random", "a(n=2)"])

    def test_a_race_has_one_field(self):
        race = {"game": "isola:size=4", "variables": {"n": [1, 2, 3]}, "tournament": "race",
                "budget": 40, "players": ["random", "m=mobility:depth={n}"]}
        self.assertEqual({own["player"] for own in self.json("run", self.config(race))["ratings"]},
                         {"random", "m(n=1)", "m(n=2)", "m(n=3)"})
        self.refused("run", self.config({**race, "game": "isola:size={n}", "players": [
            "random", "mcts"], "variables": {"n": [4, 5]}}), saying="one game")

    def test_a_value_may_name_a_player(self):
        matches = self.plan(variables={"who": ["a", "b"]}, players={"a": "random", "b": "mcts"},
                            matches=[{"players": ["{who}", "a"]}])
        self.assertEqual([match["players"] for match in matches], [["a", "a"], ["b", "a"]])

    def test_other_braces_stay_and_values_are_not_read_again(self):
        match, = self.plan(
            variables={"a": ["{b}"], "b": [7]},
            game="referee:cmd=echo {seed} {1} {2} {b}",
            matches=[{"players": [{"name": "engine", "cmd": ["echo", "{a}{B}{ b}", "{b}"]},
                                  "x=engine:cmd=echo -k{b}"]}])
        self.assertIn("{seed} {1} {2} 7", match["game"])
        self.assertIn("cmd=echo '{b}{B}{ b}' 7,", match["specs"][0])
        self.assertIn("cmd=echo -k7,", match["specs"][1])
        self.assertEqual(match["players"][1], "x(b=7)")

    def test_mistakes_are_placed(self):
        match = {"players": ["a", "random"]}
        good = {"game": "isola", "variables": {"n": [1, 2]}, "matches": [match],
                "players": {"a": {"name": "mobility", "depth": "{n}"}}}
        for change, saying in [
                ({"variables": {"n": [1, 0]}}, 'players.a.depth: found "0"'),
                ({"variables": {"n": [1], "m": [1]}}, "variables.m: no game or player has {m}"),
                ({"variables": {"n": [1, 1.0]}}, "n[1]: 1.0 is in the list twice"),
                ({"variables": {"n": []}}, "an empty list"), ({"variables": {"n": [[1]]}}, "n[0]"),
                ({"variables": {"1": [1]}}, "a name is"), ({"variables": [1]}, "NAME"),
                ({"variables": {"n": [*range(40)], "m": [*range(40)]}}, "1000 combinations"),
                ({"variables": {"n": [1, 11], "m": [1, 11]},
                  "players": {"{n}{m}": "mobility:own={n},opp={m}"},
                  "matches": [{"players": ["{n}{m}", "random"]}]}, 'duplicate player "111"'),
                ({"matches": [{**match, "published": {"wins": 1, "games": 2}}]}, "here are 2")]:
            self.refused("run", self.config({**good, **change}), saying=saying)
        self.refused("run", self.config({"game": "isola", "variables": {"n": [1]}, "tune": {
            "player": "mobility:depth={n},own=0..4"}}), saying='variables: found "tune"')
