"""Files of format 1, as version 0.1.0 wrote them, open whole."""
import fcntl
import os
import shutil

from product import ROOT, WINRATE
from runs import RunTest

VIEWS = ("game_log", "forfeit_log", "match_results", "training_log")
MATCH = ("match", "isola", "random", "random")
NOBODY = 65534


class Format1(RunTest):
    def setUp(self):
        super().setUp()
        for name in ("new", "old"):
            shutil.copytree(ROOT / "tests/data/format-1", self.folder / name)

    def rows(self, db):
        return {view: self.sql(f"SELECT * FROM {view}", db=db) for view in VIEWS}

    def assert_format(self, number, db="new/whole.db"):
        self.assertEqual(self.sql("PRAGMA user_version", db=db), [(number,)])

    def test_the_views_keep_their_rows(self):
        for name, games in (("shard-1.db", 16), ("killed.db", 6)):
            self.assertEqual(self.json("verify", "--db", f"new/{name}")["games"], games)
            self.assert_format(2, f"new/{name}")
            self.assertEqual(self.rows(f"new/{name}"), self.rows(f"old/{name}"))

    def test_only_the_score_among_three_players_is_corrected(self):
        report = self.json("report", "--db", "new/whole.db")
        old, new = self.rows("old/whole.db"), self.rows("new/whole.db")
        self.assertEqual(len(new["forfeit_log"]), 2)
        before, after = old["match_results"].pop(1), new["match_results"].pop(1)
        self.assertEqual(new, old)
        self.assertEqual(after[:7] + after[8:], before[:7] + before[8:])
        self.assertAlmostEqual(after[7], report["matches"][1]["score"])
        self.assertLess(after[7], before[7])

    def test_it_takes_new_runs(self):
        self.assertEqual(self.json("run", "--from", 1, "--db", "new/whole.db")["run"], 2)
        self.assertEqual(self.games(2, "new/whole.db"), self.games(1, "old/whole.db"))
        self.assertEqual(self.sql("PRAGMA foreign_key_check", db="new/whole.db"), [])

    def test_its_shards_merge(self):
        self.assertIn(": 2/2;", self.winrate("merge", "all.db", "new/shard-1.db", code=3).stderr)
        self.winrate("merge", "all.db", "new/shard-2.db")
        self.assertEqual(self.games(1, "all.db"),
                         sorted(self.games(1, "old/shard-1.db") + self.games(1, "old/shard-2.db")))

    def test_a_migration_that_fails_changes_nothing(self):
        self.sql("CREATE TABLE match_games (id)", db="new/whole.db")  # one of the last steps
        self.winrate(*MATCH, "--db", "new/whole.db", code=4)
        self.assertEqual(self.rows("new/whole.db"), self.rows("old/whole.db"))
        self.assert_format(1)

    def test_a_read_only_file_is_reported(self):
        wanted = self.json("report", "--db", "old/whole.db")["matches"]
        self.folder.chmod(0o755)
        (self.folder / "new").chmod(0o555)
        self.addCleanup((self.folder / "new").chmod, 0o755)
        # Root may write anywhere, so root plays another user, who needs a copy within reach.
        user = {"executable": shutil.copy(WINRATE, self.folder),
                "user": NOBODY} if os.geteuid() == 0 else {}
        for mode in (0o444, 0o666):
            (self.folder / "new/whole.db").chmod(mode)
            self.assertEqual(self.json("report", "--db", "new/whole.db", **user)["matches"], wanted)
            self.assert_format(1)

    def test_a_file_that_the_old_version_is_playing_in_is_left_to_it(self):
        with open(self.folder / "new/whole.db", "r+b") as file:
            fcntl.lockf(file, fcntl.LOCK_EX, 1, 2**50 + 1)  # its claim on run 1
            self.refused(*MATCH, "--db", "new/whole.db", saying="an older winrate")
            self.assertEqual(self.json("report", "--db", "new/whole.db")["run"], 1)
        self.assert_format(1)
