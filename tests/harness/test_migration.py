"""Files of formats 1 and 2, as releases wrote them, open whole."""
import fcntl
import gzip
import json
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
        """Of the columns that format 1 had."""
        def columns(view):
            return ", ".join(row[1] for row in self.sql(f"PRAGMA table_info({view})",
                                                        db="old/whole.db"))
        return {view: self.sql(f"SELECT {columns(view)} FROM {view} WHERE run = 1", db=db)
                for view in VIEWS}

    def games(self, run, db):
        return [game[:11] for game in super().games(run, db)]

    def assert_format(self, number, db="new/whole.db"):
        self.assertEqual(self.sql("PRAGMA user_version", db=db), [(number,)])

    def upgrade(self, db="new/whole.db"):
        said = self.winrate(*MATCH, "--games", 2, "--db", db).stderr
        self.assertIn(f"upgrading {db} from format 1 to 3", said)
        self.assert_format(3, db)
        return said

    def test_the_views_keep_their_rows(self):
        for name, games in (("shard-1.db", 16), ("killed.db", 6)):
            self.upgrade(f"new/{name}")
            self.assertEqual(self.json("verify", 1, "--db", f"new/{name}")["games"], games)
            self.assertEqual(self.rows(f"new/{name}"), self.rows(f"old/{name}"))

    def test_a_command_that_only_reads_leaves_every_byte(self):
        for command in ("runs", "report", "ratings", "verify", "export", "replay 1 1 1",
                        "compare 1 1", "run --from 1 --dry-run",
                        "match isola random random --dry-run"):
            self.winrate(*command.split(), "--db", "new/whole.db")
        self.winrate("merge", "all.db", "new/shard-1.db", "new/shard-2.db")
        for name in "whole.db", "shard-1.db", "shard-2.db":
            self.assertEqual(*((self.folder / side / name).read_bytes() for side in ("new", "old")))

    def test_an_unfinished_run_is_kept_for_the_build_that_began_it(self):
        self.assertIn("killed.db.format-1", self.upgrade("new/killed.db"))
        self.assert_format(1, "new/killed.db.format-1")
        self.assertEqual(self.rows("new/killed.db.format-1"), self.rows("old/killed.db"))
        self.assertNotIn("copy", self.upgrade())
        self.assertFalse((self.folder / "new/whole.db.format-1").exists())

    def test_the_users_own_views_and_tables_stay(self):
        for statement in ("CREATE VIEW long AS SELECT run, number FROM game_log WHERE plies > 9",
                          "CREATE VIEW named AS SELECT name FROM runs WHERE id = 1",
                          "CREATE VIEW broken AS SELECT * FROM gone",
                          "CREATE TABLE notes (run REFERENCES runs, note)",
                          "INSERT INTO notes VALUES (1, 'mine')"):
            self.sql(statement, db="new/whole.db")

        def own():
            return [self.sql(query, db="new/whole.db") for query in (
                "SELECT * FROM long WHERE run = 1", "SELECT * FROM named", "SELECT * FROM notes",
                "SELECT sql FROM sqlite_master WHERE name IN ('broken', 'notes') ORDER BY name")]
        before = own()
        self.assertTrue(all(before))
        self.upgrade()
        self.assertEqual(own(), before)

    def test_only_the_score_among_three_players_is_corrected(self):
        report = self.json("report", "--db", "new/whole.db")
        self.upgrade()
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
        self.refused(*MATCH, "--db", "new/whole.db", saying="match_games already exists")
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


FORMAT_2 = ROOT / "tests/data/format-2"
CORRECTED = json.loads((FORMAT_2 / "corrected.json").read_text("utf-8"))


