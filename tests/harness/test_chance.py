"""Turns of chance in a plug-in's game, and Pig."""
import math
import re

from pages import BrowserTest
from plugins import EXTREMES, ORDINARY, PIG, PluginTest
from product import SANITIZED, reference_rows

ALL = ["--plugin", PIG, "--plugin", EXTREMES]
PLAYERS = {"hold10": "hold:at=10", "hold20": "hold:at=20", "hold25": "hold:at=25"}


def dice(moves):
    return [move for move in moves.split() if move.isdigit()]


class Dice(PluginTest):
    def test_pig_has_the_exact_odds_from_each_seat(self):
        rows, games = reference_rows("pig.tsv"), 10000
        matches = [{"players": [PLAYERS.get(name, name) for name in row[:2]]} for row in rows]
        self.winrate("run", self.config({"plugins": str(PIG), "game": "pig", "matches": matches,
                                         "games_per_match": 2 * games}), "--threads", 1)
        scores = self.sql("SELECT avg(winner = 2 - number % 2) FROM game_log "
                          "GROUP BY match, number % 2 ORDER BY match, number % 2 DESC")
        self.assertEqual(len(scores), 12)
        for (score,), exact in zip(scores, (float(odds) for row in rows for odds in row[2:4])):
            self.assertAlmostEqual(score, exact, delta=3 * math.sqrt(0.25 / games))

    def test_the_published_rows_are_reproduced(self):
        if SANITIZED:
            self.skipTest("the same games as in the optimised build, only slower")
        report = self.json("run", "pig-published")
        self.assertEqual([(match["published"]["score"], match["verdict"])
                          for match in report["matches"]],
                         [(float(row[4]), "pass") for row in reference_rows("pig.tsv")[:3]])

    def test_a_pair_has_the_same_dice_however_its_games_go(self):
        self.winrate("match", "pig", "random", "mcts:playouts=5", "--games", 20, *ALL)
        games = [moves for moves, in self.sql("SELECT moves FROM game_log ORDER BY number")]
        for one, other in zip(games[::2], games[1::2]):
            self.assertNotEqual(one, other)
            self.assertTrue(all(a == b for a, b in zip(dice(one), dice(other))))
        self.assertEqual(len({tuple(dice(moves)[:12]) for moves in games}), 10)

    def test_an_outcome_listed_twice_has_twice_the_odds(self):
        report = self.json("match", "bet", "odds", "random", "--seats", "fixed", "--games", 4000,
                           *ALL)
        self.assertAlmostEqual(report["matches"][0]["score"], 0.75, delta=0.025)

    def test_no_search_sees_the_dice_ahead(self):
        sampler = self.plugin(kind="strategy")
        for player in "mcts:playouts=30", "alphabeta:depth=2", "minimax:depth=2", "sampler:games=2":
            self.winrate("match", "pig", player, "hold", "--games", 20, "--seats", "fixed",
                         *sampler, *ALL)
        for run in range(1, 5):
            moves = self.sql(f"SELECT group_concat(moves, ' ') FROM game_log WHERE run = {run}")
            rolled = re.findall(r"roll (\d)", moves[0][0])
            self.assertAlmostEqual(rolled.count("1") / len(rolled), 1 / 6, delta=0.05)


class Searches(PluginTest):
    def test_they_take_the_best_odds(self):
        for player in "minimax", "mobility", "alphabeta", "alphabeta:eval=ply", "mcts":
            self.assertEqual(self.json("analyze", "bet", player, *ALL)["best"], ["n1"], player)
            self.assertNotIn("n1", self.json("analyze", "bet:luck=25", player, *ALL)["best"])

    def test_only_what_holds_for_every_outcome_is_proven(self):
        for player in "minimax", "alphabeta", "mcts":
            self.assertEqual(self.json("analyze", "bet:luck=100", player, *ALL)["value"], "win")
            likely = self.json("analyze", "bet:luck=99", player, *ALL)
            self.assertNotIsInstance(likely["value"], str)

    def test_values_are_those_of_plain_expectimax(self):
        def after_die(banked, total, seat, depth, ones):
            """For the first seat. Long runs of ones are too rare to matter."""
            wiped = after_die(banked, 0, 1 - seat, depth, ones + 1) if ones < 5 else 0
            return (wiped + sum(best(banked, total + face, seat, depth)
                                for face in range(2, 7))) / 6

        def best(banked, total, seat, depth):
            held = banked + (-total if seat else total)
            if depth == 0:
                return held
            return (min if seat else max)(after_die(banked, total, seat, depth - 1, 0),
                                          after_die(held, 0, 1 - seat, depth - 1, 0))

        for moves, banked, total in ("4", 0, 4), ("6 roll 6 hold 5 hold 6 roll 6 roll 6", 7, 18):
            for player in "minimax", "alphabeta":
                found = self.json("analyze", "pig", f"{player}:eval=own_points-opp_points,depth=2",
                                  "--moves", moves, *ALL)
                self.assertAlmostEqual(found["value"], best(banked, total, 0, 2), delta=0.03)


