"""Outside engines, well and badly behaved, through the whole product."""
import json
import os
import resource
import shutil
import signal
import time

from engines import GAMES, MOCK, EngineTest, engine, is_alive
from product import ROOT


class Conversation(EngineTest):
    def test_ugi_says_what_the_protocol_asks_for(self):
        self.play("ugi", "record", depth=3, nodes=500, ms=60000, options="'book file=a b'")
        heard = self.lines("heard")
        self.assertEqual(heard[:3], ["ugi", "setoption name Game value isola:size=4x4",
                                     "setoption name Book File value a b"])
        self.assertEqual(heard[4:10], ["isready", "uginewgame", "isready", "isready",
                                       "position startpos", "go movetime 60000 depth 3 nodes 500"])
        moves = self.latest("moves")[0][0].split()
        self.assertEqual(heard[11], f"position startpos moves {moves[0]} {moves[1]}")
        self.assertEqual(len({line for line in heard if "name Seed value" in line}), 2)
        self.assertEqual(heard[-1], "quit")
        self.assertEqual(len(self.pids()), 1, "one process plays both games")

    def test_a_clock_gains_its_increment_and_starts_afresh(self):
        self.play("ugi", "record", clock=100, increment=1000)
        goes = [line.split() for line in self.lines("heard") if line.startswith("go")]
        first = "go p1time 100000 p2time 100000 p1inc 1000000 p2inc 1000000".split()
        self.assertEqual((goes[0], goes.count(first)), (first, 2))
        self.assertTrue(1000000 < int(goes[1][2]) <= 1100000, goes[1])

    def test_a_random_start_and_an_opening_reach_the_engine(self):
        self.winrate("match", "hip:size=5,stones=2", engine(MOCK, "ugi", "record"), "random",
                     "--games", 2, "--opening-plies", 2, "--threads", 1)
        self.assert_all_normal()
        start, moves = self.latest("start, moves")[0]
        self.assertIn(f"position fen {start} moves {' '.join(moves.split()[:2])}",
                      self.lines("heard"))

    def test_codecup_tells_each_seat_only_its_own_secrets(self):
        self.play("codecup", "record")
        wanted = []
        for seat, (start, moves) in enumerate(self.latest("start, moves")):
            before = ["Start", *moves.split()]
            wanted += [start.split()[seat], start.split()[2]]
            for ply in range(seat, len(before) - 1, 2):
                wanted += [before[ply], before[ply + 1][2:8]]
            wanted.append("Quit")
        self.assertEqual(self.lines("heard"), wanted)
        self.assertEqual(len(self.pids()), 2)

    def test_odd_but_faultless_engines_play_on(self):
        for protocol, fault in [("ugi", "crlf"), ("ugi", "chatty-output"), ("ugi", "chatty-log"),
                                ("ugi", "one-game"), ("ugi", "stray"), ("codecup", "crlf"),
                                ("codecup", "chatty-log"), ("codecup", "stray")]:
            with self.subTest(protocol=protocol, fault=fault):
                self.play(protocol, fault)
                self.assert_all_normal()

    def test_a_slow_start_is_off_the_clock(self):
        runs = [self.start("match", game, engine(MOCK, protocol, "slow-start", 5000, clock=4,
                                                 margin=0),
                           "random", "--games", 1, "--seats", "fixed", "--db", protocol)
                for protocol, game in GAMES.items()]
        for protocol, run in zip(GAMES, runs):
            self.assertEqual(run.wait(), 0)
            self.assertEqual(self.sql("SELECT termination FROM game_log", db=protocol),
                             [("normal",)])

    def test_the_command_runs_in_its_folder_and_through_no_shell(self):
        (self.folder / "my bots").mkdir()
        shutil.copy(MOCK, self.folder / "my bots/a $bot; *")
        player = {"name": "engine", "cmd": ["./a $bot; *", "ugi", "record", ">x"], "dir": "my bots"}
        config = self.config({"game": GAMES["ugi"], "games_per_match": 2, "players": {"e": player},
                              "matches": [{"players": ["e", "random"]}]})
        self.winrate("run", config, "--db", self.folder / "results/winrate.db", cwd="/")
        self.assert_all_normal()
        self.assertEqual(sorted(os.listdir(self.folder / "my bots")),
                         ["a $bot; *", "heard", "pids"])

    def test_the_example_engine_beats_random(self):
        example = engine("python3", ROOT / "examples/engine.py")
        (self.folder / "openings").write_text("xxxxx/xxxxx/xRx.B/xxxxx/xxxxx b\n")
        for game, *flags in [("isola",), ("isola:size=6x5,starts=fixed",),
                             ("isola:size=5x5", "--openings", "openings")]:
            report = self.json("match", game, example, "random", "--games", 20, "--threads", 1,
                               *flags)
            self.assert_all_normal(20)
            self.assertGreaterEqual(report["matches"][0]["wins"][0], 17)
        self.assertIn("not isolation",
                      self.winrate("match", "isolation", example, "random", code=4).stderr)


