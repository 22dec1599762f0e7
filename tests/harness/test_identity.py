"""A player is what it was seen to read: in resuming, reuse, ratings, merging and comparing."""
import contextlib
import ctypes
import os
import platform
import re
import shutil
import sqlite3
import struct
import subprocess
import sys
import time

from product import WINRATE, ProductTest

GAME = "referee:cmd=./referee {seed} {1} {2}"
BASE = "engine:cmd=echo 50"
PYTHON = f"engine:cmd={sys.executable}"


def refuse_seccomp():
    """As a sandbox does: with a filter under which the call `seccomp` fails with ENOSYS."""
    number = {"x86_64": 317, "aarch64": 277}[platform.machine()]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in [
        (0x20, 0, 0, 0), (0x15, 0, 1, number), (6, 0, 0, 0x50000 + 38), (6, 0, 0, 0x7fff0000)]))
    prctl = ctypes.CDLL(None).prctl
    prctl(38, 1, 0, 0, 0)
    prctl(22, 2, struct.pack("HP", 4, ctypes.addressof(code)), 0, 0)


class IdentityTest(ProductTest):
    """The referee takes what a bot prints for its number."""

    def setUp(self):
        super().setUp()
        self.script("referee", 'echo "seed $1"; shift; for bot; do $bot; done')

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def script(self, name, text):
        self.write(name, f"#!/bin/sh\n{text}\n")
        (self.folder / name).chmod(0o755)

    def play(self, bot, *flags, other=BASE, game=GAME, games=2, variables=None, **options):
        return self.winrate("match", game, f"bot={bot}", f"base={other}", "--games", games,
                            "--threads", 1, *flags, env=os.environ | (variables or {}),
                            **options).stderr

    def reused(self, bot, **options):
        self.said = self.play(bot, "--reuse", **options)
        return self.json("report")["reused"]

    def players(self):
        """Dates are left out of the labels, and so is the run that tells equal dates apart."""
        return sorted(re.sub(r" \d{4}-\d\d-\d\d \d\d:\d\d\).*", " DATE)", rating["player"])
                      for rating in self.json("ratings")["ratings"])

    def unfinish(self):
        self.sql("UPDATE runs SET finished = 0")


