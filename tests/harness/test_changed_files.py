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

    def script(self, fifth_start, reading=":"):
        """Box starts an engine for each game, so its fifth start falls in the fifth game."""
        self.write("bot", f'#!/bin/sh\n{reading}\necho >> starts\n'
                   f'[ $(wc -l < starts) != 5 ] || {{ {fifth_start}; }}\n{SERVE}')

    def from_outside(self, change):
        """A command that waits while a process that is no part of the run makes the change."""
        for name in "asked", "done":
            (self.folder / name).unlink(missing_ok=True)
            os.mkfifo(self.folder / name)
        other = subprocess.Popen(["sh", "-c", f": < asked; {change}; : > done"], cwd=self.folder)
        self.addCleanup(other.wait)
        self.addCleanup(other.kill)
        return ": > asked; : < done"

    def play(self, player, *flags, code=0):
        return self.winrate("match", "box", player, "random", "--games", 10, "--threads", 1,
                            *flags, code=code).stderr

    def games(self):
        return self.sql("SELECT run, count(*) FROM game_log GROUP BY run")


class DuringARun(FilesTest):
    def test_a_change_stops_it_and_no_later_game_is_kept(self):
        for saying, change, reading, settings in [
            ("bot changed", "cp bot new; echo >> new; mv new bot", ":", ""),
            ("net changed", "echo 2 > net", ": < net", ""),
            ("net changed", "rm net", "[ -e net ]", ""),
            ("net changed", "echo 2 >> net", ":", ",files=net"),
            ("book appeared", ": > book", "[ -e book ]", ""),
        ]:
            with self.subTest(change):
                self.write("net", "1\n")
                self.write("starts", "")
                self.script(f"{self.from_outside(change)}; {reading}", reading)
                said = self.play(f"engine:cmd=./bot{settings}", "--fresh", code=4)
                self.assertIn(f"/{saying} during the run", said)
                self.assertEqual(self.sql("SELECT * FROM game_log WHERE number >= 5"), [])

    def test_a_file_that_is_put_back_after_it_was_read_has_changed_too(self):
        self.write("net", "1\n")
        self.script(self.from_outside("echo 2 > net; : > done; : < asked; echo 1 > net")
                    + "; : < net; : > asked; : < done", ": < net")
        self.assertIn("/net changed", self.play("engine:cmd=./bot", code=4))

    def test_it_resumes_once_the_file_is_back(self):
        self.write("net", "1\n")
        self.script(self.from_outside("echo 2 > net"), ": < net")
        self.play("engine:cmd=./bot", code=4)
        said = self.play("engine:cmd=./bot", "--resume", code=2)
        self.assertIn("run 1 cannot be resumed", said)
        self.assertIn("/net changed", said)
        self.write("net", "1\n")
        self.play("engine:cmd=./bot")
        self.assertEqual(self.games(), [(1, 10)])

    def test_a_rebuild_that_gives_the_same_bytes_is_no_change(self):
        self.script(self.from_outside("cp bot new; mv new bot"))
        self.play("engine:cmd=./bot")
        self.assertEqual(self.games(), [(1, 10)])

    def test_nor_is_a_file_that_it_never_touches_or_that_writes_lists(self):
        for reading, settings in [(":", " out"), (": < out", ",writes=out")]:
            for name in "out", "starts":
                self.write(name, "")
            self.script(self.from_outside("echo 2 > out; echo 2 > other.sh"), reading)
            self.play(f"engine:cmd=./bot{settings}")

    def test_what_the_engine_writes_is_no_change(self):
        for change in ["echo 2 > out", "echo 2 >> out", "echo 2 1<> out", "rm out",
                       "echo 2 > new; mv new out", "d=$(mktemp -d); cp out $d; cat $d/*; rm -r $d"]:
            with self.subTest(change):
                self.write("out", "1\n")
                self.write("starts", "")
                self.script(f"{{ {change}; }} >&2", "[ -e out ]")
                self.play("engine:cmd=./bot out")

    def test_a_changed_setting_is_named(self):
        self.script("kill -INT $(cut -d ' ' -f 4 /proc/$PPID/stat); sleep 60")
        self.play("engine:cmd=./bot", code=130)
        self.assertIn("seed was 1, and is now 2", self.play("engine:cmd=./bot", "--seed", 2))
        self.assertNotIn("resumed", self.play("engine:cmd=./bot", "--seed", 3))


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