class Forfeits(EngineTest):
    def assert_forfeits(self, protocol, fault, termination, saying, **settings):
        with self.subTest(protocol=protocol, fault=fault):
            started = len(self.pids())
            report = self.play(protocol, *fault, **settings).stdout
            self.assertEqual(self.latest("termination, winner"),
                             [(termination, 2), (termination, 1)])
            for part in saying:
                self.assertIn(part, self.latest("reason", "forfeit_log")[0][0])
            self.assertRegex(report, f"(?is)forfeit.*{termination}")
            self.assertEqual(len(self.pids()) - started, 2, "restarted for the second game")

    def test_crashes(self):
        for protocol in GAMES:
            self.assert_forfeits(protocol, ["exit"], "crash", ["exited with code 7", "thinking"])
            self.assert_forfeits(protocol, ["signal", 9], "crash", ["signal 9", "thinking"])
        self.assertEqual([json.loads(points)[seat] for seat, (points,)
                          in enumerate(self.latest("points"))], [0, 0])
        self.assert_forfeits("ugi", ["close"], "crash", ["closed its output"])

    def test_illegal_moves(self):
        for protocol, answer in [("ugi", "zzz"), ("ugi", "d1d1"), ("ugi", ""), ("codecup", "zzz"),
                                 ("codecup", "Aah"), ("codecup", "Fh123456h")]:
            self.assert_forfeits(protocol, ["answer", answer], "illegal",
                                 [f'illegal move "{answer}"', "?[31m??last words"])

    def test_timeouts(self):
        self.assert_forfeits("ugi", ["hang"], "timeout", ["within 0.2 s", "go nodes 9"], nodes=9,
                             timeout=0.2)
        self.assert_forfeits("ugi", ["slow", 9000], "timeout", ["within 0.1 s"], ms=50, margin=50)
        self.assert_forfeits("codecup", ["slow", 100], "timeout", ["0.3 s for the game"], clock=0.3)
        self.assert_forfeits("ugi", ["deaf"], "timeout", ["did not answer"], timeout=0.1)
        self.assert_forfeits("codecup", ["deaf"], "timeout", ["never read"], startup=2)

    def test_floods(self):
        for fault in "flood-output", "flood-line", "flood-log":
            self.assert_forfeits("ugi", [fault], "timeout", ["did not answer"], timeout=0.2)
        self.assert_forfeits("codecup", ["flood-line"], "illegal", ["info string xxx"])

    def test_a_full_pipe_does_not_block_the_harness(self):
        names = "abcdefgh"
        script = "".join(f"echo option name {name} type string;" for name in names)
        player = engine("sh", "-c", script + "echo ugiok; exec sleep 600", startup=2,
                        options=" ".join(f"{name}={'x' * 12000}" for name in names))
        done = self.winrate("match", GAMES["ugi"], player, "random", "--games", 2, code=4)
        self.assertIn("did not read its input", done.stderr)

    def test_only_the_game_at_fault_is_lost(self):
        (self.folder / "fuse").touch()
        self.play("ugi", "exit-once", games=4)
        self.assertEqual(self.latest("termination"), [("crash",)] + [("normal",)] * 3)

    def test_forfeits_do_not_pass_a_gate(self):
        for gate in {"expect": {"min_score": 0.5}}, {"sprt": {"elo0": 0, "elo1": 200}}:
            config = self.config({"game": "isola", "games_per_match": 16, "matches": [
                {"players": ["random", engine(MOCK, "ugi", "exit")], "opening_plies": 2, **gate}]})
            self.assertIn("forfeit", self.winrate("run", config, "--threads", 4, code=1).stdout)
            self.assertEqual(self.json("report", code=1)["verdict"], "fail")


