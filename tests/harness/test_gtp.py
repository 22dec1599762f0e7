"""GTP: the game gtp, engines on games with rules, and winrate as an engine."""
import os
import shutil
import sys

from engines import MOCK, EngineTest, engine
from product import ROOT, WINRATE

OTHELLO_GAMES = int(os.environ.get("WINRATE_OTHELLO_GAMES", 20))


def mock(*habits, **settings):
    return engine(sys.executable, "-S", ROOT / "tests/harness/mock_gtp.py", *habits, **settings)


def served(game, player, **settings):
    return engine(WINRATE, "engine", game, player, "--protocol", "gtp", **settings)


class GtpTest(EngineTest):
    def match(self, first, second, *flags, game="gtp:size=4", games=2, code=0):
        return self.json("match", game, first, second, "--games", games, "--threads", 1, *flags,
                         code=code)

    def broken(self, first, second, *flags, game="gtp:size=4"):
        return self.winrate("match", game, first, second, "--games", 4, "--threads", 1, *flags,
                            code=4).stderr

    def endings(self):
        return self.latest("termination, winner, plies")

    def reason(self):
        return self.latest("reason", "forfeit_log")[0][0]

    def book(self, *lines):
        (self.folder / "book").write_text("\n".join(lines))
        return "--openings", "book"


