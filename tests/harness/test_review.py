"""`review`, held against `solve`, and `play`."""
import csv
import io
import re

from plugins import PluginTest
from product import ProductTest

RANK = {"loss": 0, "draw": 1, "win": 2}


class Review(ProductTest):
    def worth(self, game, position, move):
        """What the solver makes of a move, for the side that plays it."""
        mover = self.json("show", game, "--position", position)["to_move"]
        after = self.json("show", game, "--position", position, "--moves", move)
        if after["over"]:
            return 1 if after["winner"] is None else 2 * (after["winner"] == mover)
        rank = RANK[self.json("solve", game, "--position", after["position"], "--threads", 1,
                              "--memory", 4)["outcome"]]
        return rank if after["to_move"] == mover else 2 - rank

    def test_the_proven_mistakes_are_exactly_the_moves_that_change_the_result(self):
        for game in "connect4:size=5x4", "othello:size=4", "isola:size=4x4":
            self.winrate("match", game, "mobility", "random", "--games", 3, "--db", game)
            found = self.json("review", 1, 1, "--seconds", 600, "--db", game)["mistakes"]
            wanted = []
            for number in 1, 2, 3:
                stored = self.json("replay", 1, 1, number, "--db", game)
                for ply, (position, move) in enumerate(zip(stored["positions"], stored["moves"]),
                                                       1):
                    best = RANK[self.json("solve", game, "--position", position, "--threads", 1,
                                          "--memory", 4)["outcome"]]
                    if self.worth(game, position, move) < best:
                        seat = self.json("show", game, "--position", position)["to_move"]
                        wanted.append((number, ply, stored["players"][seat - 1], position, move,
                                       best))
            self.assertTrue(wanted)
            self.assertEqual([(m["number"], m["ply"], m["player"], m["position"], m["move"],
                               self.worth(game, m["position"], m["better"])) for m in found],
                             wanted)
            self.assertTrue(all(mistake["proven"] for mistake in found))

    def test_estimates_are_marked_and_mostly_right(self):
        self.winrate("match", "connect4:size=5x4", "random", "mcts:playouts=30", "--games", 12)
        proven = {(m["number"], m["ply"])
                  for m in self.json("review", 1, 1, "--seconds", 600)["mistakes"]}
        guess = ["review", 1, 1, "--seconds", 0]
        review = self.json(*guess, "--threads", 1)
        self.assertEqual(self.json(*guess, "--threads", 3), review)
        self.assertFalse(any(mistake["proven"] for mistake in review["mistakes"]))
        estimated = {(m["number"], m["ply"]) for m in review["mistakes"]}
        self.assertGreater(len(estimated & proven), max(0.7 * len(estimated), 0.5 * len(proven)))

    def test_games_with_chance_or_three_players(self):
        for players in ["box", "random", "tiles"], ["dujoku:size=4,players=3", *["random"] * 3]:
            db = players[0]
            self.winrate("match", *players, "--games", 6, "--db", db)
            review = self.json("review", 1, 1, "--games", 3, "--judge", "mcts:playouts=40", "--db",
                               db)
            self.assertTrue(review["mistakes"])
            for mistake in review["mistakes"][:4]:
                legal = self.json("show", db, "--position", mistake["position"])["legal"]
                self.assertLessEqual({mistake["move"], mistake["better"]}, set(legal))

    def test_a_tie_of_the_other_two_is_no_draw(self):
        """The third seat loses either way: 3, 2, 2 after Rb4, and 3, 3, 2 after Bb4."""
        (self.folder / "book").write_text("...G/...B/B.G./..R. 3\n")
        self.winrate("match", "dujoku:size=4,players=3", *["random"] * 3, "--games", 60,
                     "--openings", "book")
        self.assertTrue(self.sql("SELECT * FROM game_log WHERE moves LIKE 'Rb4 %'"))
        self.assertEqual(self.json("review", 1, 1, "--judge", "mcts:playouts=40")["mistakes"], [])

    def test_a_match_by_stage_on_the_board_and_as_openings(self):
        self.winrate("match", "hip:size=4", "random", "danger-map", "--games", 8, "--opening-plies",
                     2)
        command = ["review", 1, 1, "--seconds", 600]
        review = self.json(*command, "--save-openings", "new/book")
        for own in review["by_player"]:
            for stage in "opening", "middle", "end":
                self.assertEqual(own[stage]["mistakes"], sum(
                    (m["player"], m["stage"]) == (own["player"], stage)
                    for m in review["mistakes"]))
        moves = sum(own[stage]["moves"] for own in review["by_player"]
                    for stage in ("opening", "middle", "end"))
        self.assertEqual([(moves,)], self.sql("SELECT sum(plies - 2) FROM game_log"))
        self.assertEqual(self.winrate(*command, "--worst", 2).stdout.count("was better"), 2)
        rows = list(csv.DictReader(io.StringIO(self.winrate(*command, "--format", "csv").stdout)))
        self.assertEqual([(row["position"], float(row["chance_after"])) for row in rows],
                         [(m["position"], m["chance_after"]) for m in review["mistakes"]])
        self.assertEqual(set(rows[0]), set(review["mistakes"][0]))
        self.assertIn('"frames"', self.winrate(*command, "--format", "html").stdout)
        self.winrate("match", "hip", "random", "random", "--openings", "new/book")
        self.assertEqual({start for start, in self.sql("SELECT start FROM game_log WHERE run = 2")},
                         {mistake["position"] for mistake in review["mistakes"]})

    def test_bad_input(self):
        self.winrate("match", "hip:size=4", "random", "random", "--games", 2)
        self.refused("review", 1, 2, saying="MATCH")
        self.refused("review", 1, 1, 3, saying="NUMBER")
        self.refused("review", 1, 1, "--judge", "tiles", saying="--judge")
        self.refused("review", 1, 1, "--judge", "random", "--seconds", 0, saying="no score")
        self.refused("review", 1, 1, "--save-openings", "results/winrate.db", saying="--db")


