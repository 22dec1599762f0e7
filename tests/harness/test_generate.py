"""The JSON Schema, the man page and the completions say what the program does."""
import json
import re
import shutil
import subprocess
import sys

from product import ROOT, WINRATE, ProductTest

SCHEMA = ROOT / "configs/winrate.schema.json"
VALIDATE = """
import json, sys, jsonschema
schema, configs = json.load(sys.stdin)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
print(json.dumps([validator.is_valid(config) for config in configs]))
"""
PAIR = ["random", "random"]
VALUES = [None, True, -1, 0, 2, 0.25, 1e30, "fixed", [], {}]


def one_match(match=(), **top):
    return {"game": "isola", "matches": [{"players": PAIR, **dict(match)}], **top}


class Schema(ProductTest):
    def valid(self, configs):
        # The system's Python has Debian's packages, where the first on the PATH may not.
        for python in filter(shutil.which, [sys.executable, "/usr/bin/python3"]):
            done = subprocess.run([python, "-c", VALIDATE], capture_output=True, text=True,
                                  input=json.dumps([json.loads(SCHEMA.read_text()), configs]))
            if "No module named 'jsonschema'" not in done.stderr:
                self.assertEqual(done.returncode, 0, done.stderr)
                return json.loads(done.stdout)
        self.skipTest("needs python3-jsonschema")

    def check_agreement(self, configs):
        verdicts = self.valid(configs)
        self.assertEqual(set(verdicts), {True, False})
        for config, valid in zip(configs, verdicts):
            with self.subTest(config=config):
                self.winrate("run", self.config(config), "--dry-run", code=0 if valid else 2)

    def test_the_shipped_schema_is_that_of_the_tables(self):
        self.assertTrue(SCHEMA.read_text() == self.winrate("generate", "schema").stdout,
                        "stale; run: build/winrate generate schema > configs/winrate.schema.json")

    def test_shipped_configs_pass_the_schema_and_the_reader(self):
        paths = sorted({*ROOT.glob("configs/*.json"), *ROOT.glob("examples/*.json")} - {SCHEMA})
        texts = [re.sub(r"(?m)^\s*//.*", "", path.read_text("utf-8")) for path in paths]
        for path, valid in zip(paths, self.valid([json.loads(text) for text in texts])):
            with self.subTest(path=path.name):
                self.assertTrue(valid)
                # The user brings that one's programs, and a dry run finds them missing.
                missing = path.name == "new-against-old.json"
                plan = self.winrate("run", path, "--dry-run", code=4 if missing else 0).stdout
                self.assertIn("Nothing was played", plan)

    def test_schema_and_reader_agree_on_keys(self):
        definitions = json.loads(SCHEMA.read_text())["definitions"]
        homes = {
            "config": lambda keys: one_match(**keys),
            "match": one_match,
            "published": lambda keys: one_match({"published": {"wins": 0, "games": 9, **keys}}),
            "expect": lambda keys: one_match({"expect": keys}, game="box"),
            "sprt": lambda keys: one_match({"sprt": {"elo0": -9, "elo1": 9, **keys}}),
        }
        (self.folder / "fixed").write_text("xxx/RxB/xxx r")
        self.check_agreement([make({key: value}) for home, make in homes.items()
                              for key in [*definitions[home]["properties"], "stray"]
                              for value in VALUES])

    def test_schema_and_reader_agree_on_games_and_players(self):
        players = [{"name": "mobility", "depth": value} for value in VALUES + [[1, 2], [1, 1]]]
        players += [{"name": "engine", "cmd": value} for value in VALUES + [["a", 1], [["a"]]]]
        players += [{"name": "engine", "cmd": "a", "options": value}
                    for value in ({"Hash": 1}, {"a": []}, ["a"], "a=b")]
        players += [{"name": "random", "depth": 1}, {"name": "engine"}, {"name": "x"}, {}, "x",
                    "mobility:depth=2"]
        games = [{"name": "isola", "size": value} for value in VALUES + [5, "8 x 6", [4, "5x5"]]]
        games += [["hip", {"name": "isola", "starts": "fixed"}], "chess", [["hip"]]]
        self.check_agreement([one_match(players={"p": player}) for player in players]
                             + [one_match(game=game) for game in games]
                             + [{"game": "hip", "players": ["random", "mcts"], "tournament": kind}
                                for kind in ("gauntlet", "round-robin", "swiss")])


class Manuals(ProductTest):
    def test_the_man_page_has_every_command_and_flag(self):
        page = self.winrate("generate", "man").stdout
        parts = page.replace("\\&", "").replace("\\-", "-").split(".SS winrate ")[1:]
        commands = re.findall(r"(?m)^  ([a-z]+) +[A-Z]", self.winrate("--help").stdout)
        self.assertEqual([part.split()[0] for part in parts], commands)
        for command, part in zip(commands, parts):
            flags = re.findall(r"(?m)^  (--[a-z-]+)", self.winrate(command, "--help").stdout)
            self.assertEqual(re.findall(r"\\fB(--[a-z-]+)\\fR[ \n](?!names)", part) + ["--help"],
                             flags)

    def test_groff_has_no_complaint(self):
        if not shutil.which("groff"):
            self.skipTest("needs groff")
        done = subprocess.run(["groff", "-man", "-ww", "-z", "-Tutf8"], text=True,
                              input=self.winrate("generate", "man").stdout, capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def check_completion(self, complete):
        (self.folder / "isola-mine.json").touch()
        for line, offered, absent in [
            ("ru", "runs", "isola"),
            ("run isola-", "isola-published", "random"),
            ("run --games 5 --quiet isola-", "isola-mine.json", "random"),
            ("run x --d", "--dry-run", "--position"),
            ("run x --format ", "html", "isola-mine.json"),
            ("show hip --format ", "json", "html"),
            ("run x --db isola-", "isola-mine.json", "isola-published"),
            ("match ", "isola", "random"),
            ("match isola:size=5 --seed=1 random random ", "mobility", "isola"),
            ("merge a b isola-", "isola-mine.json", "isola-published"),
            ("match --plugin isola-", "isola-mine.json", "isola-published"),
            ("run x --logs isola-", "isola-mine.json", "isola-published"),
            ("review 1 1 --judge ", "mcts", "isola"),
            ("tune isola mcts ", "random", "isola"),
            ("generate ", "schema", "run"),
        ]:
            with self.subTest(line=line):
                done = subprocess.run([*complete, WINRATE, f"winrate {line}"], cwd=self.folder,
                                      capture_output=True, text=True)
                self.assertEqual(done.stderr, "")
                self.assertIn(offered, done.stdout.split())
                self.assertNotIn(absent, done.stdout.split())

    def test_bash_completion(self):
        self.check_completion(["bash", "-c", """source <("$0" generate bash)
            COMP_LINE=$1 COMP_POINT=${#1}; _winrate; echo "${COMPREPLY[@]}" """])

    def test_zsh_completion(self):
        if not shutil.which("zsh"):
            self.skipTest("needs zsh")
        self.check_completion(["zsh", "-fc", """compdef() { : }; compadd() { echo $@ }
            _files() { echo * }; source <("$0" generate zsh)
            words=("${(@s: :)1}"); CURRENT=$#words; _winrate"""])
