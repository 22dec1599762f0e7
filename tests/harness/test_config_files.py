"""Configs as files: how they are saved, what their paths mean, and where bundled ones are."""
import json
import os

from product import ProductTest

CLEAN = """{
  "name": "x",
  "game": "isola:size=5x4",
  "games_per_match": 10,
  "players": {"Глубокий 深": {"name": "mobility", "depth": 2}},
  "matches": [{"players": ["Глубокий 深", "random"]}]
}"""
GAMES = "SELECT game, players, start, moves FROM game_log WHERE run = ? ORDER BY match, number"


class ConfigFiles(ProductTest):
    def test_files_as_people_save_them_play_the_same_games(self):
        loose = (CLEAN.replace("5x4", "5 X 4").replace('"random"]', '"Random",], // why\n')
                 .replace("mobility", "MOBILITY").replace("isola", "Isola"))
        files = [CLEAN.encode(), loose.encode(), CLEAN.encode("utf-8-sig")]
        files += [CLEAN.replace("\n", "\r\n").encode()]
        for run, content in enumerate(files, 1):
            (self.folder / "a.json").write_bytes(content)
            self.winrate("run", "a.json", "--threads", 1)
            self.assertEqual(len(self.sql(GAMES, run)), 10)
            self.assertEqual(self.sql(GAMES, run), self.sql(GAMES, 1))

    def test_unusable_files_are_refused(self):
        (self.folder / "latin.json").write_bytes('{\n "name": "é"}'.encode("latin-1"))
        self.refused("run", "latin.json", saying=["latin.json:2:11", "UTF-8"])
        for encoding in "utf-16", "utf-16-le", "utf-16-be", "utf-32":
            (self.folder / "wide").write_bytes(CLEAN.encode(encoding))
            for command in ["run"], ["match", "hip", "random", "random", "--openings"]:
                self.refused(*command, "wide", saying=["wide:1:", "iconv -f UTF-16 -t UTF-8"])
        with open(self.folder / "huge.json", "wb") as huge:
            huge.truncate(1 << 32)
        self.refused("run", "huge.json", saying=["huge.json", "16 MiB"])
        self.refused("run", ".", saying="directory")

    def test_a_config_may_come_through_a_pipe(self):
        self.assertEqual(self.json("run", "/dev/stdin", "--dry-run", input=CLEAN)["games"], 10)

    def test_openings_are_relative_to_the_config_and_stored_with_it(self):
        (self.folder / "sub").mkdir()
        book = self.folder / "sub/book.txt"
        positions = ["xxxx/RxxB/xxxx r", "xxx./RxxB/xxxx b"]
        book.write_bytes(f"# two\r\n{positions[0]}  \r\n\r\n{positions[1]} # b".encode("utf-8-sig"))
        self.config({"game": "isola", "openings": "book.txt", "games_per_match": 6,
                     "matches": [{"players": ["random", "random"]}]}, "sub/a.json")
        self.winrate("run", "sub/a.json")
        self.assertEqual([game[2] for game in self.sql(GAMES, 1)],
                         [positions[i] for i in (0, 0, 1, 1, 0, 0)])
        book.write_text(f"{positions[0]}\n\nxxxx/RxxB r\n")
        self.refused("run", "sub/a.json", saying=["a.json:1:", "book.txt:3:"])
        book.unlink()
        self.refused("run", "sub/a.json", saying="book.txt")
        self.winrate("run", "--from", 1)
        self.assertEqual(self.sql(GAMES, 2), self.sql(GAMES, 1))

    def identity(self, config="a/config.json", **options):
        return self.json("run", config, "--dry-run", **options)["identity"]

    def engine_config(self, **engine):
        self.config({"game": "isola", "players": {"e": {"name": "engine", **engine}},
                     "matches": [{"players": ["e", "random"]}]}, "a/config.json")

    def test_identity_follows_the_content_of_files_and_not_their_place(self):
        (self.folder / "a/work").mkdir(parents=True)
        names = ["work/bot", "work/script", "work/net", "work/book", "more data"]
        for name in names:
            (self.folder / "a" / name).write_text("1")
        (self.folder / "a/work/bot").chmod(0o755)
        self.engine_config(cmd=["./bot", "script", "--net=net", 7], dir="work",
                           files=["more data"], options={"Book File": "book"})
        seen = [self.identity()]
        for name in names:
            (self.folder / "a" / name).write_text("2")
            seen.append(self.identity())
        self.assertEqual(len(set(seen)), len(seen))
        (self.folder / "a").rename(self.folder / "b")
        self.assertEqual(self.identity("b/config.json"), seen[-1])

    def test_identity_follows_a_program_on_the_path_and_its_folder(self):
        (self.folder / "a/new").mkdir(parents=True)
        program = self.folder / "bot"
        environment = {**os.environ, "PATH": f"/absent:{self.folder}"}
        seen = set()
        for content, folder in ("1", "."), ("2", "."), ("2", "new"):
            program.write_text(content)
            program.chmod(0o755)
            self.engine_config(cmd="bot -m module", dir=folder)
            seen.add(self.identity(env=environment))
        self.assertEqual(len(seen), 3)

    def test_identity_ignores_the_description_and_the_order_of_keys(self):
        players = {"b": "random", "a": "mobility"}
        config = {"game": "isola", "players": players, "matches": [{"players": ["a", "b"]}]}
        first = self.identity(self.config(config))
        config.update(description="new", players=dict(sorted(players.items())))
        self.assertEqual(self.identity(self.config(config)), first)
        config.update(players={"a": "random", "b": "mobility"})
        self.assertNotEqual(self.identity(self.config(config)), first)

    def test_bundled_configs_are_found_unless_a_file_has_their_name(self):
        for name in "isola-published", "Isola-Published.json":
            self.assertEqual(len(self.json("run", name, "--dry-run")["matches"]), 16)
        self.refused("run", "isola-publishd", saying='did you mean "isola-published"')
        self.refused("run", "elsewhere/isola-published.json", saying="No such file")
        self.config(json.loads(CLEAN), "isola-published")
        self.assertEqual(self.json("run", "isola-published", "--dry-run")["name"], "x")
