"""Nothing is lost: kills, full disks, shared and damaged databases."""
import contextlib
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

from product import ROOT, SANITIZED, WINRATE
from runs import DEFAULT_DB, RunTest, scaled

MATCH = ("match", "isola", "random", "random")
ENDLESS = (*MATCH, "--games", 10**9, "--threads", 1)
NOBODY = 65534


class Kills(RunTest):
    def test_a_hundred_kills_leave_exactly_the_games_of_an_unbroken_run(self):
        command = ("match", "isola", "mobility:depth=4", "random", "--games", scaled(5000),
                   "--threads", 3)
        started = time.monotonic()
        self.winrate(*command, "--db", "whole.db")
        span = time.monotonic() - started
        moments = random.Random(1)
        kills = 0
        # A run may finish before its kill; the next attempt then begins another in the same file.
        while kills < (20 if SANITIZED else 100):
            stored = self.count_games() if kills % 10 == 9 else None
            process = self.start(*command)
            # However slow the machine, some kills follow a commit.
            while stored is not None and self.count_games() == stored and process.poll() is None:
                time.sleep(0.002)
            time.sleep(moments.uniform(0, min(span / 8, 0.05)))
            process.kill()
            message = process.communicate()[1]
            self.assertIn(process.returncode, (0, -signal.SIGKILL), message)
            kills += process.returncode != 0
        whole = self.games(1, "whole.db")
        for run in range(1, self.json(*command)["run"] + 1):
            self.assertEqual(self.games(run), whole)
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])


