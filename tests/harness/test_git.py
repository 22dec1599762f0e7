"""Engines built from commits."""
import os
import re
import shutil
import signal
import subprocess
import time

from product import ROOT, WINRATE, ProductTest

GAME = "isola:size=6x6"


class GitTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache"),
                            "BUILDS": str(self.folder / "builds"), "GIT_CONFIG_GLOBAL": os.devnull}
        self.repository = self.folder / "my bot"
        self.repository.mkdir()
        self.git("init", "-b", "main")
        self.commit("random")
        self.git("checkout", "-b", "work")
        self.commit("mobility")

    def git(self, *arguments, folder=None):
        return subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.org",
                               *arguments], cwd=folder or self.repository, env=self.environment,
                              check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, player, folder=".", build=""):
        place = self.repository / folder
        place.mkdir(exist_ok=True)
        (place / "source").write_text(f'#!/bin/sh\nexec "{WINRATE}" engine {GAME} {player}\n')
        (place / "make").write_text(f'echo >> "$BUILDS"\n{build}\ncp source bot; chmod +x bot\n')
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", player)

    def engine(self, reference, folder="my bot"):
        return f"engine:git={reference},build=sh ./make && true,cmd=./bot,depth=2,dir={folder}"

    def match(self, first, second="random"):
        return "match", GAME, first, second, "--games", 20, "--opening-plies", 2, "--threads", 2

    def winrate(self, *arguments, **options):
        return super().winrate(*arguments, **{"env": self.environment, **options})

    def builds(self):
        path = self.folder / "builds"
        return len(path.read_text()) if path.exists() else 0

    def score(self, *command, **options):
        return self.json(*command, **options)["matches"][0]["score"]


