"""Compiling, caching and refusing plug-ins, and what is done without loading them."""
import json
import os
import shutil
import subprocess

from plugins import EVERYTHING, PluginTest
from product import ROOT, WINRATE

MARKER = ('static int piece(', '#include <stdio.h>\n__attribute__((constructor)) static void '
          'mark(void) { fclose(fopen("loaded", "w")); }\nstatic int piece(')
THREE_WIN = (">= 3)", ">= 2)")


class Loading(PluginTest):
    def sequences(self, plugin, **options):
        return self.json("perft", "four", 6, *plugin, **options)["count"]

    def test_a_plug_in_keeps_the_name_of_a_newer_game(self):
        plugin = self.plugin('"four",', '"hex",')
        self.assertEqual(self.json("perft", "hex", 2, *plugin)["count"], 49)
        played = self.json("match", "hex", "random", "random", "--games", 4, *plugin)
        self.assertEqual(self.json("report")["matches"][0]["game"], played["matches"][0]["game"])
        self.assertIn("every result is right", self.winrate("verify", *plugin).stdout)
        self.assertIn("no rules here", self.winrate("verify").stdout)

    def test_it_compiles_once_and_again_after_an_edit(self):
        self.assertEqual(self.sequences(self.plugin()), 7 ** 6)
        no_compiler = {**os.environ, "PATH": "/nowhere"}
        self.assertEqual(self.sequences(self.plugin(name="moved.c"), env=no_compiler), 7 ** 6)
        self.assertLess(self.sequences(self.plugin(*THREE_WIN)), 7 ** 6)
        done = self.winrate("list", *self.plugin("Connect", "Join"), env=no_compiler, code=4)
        self.assertIn("install gcc", done.stderr)

    def test_an_edit_to_an_included_file_is_picked_up(self):
        (self.folder / "outer.h").write_text('#include "a $#line.h"\n')
        for include in '\ufeff#include "outer.h"', '/**/ #define H "a $#line.h"\n#include H':
            plugin = self.plugin(">= 3)", ">= LINE - 1)")
            source = self.folder / "mine.c"
            source.write_text(f"{include}\n{source.read_text()}", encoding="utf-8")
            counts = []
            for line in 4, 3:
                (self.folder / "a $#line.h").write_text(f"#define LINE {line}\n")
                counts.append(self.sequences(plugin))
            self.assertEqual(counts[0], 7 ** 6)
            self.assertLess(counts[1], 7 ** 6)
        no_compiler = {**os.environ, "PATH": "/nowhere"}
        self.assertEqual(self.sequences(plugin, env=no_compiler), counts[1])
        (self.folder / "a $#line.h").write_text("#define LINE 5\n")
        self.winrate("list", *plugin, env=no_compiler, code=4)

    def test_the_identity_follows_the_headers_of_every_cpu_and_not_the_folder(self):
        def identity(folder):
            return self.json("match", "four", "random", "random", "--dry-run",
                             "--plugin", f"{folder}/mine.c")["identity"]
        headers = ["plain.h", "fast.h"] if os.uname().machine == "x86_64" else ["plain.h"]
        (self.folder / "a").mkdir()
        self.plugin("typedef struct {", '#ifdef __AVX2__\n#include "fast.h"\n#else\n'
                    '#include "plain.h"\n#endif\ntypedef struct {', name="a/mine.c")
        for name in headers:
            (self.folder / "a" / name).touch()
        shutil.copytree(self.folder / "a", self.folder / "b $# c")
        seen = [identity("a")]
        self.assertEqual(identity("b $# c"), seen[0])
        for name in headers:
            (self.folder / "a" / name).write_text("#define EDITED\n")
            self.assertNotIn(identity("a"), seen)
            seen.append(identity("a"))

    def test_it_is_built_again_if_it_does_not_load_or_for_another_compiler(self):
        cache = self.folder / "cache"
        environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
        plugin = self.plugin(">= 3)", ">= LINE)", "typedef struct {",
                             "#ifndef LINE\n#define LINE 3\n#endif\ntypedef struct {")
        self.sequences(plugin, env=environment)
        libraries = list(cache.rglob("*.so"))
        self.assertTrue(libraries)
        for library in libraries:
            library.write_text("damaged")
        self.assertEqual(self.sequences(plugin, env=environment), 7 ** 6)
        (self.folder / "cc").write_text('#!/bin/sh\n[ "$1" != --version ] || echo other\n'
                                        f'exec {shutil.which("cc")} -DLINE=2 "$@"\n')
        (self.folder / "cc").chmod(0o755)
        environment["PATH"] = f"{self.folder}:{environment['PATH']}"
        self.assertLess(self.sequences(plugin, env=environment), 7 ** 6)

    def test_a_noexec_cache_is_named_with_the_cure(self):
        (self.folder / "disk").mkdir()
        mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o noexec none disk && '
                   'XDG_CACHE_HOME=$PWD/disk "$@"', "sh"]
        if subprocess.run([*mounted, "true"], cwd=self.folder, capture_output=True).returncode:
            self.skipTest("cannot mount a disk")
        done = subprocess.run([*mounted, WINRATE, "list", *self.plugin()], cwd=self.folder,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 4)
        self.assertRegex(done.stderr, "noexec.*set XDG_CACHE_HOME")

    def test_a_library_built_against_the_printed_header(self):
        self.plugin()
        (self.folder / "winrate.h").write_text(self.winrate("generate", "header").stdout)
        subprocess.run(["cc", "-shared", "-fPIC", "-I.", "mine.c", "-o", "my lib.so"],
                       cwd=self.folder, check=True)
        self.assertEqual(self.sequences(["--plugin", "my lib.so"]), 7 ** 6)

    def test_the_generated_plug_ins_compile_without_a_warning(self):
        plugins = [*self.plugin("Change", "Turn"),
                   *self.plugin("Change", "Turn", kind="strategy", name="-s.c")]
        self.assertEqual(self.winrate("list", *plugins).stderr, "")

    def test_mistakes_are_named(self):
        for edits, saying in [
            (("cell += board->columns;", "cell += board->colums;"), ("mine.c:4", "colums")),
            ((".version = 2", ".version = 3"), "for version 3 of winrate.h"),
            (("moves, play, piece", "moves, NULL, piece"), "`play` is missing"),
            (('"four",', '"Isola",'), '"Isola" is already taken'),
            (('"four",', '"ugi",'), '"ugi" is already taken'),
            (('"four",', '"a:b",'), "letters, digits"),
            (("const WinratePlugin winrate_plugin", "const WinratePlugin other"),
             "does not define winrate_plugin"),
            ((".load = load", ".load = load, .features = (void *)load"), "`feature_planes` is 0"),
            (("{sizeof(Four)", "{4100"), "`state_size` is 4100"),
            ((".columns = 7", ".columns = 20"), "`columns` is 20"),
            ((".rows = 6,", '.rows = 6, .params = {{"n", WINRATE_WHOLE, "9", 1, 5}},'),
             "parameter n: its default"),
        ]:
            with self.subTest(saying):
                self.refused("match", "four", "random", "random", *self.plugin(*edits),
                             saying=saying)
        self.refused("list", "--plugin", "absent.c", saying="absent.c")
        self.refused("list", "--plugin", self.config({}), saying="ends in .c or .so")
        self.refused("list", "--plugin", self.config({}, "text.so"), saying="cannot load")
        self.refused("list", *self.plugin(), *self.plugin(*THREE_WIN, name="b.c"),
                     saying='"four" is already taken')
        self.refused("match", "isola", "random", "random", *self.plugin(), "--junit", "mine.c",
                     saying="a plug-in")

    def test_a_dry_run_lists_plug_ins_and_loads_none(self):
        self.plugin(*MARKER)
        config = self.config({"plugins": ["mine.c", str(EVERYTHING)], "matches": [
            {"game": {"name": "four", "size": [5, "7x6"]}, "opening_plies": 2,
             "players": ["mobility", {"name": "greedy", "factor": "f"}]},
            {"game": "grab:players=3", "players": ["random"] * 3}]})
        plan = self.json("run", config, "--dry-run")
        self.assertEqual(plan["plugins"], [str(self.folder.resolve() / "mine.c"), str(EVERYTHING)])
        self.assertEqual([match["games"] for match in plan["matches"]], [100, 100, 120])
        text = self.winrate("match", "four", "random", "random", "--plugin", "mine.c", "--dry-run")
        self.assertIn("mine.c", text.stdout)
        self.assertFalse((self.folder / "loaded").exists())
        self.plugin(*MARKER, *THREE_WIN)
        self.assertNotEqual(self.json("run", config, "--dry-run")["identity"], plan["identity"])
        self.winrate("list", "--plugin", "mine.c")
        self.assertTrue((self.folder / "loaded").exists())

    def test_the_schema_allows_unknown_names_only_beside_plug_ins(self):
        import jsonschema
        schema = json.loads((ROOT / "configs/winrate.schema.json").read_text())
        config = {"game": "four", "matches": [{"players": ["random", {"name": "mine", "k": 1}]}]}
        self.assertFalse(jsonschema.Draft7Validator(schema).is_valid(config))
        jsonschema.validate({**config, "plugins": ["mine.c"]}, schema)


