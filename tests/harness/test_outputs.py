"""No output of a command may overwrite one of its inputs, or another output."""
import os
import subprocess

from product import WINRATE, ProductTest

MATCH = ["match", "isola:size=4", "random", "random", "--games", 2]


class Outputs(ProductTest):
    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_clash(self, *command):
        with self.subTest(command=command):
            before = self.contents()
            self.refused(*command, saying="would overwrite")
            self.assertEqual(self.contents(), before)

    def test_every_spelling_of_a_database_that_does_not_exist_yet(self):
        os.symlink("a.db", self.folder / "dangling")
        os.symlink(".", self.folder / "here")
        for junit in ["./a.db", self.folder / "a.db", "new/../a.db", "dangling", "here/a.db",
                      "a.db-wal", "a.db-journal", "a.db-shm", "a.db/x"]:
            self.assert_clash(*MATCH, "--db", "a.db", "--junit", junit)
        self.assert_clash(*MATCH, "--db", "dangling", "--junit", "a.db-wal")
        self.assert_clash(*MATCH, "--junit", "results")

    def test_stored_runs(self):
        self.winrate(*MATCH, "--db", "a.db")
        os.link(self.folder / "a.db", self.folder / "hard")
        self.assert_clash("report", "--db", "a.db", "--junit", "hard")
        self.assert_clash("merge", "b.db", "a.db", "--junit", "./b.db")
        self.assert_clash("merge", "a.db-wal", "a.db")
        self.winrate("compare", 1, 1, "--db", "a.db", "--after-db", "hard", code=0)

    def test_the_files_of_an_experiment(self):
        (self.folder / "book").write_text("xxxx/Rxxx/xxxB/xxxx r\n")
        for name in "bot", "net", "table":
            (self.folder / name).write_text("#!/bin/sh\n")
            (self.folder / name).chmod(0o755)
        self.config({"game": "isola:size=4", "matches": [{"openings": "book", "players": [
            "random", "engine:cmd=./bot --net=net,files=table"]}]})
        for name in "config.json", "book", "bot", "net", "table":
            self.assert_clash("run", "config.json", "--junit", name)
            self.assert_clash("run", "config.json", "--db", name)

    def test_the_config_of_a_tuning(self):
        self.config({"game": "isola:size=4", "tune": {"player": "mobility:own=0..2", "games": 2}})
        for flag in "--junit", "--db":
            self.assert_clash("tune", "config.json", flag, "config.json")

    def test_the_files_of_a_training(self):
        for db in "./w", "w.training", "w.training/checkpoint":
            self.assert_clash("train", "hip:size=4", "--out", "w", "--db", db)

    def test_redirected_output(self):
        def run(target, *flags):
            with open(self.folder / target, "a") as out:
                return subprocess.run([WINRATE, *map(str, MATCH), *flags], cwd=self.folder,
                                      stdout=out, stderr=subprocess.PIPE).returncode

        self.winrate(*MATCH, "--db", "a.db")
        before = (self.folder / "a.db").read_bytes()
        self.assertEqual(run("a.db", "--db", "a.db"), 2)
        self.assertEqual((self.folder / "a.db").read_bytes(), before)
        self.assertEqual(run("out", "--junit", "out"), 2)
        self.assertEqual(run("/dev/null", "--junit", "/dev/null"), 0)
        self.assertIn("<testsuites", self.winrate(*MATCH, "--junit", "/dev/stdout").stdout)
