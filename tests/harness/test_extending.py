"""The game and the strategy of examples/extend, in the program that is built with them."""
import re
from unittest import mock

import product
from product import ROOT, ProductTest


@mock.patch("product.WINRATE", product.WINRATE + "-example")
class Extending(ProductTest):
    def test_the_example_config_passes_and_its_games_replay(self):
        games = ["--games", 30] if product.SANITIZED else []
        report = self.json("run", ROOT / "examples/extend/chomp.json", *games)
        self.assertEqual([match["verdict"] for match in report["matches"]], ["pass"] * 4)
        self.winrate("verify")

    def test_the_rules(self):
        self.assertEqual(self.winrate("perft", "chomp:size=2", 2).stdout.split()[-1], "7")
        shown = self.json("show", "chomp", "--position", "xx./xxx 2", "--moves", "b2")
        self.assertEqual((shown["position"], shown["to_move"]), ("x../xxx 1", 1))
        self.assertEqual(self.json("show", "chomp", "--moves", "b1 a1")["winner"], 1)
        self.refused("show", "chomp", "--position", ".x/xx 1", saying="to the right of a gap")
        self.refused("show", "chomp", "--moves", "b2 c3", saying="not eaten")

    def test_search_finds_the_known_win_on_a_square(self):
        analysis = self.json("analyze", "chomp:size=4", "alphabeta:depth=16")
        self.assertEqual((analysis["value"], analysis["best"]), ("win", ["b2"]))

    def test_the_strategy_plays_with_secrets_and_with_three_players(self):
        self.winrate("match", "box", "sampler:games=1", "random", "--games", 2)
        self.winrate("match", "dujoku:players=3", "sampler", "random", "random", "--games", 6)

    def test_the_docs_quote_the_example_as_it_is(self):
        code = "".join(path.read_text() for path in (ROOT / "examples/extend").glob("*.c"))
        quotes = re.findall(r"```c\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.S)
        self.assertTrue(quotes)
        for quote in quotes:
            for paragraph in quote.split("\n\n"):
                self.assertIn(paragraph, code)
