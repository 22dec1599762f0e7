"""Plug-ins at winrate's limits, without a board or `load`, and from an older header."""
import re
import subprocess

from plugins import EXTREMES, ORDINARY, PluginTest

ALL = ["--plugin", EXTREMES, "--plugin", ORDINARY]


class Limits(PluginTest):
    def test_the_widest_position_on_the_largest_board(self):
        self.assertEqual(self.json("perft", "wide", 1, *ALL)["count"], 16384)
        self.refused("perft", "wide:moves=16385", 1, *ALL, saying="at most 16384")
        shown = self.json("show", "wide", "--moves", "b1r19 a1a1", *ALL)
        self.assertRegex(shown["position"], r"^\.{17}X\./.*/x\.{18} 1$")
        for player in "mcts:playouts=20,memory=1", "alphabeta:nodes=10", "minimax:eval=own_cells":
            best = self.json("analyze", "wide", player, *ALL)["best"]
            self.assertEqual({move[-3:] for move in best}, {"s19"}, player)
        self.assertEqual(self.json("solve", "wide", *ALL)["outcome"], "win")
        self.winrate("check", "wide:moves=2176", "--games", 1, *ALL)

    def test_a_game_is_drawn_at_the_last_ply_and_counted(self):
        for game, players in ("long:end=10000", 2), ("long", 2), ("long:players=3", 3):
            text = self.winrate("match", game, *["random"] * players, "--games", 6, *ALL).stdout
            self.assertEqual("6 games drawn at max_plies" in " ".join(text.split()),
                             "end" not in game)
        self.assertEqual(
            self.sql("SELECT DISTINCT plies, winner, termination, places FROM game_log"),
            [(10000, 1, "normal", "[1,2]"), (10000, None, "max_plies", "[1,1]"),
             (10000, None, "max_plies", "[1,1,1]")])
        self.assertEqual(self.json("verify", *ALL)["fault_count"], 0)
        self.assertEqual(self.json("check", "long", "--games", 1, *ALL)["max_plies"], 1)

    def test_a_playout_past_the_last_ply_is_a_draw(self):
        for game, value in ("long:end=10000", 1), ("long", 0.5):
            self.assertEqual(self.json("analyze", game, "mcts:playouts=5", *ALL)["value"], value)

    def test_the_deepest_searches_fit_their_stacks(self):
        self.assertEqual(self.json("perft", "long", 512, *ALL)["count"], 1)
        self.assertEqual(self.json("solve", "long:end=10000", "--threads", 2, *ALL)["outcome"],
                         "win")
        for player in "minimax:depth=256", "alphabeta:depth=255":
            self.assertEqual(self.json("analyze", "long:end=255", player, *ALL)["value"], "win")
        self.winrate("match", "long:end=256", "minimax:depth=256", "random", "--games", 2, *ALL)
        self.winrate("analyze", "long:end=3000", "mcts:playouts=3000", *ALL)


class Notation(PluginTest):
    def test_the_test_games_have_the_known_counts(self):
        for game, depth, count in ("draughts", 6, 36768), ("breakthrough", 3, 11132):
            self.assertEqual(self.json("perft", game, depth, *ALL)["count"], count)
        for game in "draughts", "breakthrough", "kalah":
            self.winrate("check", game, "--games", 2, *ALL)

    def test_numbers_and_a_line_of_text(self):
        text = self.winrate("show", "kalah", "--moves", "c1 f1", *ALL).stdout
        self.assertEqual(text.split("\n\n")[0].split(),
                         "2 4 4 5 5 5 5 1 4 4 0 5 5 0 a b c d e f stores <2> and <0>".split())
        self.assertIn("4,4,5,5,5,5/4,4,0,5,5,0 o stores <2> and <0>", text)

    def test_letters_that_differ_in_case_alone(self):
        plugin = self.plugin(".rows = 6,", '.rows = 6, .pieces = "aA",')
        position = "..../..../..../aAa. 2"
        shown = self.json("show", "four", "--position", position, "--moves", "a", *plugin)
        self.assertEqual(shown["position"], "..../..../A.../aAa. 1")
        self.refused("list", *self.plugin(".rows = 6,", '.rows = 6, .pieces = "aa",'),
                     saying="different letters")

    def test_openings_as_moves_need_no_load(self):
        (self.folder / "book").write_text("c1 f1 ; a name\nstartpos moves a1\n")
        self.winrate("match", "kalah", "random", "random", "--openings", "book", "--games", 4,
                     "--opening-plies", 1, *ALL)
        games = self.sql("SELECT start, moves FROM game_log ORDER BY number")
        for (start, moves), (_, twin), line in zip(games[::2], games[1::2], ("c1 f1", "a1")):
            self.assertEqual((start, moves[:len(line)]), (None, line))
            self.assertEqual(moves[:len(line) + 3], twin[:len(line) + 3])
        self.assertEqual(self.json("verify", *ALL)["fault_count"], 0)
        replay = self.winrate("replay", 1, 1, 1, *ALL).stdout
        self.assertEqual(re.findall(r"\((book|random)", replay), ["book", "book", "random"])
        review = self.json("review", 1, 1, 1, "--judge", "alphabeta:nodes=100", "--seconds", 0,
                           *ALL)
        judged = sum(player[stage]["moves"] for player in review["by_player"]
                     for stage in ("opening", "middle", "end"))
        self.assertEqual(judged, len(games[0][1].split()) - 3)


class OlderHeader(PluginTest):
    def test_a_source_keeps_the_sizes_that_its_rules_are_written_in(self):
        plugin = self.plugin(".version = 2", ".version = 1", "typedef struct {", """
            _Static_assert(WINRATE_MAX_CELLS == 256 && WINRATE_MAX_SIDE == 16 &&
                           WINRATE_MAX_PLIES == 264, "as in version 1");
            typedef struct {""")
        report = self.json("match", "four", "mcts:playouts=20", "minimax:depth=2", "--games", 20,
                           "--seed", 1, *plugin)
        self.assertEqual(report["matches"][0]["signature"].split(":")[1], "b9f78aa4b65fb36c")

    def test_a_library_is_asked_to_be_rebuilt(self):
        (self.folder / "winrate.h").write_text(self.winrate("generate", "header").stdout)
        (self.folder / "old.c").write_text("const int winrate_plugin[80] = {1};")
        for source, saying in ("old.c", "older winrate.h; rebuild"), (EXTREMES, "-DWINRATE_LARGE"):
            subprocess.run(["cc", "-shared", "-fPIC", "-I.", source, "-o", "lib.so"],
                           cwd=self.folder, check=True)
            self.refused("list", "--plugin", "lib.so", saying=saying)


class RulesAlone(PluginTest):
    def test_alphabeta_finds_what_a_lead_is_worth(self):
        for game in "draughts", "draughts:giveaway=1", "kalah":
            report = self.json("match", game, "alphabeta:nodes=1000,memory=1", "mcts:playouts=20",
                               "--games", 20, "--opening-plies", 4, *ALL)
            self.assertGreater(report["matches"][0]["score"], 0.75, game)