class WithoutRules(GtpTest):
    def test_a_game_is_played_stored_and_replayed(self):
        self.match(mock("level=1"), mock("level=1", timeout=99), game="gtp:size=4,komi=0.5",
                   games=4)
        self.assertEqual(self.latest("termination, winner, moves"),
                         [("normal", 1, "a4 a3 a2 a1 pass pass")] * 4)
        self.assertEqual(len(self.pids()), 2)
        heard = self.lines("heard")
        self.assertEqual(heard[:4], ["protocol_version", "boardsize 4", "clear_board", "komi 0.5"])
        self.assertEqual(heard[10:14], ["genmove b", "play b a4", "genmove w", "play w a3"])
        self.assertEqual(heard.count("final_score"), 8)
        self.assertEqual(self.latest("ply, seat, move", "move_log")[:2],
                         [(1, 1, "a4"), (2, 2, "a3")])
        self.assertIn("black (seat 1) wins", self.winrate("replay", 1, 1, 1).stdout)
        self.assertEqual(self.json("verify")["games_without_rules"], 4)

    def test_the_seed_repeats_and_varies_the_games(self):
        self.match(mock(), mock(timeout=99), game="gtp", games=6)
        self.assertEqual(len(set(self.latest("moves"))), 6)
        self.assertTrue(self.json("replay", 1, 1, 5, "--again")["same"])

    def test_odd_but_faultless_engines_play_the_same_games(self):
        self.match(mock(), mock(timeout=99))
        games = self.latest("termination, winner, moves")
        for habits in (["crlf", "long"], ["ids"], ["chatty"], ["terse"], ["pass=syntax error"],
                       ["lack=komi+protocol_version+time_left+time_settings"]):
            with self.subTest(habits):
                self.match(mock(*habits, clock=99), mock(*habits))
                self.assertEqual(self.latest("termination, winner, moves"), games)

    def test_final_scores_must_agree(self):
        for first, second, agree, ending in [
            ("B+3", "b+3.0", "score", ("normal", 1)), ("W+", "W+2.5", "score", ("normal", 2)),
            ("0", "B+0.0", "score", ("normal", None)), ("B+3", "B+4", "winner", ("normal", 1)),
            ("B+3", "W+3", "winner", ("disputed", None)), ("0", "B+1", "score", ("disputed", None)),
            ("5", "5", "score", ("disputed", None)), ("", "", "score", ("disputed", None)),
            ("B+3", "B+4", "score", ("disputed", None)),
        ]:
            with self.subTest(first=first, second=second):
                self.match(mock(f"score={first}"), mock(f"score={second}", timeout=99),
                           game=f"gtp:size=2,agree={agree}")
                self.assertEqual(self.latest("termination, winner"), [ending] * 2)
        self.assertIn('"B+3" to "final_score", and seat 2 "B+4"', self.reason())
        self.assertIn("agree=winner", self.reason())
        report = self.match(mock("lack=final_score"), mock(), "--sprt", "0,5", code=1)
        self.assertEqual((report["verdict"], report["matches"][0]["disputed"]), ("fail", 2))

    def test_resigning_and_max_plies(self):
        self.match(mock("move=RESIGN"), mock())
        self.assertEqual(self.endings(), [("resigned", 2, 0), ("resigned", 1, 1)])
        self.match(mock(), mock(timeout=99), game="gtp:max_plies=3")
        self.assertEqual(self.endings(), [("max_plies", None, 3)] * 2)

    def test_one_pass_does_not_end_the_game(self):
        self.match(mock("move=pass"), mock("level=1"), game="gtp:size=2")
        self.assertEqual(self.latest("winner, moves"),
                         [(2, "pass a2 pass a1 pass pass"), (1, "a2 pass a1 pass pass")])

    def test_forfeits(self):
        for habit, kind, words in [
            ("move=Z9", "illegal", 'seat 2 answers "? illegal move" to "play b z9"'),
            ("move=", "illegal", "a move is due"),
            ("lack=genmove", "illegal", '"genmove b"'),
            ("die=genmove", "crash", "giving up"),
            ("hang=genmove", "timeout", 'after "genmove b"'),
        ]:
            with self.subTest(habit):
                self.match(mock(habit, ms=200, margin=0 if kind == "timeout" else 60000), mock())
                self.assertEqual(self.endings(), [(kind, 2, 0), (kind, 1, 1)])
                self.assertIn(words, self.reason())
        self.match(mock("die=final_score"), mock())
        self.assertEqual(self.endings(), [("crash", 2, 6), ("crash", 1, 6)])
        self.match(mock("move=pass"), mock("pass=illegal move"))
        self.assertEqual(self.endings(), [("illegal", 2, 0), ("illegal", 1, 1)])

    def test_an_engine_that_refuses_legal_moves_passes_no_gate(self):
        report = self.match(mock("liar"), mock(), "--sprt", "0,200", games=100, code=1)
        self.assertEqual(report["verdict"], "fail")

    def test_dying_of_a_move_is_a_forfeit_once_and_a_dispute_twice(self):
        self.match(mock("level=1"), mock("level=1", "allergic=a2"))
        self.assertEqual(self.endings(), [("disputed", None, 3), ("normal", 1, 6)])
        (self.folder / "fuse").touch()
        self.match(mock("level=1"), mock("level=1", "die-once=play"))
        self.assertEqual(self.endings(), [("crash", 1, 1), ("normal", 1, 6)])

    def test_what_an_engine_cannot_do_stops_the_run(self):
        self.assertIn('"? unacceptable size" to "boardsize 25"',
                      self.broken(mock(), mock(timeout=99), game="gtp:size=25"))
        self.assertIn('to "depth 3"', self.broken(mock(options="depth=3"), mock()))
        self.assertIn('"? unknown command" to "play b', self.broken(mock(), mock("lack=play")))
        self.assertEqual(self.latest("number"), [])

    def test_what_gtp_cannot_send_is_refused(self):
        self.refused("match", "gtp", mock(depth=3), mock(), saying="cannot send depth")
        self.refused("match", "gtp", mock(protocol="ugi"), mock(), saying="use gtp")
        self.refused("match", "isola", mock(protocol="gtp"), "random", saying="cannot carry")
        for line in "fen a1", "..X/.../... w", "B a1 W a2", "a1a2":
            self.refused("match", "gtp", mock(), mock(), *self.book(line), saying="only moves")

    def test_openings(self):
        book = self.book("A1 ; low", "startpos moves a4 pass a3", "1. a2, a4")
        self.match(mock("level=1"), mock("level=1", timeout=99), *book, games=6)
        self.assertEqual(sorted(set(self.latest("start, moves, winner"))),
                         [("startpos moves A1", "a4 a3 a2 pass pass", 2),
                          ("startpos moves a2 a4", "a3 a1 pass pass", None),
                          ("startpos moves a4 pass a3", "a2 a1 pass pass", 1)])
        self.assertIn("that opening", self.broken(mock(), mock(), *self.book("a1", "a2 a2")))
        self.assertEqual(set(self.latest("termination")), {("normal",)})
        self.assertIn("that opening", self.broken(mock(), mock(), *self.book("pass pass")))

    def test_clocks(self):
        self.match(mock(clock=100, increment=50), mock(ms=2500))
        heard = [line for line in self.lines("heard") if line.startswith("time_")]
        self.assertEqual(heard[:4], ["time_settings 100 0 0", "time_settings 0 2 1",
                                     "time_left b 100 0", "time_left w 2 1"])
        self.assertRegex(heard[4], r"time_left b 1[2-4]\d 0")
        self.match(mock("slow=0.2", clock=0.3, margin=0), mock())
        self.assertEqual(self.latest("termination, winner"), [("timeout", 2), ("timeout", 1)])

    def test_an_sprt_and_a_tuning_find_the_better_level(self):
        report = self.match(mock(options="level=1"), mock(), "--sprt", "0,200", game="gtp:size=8",
                            games=1000)
        self.assertEqual(report["verdict"], "pass")
        before = len(self.pids())
        self.winrate("tune", "gtp:size=8", mock(options="level=0.0..1.0"), mock("level=0.5"),
                     "--games", 200, "--threads", 1)
        levels = [float(line[6:]) for line in self.lines("heard") if line.startswith("level ")]
        self.assertGreater(len(set(levels)), 10)
        self.assertLess(len(self.pids()) - before, 10)


