"""The files that a run depends on: checked before it, watched during it, compared on resuming."""
import os
import subprocess

from product import WINRATE, ProductTest

SERVE = f'exec "{WINRATE}" engine box random\n'


class FilesTest(ProductTest):
    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755 if text.startswith("#!") else 0o644)

    def script(self, fifth_start):
        """Box starts an engine for each game, so its fifth start falls in the fifth game."""
        self.write("bot", '#!/bin/sh\necho >> starts\n'
                   f'[ $(wc -l < starts) != 5 ] || {{ {fifth_start}; }}\n{SERVE}')

    def play(self, player, *flags, code=0):
        return self.winrate("match", "box", player, "random", "--games", 10, "--threads", 1,
                            *flags, code=code).stderr

    def games(self):
        return self.sql("SELECT run, count(*) FROM game_log GROUP BY run")


class DuringARun(FilesTest):
    def test_a_change_stops_it_and_no_later_game_is_kept(self):
        for name, change, settings in [
            ("bot", "cp bot new; echo >> new; mv new bot", ""),
            ("net", "echo 2 > net", " net"),
            ("net", "rm net", " --weights=net"),
            ("net", "echo 2 >> net", ",files=net"),
            ("helper.sh", "echo 2 >> helper.sh", ""),
        ]:
            with self.subTest(change):
                for data in "net", "helper.sh":
                    self.write(data, "1\n")
                self.write("starts", "")
                self.script(change)
                said = self.play(f"engine:cmd=./bot{settings}", "--fresh", code=4)
                self.assertIn(f"/{name} changed during the run", said)
                self.assertEqual(self.sql("SELECT * FROM game_log WHERE number >= 5"), [])

    def test_it_resumes_once_the_file_is_back(self):
        self.write("net", "1\n")
        self.script("echo 2 > net")
        self.play("engine:cmd=./bot net", code=4)
        said = self.play("engine:cmd=./bot net", "--resume", code=2)
        self.assertIn("run 1 cannot be resumed", said)
        self.assertIn("/net changed", said)
        self.write("net", "1\n")
        self.play("engine:cmd=./bot net")
        self.assertEqual(self.games(), [(1, 10)])

    def test_a_rebuild_that_gives_the_same_bytes_is_no_change(self):
        self.script("cp bot new; mv new bot")
        self.play("engine:cmd=./bot")
        self.assertEqual(self.games(), [(1, 10)])

    def test_what_the_engine_writes_is_no_change(self):
        for change, settings in [("echo 2 > out", " out,writes=out"), ("echo 2 >> out", " out"),
                                 ("echo 2 > out", " --log-file out"), ("echo 2 > new", " new"),
                                 ("echo 2 > a.log", " --to=a.log")]:
            with self.subTest(settings):
                for data in "out", "a.log":
                    self.write(data, "1\n")
                self.write("starts", "")
                self.script(change)
                self.play(f"engine:cmd=./bot{settings}")

    def test_nor_is_a_file_that_it_holds_open_and_rewrites(self):
        self.write("out", "the last run's\n")
        self.write("bot", f'#!/bin/sh\nexec 5> out\nexec "{WINRATE}" engine isola random\n')
        said = self.winrate("match", "isola", "engine:cmd=./bot out,depth=1", "mcts:ms=20",
                            "--games", 6, "--threads", 1).stderr
        self.assertIn("out is being written", said)

    def test_a_changed_setting_is_named(self):
        self.script("kill -INT $(cut -d ' ' -f 4 /proc/$PPID/stat); sleep 60")
        self.play("engine:cmd=./bot", code=130)
        self.assertIn("seed was 1, and is now 2", self.play("engine:cmd=./bot", "--seed", 2))
        self.assertNotIn("resumed", self.play("engine:cmd=./bot", "--seed", 3))


class Identity(FilesTest):
    def counts(self, player, name):
        def identity():
            return self.json("match", "isola", player, "random", "--dry-run")["identity"]
        before, path = identity(), self.folder / name
        path.write_text(path.read_text() + "# more\n")
        return identity() != before

    def test_a_script_s_neighbours_count(self):
        self.write("src/bot.py", "import search\nfrom lib.deep import more\n")
        self.write("src/search.py", "import tables\n")
        counted = ["src/search.py", "src/lib/deep/more.py", "src/tables/__init__.py"]
        ignored = ["src/notes.txt", "src/old/bot.py", "src/.venv/a.py", "src/a.rb", "other.py"]
        for name in counted[1:] + ignored:
            self.write(name, "")
        for command in "python3 src/bot.py", "python3 -m src.bot":
            for name in counted + ignored:
                self.assertEqual(self.counts(f"engine:cmd={command},depth=1", name),
                                 name in counted, name)

    def test_what_a_wrapper_starts_counts(self):
        self.write("run", "#!/bin/sh\nbuild/bot || python3 main.py\n")
        for name in "build/bot", "build/other":
            self.write(name, "#!/bin/false\n")
        self.write("module.py", "")
        for name, counts in ("build/bot", True), ("module.py", True), ("build/other", False):
            self.assertEqual(self.counts("engine:cmd=./run,depth=1", name), counts, name)
        self.write("errors", "")
        for name, counts in ("build/bot", True), ("errors", False):
            player = "engine:cmd=sh -c 'exec build/bot 2> ./errors',depth=1"
            self.assertEqual(self.counts(player, name), counts, name)

    def test_only_logs_are_left_out(self):
        for option, name, counts in [("LogFile", "out", False), ("debug_log", "a.txt", False),
                                     ("To", "a.log", False), ("Catalog", "out", True),
                                     ("Logits", "out", True), ("LogOdds", "a.bin", True)]:
            self.write(name, "")
            player = f"engine:cmd=true,depth=1,options={option}={name}"
            self.assertEqual(self.counts(player, name), counts, option)


class BeforeARun(FilesTest):
    def test_every_program_is_checked_before_the_first_game(self):
        self.write("plain", "")
        self.write("foreign", "#!/usr/bin/env no-such-language\n")
        self.write("windows", "#!/bin/sh\r\n")
        for command, saying in [("./absent", "No such file"), ("plain", "./NAME"),
                                ("./plain", "chmod"), ("./my bot", "single quotes"),
                                ("./foreign", "no-such-language"),
                                ("./windows", "CRLF"), ("python3 absent.py", "absent.py")]:
            config = self.config({"game": "box", "tournament": "gauntlet", "players": {
                "a": "random", "b": "random", "typo": f"engine:cmd={command}"}})
            for flags in [], ["--dry-run"]:
                said = self.winrate("run", config, *flags, code=4).stderr
                self.assertIn("typo: cannot start", said)
                self.assertIn(saying, said)
        self.assertFalse((self.folder / "results").exists())

    def test_a_dry_run_prints_what_a_shell_reads_back_as_the_same_words(self):
        words = ["true", "a # b\ntouch c", "", "it's\t\\n", "\u202eevil", "a\u200bb", "\u00e9 $x"]
        config = self.config({"game": "box", "matches": [
            {"players": ["e", "random"]}], "players": {"e": {"name": "engine", "cmd": words}}})
        line = self.winrate("run", config, "--dry-run").stdout.splitlines()[-1]
        self.assertTrue(line.replace("\u00e9", "").isascii())
        read = subprocess.run(["bash", "-c", f"printf '%s\\0' {line}"], capture_output=True)
        self.assertEqual(os.fsdecode(read.stdout).split("\0")[1:-2], words)