class Files(IdentityTest):
    def test_a_file_that_it_reads_counts_everywhere(self):
        self.script("run", "exec build/bot")
        self.script("build/bot", "cat data/net")
        self.write("data/net", "70\n")
        self.play("engine:cmd=./run")
        self.write("data/notes", "")
        self.assertEqual(self.reused("engine:cmd=./run"), 2)
        self.assertEqual(self.players(), ["base", "bot"])
        self.write("data/net", "48\n")
        self.assertEqual(self.reused("engine:cmd=./run"), 0)
        self.assertRegex(self.said, "not reused: .*/data/net changed")
        self.assertEqual(self.players(), ["base", "bot (net DATE)", "bot (net DATE)"])
        self.write("data/net", "70\n")
        self.assertEqual(self.reused("engine:cmd=./run"), 2)
        self.assertEqual(len(self.players()), 3)

    def test_versions_are_told_apart_by_the_file_s_date(self):
        self.script("bot", "cat net")
        for day in 1, 2:
            self.write("net", f"{day}\n")
            os.utime(self.folder / "net", (0, day * 86400))
            self.play("engine:cmd=./bot")
        ratings = self.json("ratings", env=os.environ | {"TZ": "UTC"})["ratings"]
        self.assertEqual(sorted(rating["player"] for rating in ratings),
                         ["base", "bot (net 1970-01-02 00:00)", "bot (net 1970-01-03 00:00)"])

    def test_a_file_that_it_missed_counts(self):
        self.script("bot", "cat book || echo 1")
        self.play("engine:cmd=./bot")
        self.write("book", "90\n")
        self.assertEqual(self.reused("engine:cmd=./bot"), 0)
        self.assertIn("/book appeared", self.said)
        self.assertEqual(self.players(), ["base", "bot (book DATE)", "bot (no book)"])

    def test_a_link_and_the_path_count_by_where_they_lead(self):
        for version in "12":
            self.script(f"v{version}/search", f"echo {version}")
        self.script("linked", "cd current; ./search")
        self.script("looked-up", "search")
        for version, reused in zip("112", (0, 2, 0)):
            (self.folder / "current").unlink(missing_ok=True)
            (self.folder / "current").symlink_to(f"v{version}")
            path = {"PATH": f"{self.folder}/v{version}:{os.environ['PATH']}"}
            self.assertEqual(self.reused("engine:cmd=./linked"), reused)
            self.assertEqual(self.reused("engine:cmd=./looked-up", variables=path), reused)

    def test_what_it_writes_does_not_count_but_what_it_might_write_does(self):
        self.script("bot", "[ -e table ] || echo $$ > table; cat table >&2; date >> $1\n"
                           "mkdir -p data; cat <> data/book")
        self.write("data/book", "7\n")
        for reused in 0, 2, 2:
            self.assertEqual(self.reused("engine:cmd=./bot diary"), reused)
        self.play("engine:cmd=./bot diary")
        (self.folder / "table").unlink()
        self.play("engine:cmd=./bot diary")
        self.assertEqual(self.players(), ["base", "bot"])
        self.write("data/book", "8\n")
        self.assertEqual(self.reused("engine:cmd=./bot diary"), 0)

    def test_python_s_modules_count_and_its_other_siblings_do_not(self):
        bot = f"{PYTHON} src/bot.py"
        self.write("src/bot.py", "import lib\ntry:\n import tuned\nexcept ImportError:\n print(1)")
        self.write("src/lib.py", "")
        caching = {"variables": {"PYTHONDONTWRITEBYTECODE": ""}}
        self.play(bot, **caching)
        self.write("src/v3.py", "")
        self.assertEqual(self.reused(bot, games=4, **caching), 2)
        self.write("src/lib.py", "x = 1\n")
        self.assertEqual(self.reused(bot, **caching), 0)
        # That it now imports a sibling shows only once it plays.
        self.write("src/tuned.py", "print(99)\n")
        self.assertIn("/tuned.py appeared", self.play(bot, "--reuse", games=4, code=4, **caching))
        self.assertEqual(self.reused(bot, games=4, **caching), 0)
        self.assertEqual(len(self.players()), 4)

    def test_files_takes_a_folder(self):
        bot = "engine:cmd=echo 1,files=data,writes=data/out"
        self.write("data/deep/net", "1")
        self.play(bot)
        for name, reused in ("data/out", 2), ("data/deep/net", 0), ("data/new", 0):
            self.write(name, "2")
            self.assertEqual(self.reused(bot), reused, name)

    def test_a_commit_is_the_same_when_it_is_built_again(self):
        def git(*words):
            return subprocess.check_output(["git", "-c", "user.name=a", "-c", "user.email=a@b",
                                            *words], cwd=self.folder / "repo", text=True)
        bot = "engine:cmd=./bot,dir=repo,git=HEAD,build=date +%N > stamp"
        cache = {"variables": {"XDG_CACHE_HOME": str(self.folder / "cache")}}
        commits = []
        for number in "12":
            self.script("repo/bot", f"cat stamp >&2; echo {number}")
            git("init", "-q")
            git("add", ".")
            git("commit", "-qm", number)
            commits.append(f"bot ({git('rev-parse', 'HEAD')[:8]})")
            self.play(bot, **cache)
            shutil.rmtree(self.folder / "cache")
            self.assertEqual(self.reused(bot, games=4, **cache), 2)
        self.assertEqual(self.players(), ["base", *sorted(commits)])

    def test_the_manifest_is_stored_with_the_games(self):
        self.script("bot", "cat net")
        self.write("net", "1\n")
        command = ["match", GAME, "engine:cmd=./bot", BASE, "--games", 10**6]
        run = self.start(*command)
        games = []
        while run.poll() is None and not games:
            time.sleep(0.05)
            with contextlib.suppress(sqlite3.OperationalError):
                games = self.sql("SELECT * FROM game_log")
        run.kill()
        run.wait()
        self.write("net", "2\n")
        self.assertIn("/net changed", self.winrate(*command, "--resume", code=2).stderr)


class DryRun(IdentityTest):
    def identity(self):
        return self.json("match", GAME, "engine:cmd=cat named", BASE, "--dry-run")["identity"]

    def test_its_identity_follows_a_file_that_an_argument_names(self):
        self.write("named", "1")
        before = self.identity()
        self.write("other", "2")
        self.assertEqual(self.identity(), before)
        self.write("named", "2")
        self.assertNotEqual(self.identity(), before)


class Variables(IdentityTest):
    def test_those_that_it_spells_count_unless_they_are_the_session_s(self):
        self.script("bot", ': $TERM $SLURM_JOB_ID $GITHUB_RUN_ID $PINNED; echo 1$BOT_SKILL')
        bot = "engine:cmd=./bot,env=PINNED=1"
        self.play(bot)
        others = dict.fromkeys(["TERM", "SLURM_JOB_ID", "GITHUB_RUN_ID", "PINNED", "SKILL"], "x")
        self.assertEqual(self.reused(bot, variables=others), 2)
        self.assertEqual(self.reused(bot, variables={"BOT_SKILL": "31415926"}), 0)
        self.assertIn("the variable BOT_SKILL changed", self.said)
        self.assertEqual(self.players(), ["base", "bot (BOT_SKILL) (run 1)",
                                          "bot (BOT_SKILL) (run 3)"])
        self.assertEqual(self.sql("SELECT * FROM plan_files WHERE variables LIKE '%31415926%'"), [])