class Refusals(EngineTest):
    def assert_cannot_start(self, game, player, *saying):
        with self.subTest(game=game, player=player):
            done = self.winrate("match", game, player, "random", "--games", 2, code=4)
            for part in saying:
                self.assertIn(part, done.stderr)
            if (self.folder / "results/winrate.db").exists():
                self.assertEqual(self.sql("SELECT * FROM game_log"), [])

    def test_an_engine_that_cannot_start_breaks_the_run(self):
        (self.folder / "bare").write_text("touch ran\n")
        (self.folder / "bare").chmod(0o755)
        for protocol, game in GAMES.items():
            self.assert_cannot_start(game, engine("./absent"), "absent")
            self.assert_cannot_start(game, engine("absent-from-the-path"), "absent-from-the-path")
            self.assert_cannot_start(game, engine("./bare"), "#!")
            self.assert_cannot_start(game, engine(MOCK, protocol, "no-start"), "cannot start",
                                     "code 3", "no licence")
        self.assertFalse((self.folder / "ran").exists())
        self.assert_cannot_start("isola", engine(MOCK, "ugi", "mute", startup=0.2), "ugiok")
        self.assert_cannot_start("isola", engine(MOCK, "ugi", "none", options="Sead=1"),
                                 'did you mean "Seed"')

    def test_settings_that_cannot_work_are_refused(self):
        for game, player, flags, saying in [
            ("box", engine(MOCK, protocol="ugi"), [], "use codecup"),
            ("isola", engine(MOCK, protocol="codecup"), [], "use ugi"),
            ("box", engine(MOCK, depth=3), [], "cannot send depth"),
            ("box", engine(MOCK), ["--opening-plies", 2], "opening"),
            ("dujoku:players=3", engine(MOCK), ["random"], "cannot play"),
            ("isola", engine(MOCK, increment=1), [], "needs a clock"),
            ("isola", engine(MOCK, options="Hash"), [], "NAME=VALUE"),
            ("isola", engine(MOCK, options="'Hash=1\nquit'"), [], "one line"),
            ("isola", "engine:cmd=a 'b", [], "unclosed"),
            ("isola", "engine:depth=1", [], "cmd"),
        ]:
            self.refused("match", game, player, "random", *flags, saying=saying)

    def test_many_workers_work_or_say_what_to_raise(self):
        def limit(files):
            return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))

        command = ["match", GAMES["ugi"], engine(MOCK, "ugi", "none"), engine(MOCK, "ugi", "crlf"),
                   "--games", 64, "--threads"]
        self.refused(*command, 32, saying="ulimit -n", preexec_fn=limit(64))
        self.winrate(*command, 2, preexec_fn=limit(64))
        self.assert_all_normal(64)


class Interruptions(EngineTest):
    def start_thinking(self, protocol):
        before = len(self.pids())
        run = self.start("match", GAMES[protocol], engine(MOCK, protocol, "stubborn", clock=600),
                         "random", "--games", 2, "--threads", 1, start_new_session=True)
        self.until(lambda: len(self.pids()) == before + 3)
        return run

    def test_ctrl_c_ends_a_long_move_and_every_descendant(self):
        for protocol in GAMES:
            run = self.start_thinking(protocol)
            os.killpg(run.pid, signal.SIGINT)
            self.assertEqual(run.wait(30), 130)
            self.assertFalse(any(map(is_alive, self.pids())))
            self.assertEqual(self.sql("SELECT * FROM game_log"), [])

    def test_kill_9_leaves_no_descendant(self):
        self.start_thinking("ugi").kill()
        self.until(lambda: not any(map(is_alive, self.pids())))

    def test_a_signal_to_every_process_is_no_forfeit(self):
        for protocol, fault in [("ugi", "hang"), ("ugi", "trap"), ("codecup", "trap")]:
            before = len(self.pids())
            run = self.start("match", GAMES[protocol], engine(MOCK, protocol, fault), "random",
                             "--threads", 1)
            self.until(lambda: len(self.pids()) > before + (fault == "trap"))
            os.kill(int(self.pids()[-1]), signal.SIGTERM)
            time.sleep(0.02)
            run.terminate()
            self.assertEqual(run.wait(30), 143)
            self.assertEqual(self.sql("SELECT * FROM game_log"), [])