class StoredRuns(PluginTest):
    def play(self, *more, **options):
        return self.json("match", "grab:rocks=3", "sampler:games=2", "random", "--games", 40,
                         "--plugin", "games.c", "--plugin", "mine.c", *more, **options)

    def setUp(self):
        super().setUp()
        self.plugin(kind="strategy")
        (self.folder / "games.c").write_text(EVERYTHING.read_text())

    def test_they_are_reported_compared_and_merged_without_their_plug_ins(self):
        played = self.play()["matches"]
        self.play("--seed", 2)
        for shard in 1, 2:
            self.play("--shard", f"{shard}/2", "--db", f"{shard}.db")
        for name in "games.c", "mine.c":
            (self.folder / name).unlink()
        self.assertEqual(self.json("report", 1)["matches"], played)
        merged = self.json("merge", "all.db", "1.db", "2.db")["matches"][0]
        for field in "game", "players", "wins", "signature":
            self.assertEqual(merged[field], played[0][field])
        self.assertIn("grab:rocks=3", self.winrate("compare", 1, 2).stdout)
        self.assertIn('"layers": 0', self.winrate("report", "--format", "html").stdout)
        self.assertIn("north", self.winrate("replay", 1, 1, 1).stdout)
        self.assertEqual(self.json("verify")["games_without_rules"], 80)

    def test_boards_come_back_with_the_plug_in(self):
        self.play()
        plugin = ["--plugin", "games.c"]
        self.assertIn('"layers": 1', self.winrate("report", "--format", "html", *plugin).stdout)
        self.assertEqual(self.json("replay", 1, 1, 1, *plugin)["positions"][-1].count("."), 0)
        self.assertEqual(self.json("verify", *plugin)["games_without_rules"], 0)

    def test_a_run_repeats_from_its_stored_config(self):
        signature = self.play()["matches"][0]["signature"]
        again = self.winrate("run", "--from", 1, "--format", "json")
        self.assertEqual(json.loads(again.stdout)["matches"][0]["signature"], signature)
        self.assertNotIn("changed", again.stderr)
        self.plugin("0.5", "0.4", kind="strategy")
        self.assertIn("changed", self.winrate("run", "--from", 1).stderr)

    def test_content_is_part_of_the_identity(self):
        self.play("--shard", "1/2", "--db", "1.db")
        self.play()
        self.assertEqual(self.play("--reuse")["reused"], 40)
        self.plugin("0.5", "0.4", kind="strategy")
        self.assertEqual(self.play("--reuse")["reused"], 0)
        self.play("--shard", "2/2", "--db", "2.db")
        self.refused("merge", "all.db", "1.db", "2.db", saying="different experiment")