class WithRules(GtpTest):
    GAMES = ["othello:size=6", "hex:size=9"]

    def test_every_way_of_playing_gives_the_same_games(self):
        for game in self.GAMES:
            name, played = game.partition(":")[0], []
            for spec, players in [
                (game, [engine(WINRATE, "engine", name, "random", depth=1)] * 2),
                (game, [served(name, "random", protocol="gtp")] * 2),
                (f"gtp:size={game[-1]}", [served(name, "random")] * 2),
            ]:
                self.match(*players, game=spec, games=40)
                played.append([(winner, moves.replace(" pass", ""))
                               for winner, moves in self.latest("winner, moves")])
                self.assertLessEqual(set(self.latest("termination")), {("normal",), ("resigned",)})
            self.assertEqual(played[0], played[1])
            self.assertEqual(played[0], played[2])

    def test_openings_arrive_as_moves(self):
        player = served("othello", "random", protocol="gtp")
        book = self.book("f5 d6 c3 d3 c4 f4 f6 f3 e6 e7", "f5f6e6f4")
        for flags in book, ("--opening-plies", 9), (*book, "--opening-plies", 2):
            self.match(player, "random", *flags, game="othello", games=4)
            self.assert_all_normal(4)
        self.match(served("hex", "random", protocol="gtp"), "random",
                   *self.book(" ".join(f"{x}{y}" for y in (9, 5, 2) for x in "ihgfedcba")),
                   game="hex:size=9")
        self.assert_all_normal()
        self.assertIn("none were found", self.broken(
            player, "random", *self.book("XOXO/..../..../XO.. x"), game="othello"))

    def test_our_rules_judge(self):
        self.match(mock("move=a1", protocol="gtp"), "random", game="othello")
        self.assertEqual(self.endings(), [("illegal", 2, 0), ("illegal", 1, 1)])
        self.assertIn('"? illegal move" to "play b', self.latest("reason", "forfeit_log")[1][0])

    def test_resigning_is_no_forfeit(self):
        self.match(mock("move=resign", protocol="gtp"), "random", game="othello", games=1)
        self.assertEqual(self.endings(), [("resigned", 2, 0)])
        self.assertEqual(self.sql("SELECT * FROM forfeit_log"), [])
        self.assertEqual(self.json("verify")["fault_count"], 0)
        self.assertIn("(resigned)", self.winrate("replay", 1, 1, 1).stdout)