class ReviewOfPlugins(PluginTest):
    def test_scores_that_do_not_name_the_winner_change_no_proof(self):
        level = ("static const WinrateGame four",
                 "static int score(const WinrateBoard *board, const void *state, int seat) {\n"
                 "    return 0;\n}\nstatic const WinrateGame four",
                 ".load = load", ".load = load, .score = score")
        found = []
        for run, edits in enumerate([(), level], 1):
            plugin = self.plugin(*edits)
            self.winrate("match", "four:size=4", "random", "random", "--games", 6, *plugin)
            review = self.json("review", run, 1, "--seconds", 600, *plugin)
            found.append([(m["number"], m["ply"], m["proven"]) for m in review["mistakes"]])
        self.assertTrue(found[0])
        self.assertEqual(found[1], found[0])

    def test_moves_are_saved_for_a_game_that_cannot_read_positions(self):
        plugin = self.plugin(", .load = load", "")
        self.winrate("match", "four:size=4", "random", "random", "--games", 2, *plugin)
        review = self.json("review", 1, 1, "--save-openings", "book", *plugin)
        lines = (self.folder / "book").read_text().splitlines()
        reached = {self.json("show", "four:size=4", "--moves", line.split("#")[0][9:],
                             *plugin)["position"] for line in lines}
        self.assertEqual(reached, {mistake["position"] for mistake in review["mistakes"]})
        self.winrate("match", "four:size=4", "random", "random", "--openings", "book", *plugin)

    def test_a_league_marks_the_plies_of_the_book_line_that_it_played(self):
        plugin = self.plugin(", .load = load", "")
        (self.folder / "book").write_text("a\nb b b\n")
        self.winrate("tournament", "four", "random", "mobility", "mcts:playouts=3", "--kind",
                     "league", "--budget", 12, "--openings", "book", *plugin)
        games = self.json("export")
        self.assertEqual(len(games), 12)
        for game in games:
            text = self.winrate("replay", 1, game["match"], game["number"], *plugin).stdout
            self.assertEqual(text.count("(book)"), 1 if game["moves"].startswith("a") else 3)


class Play(ProductTest):
    def play(self, typed, *arguments):
        return self.winrate("play", *arguments, input=typed.replace(" ", "\n") + "\n").stdout

    def test_undo_takes_back_a_move_and_its_answer(self):
        said = self.play("undo a z9 b undo moves c quit", "connect4", "alphabeta:depth=2")
        self.assertIn("no move to take back", said)
        self.assertIn('illegal move "z9"', said)
        self.assertIn("Legal moves: a b c d e f g", said)
        self.assertRegex(said, r"Moves: a \w c \w\n$")

    def test_a_hint_finds_the_win(self):
        said = self.play("hint a", "connect4", "random", "--moves", "a b a b a b")
        self.assertIn("Hint: a, which wins by force", said)
        self.assertIn("You win!", said)

    def test_a_lost_game_of_hip_shows_its_square(self):
        said = self.play("c3 d4 undo", "hip", "random", "--moves", "a1 g7 a3 f7 c1 d7")
        self.assertEqual(said.count("[X]"), 4)
        for part in "made the square a1 c1 a3 c3", "You lose.", "The game is over":
            self.assertIn(part, said)
        self.assertTrue(said.endswith("Moves: a1 g7 a3 f7 c1 d7\n"))

    def test_other_seats(self):
        said = self.play("quit", "dujoku:players=3", "random", "--seat", 3)
        self.assertEqual(len(re.findall(r" plays \w+\.", said)), 2)
        self.refused("play", "hip", "random", "--seat", 3, saying="--seat")

    def test_the_opponents_colour_stays_secret(self):
        shown = [self.play("quit", "box", "random", "--position", f"2 {colour} Hh426531h 634521")
                 for colour in (1, 3)]
        self.assertEqual(shown[0], shown[1])