class Building(GitTest):
    def test_a_swept_tag_is_exported_as_its_name(self):
        for tag, commit in ("1.1", "main"), ("1.10", "work"):
            self.git("tag", tag, commit)
        bot = {"name": "engine", "git": ["1.1", "1.10"], "build": "sh ./make", "cmd": "./bot",
               "depth": 1, "dir": "my bot"}
        self.winrate("run", self.config({"game": GAME, "games_per_match": 1,
                                         "tournament": "round-robin", "players": {"bot": bot}}))
        row, = self.json("export")
        self.assertEqual((row["player_1_git"], row["player_2_git"]), ("1.1", "1.10"))

    def test_head_against_main_builds_each_once_and_leaves_the_repository_alone(self):
        before = sorted(self.repository.rglob("*"))
        for _ in range(2):
            command = self.match(self.engine("HEAD"), self.engine("main"))
            self.assertGreater(self.score(*command), 0.7)
            self.assertEqual(self.builds(), 2)
        self.assertEqual(sorted(self.repository.rglob("*")), before)

    def test_edits_are_left_out_and_that_is_said(self):
        (self.repository / "source").write_text("broken")
        self.assertIn("without the edits", self.winrate(*self.match(self.engine("HEAD"))).stderr)
        self.assertNotIn("edits", self.winrate(*self.match(self.engine("main"))).stderr)

    def test_two_processes_share_one_build(self):
        self.commit("random", build="sleep 0.5")
        command = self.match(self.engine("HEAD"))
        runs = [self.start(*command, "--db", f"{i}.db", env=self.environment) for i in range(2)]
        self.assertEqual([run.wait() for run in runs], [0, 0])
        self.assertEqual(self.builds(), 1)

    def test_a_failed_build_shows_its_log_and_is_tried_again(self):
        self.commit("random", build="seq 5000; echo 'bot.c:7: oops' >&2; exit 3")
        for tries in 1, 2:
            said = self.winrate(*self.match(self.engine("HEAD")), code=4).stderr
            log, = self.folder.glob("cache/winrate/git/*.log")
            for part in "code 3", "bot.c:7: oops", str(log):
                self.assertIn(part, said)
            self.assertEqual((self.builds(), len(log.read_text().splitlines())), (tries, 5001))
        self.assertFalse((self.folder / "results").exists())

    def test_a_build_that_was_killed_is_begun_again(self):
        self.commit("random", build='[ $(wc -l < "$BUILDS") = 2 ] || { : > half; sleep 600; }\n'
                    "[ ! -e half ] || exit 1")
        run = self.start(*self.match(self.engine("HEAD")), env=self.environment)
        while not list(self.folder.glob("cache/winrate/git/*/half")) and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(signal.SIGKILL)
        run.wait()
        self.winrate(*self.match(self.engine("HEAD")))
        self.assertEqual(self.builds(), 2)

    def test_shallow_clones_worktrees_and_hooks(self):
        self.git("clone", "--depth=1", "--no-single-branch", self.repository.as_uri(), "shallow",
                 folder=self.folder)
        self.winrate(*self.match(self.engine("origin/main", "shallow")))
        self.git("worktree", "add", "--detach", "../tree")
        index = (self.folder / "shallow/.git/index").read_bytes()
        hook = {**self.environment, "GIT_DIR": str(self.folder / "shallow/.git"),
                "GIT_INDEX_FILE": str(self.folder / "shallow/.git/index")}
        self.winrate(*self.match(self.engine("HEAD", "tree")), env=hook)
        self.assertEqual((self.folder / "shallow/.git/index").read_bytes(), index)
        self.assertEqual(self.builds(), 2)

    def test_a_dry_run_shows_the_build_and_runs_none(self):
        command = (*self.match(self.engine("main")), "--dry-run")
        self.assertIn("sh -c 'sh ./make && true'", self.winrate(*command).stdout)
        program, = self.json(*command)["programs"]
        self.assertEqual((program["commit"], program["build"]),
                         (self.git("rev-parse", "main"), "sh ./make && true"))
        self.assertFalse((self.folder / "cache").exists())

    def test_a_referee_starts_the_builds(self):
        (self.repository / "bot").write_text("#!/bin/sh\necho 7\n")
        (self.repository / "bot").chmod(0o755)
        self.commit("random")
        (self.repository / "bot").write_text("#!/bin/sh\necho 0\n")
        self.winrate("match", """referee:cmd=sh -c 'eval "$0"; eval "$1"' {1} {2}""",
                     "engine:git=HEAD,cmd=./bot,dir=my bot", "engine:cmd=./bot,dir=my bot",
                     "--games", 2)
        self.assertEqual(self.sql("SELECT scores FROM game_log"), [("[7,0]",), ("[0,7]",)])

    def test_bad_input(self):
        for player, saying in [(self.engine("mian"), 'no commit "mian"'),
                               (self.engine("--all"), "a branch, a tag"),
                               (self.engine("HEAD..main"), "holds no commit"),
                               (self.engine("HEAD~9..HEAD"), "cannot list"),
                               (self.engine("HEAD", "/"), "set dir"),
                               ("engine:cmd=./bot,build=make", "git=")]:
            self.refused(*self.match(player), saying=saying)
        typo = self.engine("HEAD").replace("./bot", "./bto")
        self.assertIn("bto", self.winrate(*self.match(typo), code=4).stderr)


