"""`winrate engine`: the built-in players, served over both protocols."""
import os
import shlex
import shutil
import subprocess

from plugins import PluginTest
from product import ROOT, WINRATE, ProductTest


def served(*arguments):
    return f'engine:cmd="{shlex.join([WINRATE, "engine", *arguments])}"'


class Ugi(ProductTest):
    def ask(self, *lines, game="isola", player="random"):
        done = self.winrate("engine", game, player, input="".join(line + "\r\n" for line in lines))
        return [line for line in done.stdout.splitlines() if " nps " not in line]

    def test_handshake(self):
        said = self.ask("nonsense", "", "ugi", "setoption name Hash value 1", "isready", "quit",
                        "isready")
        self.assertEqual([line.split()[:2] for line in said],
                         [["id", "name"], ["id", "author"], ["option", "name"], ["option", "name"],
                          ["ugiok"], ["readyok"]])

    def test_queries(self):
        for game, position, wanted in [
            ("isola", "startpos", "true false none"),
            ("isola", "startpos moves b4f3", "false false none"),
            ("isola", "fen R.x/..x/xxB r", "false true p2win"),
            ("isola", "fen Rxx/x.x/x.B r moves b3c2", "false true p1win"),
            ("triples:size=3", "fen XOX/XOO/OX. X moves c1", "false true draw"),
        ]:
            said = self.ask(f"position {position}", "query p1turn", "query gameover",
                            "query result", game=game)
            self.assertEqual(said, [f"response {word}" for word in wanted.split()])

    def test_every_query_gets_a_response(self):
        said = self.ask("query colour", "position startpos moves zz", "query gameover")
        self.assertEqual([line.split()[0] for line in said],
                         ["info", "response", "info", "info", "response"])

    def test_a_position_sets_the_size_until_the_next(self):
        said = self.ask("position fen Rxx/x.x/x.B r", "go depth 1", "position startpos moves b4h6",
                        "query p1turn", player="mobility")
        self.assertRegex(said[0], "^bestmove (a2|b3)c2$")
        self.assertEqual(said[1:], ["response false"])

    def test_every_limit_replaces_the_players_own(self):
        limits = ["nodes 50", "movetime 5", "p1time 100 p2time 9999999 p1inc 0 p2inc 9999999",
                  "p1time -5 p2time 0", "movetime 0"]
        said = self.ask(*(f"go {limit}" for limit in limits), player="mcts:ms=999999999")
        legal = self.json("show", "isola")["legal"]
        self.assertEqual([line.removeprefix("bestmove ") in legal for line in said], [True] * 5)

    def test_it_listens_while_it_searches(self):
        for player, go in [("mcts", "go infinite"), ("random", "go infinite"),
                           ("mcts", "go movetime 999999999")]:
            engine = self.start("engine", "isola", player, stdin=subprocess.PIPE)
            for line, wanted in [(go + "\nisready", "readyok"), ("query p1turn", "response"),
                                 ("stop", "bestmove"), ("stop\nisready", "readyok"),
                                 (go + "\nquit", "bestmove")]:
                print(line, file=engine.stdin, flush=True)
                if wanted == "bestmove":
                    self.assertRegex(engine.stdout.readline(), r"^info .*nodes \d+ time \d+ nps")
                self.assertEqual(engine.stdout.readline().split()[0], wanted)
            self.assertEqual(engine.wait(), 0)

    def test_the_options_game_and_seed(self):
        def moves(seed):
            return self.ask("setoption name Game value hip:size=9",
                            f"setoption name seed value {seed}", "uginewgame", *["go"] * 8)

        self.assertRegex(moves(1)[0], r"^bestmove [a-i]\d$")
        self.assertEqual(moves(2), moves(2))
        self.assertNotEqual(moves(2), moves(3))

    def test_a_jump_to_another_line_forgets_the_tree(self):
        start = "position fen xxxx/Rxxx/xxxB/xxxx r"
        said = self.ask(start, "go", "position fen R.../.x../..xx/.xxB r moves b3b1 d2a4", "go",
                        game="isola:size=4", player="mcts:playouts=200")
        self.assertRegex(said[1], "^bestmove c2")

    def test_bad_commands_are_explained_and_survived(self):
        for bad, saying in [("position startpos moves a1a1", "illegal move"),
                            ("position fen zzz", "position: "), ("position", "write startpos"),
                            ("setoption name Game value box", "cannot carry"),
                            ("position fen R.x/..x/xxB r", "the game is over")]:
            said = self.ask(bad, "go", "setoption name Game value hip", "go depth x", "go")
            self.assertIn(saying, said[0])
            self.assertEqual(said.count("bestmove none"), 2)
            self.assertRegex(said[-1], r"^bestmove [a-g]\d$")

    def test_bad_usage(self):
        self.refused("engine", "box", "random", "--protocol", "ugi", saying="use codecup")
        self.refused("engine", "isola", "random", "--protocol", "codecup", saying="use ugi")
        self.refused("engine", "isola", "random", "--clock", 5, saying="--clock")
        self.refused("engine", "dujoku:players=3", "random", saying="no protocol")
        self.refused("engine", "isola", "rondom", saying='"random"')


