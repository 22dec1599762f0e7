"""Clocks, memory, options and the surroundings of an engine."""
import os
import signal
import tempfile
import time
import unittest

from engines import GAMES, MOCK, EngineTest, engine
from product import SANITIZED

GAME = GAMES["ugi"]


class FairPlay(EngineTest):
    def wrapped(self, script, *fault, **settings):
        """The mock, started by a shell script whose "$@" is its command."""
        (self.folder / "bot").write_text(script)
        return engine("sh", "bot", MOCK, "ugi", *(fault or ["none"]), **settings)

    def match(self, *players, flags=(), code=0):
        return self.winrate("match", GAME, *players, *["random"][len(players) - 1:], "--games", 2,
                            "--threads", 1, *flags, code=code)

    def goes(self):
        return [[int(word) for word in line.split()[2::2]]
                for line in self.lines("heard") if line.startswith("go")]

    def test_each_engine_is_told_both_clocks(self):
        self.match(engine(MOCK, "ugi", "record", clock=100, increment=1000),
                   engine(MOCK, "ugi", "record", clock=50))
        first, second = self.goes()[:2]
        self.assertEqual(first, [100000, 50000, 1000000, 0])
        self.assertTrue(second[0] > 1000000 and second[1] == 50000, second)

    def test_engines_are_listed_as_the_match_names_them(self):
        self.match(engine(MOCK, "ugi", "record"), engine(MOCK, "ugi", "none"))
        report = self.json("report")
        self.assertEqual([use["player"] for use in report["engines"]],
                         report["matches"][0]["players"])

    def test_an_overrun_is_shown_and_eats_no_increment(self):
        report = self.play("ugi", "slow-once", 400, games=1, clock=0.1, increment=100,
                           margin=100000).stdout
        self.assert_all_normal(1)
        self.assertEqual(self.goes()[1][0], 100000)
        self.assertIn("overran its time in 1 of", " ".join(report.split()))
        use, = self.json("report")["engines"]
        self.assertEqual(use["overruns"], 1)
        self.assertGreater(use["slowest_move_seconds"], 0.1)

    def test_suspending_the_run_forfeits_nobody(self):
        run = self.start("match", GAME, engine(MOCK, "ugi", "slow-once", 300, clock=3, margin=0),
                         "random", "--games", 1, "--threads", 1)
        self.until(self.goes)
        frozen = [run.pid, int(self.pids()[0])]
        for number, pause in (signal.SIGSTOP, 3.5), (signal.SIGCONT, 0):
            for pid in frozen:
                os.kill(pid, number)
                time.sleep(0.1)
            time.sleep(pause)
        self.assertEqual(run.wait(60), 0)
        self.assert_all_normal(1)

    @unittest.skipIf(SANITIZED, "a sanitizer's own memory counts too")
    def test_going_over_the_memory_limit_is_a_forfeit(self):
        for protocol in GAMES:
            self.play(protocol, "hog", 64, memory=48)
            self.assertEqual(self.latest("termination, winner"), [("memory", 2), ("memory", 1)])
            self.assertIn("over its limit of 48", self.latest("reason", "forfeit_log")[0][0])
        self.match(self.wrapped('"$@"; exit', "hog", 64, memory=48))
        self.assertEqual(self.latest("termination"), [("memory",)] * 2)
        self.play("ugi", "hog", 24, memory=48)
        self.assert_all_normal()
        use, = self.json("report")["engines"]
        self.assertTrue(24 <= use["peak_memory_bytes"] / 2**20 <= 48, use)
        self.assertEqual(self.json("verify")["fault_count"], 0)

    def peak_mib(self):
        return self.json("report")["engines"][0]["peak_memory_bytes"] / 2**20

    @unittest.skipIf(SANITIZED, "a sanitizer's own memory counts too")
    def test_mapped_files_are_not_memory(self):
        # Beside the mock, since a temporary folder may be in memory.
        with tempfile.NamedTemporaryFile(dir=os.path.dirname(MOCK)) as table:
            table.truncate(32 << 20)
            (self.folder / "table").symlink_to(table.name)
            for protocol in GAMES:
                for how in "file", "brief-file":
                    self.play(protocol, "hold", how, memory=48)
                    self.assert_all_normal()
                    self.assertTrue(0 < self.peak_mib() < 24, self.peak_mib())

    @unittest.skipIf(SANITIZED, "a sanitizer's own memory counts too")
    def test_each_page_counts_once(self):
        for how in "aliased", "inherited":
            self.play("ugi", "hold", how, memory=48)
            self.assert_all_normal()
            self.assertTrue(24 < self.peak_mib() < 48, self.peak_mib())
        self.play("ugi", "hold", "shared", memory=80)
        self.assertEqual(self.latest("termination"), [("memory",)] * 2)

    def test_cpu_time_includes_children_and_leaves_out_sleep(self):
        busy = "python3 -c 'import time\nwhile time.process_time() < 0.3: pass'"
        for restart, starts in ("false", 1), ("true", 2):
            self.match(self.wrapped(f'{busy}; sleep 1; "$@"; exit', restart=restart))
            seconds = self.json("report")["engines"][0]["cpu_seconds"] / starts
            self.assertTrue(0.25 < seconds < 1.25, seconds)
        self.assertEqual(len(self.pids()), 3)

    def test_the_environment_and_the_signals(self):
        self.match(self.wrapped('echo "$A,$B" > env; grep SigIgn /proc/self/status >> env\n'
                                'exec "$@"', env="A=1 'B=x y='"))
        variables, ignored = self.lines("env")
        self.assertEqual(variables, "1,x y=")
        self.assertFalse(int(ignored.split()[1], 16) & 1 << signal.SIGXFSZ - 1)

    def test_time_to_leave(self):
        self.match(self.wrapped('"$@"; sleep 0.6; touch saved', grace=60))
        self.assertTrue((self.folder / "saved").exists())
        done = self.match(self.wrapped('"$@"; sleep 600', grace=0.1))
        self.assertIn("raise its grace", done.stderr)

    def test_pinning(self):
        cpus = os.sched_getaffinity(0)
        self.match(self.wrapped('grep Cpus_allowed_list /proc/self/status > cpus; exec "$@"'),
                   flags=["--pin"])
        self.assertEqual(self.lines("cpus")[0].split()[1], str(min(cpus)))
        self.refused("match", GAME, "random", "random", "--pin", "--threads", len(cpus) + 1,
                     saying="lower --threads")

    def test_options_are_checked_however_many_there_are(self):
        script = ('seq -f "option name %g type check default true" 3000\n'
                  'echo option name Style type combo $(seq -f "var s%g" 5000) var Very Wild\n'
                  'exec "$@"')
        self.match(self.wrapped(script, "record", options="2999=TRUE 'style=very wild'"))
        self.assertIn("setoption name 2999 value true", self.lines("heard"))
        self.assertIn("setoption name Style value Very Wild", self.lines("heard"))
        for option in "1=yes", "Style=s0", "Seed=-1":
            done = self.match(self.wrapped(script, options=option), code=4)
            self.assertIn("cannot be", done.stderr)

    def test_an_error_has_the_last_words_and_a_hint(self):
        for script, saying in [("echo info string no net; echo why >&2", ["no net", "why"]),
                               ("exec sleep 600", ["flush"]),
                               ("printf ugiok; exec sleep 600", ["line break"])]:
            message = self.match(self.wrapped(script, startup=1), code=4).stderr
            for part in saying:
                self.assertIn(part, message)
        self.play("ugi", "hang", timeout=0.1)
        self.assertIn("need a search limit", self.latest("reason", "forfeit_log")[0][0])
        self.assertIn("quotes", self.match("engine:cmd=./my bots/bot", code=4).stderr)