class WhoseFile(IdentityTest):
    def test_each_bot_and_the_referee_have_their_own(self):
        self.write("referee.py", "import os, subprocess, sys\nopen('maps').read()\n"
                                 "for bot in sys.argv[2:]:\n os.stat(bot.split()[0])\n"
                                 " subprocess.run(bot.split())\n")
        self.script("bot", 'cat "${1:-net}"')
        game = f"referee:cmd={sys.executable} referee.py {{seed}} {{1}} {{2}}"
        for changed, count in ("maps", 2), ("net", 3), ("other net", 4), ("maps", 6):
            for name in "maps", "net", "other net":
                if name == changed or not (self.folder / name).exists():
                    self.write(name, f"{count}\n")
            self.play("engine:cmd=./bot", other="engine:cmd=./bot 'other net'", game=game)
            self.assertEqual(len(self.players()), count, changed)
        self.assertTrue(self.json("compare", 3, 4)["matches"][0]["rules_changed"])
        self.assertFalse(self.json("compare", 1, 3)["matches"][0]["rules_changed"])

    def test_the_referee_may_write_for_a_bot_but_not_over_what_it_read(self):
        self.script("bot", "cat map net")
        self.write("net", "")
        self.script("referee", 'echo $1 > map; $2; $3')
        self.play("engine:cmd=./bot", games=6)
        self.script("referee", 'echo $1 > map; $2; $3; echo >> net')
        self.assertIn("/net changed", self.play("engine:cmd=./bot", games=6, code=4))

    def test_two_labels_of_one_engine_share_what_it_read(self):
        self.script("bot", f'cat net >&2; exec "{WINRATE}" engine isola random')
        engine = "engine:cmd=./bot,depth=1"
        config = self.config({"game": "isola", "games_per_match": 2, "reuse": True,
                              "players": {"a": engine, "b": engine, "c": "random"},
                              "matches": [{"players": [label, "c"]} for label in "ab"]})
        for net, reused in zip("112", (0, 4, 0)):
            self.write("net", net)
            self.assertEqual(self.json("run", config, "--threads", 1)["reused"], reused)


