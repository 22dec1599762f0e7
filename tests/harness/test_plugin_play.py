"""What plug-ins' games and strategies can do, and what happens when they misbehave."""
import re

from plugins import EVERYTHING, PluginTest
from product import ROOT

ALL = ["--plugin", EVERYTHING]
NO_MOVES = ("ply == board->cells", "ply == 99", ">= 3)", ">= 9)")
TOO_MANY_MOVES = ("winrate_add_move(list, column);",
                  "for (int i = 0; i < 2400; i++) winrate_add_move(list, column);")


class Games(PluginTest):
    def signature(self, *arguments):
        return self.json("match", *arguments, "--games", 20)["matches"][0]["signature"]

    def test_rules_alone_get_every_general_command(self):
        plugin = self.plugin()
        self.assertEqual(self.json("perft", "four", 7, *plugin)["count"], 823536)
        self.assertEqual(self.json("solve", "four:size=4", *plugin)["outcome"], "draw")
        self.assertIn("X  O", self.winrate("show", "four", "--moves", "a b", *plugin).stdout)
        for player in ("mobility:depth=3", "minimax:eval=own_cells,depth=3", "mcts:playouts=50",
                       "alphabeta:nodes=300"):
            report = self.json("match", "four", player, "random", "--games", 40, *plugin)
            self.assertGreater(report["matches"][0]["interval"][0], 0.5, player)
        self.winrate("assess", "four:size=4/5", "--games", 4, "--player", "mcts:playouts=16",
                     *plugin)
        for loaded, branching in ([], type(None)), (plugin, float):
            variant = self.json("assess", "--report", 5, *loaded)["variants"][0]
            self.assertIsInstance(variant["random_play"]["branching"]["value"], branching)
        self.winrate("train", "four:size=4", "--out", "w", "--generations", 1, "--games", 8,
                     "--width", 64, "--layers", 1, "--playouts", 4, "--rating-games", 2,
                     "--opponent", "random", *plugin)
        self.winrate("match", "four:size=4", "alphazero:weights=w,playouts=4", "random",
                     "--games", 2, *plugin)

    def test_a_built_in_game_plays_the_same_as_a_plug_in(self):
        for game in "connect4", "othello":
            text = (ROOT / f"engine/games/{game}.plugin.c").read_text()
            (self.folder / "copy.c").write_text(text.replace(f'"{game}"', '"copy"'))
            players = "alphabeta:nodes=200", "mcts:playouts=20"
            self.assertEqual(self.signature("copy", *players, "--plugin", "copy.c"),
                             self.signature(game, *players))

    def test_moves_from_cell_to_cell(self):
        self.assertEqual(self.json("show", "pawns", "--moves", "B1B2", *ALL)["legal"],
                         ["a3a2", "a3b2", "c3b2", "c3c2"])
        self.assertEqual(self.json("solve", "pawns", *ALL)["outcome"], "loss")  # as Gardner shows
        self.refused("show", "pawns", "--moves", "a1a3", *ALL, saying="allowed: a1a2 b1b2 c1c2")
        self.refused("show", "pawns", "--position", "OOO/.../XXX x", *ALL, saying="`load`")
        (self.folder / "book").write_text("OOO/.../XXX x\n")
        self.refused("match", "pawns", "random", "random", "--openings", "book", *ALL,
                     saying=("book:1", "`load`"))

    def test_parameters_seats_scores_and_terms(self):
        shown = self.json("show", "grab:players=3", "--position", "A#../BC../.... c",
                          "--moves", "<11>", *ALL)
        self.assertEqual((shown["position"], shown["scores"]), ("A#.C/BC../.... a", [1, 1, 6]))
        self.refused("show", "grab:rocks=12", *ALL, saying="the rocks could fill the board")
        self.winrate("match", "grab:players=3", "mcts:playouts=20", "mobility", "random", *ALL)
        self.assertEqual(self.json("verify", *ALL)["games_without_rules"], 0)
        best = self.json("analyze", "grab:rocks=0", "minimax:eval=own_last,depth=1", *ALL)["best"]
        self.assertEqual(best, ["<11>"])
        grab, = (game for game in self.json("list", *ALL)["games"] if game["name"] == "grab")
        self.assertLessEqual({"own_last", "opp_last", "ply"}, {t["name"] for t in grab["terms"]})

    def test_its_own_names_keep_their_meaning(self):
        plugin = self.plugin(
            "static const WinrateGame four", """
            static double term(const WinrateBoard *board, const void *state, int seat, int index) {
                return piece(board, state, 2) + 100 * index + 0 * seat;
            }
            static const WinrateGame four""",
            ".min_side = 4,", '.params = {{"size", WINRATE_WHOLE, "4", 3, 5}},',
            ".max_side = 16,", '.terms = {{"rows", .unpaired = true}, {"table"}},',
            ".load = load", ".load = load, .term = term")
        position = "......./" * 5 + "X...... o"
        for game in "four", "four:size=5":
            shown = self.json("show", game, "--position", position, *plugin)
            self.assertEqual(shown["position"], position)
        for formula, value in ("rows", 1), ("own_table", 101):
            analysis = self.json("analyze", "four", f"minimax:eval={formula}", *plugin)
            self.assertEqual((analysis["value"], analysis["best"]), (value, ["c"]))
        self.refused("analyze", "four", "minimax:eval=own_table,table=" + "1 " * 42, *plugin,
                     saying="table is not used")

    def test_the_solver_goes_by_the_winner_where_the_scores_disagree(self):
        for points in "0", "piece(board, state, seat) == 0":
            plugin = self.plugin("static const WinrateGame four", f"""
                static int score(const WinrateBoard *board, const void *state, int seat) {{
                    return {points};
                }}
                static const WinrateGame four""", ".load = load", ".score = score")
            solved = self.json("solve", "four:size=4", "--moves", "a c a c a c", *plugin)
            self.assertEqual(solved["outcome"], "win")

    def test_a_game_past_a_limit_is_an_error_and_is_not_stored(self):
        for edits, saying in (NO_MOVES, "lists none"), (TOO_MANY_MOVES, "16800 moves"):
            plugin = self.plugin(*edits)
            for player in "random", "mcts:playouts=10", "alphabeta:nodes=50":
                done = self.winrate("match", "four", player, "random", *plugin, code=2)
                self.assertIn(saying, done.stderr)
            self.assertEqual(self.sql("SELECT count(*) FROM game_log"), [(0,)])
            self.refused("solve", "four", "--seconds", 20, *plugin, saying=saying)
            self.refused("analyze", "four", "mcts:playouts=10", *plugin, saying=saying)
            done = self.winrate("train", "four", "--out", "w", "--generations", 1, "--games", 2,
                                "--playouts", 2, "--width", 64, "--fresh", *plugin, code=2)
            self.assertIn(saying, done.stderr)
            self.assertEqual(self.sql("SELECT count(*) FROM training_log"), [(0,)])


