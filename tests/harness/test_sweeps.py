"""Sweeps of an engine's options."""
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