class NoRoom(RunTest):
    command = (*MATCH, "--games", 30000)

    def assert_resumes(self):
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        self.assertGreater(self.count_games(), 0)
        report = self.json(*self.command)
        self.assertEqual((report["run"], report["matches"][0]["games"]), (1, 30000))
        self.winrate("verify")

    def test_a_file_size_limit(self):
        (self.folder / "old.xml").write_text("<testsuites/>")
        done = self.winrate(*self.command, "--junit", "old.xml", code=4,
                            preexec_fn=lambda: resource.setrlimit(
                                resource.RLIMIT_FSIZE, (2500000, 2500000)))
        self.assertIn("ulimit -f", done.stderr)
        self.assertFalse((self.folder / "old.xml").exists())
        self.assert_resumes()

    def test_a_full_disk(self):
        (self.folder / "small").mkdir()
        private = ["unshare", "--mount"] + (["--map-root-user"] if os.geteuid() else [])
        mount = "mount -t tmpfs -o size=3m none small"
        if subprocess.run([*private, "sh", "-c", mount], cwd=self.folder,
                          capture_output=True).returncode:
            self.skipTest("cannot mount a small disk here")
        script = f'{mount} && "$@" --db small/winrate.db; code=$?; cp -r small results; exit $code'
        done = subprocess.run(
            [*private, "sh", "-c", script, "sh", WINRATE, *map(str, self.command)],
            cwd=self.folder,
            capture_output=True,
            text=True)
        self.assertEqual(done.returncode, 4, done.stderr)
        self.assertIn("the disk is full", done.stderr)
        self.assert_resumes()

    def test_a_read_only_folder(self):
        self.winrate(*MATCH)
        folder = self.folder / "results"
        before = (self.folder / DEFAULT_DB).read_bytes()
        self.folder.chmod(0o755)
        (self.folder / DEFAULT_DB).chmod(0o666)
        folder.chmod(0o555)
        self.addCleanup(folder.chmod, 0o755)
        # Root may write anywhere, so root plays another user, who needs a copy within reach.
        user = {
            "executable": shutil.copy(WINRATE, self.folder),
            "user": NOBODY
        } if os.geteuid() == 0 else {}
        for db in (DEFAULT_DB, "results/new.db", "results/deeper/new.db"):
            self.assertIn("results/", self.winrate(*MATCH, "--db", db, code=4, **user).stderr)
        self.assertEqual(self.json("report", **user)["matches"][0]["games"], 100)
        self.assertEqual((self.folder / DEFAULT_DB).read_bytes(), before)

    def test_a_full_standard_output(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([WINRATE, *MATCH], cwd=self.folder, stdout=full,
                                  stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 4)
        self.assertIn("standard output", done.stderr)
        self.assertEqual(self.json("report")["matches"][0]["games"], 100)


class Sharing(RunTest):
    def test_runs_started_at_once_share_a_new_database(self):
        command = (*MATCH, "--games", 10000)
        for process in [self.start(*command, "--seed", seed) for seed in (1, 1, 2, 3)]:
            self.assertEqual(process.wait(300), 0, process.stderr.read())
        self.assertEqual(self.sql("SELECT run, games FROM match_results"),
                         [(run, 10000) for run in (1, 2, 3, 4)])
        self.winrate("verify")

    def test_a_run_being_played_is_not_joined(self):
        first = self.start(*ENDLESS)
        self.wait_for_games(1, first)
        self.assertIn("another process", self.winrate(*ENDLESS, "--resume", code=2).stderr)
        second = self.start(*ENDLESS)
        while len(self.json("runs")["runs"]) < 2:
            self.assertIsNone(second.poll())

    def test_others_read_during_a_run(self):
        process = self.start("match", "isola", "mobility:depth=4", "random", "--games", 10**9,
                             "--threads", 1)
        self.wait_for_games(1, process)
        shell = ["sqlite3", "-cmd", ".timeout 60000", DEFAULT_DB, "SELECT count(*) FROM game_log"]
        for _ in range(5):
            seen = int(
                subprocess.run(shell, cwd=self.folder, capture_output=True, check=True).stdout)
            self.assertGreaterEqual(self.json("report")["matches"][0]["games"], seen)
        self.wait_for_games(seen + 1, process)

    def test_a_run_waits_for_a_lock(self):
        self.winrate(*MATCH)
        with contextlib.closing(sqlite3.connect(self.folder / DEFAULT_DB)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            process = self.start(*MATCH)
            time.sleep(0.3)
            self.assertIsNone(process.poll())
        self.assertEqual(process.wait(60), 0)

    def test_a_signal_ends_the_wait_for_a_lock(self):
        self.winrate(*MATCH)
        with contextlib.closing(sqlite3.connect(self.folder / DEFAULT_DB)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            process = self.start(*MATCH)
            time.sleep(0.3)
            process.terminate()
            self.assertIn(process.wait(60), (143, -signal.SIGTERM))

    def test_a_finished_database_is_one_plain_file_even_if_nobody_reads_the_report(self):
        process = self.start(*MATCH, "--format", "html")
        process.stdout.close()
        process.wait(60)
        self.assertEqual(os.listdir(self.folder / "results"), ["winrate.db"])
        self.assertEqual(self.count_games(), 100)
        self.assertEqual(self.sql("PRAGMA journal_mode"), [("delete",)])


class WrongDatabases(RunTest):
    def assert_untouched(self, saying, code=2):
        before = (self.folder / "it.db").read_bytes()
        for command in (MATCH, ("report",), ("runs",), ("verify",)):
            message = self.winrate(*command, "--db", "it.db", code=code).stderr
            self.assertRegex(message, f"it.db: .*{saying}")
        self.assertEqual((self.folder / "it.db").read_bytes(), before)
        self.assertEqual(os.listdir(self.folder), ["it.db"])

    def test_a_text_file(self):
        (self.folder / "it.db").write_text("my thesis\n")
        self.assert_untouched("no winrate database")

    def test_another_programs_database(self):
        self.sql("CREATE TABLE runs (id)", db="it.db")
        self.assert_untouched("no winrate database")

    def test_a_newer_database(self):
        self.winrate(*MATCH, "--db", "it.db")
        self.sql("PRAGMA user_version = 99", db="it.db")
        self.assert_untouched("newer winrate")

    def test_a_truncated_database(self):
        self.winrate(*MATCH, "--games", 1000, "--db", "it.db")
        os.truncate(self.folder / "it.db", 100000)
        self.assert_untouched("damaged", code=4)

    def test_an_overwritten_page(self):
        self.winrate(*MATCH, "--games", 1000, "--db", "it.db")
        with open(self.folder / "it.db", "r+b") as file:
            file.seek(-8 * 4096, os.SEEK_END)
            file.write(b"\xff" * 4096)
        self.assert_untouched("damaged", code=4)

    def test_names_that_are_special_to_sqlite_are_plain_files(self):
        for name in (":memory:", "file:a?mode=memory"):
            self.winrate(*MATCH, "--db", name)
            self.assertEqual(self.count_games(name), 100)


class Version1(RunTest):
    def test_it_opens_whole_and_takes_new_runs(self):
        with contextlib.closing(sqlite3.connect(self.folder / "old.db")) as old:
            old.executescript((ROOT / "tests/data/database-1.sql").read_text("utf-8"))
        before = self.games(1, "old.db")
        report = self.json("report", 1, "--db", "old.db")
        self.assertEqual([match["games"] for match in report["matches"]], [4, 6, 2])
        self.assertEqual(self.json("verify", "--db", "old.db")["games"], 12)
        self.assertEqual(self.json("run", "--from", 1, "--db", "old.db")["run"], 2)
        self.assertEqual([game[:-1] for game in self.games(1, "old.db")], before)  # less places


class Verify(RunTest):
    def test_each_kind_of_wrong_row_is_found(self):
        self.winrate("match", "box", "random", "random", "--games", 10)
        self.winrate(*MATCH, "--games", 10)
        changes = ["scores = json_set(scores, '$[0]', json_extract(scores, '$[0]') + 1)",
                   "points = json_set(points, '$[1]', 7)", "plies = 3", "start = NULL",
                   "winner = coalesce(3 - winner, 1)", "moves = substr(moves, 1, 19)",
                   "moves = 'zzz'", "forfeits = json_array('crash')",
                   "places = iif(places = '[1,2]', '[2,1]', '[1,2]')"]
        for number, change in enumerate(changes, 1):
            self.sql(f"UPDATE games SET {change} WHERE id = (1 << 40) + ?", number)
        self.sql("DELETE FROM games WHERE id = (1 << 40) + 10")
        faults = self.json("verify", code=1)["faults"]
        self.assertEqual([fault.get("number") for fault in faults], [*range(1, 10), None])
        self.assertIn("run 1, match 1, game 3: plies", self.winrate("verify", 1, code=1).stdout)
        self.assertIn("10 games of 1 run", self.winrate("verify", 2).stdout)

    def test_a_game_lost_from_an_sprt_is_found(self):
        self.winrate("match", "isola", "mobility", "random", "--sprt", "0,20")
        self.winrate("verify")
        self.sql("DELETE FROM games WHERE id = (1 << 40) + 4")
        self.assertIn("not all", self.winrate("verify", code=1).stdout)