class Format2(RunTest):
    """Each file is compared with what the build that wrote it said of it."""

    def copy(self, name):
        for file in FORMAT_2.glob(f"{name}.db*"):
            shutil.copy(file, self.folder)
        return f"{name}.db"

    def said(self, name):
        return json.loads(gzip.decompress((FORMAT_2 / f"{name}.json.gz").read_bytes()))

    def each_file(self):
        names = sorted(file.stem for file in FORMAT_2.glob("*.db"))
        self.assertEqual(len(names), 6)
        return [(self.copy(name), self.said(name)) for name in names]

    def assert_holds(self, found, wanted, place):
        """They are equal, but for new fields and corrected ones."""
        if isinstance(wanted, dict) and isinstance(found, dict):
            for key, value in wanted.items():
                field = f"{place}.{key}"
                if field in CORRECTED:
                    self.assert_holds(found.get(key), CORRECTED[field], field)
                else:
                    self.assertIn(key, found, place)
                    self.assert_holds(found[key], value, field)
        elif isinstance(wanted, list) and isinstance(found, list):
            self.assertEqual(len(found), len(wanted), place)
            for index, value in enumerate(wanted):
                self.assert_holds(found[index], value, f"{place}[{index}]")
        elif isinstance(wanted, float) and isinstance(found, (int, float)):  # libm may differ
            self.assertAlmostEqual(found, wanted, delta=1e-9 * abs(wanted) + 1e-12, msg=place)
        else:
            self.assertEqual(found, wanted, place)

    def assert_unchanged(self, db, said, new_runs=0):
        runs = [command[1] for command, _, _ in said["commands"] if command[0] == "report"]
        for command, code, wanted in said["commands"]:
            place = " ".join(map(str, [db, *command]))
            if command == ["ratings"] and new_runs:
                command = ["ratings", *runs]
            done = self.winrate(*command, "--db", db, "--format", "json", code=code)
            found = json.loads(done.stdout or "null")
            if command == ["runs"]:
                self.assertEqual(len(found["runs"]), len(runs) + new_runs)
                found["runs"] = [run for run in found["runs"] if run["run"] in runs]
            self.assert_holds(found, wanted, place)
        for view, wanted in said["views"].items():
            columns = ", ".join(f'"{column}"' for column in wanted["columns"])
            rows = self.sql(f"SELECT {columns} FROM {view} WHERE run <= ? ORDER BY {columns}",
                            max(runs), db=db)
            self.assert_holds([list(row) for row in rows], wanted["rows"], f"{db}: {view}")

    def test_they_read_the_same(self):
        for db, said in self.each_file():
            with self.subTest(db):
                self.assert_unchanged(db, said)

    def test_they_read_the_same_after_a_new_run(self):
        for db, said in self.each_file():
            with self.subTest(db):
                self.assertEqual(self.json(*MATCH, "--games", 2, "--db", db)["games"], 2)
                self.assert_unchanged(db, said, new_runs=1)
                self.assertEqual(self.sql("PRAGMA integrity_check", db=db), [("ok",)])
                self.assertEqual(self.sql("PRAGMA foreign_key_check", db=db), [])

    def test_the_killed_runs_games_are_only_in_its_log(self):
        shutil.copy(FORMAT_2 / "killed.db", self.folder)
        self.assertEqual(self.count_games("killed.db"), 0)
        self.assertGreater(len(self.said("killed")["views"]["game_log"]["rows"]), 2)

    def test_the_shards_merge_into_the_whole(self):
        self.winrate("merge", "all.db", self.copy("shard-1"), self.copy("shard-2"))
        columns = len(self.said("built-in")["views"]["game_log"]["columns"])
        self.assertEqual([game[:columns - 1] for game in self.games(1, "all.db")],
                         [game[:columns - 1] for game in self.games(2, self.copy("built-in"))])

    def test_imported_tunings_play_as_their_commands_do_today(self):
        db = self.copy("tunings")
        for run, arguments in enumerate([
                ["minimax:depth=1,eval=own - k*opp,k=-3..3", "--games", 96, "--opening-plies", 2],
                ["mobility:depth=1,own=0..8", "random", "--also-on", "isola:size=5x4",
                 "--games", 64]], 1):
            again = self.json("run", "--from", run, "--db", db)["run"]
            today = self.json("tune", "isola:size=4", *arguments, "--db", db)["run"]
            self.assertEqual(self.games(again, db), self.games(today, db))

    def test_imported_plans_play_the_same_games(self):
        for name, run in (("built-in", 5), ("built-in", 7), ("built-in", 10), ("built-in", 11)):
            with self.subTest(name=name, run=run):
                db = self.copy(name)
                code, = (code for command, code, _ in self.said(name)["commands"]
                         if command == ["report", run])
                again = self.json("run", "--from", run, "--db", db, code=code)["run"]
                self.assertGreater(again, run)
                self.assertEqual(self.games(again, db), self.games(run, db))
