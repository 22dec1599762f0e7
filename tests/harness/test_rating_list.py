"""winrate ratings: one list over many runs."""
import csv
import io
import os
from datetime import datetime
from pathlib import Path

from product import WINRATE
from runs import RunTest

GAME = "isola:size=5"
MOCK = str(Path(WINRATE).parent / "tests/mock_engine")


def without_times(ratings):
    return [{**rating, "seconds_per_move": None} for rating in ratings]


class RatingList(RunTest):
    def play(self, *flags, games=60, game=GAME, **players):
        config = self.config({"game": game, "games_per_match": games, "players": players,
                              "tournament": "round-robin"})
        return self.json("run", config, *flags)

    def by_player(self, *arguments):
        return {rating["player"]: rating for rating in self.json("ratings", *arguments)["ratings"]}

    def test_one_run_is_rated_as_its_report_rates_it(self):
        report = self.play(a="random", b="mobility", c="mobility:depth=3")
        listed = self.json("ratings")
        self.assertEqual(listed["ratings"], report["ratings"])
        self.assertEqual(listed["cross_table"], report["cross_table"])

    def test_each_game_counts_once(self):
        players = {"a": "random", "b": "mobility"}
        self.play(games=31, **players)
        self.play("--shard", "1/2", games=13000, **players)
        whole = self.play(games=12999, **players)
        self.play("--reuse", games=80, **players)
        self.assertEqual(without_times(self.json("ratings", 1, 3, 4, 3)["ratings"]),
                         without_times(whole["ratings"]))
        self.assertEqual(self.json("ratings", 1, 2)["games"], 6500 + 15)
        self.play("--seed", 2, **players)
        self.assertEqual(self.json("ratings", 1, 3, 4, 5)["games"], 12999 + 60)

    def test_another_seed_is_no_evidence_where_the_games_repeat(self):
        (self.folder / "book.txt").write_text("a\nb\nc\n")
        for book in [], ["--openings", "book.txt", "--openings-order", "shuffled"]:
            runs = [self.json("match", "connect4:size=4", "alphabeta:depth=4", "alphabeta:depth=1",
                              "--games", 6, "--seed", seed, *book)["run"] for seed in range(4)]
            one, every = (self.json("ratings", *some)["ratings"][0] for some in (runs[:1], runs))
            self.assertEqual((one["games"], every["games"]), (6, 24))
            self.assertEqual(every["interval"], one["interval"])

    def test_other_games_of_the_same_pairing_count_too(self):
        for _ in range(2):
            self.play(games=4, a="random", b="mobility")
        self.sql("UPDATE games SET fingerprint = fingerprint + 1 "
                 "WHERE id = (SELECT max(id) FROM games)")
        self.assertEqual(self.json("ratings")["games"], 6)

    def test_players_are_their_settings_and_not_their_labels(self):
        self.play(base="random", bot="mobility:depth=1")
        self.play(renamed="random", bot="mobility:depth=3")
        self.play(bot="mobility:depth=3", twin="mobility:depth=3")
        ratings = self.by_player("--anchor", "renamed")
        self.assertEqual({label: (own["arrival"], own["games"]) for label, own in ratings.items()},
                         {"base": (1, 120), "bot (run 1)": (2, 60), "bot (run 2)": (3, 60)})
        self.assertEqual({label: own["other_labels"] for label, own in ratings.items()},
                         {"base": ["renamed"], "bot (run 1)": [], "bot (run 2)": ["twin"]})
        self.assertRegex(self.winrate("ratings").stdout, r"(?s)also called.*base [^\n]* renamed\n")
        self.assertEqual((ratings["base"]["elo"], ratings["base"]["margin"]), (0, 0))
        self.assertEqual(self.by_player("--anchor", "bot (run 1)")["bot (run 1)"]["elo"], 0)
        self.assertEqual(set(self.by_player(2)), {"renamed", "bot"})
        self.refused("ratings", "--anchor", "bot", saying="bot (run 2)")
        self.refused("ratings", "--anchor", "nobody", saying="nobody")

    def test_a_newcomer_arrives_after_those_whom_it_is_measured_against(self):
        versions = [f"mobility:own={number}" for number in range(2, 8)]
        for old, new in zip(versions, versions[1:3]):
            self.winrate("match", GAME, new, old, "--games", 4)
        self.winrate("run", self.config({
            "game": GAME, "games_per_match": 4, "tournament": "gauntlet",
            "players": {versions[index]: versions[index] for index in (5, 3, 4)}}))
        ratings = self.by_player()
        self.assertEqual([ratings[label]["arrival"] for label in versions], [1, 2, 3, 4, 5, 6])

    def test_nobody_leads_pools_that_never_met(self):
        for game, seats in (GAME, 2), ("dujoku:players=3", 3):
            players = [f"mcts:playouts={number + 1}" for number in range(2 * seats)]
            runs = [self.json("match", game, *some, "--games", 6)["run"]
                    for some in (players[:seats], players[seats:], players[1:seats + 1])]
            apart, linked = self.json("ratings", *runs[:2]), self.json("ratings", *runs)
            self.assertEqual([(own["pool"], "may_be_best" in own) for own in apart["ratings"]],
                             [(1, False)] * seats + [(2, False)] * seats)
            self.assertRegex(" ".join(apart["notes"]), "2 pools that never met")
            self.assertNotIn("leads", " ".join(apart["notes"]))
            self.assertEqual({own["pool"] for own in linked["ratings"]}, {1})
            self.assertIn("leads", " ".join(linked["notes"]))

    def test_an_engine_is_the_content_of_its_files(self):
        script = self.folder / "bot"
        for day, comment in enumerate(["one", "two", "one"], 1):
            script.write_text(f"#!/bin/sh\n# {comment}\nexec '{MOCK}' ugi none\n")
            script.chmod(0o755)
            os.utime(script, (0, datetime(2001, 1, day).timestamp()))
            self.play(games=4, game="isola:size=6x6", bot="engine:cmd=./bot", base="random")
        script.unlink()
        self.assertEqual({label: own["games"] for label, own in self.by_player().items()},
                         {"bot (bot 2001-01-01 00:00)": 4, "bot (bot 2001-01-02 00:00)": 4,
                          "base": 8})

    def test_each_game_has_its_list_in_every_format(self):
        self.play(**{"<a>": "random", "=b": "mobility"})
        self.play(game="dujoku:players=3", games=6, x="random", y="mcts:playouts=2",
                  z="mcts:playouts=4")
        ratings = self.json("ratings")["ratings"]
        self.assertEqual([rating["margin"] > 0 for rating in ratings], [True] * 5)
        rows = list(csv.DictReader(io.StringIO(self.winrate("ratings", "--format", "csv").stdout)))
        self.assertEqual([row["rank"] for row in rows], list("12123"))
        self.assertEqual(rows[0]["player"], "'=b")
        self.assertAlmostEqual(float(rows[0]["elo"]), ratings[0]["elo"], 2)
        for name in "text", "md", "html":
            self.assertIn("Ratings on dujoku", self.winrate("ratings", "--format", name).stdout)
        self.assertNotIn("<a>", self.winrate("ratings", "--format", "html").stdout)
        self.assertEqual(self.by_player("--anchor", "z")["z"]["elo"], 0)
        self.play(games=1, late="mobility:depth=2", x="random")
        self.refused("ratings", "--anchor", "late", saying="no rating")

    def test_there_must_be_something_to_rate(self):
        self.winrate("match", GAME, "random", "random")
        self.refused("ratings", saying="different players")
        self.refused("ratings", 2, saying="2")