class Commands(PluginTest):
    def test_stored_games_are_checked_replayed_and_reviewed(self):
        self.winrate("check", "pig", "--games", 2, *ALL)
        (self.folder / "book").write_text("6 roll 5 hold\n")
        self.winrate("match", "pig", "hold", "keep-pace", "--games", 4, "--openings", "book",
                     "--opening-plies", 3, "--record-moves", *ALL)
        self.assertEqual(self.json("verify", *ALL)["fault_count"], 0)
        game = self.json("replay", 1, 1, 1, "--again", *ALL)
        self.assertTrue(game["same"])
        self.assertEqual(game["positions"][4], "? banked 11-0, and second has 0 at stake")
        self.assertEqual([thought["ply"] for thought in game["move_log"]],
                         [ply for ply, move in enumerate(game["moves"], 1)
                          if ply > 7 and not move.isdigit()])
        self.assertIn("1. chance 6 (book)", self.winrate("replay", 1, 1, 1, *ALL).stdout)
        review = self.json("review", 1, 1, 1, "--judge", "alphabeta:depth=2", *ALL)
        stages = [player[stage] for player in review["by_player"]
                  for stage in ("opening", "middle", "end")]
        self.assertEqual(sum(stage["moves"] for stage in stages), len(game["move_log"]))

    def test_a_review_blames_bad_bets_and_not_bad_luck(self):
        self.winrate("match", "bet:luck=98", "random", "random", "--games", 30, *ALL)
        mistakes = self.json("review", 1, 1, *ALL)["mistakes"]
        draws = self.sql("SELECT number FROM game_log WHERE moves LIKE 'n2 %'")
        self.assertEqual([(m["number"],) for m in mistakes if m["move"] == "n2"], draws)
        self.assertNotIn("n1", [mistake["move"] for mistake in mistakes])
        won = self.sql("SELECT number FROM game_log WHERE moves = 'n0 n0'")
        self.assertTrue(set(won) & {(mistake["number"],) for mistake in mistakes})

    def test_a_position_may_have_chance_to_move(self):
        shown = self.json("show", "pig", *ALL)
        self.assertEqual((shown["to_move"], shown["chance"], shown["legal"]),
                         (None, True, list("123456")))
        self.assertEqual(self.json("perft", "pig", 2, *ALL)["count"], 6 + 5 * 2)
        self.assertIn(self.json("analyze", "pig", "hold", *ALL)["to_move"], (1, 2))

    def test_a_person_plays(self):
        text = self.winrate("play", "pig", "hold", *ALL, input="hint\nhold\nundo\nquit\n").stdout
        self.assertRegex(text, r"(?s)Chance gives \d.*Hint: roll.*second plays")
        self.assertNotIn("To move: chance", text)

    def test_what_needs_a_game_without_chance_says_so(self):
        for command in (["solve", "pig"], ["solve", "declared"], ["train", "pig", "--out", "w"],
                        ["engine", "pig", "hold"], ["match", "pig", "engine:cmd=true", "hold"]):
            self.refused(*command, *ALL, saying="chance")
        self.refused("match", "pig", "alphazero:weights=" + str(PIG), "hold", *ALL,
                     saying="cannot play pig")
        self.refused("solve", "rare", "--moves", "n1 " * 9, *ALL, saying="set `has_chance`")
        self.refused("solve", "rare", "--moves", "n1 " * 10, *ALL, saying="it has chance")


class Page(PluginTest, BrowserTest):
    def test_it_shows_chance_the_description_and_numbers(self):
        script = """all("[aria-keyshortcuts=Home]")[0].click();
            return all(".status, .board text").map((part) => part.textContent).join(" ");"""
        for game, plugin, shown in (("pig", PIG, "chance to movebanked 0-0, and first has 0"),
                                    ("kalah", ORDINARY, "2 4 4 4 4 4 4 1 4 4 4 4 4 4 a b c")):
            page = self.winrate("match", game, "random", "random", "--games", 2, "--format", "html",
                                "--plugin", plugin).stdout
            self.assertIn(shown, self.probe(page, script))
