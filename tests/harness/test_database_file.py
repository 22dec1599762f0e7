"""A database that is deleted, moved or replaced while a command writes it."""
import os
import shutil
import subprocess

from product import WINRATE
from runs import DEFAULT_DB, RunTest

MATCH = ("match", "isola", "random", "random")
ENDLESS = ("match", "isola", "mobility:depth=4", "random", "--games", 10**9, "--threads", 1)


class Displaced(RunTest):
    def stopped_by(self, action, command=ENDLESS, games=1):
        process = self.start(*command)
        self.wait_for_games(games, process)
        action(self.folder / DEFAULT_DB)
        message = process.communicate(timeout=60)[1]
        self.assertEqual(process.returncode, 4, message)
        self.assertNotIn("safe", message)
        return message

    def test_deleted(self):
        def delete_folder(db):
            db.unlink()  # first: with only its log gone, a run rightly says something else
            shutil.rmtree(db.parent, ignore_errors=True)  # the run may remove the log itself

        self.assertIn("are lost", self.stopped_by(delete_folder))

    def test_deleted_during_a_long_game(self):
        config = self.config({"game": "isola:size=12", "games_per_match": 2, "matches": [
            {"players": ["random", "random"]}, {"players": ["mobility:depth=20", "random"]}]})
        self.assertIn("are lost", self.stopped_by(os.unlink, ("run", config, "--threads", 1), 2))

    def test_deleted_during_an_assessment_or_a_training(self):
        for command in (("assess", "isola", "--games", 10**9),
                        ("train", "dujoku:size=4", "--out", "w", "--minutes", 10)):
            self.assertIn("are lost", self.stopped_by(os.unlink, (*command, "--threads", 1)))

    def test_the_file_that_replaces_it_stays_whole(self):
        self.winrate(*MATCH, "--db", "other.db")
        content = (self.folder / "other.db").read_bytes()
        for replace in (shutil.copyfile, os.replace):
            self.assertIn("replaced",
                          self.stopped_by(lambda db: replace(self.folder / "other.db", db)))
            self.assertEqual(self.json("verify")["games"], 100)
            self.assertEqual((self.folder / DEFAULT_DB).read_bytes(), content)
            shutil.rmtree(self.folder / "results")

    def test_a_moved_one_keeps_its_games(self):
        self.assertIn("moved", self.stopped_by(lambda db: db.rename(self.folder / "moved.db")))
        self.assertGreater(self.json("verify", "--db", "moved.db")["games"], 0)


class OtherFileSystems(RunTest):
    """ramfs stands in for a network file system: it is not on the list of local disks."""

    def on_ramfs(self, script):
        (self.folder / "results").mkdir(exist_ok=True)
        private = ["unshare", "--mount"] + (["--map-root-user"] if os.geteuid() else [])
        mount = "mount -t ramfs none results"
        if subprocess.run([*private, "sh", "-c", mount], cwd=self.folder,
                          capture_output=True).returncode:
            self.skipTest("cannot mount a file system here")
        # The first progress line comes when the run is well under way.
        started = """timeout 60 "$@" 2> err & until grep -q '/s' err
            do kill -0 $! || break; sleep 0.05; done"""
        return subprocess.run([*private, "sh", "-c", f"{mount}; {script.format(started)}; code=$?; "
                               "cat err >&2; exit $code", "sh",
                               WINRATE, *map(str, ENDLESS)], cwd=self.folder, capture_output=True,
                              text=True)

    def test_a_killed_runs_log_is_given_up(self):
        process = self.start(*ENDLESS, "--db", "winrate.db")
        self.wait_for_games(1, process, "winrate.db")
        process.kill()
        process.wait()
        done = self.on_ramfs("cp winrate.db* results; {}; ls results; kill $!; wait")
        self.assertIn("resuming run 1", done.stderr)
        self.assertNotIn("-wal", done.stdout)

    def test_a_database_copied_over_it_stops_the_run(self):
        self.winrate(*MATCH, "--db", "other.db")
        done = self.on_ramfs("{}; cp other.db results/winrate.db; wait $!")
        self.assertEqual(done.returncode, 4, done.stderr)
        self.assertIn("replaced", done.stderr)