class Serving(GtpTest):
    def converse(self, game, *pairs, player="random"):
        output = self.winrate("engine", game, player, "--protocol", "gtp",
                              input="".join(f"{command}\r\n" for command, _ in pairs)).stdout
        answers = [answer for _, answer in pairs if answer is not None]
        self.assertEqual([answer.strip() for answer in output.split("\n\n")], answers + [""])

    def test_the_commands(self):
        self.converse(
            "othello", ("7 protocol_version # why", "=7 2"), ("# nothing", None),
            ("8 ugi", "?8 unknown command"), ("known_command play", "= true"),
            ("known_command ugi", "= false"), ("boardsize 5", "? unacceptable size"),
            ("boardsize 1e8", "? unacceptable size"), ("boardsize 4", "="), ("komi 0", "="),
            ("play white a2", "? illegal move"),
            ("play b pass", "? illegal move"), ("play BLACK\tA2", "="), ("genmove b", "= pass"),
            ("final_score", "? cannot score"),
            ("genmove", "? syntax error: write the colour as b or w"),
            ("time_left b 1", "? syntax error: a number is due"), ("quit", "="), ("name", None))
        self.converse("othello:size=6", ("boardsize 8", "? unacceptable size"))
        listed = self.winrate("engine", "othello", "random", "--protocol", "gtp",
                              input="list_commands").stdout.split()
        self.assertLessEqual({"protocol_version", "name", "version", "known_command", "quit",
                              "list_commands", "boardsize", "clear_board", "komi", "play",
                              "genmove"}, set(listed))

    def test_the_winner_of_othello_gets_the_empty_cells(self):
        moves = "e6 f4 e3 f6 g5 d6 e7 f5 c5".split()
        self.converse("othello", *((f"play {'bw'[ply % 2]} {move}", "=")
                                   for ply, move in enumerate(moves)),
                      ("genmove w", "= pass"), ("final_score", "= B+64"))

    def test_the_loser_of_hex_resigns(self):
        self.converse("hex", ("boardsize 9", "="), ("play b i9", "="), ("boardsize 2", "="),
                      ("play b b1", "="), ("play w a1", "="), ("play b a2", "="),
                      ("genmove w", "= resign"), ("genmove b", "= pass"), ("final_score", "= B+"))

    def test_the_clock_replaces_the_players_limit(self):
        for clock in "time_settings 1 0 0", "time_settings 0 1 20", "time_left b 0 0":
            done = self.winrate("engine", "othello", "alphabeta:depth=60", "--protocol", "gtp",
                                input=f"{clock}\ngenmove b\n")
            self.assertRegex(done.stdout, r"= [c-f][3-6]\n\n$")


class WrongProtocol(GtpTest):
    def test_the_error_says_what_the_engine_seems_to_speak(self):
        chess = engine("sh", "-c", 'while read c; do case $c in uci) echo uciok;; '
                       '*) echo "Unknown command: $c";; esac; done')
        ugi = engine(MOCK, "ugi", "none", startup=1)
        for game, player, words in [
            ("isola", mock(), "speak gtp, not ugi; play it in the game gtp"),
            ("othello", mock(), "speak gtp, not ugi; set protocol=gtp"),
            ("gtp", ugi, "speak ugi, not gtp; play it in the game ugi"),
            ("othello", ugi + ",protocol=gtp", "speak ugi, not gtp; set protocol=ugi"),
            ("ugi", chess + ",depth=1", "fastchess"), ("gtp", chess, "fastchess"),
            ("isola", engine("sh", "-c", "while read c; do echo unknown command; done"),
             "does not speak ugi"),
        ]:
            with self.subTest(game=game, player=player):
                error = self.broken(player, player, game=game)
                self.assertIn(words, error)
                self.assertNotIn("flush", error)


class RealEngines(GtpTest):
    def program(self, name):
        return (shutil.which(name, path=os.environ["PATH"] + ":/usr/games")
                or self.skipTest(f"needs {name}"))

    def test_gnugo_plays_itself(self):
        gnugo = self.program("gnugo"), "--mode", "gtp", "--never-resign"
        self.match(engine(*gnugo, options="level=1", clock=600), engine(*gnugo, "--level", 0),
                   *self.book("c3 d4"), game="gtp:size=6,komi=0.5")
        self.assert_all_normal()
        for moves, in self.latest("moves"):
            self.assertRegex(moves, r"^([a-f][1-6] |pass )+pass pass$")

    def test_rhino_agrees_with_our_rules_and_scores(self):
        rhino = self.program("gtp-rhino"), "--book=0", "--mid=1", "--end=1", "--win=1"
        self.match(engine(*rhino, protocol="gtp"), "random", "--opening-plies", 6, game="othello",
                   games=OTHELLO_GAMES)
        self.assert_all_normal(OTHELLO_GAMES)
        self.assertEqual(self.json("verify")["fault_count"], 0)
        # Here it also judges each of our moves, the end and the score.
        self.match(engine(*rhino), served("othello", "random"), game="gtp:size=8,komi=0",
                   games=OTHELLO_GAMES)
        self.assert_all_normal(OTHELLO_GAMES)