class Elsewhere(IdentityTest):
    def version(self, folder, net):
        self.script(f"{folder}/bot", 'cat "${0%/*}/net"')
        self.write(f"{folder}/net", f"{net}\n")

    def test_one_program_in_two_folders_is_one_player_only_with_the_same_files(self):
        for folder, net in ("a", 1), ("b", 2), ("c", 1):
            self.version(folder, net)
        for spelling in "engine:cmd={}/bot", "engine:cmd=./bot,dir={}", "engine:cmd=sh {}/bot":
            shutil.rmtree(self.folder / "results", ignore_errors=True)
            self.assertEqual([self.reused(spelling.format(folder)) for folder in "abc"], [0, 0, 2])
            self.play(spelling.format("c"))
            self.assertEqual(len(self.players()), 3)

    def test_a_copy_under_another_name_is_the_same_player(self):
        for name, text in ("new.py", "print(1)"), ("old.py", "print(1)"), ("other.py", "print(2)"):
            self.write(name, text)
            self.play(f"{PYTHON} {name}")
        self.assertEqual(len(self.players()), 3)

    def test_a_new_version_leaves_the_games_of_the_others_to_reuse(self):
        for versions, reused in ("abc", 0), ("abcd", 6):
            for net, folder in enumerate(versions):
                self.version(folder, net)
            config = self.config({"game": GAME, "tournament": "round-robin", "games_per_match": 2,
                                  "players": {v: f"engine:cmd={v}/bot" for v in versions}})
            self.assertEqual(self.json("run", config, "--reuse")["reused"], reused)

    def test_a_league_knows_bots_that_it_gives_no_game(self):
        for net, folder in enumerate("abcde"):
            self.version(folder, net)
        players = [f"{folder}=engine:cmd={folder}/bot" for folder in "abcde"]
        self.winrate("tournament", GAME, *players, "--games", 2)
        league = self.json("tournament", GAME, *players, "--kind", "league", "--budget", 2)
        self.assertEqual(sorted(rating["player"] for rating in league["ratings"]), list("abcde"))
        self.assertEqual([rating["other_labels"] for rating in self.json("ratings")["ratings"]],
                         [[]] * 5)

    def test_shards_merge_only_if_they_read_the_same(self):
        def shard(machine, index, net):
            self.version(f"{machine}/bots", net)
            shutil.copy(self.folder / "referee", self.folder / machine)
            self.play(f"engine:cmd={self.folder}/{machine}/bots/bot", "--shard", f"{index}/2",
                      "--db", "shard.db", games=4, cwd=self.folder / machine)
            return f"{machine}/shard.db"
        first, same, other = shard("a", 1, 1), shard("b", 2, 1), shard("c", 2, 2)
        self.refused("merge", "results/winrate.db", first, other, saying="/net changed")
        self.winrate("merge", "results/winrate.db", first, same)
        self.write("a/bots/net", "3\n")
        self.play("engine:cmd=bots/bot", "--reuse", "--db", self.folder / "results/winrate.db",
                  games=4, cwd=self.folder / "a")
        self.assertEqual(self.json("report")["reused"], 0)

    def test_a_moved_project_resumes_and_repeats(self):
        self.version("author/bots", 7)
        shutil.copy(self.folder / "referee", self.folder / "author")
        self.play("engine:cmd=./bot,dir=bots", cwd=self.folder / "author")
        self.folder = (self.folder / "author").rename(self.folder / "my, reviewer")
        again = self.winrate("replay", 1, 1, 1, "--again")
        self.assertIn("the same moves and result", again.stdout)
        self.assertNotIn("may differ", again.stderr)
        self.unfinish()
        self.assertIn("resuming run 1", self.winrate("run", "--from", 1).stderr)
        (self.folder / "referee").rename(self.folder / "judge")
        self.write("bots/net", "8\n")
        self.assertIn("may differ", self.winrate("run", "--from", 1).stderr)

    def test_a_moved_tuning_repeats(self):
        self.script("author/bot", "echo $LEVEL")
        shutil.copy(self.folder / "referee", self.folder / "author")
        found = self.json("tune", GAME, "engine:cmd=./bot,env=LEVEL=1..99", "--games", 8,
                          cwd=self.folder / "author")
        self.folder = (self.folder / "author").rename(self.folder / "a reviewer")
        self.assertEqual(self.json("run", "--from", 1)["games"], found["games"])

    def test_a_plug_in_is_found_by_its_content_and_verify_knows_another(self):
        source = self.winrate("generate", "game").stdout
        self.write("four.c", source)
        self.winrate("match", "four", "random", "random", "--plugin", "four.c", "--games", 2)
        (self.folder / "four.c").unlink()
        self.write("games/renamed.c", source)
        self.assertNotIn("may differ", self.winrate("run", "--from", 1).stderr)
        self.assertNotIn("plug-in", self.winrate("verify", "--plugin", "games/renamed.c").stdout)
        self.write("four.c", source + "\n")
        said = self.winrate("verify", "--plugin", "four.c").stdout
        self.assertIn("not the one that played", said)


class Unwatched(IdentityTest):
    def check_safe_side(self, bot, reason, game=GAME, **options):
        options["game"] = game
        self.assertRegex(self.play(bot, **options), f"cannot watch .*{reason}.*`files`")
        self.unfinish()
        self.assertRegex(self.play(bot, **options), "cannot be resumed: .*could not watch.*`files`")
        self.assertEqual(self.reused(bot, **options), 0)
        self.assertEqual(len([label for label in self.players() if "bot" in label]), 3)

    def test_where_the_system_refuses(self):
        self.script("bot", "cat net")
        self.write("net", "1\n")
        self.check_safe_side("engine:cmd=./bot", "seccomp", preexec_fn=refuse_seccomp)
        listed = {"game": GAME + ",files=referee", "other": BASE + ",files=referee",
                  "preexec_fn": refuse_seccomp}
        for net, reused in zip("112", (0, 2, 0)):
            self.write("net", net + "\n")
            self.assertEqual(self.reused("engine:cmd=./bot,files=net", **listed), reused)
            self.assertNotIn("cannot watch", self.said)

    def test_behind_ssh_or_docker(self):
        for name in "ssh", "docker":
            shutil.rmtree(self.folder / "results", ignore_errors=True)
            self.script(f"mocks/{name}", "echo 1")
            self.script("bot", f"mocks/{name} somewhere")
            self.check_safe_side("engine:cmd=./bot", f"it runs {name}")
            self.assertIn("base", self.players())

    def test_within_another_watch(self):
        self.script("outer", f'"{WINRATE}" match "{GAME}" "{BASE}" "{BASE}" --games 2 '
                             '--db inner.db > /dev/null 2> said; echo 1')
        self.play("engine:cmd=./outer")
        self.assertIn("cannot watch", (self.folder / "said").read_text())

    def test_its_shards_do_not_merge(self):
        for index in "12":
            self.play("engine:cmd=echo 1", "--shard", f"{index}/2", "--db", f"{index}.db", games=4,
                      variables={"WINRATE_WATCH": "off"})
        self.refused("merge", "all.db", "1.db", "2.db", saying="could not watch")