class Check(PluginTest):
    def test_sound_games_pass(self):
        for game in "four", "pawns:size=5", "grab:players=3", "box":
            found = self.json("check", game, "--games", 3, *self.plugin(), *ALL)
            self.assertEqual((found["passed"], found["games"]), (True, 3))

    def test_a_broken_rule_comes_with_its_position_and_moves(self):
        for edits, saying in [
            (TOO_MANY_MOVES, "16800 moves"),
            (("add_move(list, column);", "add_move(list, column / 2);"), "listed twice"),
            (("add_move(list, column);", "add_move(list, column + 1);"), "cannot write the move 7"),
            (NO_MOVES, "lists none"),
            (("= !four->base.to_move", "= four->base.to_move + 1"), "to_move is 2"),
            (("if (pieces[cell])\n", "if (0)\n"), "and not over"),
            (("static const WinrateGame four", "static void held(const WinrateBoard *board, "
              "const void *state, int seat, uint64_t *cells) {} static const WinrateGame four",
              ".load = load", ".load = load, .held = held"), "`held` disagrees"),
            (("int cell = (int)move;", "int cell = (int)move; ((char *)state)[400] = 1;"),
             "writes past"),
            ((".rows = 6,", ".rows = 6, .symmetry = WINRATE_LEFT_RIGHT,", "column = 0",
              "column = 1",
              ">= 3)", ">= 1)"), "mirror image"),
            (("int cell = (int)move;", "int cell = (int)move; if (four->base.ply == 5) "
              "__builtin_trap();"), "ended the program"),
        ]:
            with self.subTest(saying):
                found = self.json("check", "four", *self.plugin(*edits), code=1)
                self.assertIn(saying, found["fault"])
        found = self.json("check", "four", *self.plugin("if (pieces[cell])\n", "if (0)\n"), code=1)
        shown = self.json("show", "four", "--moves", found["moves"], "--plugin", "mine.c")
        self.assertEqual(shown["position"], found["position"])

    def test_a_limit_is_blamed_whichever_check_meets_it(self):
        stops_early = (
            "static const WinrateGame four",
            "static void playout(const WinrateBoard *board, void *state, WinrateRandom *random) {}"
            "static const WinrateGame four", ".load = load", ".playout = playout")
        bad_start = (
            "static const WinrateGame four",
            "static void start(const WinrateBoard *board, void *state, WinrateRandom *random) {"
            "((Four *)state)->base.to_move = 5; }"
            "static const WinrateGame four", ".load = load", ".start = start")
        for edits in stops_early, bad_start, TOO_MANY_MOVES:
            found = self.json("check", "four", *self.plugin(*edits), code=1)
            self.assertEqual(found["rule"], "the game keeps to winrate's limits")


