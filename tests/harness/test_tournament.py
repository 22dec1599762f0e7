"""`winrate tournament`, and players' labels on the command line."""
from product import WINRATE, ProductTest

GAME = "isola:size=4"
FIELD = ["deep=mobility:depth=2", "mobility:depth=1", "random"]


class Tournaments(ProductTest):
    def pairs(self, *arguments):
        return [match["players"] for match in self.json(*arguments, "--dry-run")["matches"]]

    def test_it_plays_the_games_of_the_same_config(self):
        for kind, flags, matches in ("round-robin", [], 3), ("gauntlet", ["--kind=gauntlet"], 2):
            config = self.config({"game": GAME, "tournament": kind, "players": {
                "deep": "mobility:depth=2", "mobility:depth=1": "mobility:depth=1",
                "random": "random"}})
            reports = [self.json(*command, "--games", 20, "--seed", 5)
                       for command in (["run", config], ["tournament", GAME, *FIELD, *flags])]
            first, second = ([(match["players"], match["signature"]) for match in report["matches"]]
                             for report in reports)
            self.assertEqual((len(first), first), (matches, second))

    def test_a_label_ends_at_an_equals_sign_before_any_colon(self):
        bot = f"engine:cmd={WINRATE} engine isola a=random,options=Seed=1,depth=1"
        self.assertEqual(self.pairs("match", GAME, f" Mój bot = {bot}", bot), [["Mój bot", bot]])
        self.assertEqual(self.pairs("match", GAME, "A=random", "A=random"), [["A", "A"]])
        self.assertEqual(self.pairs("tune", GAME, "new=mobility:own=0..4", "old=mobility")[0],
                         ["new", "old"])
        config = self.config({"game": GAME, "players": ["a=random"],
                              "matches": [{"players": ["a", "b=mobility"]}]})
        self.assertEqual(self.pairs("run", config), [["a", "b"]])

    def test_commands_that_show_no_label_take_one(self):
        self.assertEqual(self.json("analyze", GAME, "a=mobility:depth=2")["depth"], 2)
        self.winrate("assess", GAME, "--player", "a=mcts:playouts=4", "--doublings", 1,
                     "--games", 2)

    def test_bad_fields_are_refused(self):
        for players, saying in [(["a=random", "a=mobility"], 'duplicate player "a"'),
                                (["random=mobility", "random"], 'duplicate player "random"'),
                                (["=random", "random"], "empty name"),
                                (["a=randon", "random"], 'did you mean "random"'),
                                (["mobility,depth=2", "random"], '"mobility,depth=2"')]:
            for command in "tournament", "match":
                self.refused(command, GAME, *players, saying=saying)
        self.refused("tournament", GAME, *FIELD, "--kind", "swiss", saying="--kind")
        self.refused("tournament", "dujoku:players=3", "a=random", "b=random", saying="needs 3")