class AsInTheClone(GitTest):
    def setUp(self):
        super().setUp()
        self.environment.pop("GIT_NO_LAZY_FETCH", None)
        self.environment.update(GIT_CONFIG_GLOBAL=str(self.folder / "settings"),
                                GIT_CONFIG_NOSYSTEM="1")
        self.git("config", "--global", "protocol.file.allow", "always")

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.repository.rglob("*")}

    def printed_by(self, build, reference="HEAD", folder="my bot", code=0):
        """What a command prints in the checkout, which must leave the repository as it was."""
        before = self.files()
        shutil.rmtree(self.folder / "cache", ignore_errors=True)
        bot = {"name": "engine", "git": reference, "dir": folder, "cmd": "./bot", "depth": 1,
               "build": f'sh ./make && ({build}) > "$BUILDS"'}
        done = self.winrate("run", self.config({"game": GAME, "games_per_match": 1, "matches": [
            {"players": [bot, "random"]}]}), code=code)
        self.assertEqual(self.files(), before)
        return done.stderr if code else (self.folder / "builds").read_text().strip()

    def clone(self, *options):
        self.git("clone", *options, self.repository.as_uri(), "clone", folder=self.folder)
        self.repository = self.folder / "clone"

    def commit_networks(self):
        self.git("lfs", "install", "--local")
        self.git("lfs", "track", "*.net")
        for weights in "old", "new":
            (self.repository / "my.net").write_text(weights)
            self.commit("random")

    def add_submodule(self):
        self.git("clone", self.repository, "nets", folder=self.folder)
        self.git("submodule", "add", "../nets", "the nets")
        self.commit("random")

    def test_history_and_tags_in_each_object_format_and_in_a_worktree(self):
        for name in "sha1", "sha256":
            self.repository = self.folder / name
            self.git("init", f"--object-format={name}", name, folder=self.folder)
            self.commit("random")
            self.git("tag", "-am", "first", "v1")
            self.commit("random")
            self.git("worktree", "add", "--detach", f"../{name} tree")
            self.assertEqual(self.printed_by("git tag mine; git describe --dirty", "HEAD",
                                             f"{name} tree"), self.git("describe"))

    def test_a_shallow_clone(self):
        self.clone("--depth=1")
        self.assertEqual(self.printed_by("git rev-list --count HEAD", "HEAD", "clone"), "1")

    def test_a_partial_and_sparse_clone(self):
        self.commit("minimax", "sub")
        self.commit("random", "sub")
        self.git("config", "uploadpack.allowFilter", "true")
        self.clone("--filter=blob:none", "--sparse")
        self.assertIn("minimax", self.printed_by("cat sub/source", "HEAD~1", "clone"))

    def test_a_bare_repository(self):
        self.clone("--bare")
        self.assertIn("random", self.printed_by("cat source", "main", "clone"))

    def test_a_safe_directory_of_another_user(self):
        self.environment["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
        self.assertIn("safe.directory", self.printed_by("true", code=2))
        if os.geteuid() == 0:
            del self.environment["GIT_TEST_ASSUME_DIFFERENT_OWNER"]
            self.git("config", "--global", "safe.directory", self.repository.resolve())
            subprocess.run(["chown", "-R", "12345", self.repository], check=True)
            self.assertIn("mobility", self.printed_by("git show HEAD:source"))

    def test_settings_apply_and_are_not_copied(self):
        self.git("config", "my.token", "hush-hush")
        self.assertEqual(self.printed_by("git config my.token; grep -r hush-hush .git || :"),
                         "hush-hush")

    def test_lfs_files_hold_their_content(self):
        self.commit_networks()
        self.git("config", "core.hooksPath", self.repository / "my hooks")
        (self.repository / "my.net").write_text("odd")
        self.assertEqual(self.printed_by("cat my.net"), "new")
        self.environment["GIT_LFS_SKIP_SMUDGE"] = "1"
        self.assertEqual(self.printed_by("cat my.net", "HEAD~1"), "old")
        self.git("config", "lfs.fetchexclude", "*")
        self.assertEqual(self.printed_by("cat my.net", "HEAD~1"), "old")

    def test_lfs_files_are_fetched_or_fail_the_build(self):
        self.commit_networks()
        self.clone()
        self.assertEqual(self.printed_by("cat my.net", "HEAD~1", "clone"), "old")
        shutil.rmtree(self.folder / "my bot/.git/lfs")
        self.assertIn("LFS pointers", self.printed_by("true", "HEAD~1", "clone", code=4))

    def test_a_checkout_from_before_lfs_was_filled_in_is_not_used(self):
        old = self.folder / f"cache/winrate/git/{self.git('rev-parse', 'HEAD')}-020b42b6d01c7cd0"
        old.mkdir(parents=True)
        old.with_suffix(".built").touch()
        self.winrate(*self.match(self.engine("HEAD")))
        self.assertEqual(self.builds(), 1)

    def test_a_submodule_comes_from_the_clone_at_the_commit_recorded(self):
        self.add_submodule()
        module = self.repository / "the nets"
        self.git("commit", "--allow-empty", "-m", "not pushed", folder=module)
        self.commit("random")
        self.git("checkout", "HEAD~1", folder=module)
        shutil.rmtree(self.folder / "nets")
        for start in "", "git submodule -q update --init &&":
            self.assertEqual(self.printed_by(start + "cd the* && test -f make && git log -1 "
                                             "--format=%s"), "not pushed")
        self.assertIn("random", self.printed_by("cat source", "HEAD~1", "my bot/the nets"))

    def test_a_relative_submodule_that_was_never_cloned(self):
        self.add_submodule()
        self.clone()
        build = "git submodule -q update --init && cat the*/source"
        self.assertIn("mobility", self.printed_by(build, "HEAD", "clone"))
        self.git("remote", "remove", "origin")
        self.assertIn("mobility", self.printed_by(build, "HEAD", "clone"))


class Identity(GitTest):
    def identity(self, reference, folder="my bot"):
        config = self.config({"game": GAME, "players": {"e": self.engine(reference, folder)},
                              "matches": [{"players": ["e", "random"]}]})
        return self.json("run", config, "--dry-run")["identity"]

    def test_it_is_the_commit_and_the_folder_within_it(self):
        first = self.identity("HEAD")
        self.assertEqual(self.identity("work"), first)
        (self.repository / "bot").write_text("left by a build in the working tree")
        shutil.copytree(self.repository, self.folder / "copy")
        self.assertEqual(self.identity("HEAD", "copy"), first)
        self.commit("random", "sub")
        identities = {first, self.identity("HEAD"), self.identity("HEAD", "my bot/sub")}
        self.assertEqual(len(identities), 3)
        self.assertGreater(self.score(*self.match(self.engine("HEAD"),
                                                  self.engine("HEAD", "my bot/sub"))), 0.7)

    def test_a_stored_run_keeps_its_commit(self):
        self.winrate(*self.match(self.engine("HEAD")))
        self.commit("random")
        self.assertGreater(self.score("run", "--from", 1), 0.7)
        self.assertEqual(self.builds(), 1)

    def test_a_tuning_keeps_its_commit(self):
        player = self.engine("HEAD").replace("depth=2", "depth=1..3")
        best = self.json("tune", GAME, player, "random", "--games", 40, "--check-games", 2,
                         "--opening-plies", 2, "--threads", 1)["best"]
        self.assertIn("git=" + self.git("rev-parse", "HEAD"), best)
        self.assertEqual(self.builds(), 1)

    def test_a_range_is_a_gauntlet_with_the_oldest_commit_first(self):
        self.commit("random")
        self.commit("mobility")
        hashes = [self.git("rev-parse", "--short=8", f"HEAD~{age}") for age in (2, 1, 0)]
        matches = self.json(*self.match(self.engine("HEAD~3..HEAD")))["matches"]
        self.assertEqual([match["swept"][0]["value"] for match in matches], hashes)
        self.assertLess(matches[1]["score"], min(matches[0]["score"], matches[2]["score"]))
        shutil.rmtree(self.repository)
        self.assertEqual(len(self.json("report")["matches"]), 3)


class Recipe(GitTest):
    def gate(self, old, new):
        """Runs the documented step in a clone such as GitHub makes of a pull request."""
        page = (ROOT / "docs/ci.md").read_text()
        recipe = page[page.index("## GitHub Actions"):]
        (self.repository / "gate.json").write_text(re.search("```json(.*?)```", recipe, re.S)[1])
        (self.repository / "Makefile").write_text("bot:\n\tsh ./make\n")
        self.commit(old)
        self.git("checkout", "-b", "request")
        self.commit(new)
        self.git("checkout", "work")
        self.git("merge", "--no-ff", "request")
        self.git("clone", "--depth", re.search(r"fetch-depth: (\d+)", recipe)[1],
                 self.repository.as_uri(), "job", folder=self.folder)
        job = self.folder / "job"
        (job / "winrate/scripts").mkdir(parents=True)
        (job / "winrate/scripts/winrate").symlink_to(WINRATE)
        step = re.search(r"name: Play\s+run: (.*)", recipe)[1]
        done = subprocess.run(step, shell=True, cwd=job, env=self.environment, capture_output=True)
        self.assertIn("new", (job / "gate.md").read_text(), done.stderr)
        return done.returncode

    def test_a_stronger_request_passes(self):
        self.assertEqual(self.gate("random", "mobility"), 0)

    def test_a_weaker_request_fails(self):
        self.assertEqual(self.gate("mobility", "random"), 1)