class Strategies(PluginTest):
    def test_the_generated_one_plays_every_game(self):
        plugin = self.plugin(kind="strategy")
        listed, = (s for s in self.json("list", *plugin)["strategies"] if s["name"] == "sampler")
        self.assertLessEqual({"isola", "box", "othello"}, set(listed["games"]))
        for game in listed["games"]:
            self.winrate("match", game, "sampler:games=1", "random", "--games", 2, *plugin)
        report = self.json("match", "connect4", "sampler", "random", "--games", 40, *plugin)
        self.assertGreater(report["matches"][0]["interval"][0], 0.7)

    def test_it_plays_with_secrets_and_with_three_players(self):
        plugin = self.plugin(kind="strategy")
        self.winrate("match", "box", "sampler:games=1", "random", "--games", 2, *plugin)
        self.winrate("match", "dujoku:players=3", "sampler", "random", "random", "--games", 6,
                     *plugin)
        self.assertEqual(self.sql("SELECT termination, count(*) FROM game_log GROUP BY 1"),
                         [("normal", 8)])

    def test_terms_are_read_by_name(self):
        (self.folder / "f").write_text("-2\n")
        analysis = self.json("analyze", "isola", "greedy:term=own_x,factor=f", "--moves",
                             "b4f3 g3e3",
                             *ALL)
        self.assertEqual((analysis["value"], analysis["best"][0][0]), (0, "a"))
        analysis = self.json("analyze", "isola", "greedy:term=opp_x,factor=f", *ALL)
        self.assertEqual(analysis["value"], -14)
        done = self.winrate("match", "isola", "greedy:term=own_center,factor=f", "random", *ALL,
                            code=4)
        self.assertIn('did you mean "own_centre"', done.stderr)

    def test_it_may_refuse_a_game_or_its_parameters(self):
        (self.folder / "f").write_text("")
        self.refused("match", "hip", "greedy:factor=f", "random", *ALL, saying="holds no factor")
        self.refused("match", "hip", "counter", "random", *ALL, saying="plays only pawns")

    def test_its_memory_is_fresh_for_each_game(self):
        self.winrate("match", "pawns:size=5", "counter", "counter", "--games", 30, *ALL)
        self.assertEqual(self.sql("SELECT count(DISTINCT moves) FROM game_log"), [(1,)])

    def test_an_illegal_move_breaks_the_run(self):
        plugin = self.plugin("return moves[best];", "return best + 99;", kind="strategy")
        done = self.winrate("match", "connect4", "sampler", "random", *plugin, code=4)
        self.assertIn("no legal move", done.stderr)
        self.winrate("analyze", "connect4", "sampler", *plugin, code=4)

    def test_it_can_be_swept_tuned_and_served(self):
        plugin = self.plugin(kind="strategy")
        config = self.config({"plugins": "mine.c", "game": "hip:size=4", "games_per_match": 2,
                              "matches": [{"players": [{"name": "sampler", "games": [1, 2]},
                                                       "random"]}]})
        self.assertEqual(len(self.json("run", config)["matches"]), 2)
        tuned = self.json("tune", "hip:size=4", "sampler:games=1,freedom=-1..1", "--games", 64,
                          "--check-games", 4, *plugin)
        self.assertEqual(self.json("report")["parameters"], tuned["parameters"])
        plan = self.json("tune", "hip:size=4", "sampler:games=1..4", "--dry-run", *plugin)
        self.assertEqual(len(plan["matches"]), 2)
        said = "ugi\nuginewgame\nposition startpos moves a b a b a b\ngo nodes 1\n"
        served = self.winrate("engine", "connect4", "sampler", *plugin, input=said)
        self.assertIn("bestmove a", served.stdout)


class Docs(PluginTest):
    def test_the_page_quotes_the_examples_as_they_are(self):
        code = "".join(self.winrate("generate", kind).stdout for kind in ("game", "strategy"))
        quotes = re.findall(r"```c\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.S)
        self.assertTrue(quotes)
        for quote in quotes:
            for paragraph in quote.split("\n\n"):
                self.assertIn(paragraph, code)