class CodeCup(ProductTest):
    def test_both_seats(self):
        for heard, before in [("Start", ""), ("Ji463125h", "Ji463125h")]:
            said = self.winrate("engine", "box", "random",
                                input=f"6\r\nHh231645h\r\n{heard}\r\n514362\r\nQuit\r\n").stdout
            position = f"1 2 Hh231645h {before} 514362"
            legal = self.json("show", "box", "--position", position)["legal"]
            self.assertIn(said, [f"{move[:2]}{move[-1]}\n" for move in legal])

    def test_it_may_be_told_to_quit_at_once(self):
        for heard in "", "Quit\n", "6\nHh231645h\nQuit\n":
            self.assertEqual(self.winrate("engine", "box", "random", input=heard).stdout, "")

    def test_bad_input_names_its_line(self):
        for heard, saying in [("red\n", "line 1"), ("6\nAa231645h\nStart\n", "start tile"),
                              ("7\nHh231645h\nQuit\n", "line 2: the colour"),
                              ("6\nHh231645h\nAa463125h\n", "line 3: illegal move"),
                              ("6\nHh231645h\nStart\n111111\n", "line 4")]:
            self.refused("engine", "box", "random", input=heard, saying=saying)


class UnderTheHarness(ProductTest):
    def test_every_game_and_both_protocols(self):
        for game in "isola:size=5", "hip:size=5,stones=2", "dujoku:size=5", "box":
            report = self.json("match", game, served(game, "mcts:playouts=200"), "random",
                               "--games", 10, "--threads", 1)
            self.assertGreater(report["matches"][0]["score"], 0.5, game)
        self.assertEqual(self.sql("SELECT DISTINCT termination FROM game_log"), [("normal",)])

    def test_a_served_player_repeats_its_games_on_any_threads(self):
        for threads in 1, 3:
            self.winrate("match", "isola", served("isola", "mobility"), served("isola", "random"),
                         "--games", 12, "--threads", threads)
        games = [self.sql("SELECT moves FROM game_log WHERE run = ? ORDER BY number", run)
                 for run in (1, 2)]
        self.assertEqual(games[0], games[1])
        self.assertEqual(len(set(games[0])), 12)

    def test_the_recipe_passes_a_better_build_and_fails_a_worse(self):
        shutil.copy(ROOT / "examples/new-against-old.json", self.folder)
        for players, code in [(("mobility:depth=2", "mobility:own=0,opp=0"), 0),
                              (("mobility:own=0,opp=0", "mobility:depth=2"), 1)]:
            for build, player in zip(("new", "old"), players):
                (self.folder / build).mkdir(exist_ok=True)
                (self.folder / build / "bot").write_text(
                    f"#!/bin/sh\nexec {shlex.quote(WINRATE)} engine isola {player}\n")
                os.chmod(self.folder / build / "bot", 0o755)
            self.winrate("run", "new-against-old.json", "--threads", 1, code=code)
        self.assertEqual(self.sql("SELECT DISTINCT termination FROM game_log"), [("normal",)])


class Stack(PluginTest):
    def test_a_served_search_has_as_much_as_one_in_a_match(self):
        deep = self.plugin("return moves[best];", "volatile char deep[16 << 20];"
                           "for (int i = 0; i < 16 << 20; i += 1024) deep[i] = 0;"
                           "return moves[best + deep[0]];", kind="strategy")
        said = self.winrate("engine", "isola", "sampler:games=1", *deep, input="go\n").stdout
        self.assertRegex(said, r"bestmove [a-h]\d")
