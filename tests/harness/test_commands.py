"""The command line, and the commands that look at positions and stored games."""
import csv
import io
import os
import re

from product import ProductTest

PUBLISHED_GAME = "b3d3 d2a4 c3c2 c1b3 d2b2 d1e5 e2d2 c1e1 d1b1"
MATCH = ("match", "isola", "random", "random")


class Usage(ProductTest):
    def test_every_command_has_help_with_examples_of_its_own_flags(self):
        commands = re.findall(r"^  ([a-z]+)  +[A-Z]", self.winrate("--help").stdout, re.M)
        self.assertGreaterEqual(len(commands), 17)
        for command in commands:
            options, examples = self.winrate(command, "--help").stdout.split("\nExamples:\n")
            self.assertIn(f"winrate {command}", examples)
            for own in re.findall(rf"^  winrate {command} [^|>'\"\n]*", examples, re.M):
                for flag in re.findall(r" (--[a-z-]+)", own):
                    self.assertIn(f"\n  {flag} ", options)

    def test_version(self):
        self.assertRegex(
            self.winrate("--version").stdout, r"^winrate [\d.]+ \(build [0-9a-f]{12}\)\n$")

    def test_bad_usage_is_refused_with_the_fix(self):
        for arguments, saying in [
            ((), "name a command"),
            (("mtach", ), 'did you mean "match"?'),
            (("runs", "stray"), 'stray argument "stray"'),
            (("match", "isola", "random"), "usage: winrate match GAME PLAYER"),
            (("run", ), "CONFIG or --from"),
            (("report", ), "play a run first"),
            ((*MATCH, "--gmaes=5"), 'did you mean "--games"?'),
            ((*MATCH, "--games"), "missing argument"),
            ((*MATCH, "--games", "2.9"), '--games: found "2.9"; allowed: a whole number'),
            ((*MATCH, "--games", ""), '--games: found ""'),
            ((*MATCH, "--threads", "0"), "from 1 to 1024"),
            ((*MATCH, "--seed", "x"), "--seed"),
            ((*MATCH, "--format", "jsno"), 'did you mean "json"?'),
            ((*MATCH, "--sprt", "5"), "two numbers"),
            ((*MATCH, "--sprt-alpha", "0.1"), "add --sprt"),
            ((*MATCH, "--sprt", "5,0"), "--sprt: found elo0 5"),
            ((*MATCH, "--opening-plies", "99"), "--opening-plies: 99 random opening plies"),
            (("assess", "isola:size=3", "--opening-plies", "9"), "--opening-plies: 9 random"),
            ((*MATCH, "random", "random"), "found 4 players"),
            ((*MATCH, "--junit", "results/winrate.db"), "a file of its own"),
            ((*MATCH, "--db", "."), "no plain file"),
            (("match", "box", "mobility", "random"), "these can: random"),
            (("perft", "isola", "two"), 'DEPTH: found "two"'),
            (("perft", "hip:stones=2", "1"), "give --position"),
            (("show", "isola", "--moves", "b4f3 a1a2"),
             'move 2: illegal move "a1a2": blue cannot step'),
            (("show", "isola", "--moves", "b4"), "the removal is missing"),
            (("show", "isola:starts=fixed", "--moves", "b4a4"), "no start tile"),
            (("show", "isola", "--position", "xxx/Rx/xxB r"), "row 2 from the top has 2 cells"),
            (("show", "isola", "--position", "xxx/RxR/xxB r"), "found 2 R and 1 B"),
            (("show", "isola:size=4", "--position", "xxx/RxB/xxx r"), "contradicts the position"),
            (("analyze", "isola:size=5", "random", "--moves", PUBLISHED_GAME), "the game is over"),
        ]:
            with self.subTest(arguments):
                self.refused(*arguments, saying=saying)

    def test_what_only_a_match_can_use_is_not_called_unknown(self):
        for game in "ugi", "Referee", "referee:cmd=true":
            for command, *rest in (["assess"], ["play", "random"], ["check"], ["show"], ["solve"],
                                   ["perft", 1], ["analyze", "random"], ["bench"],
                                   ["engine", "random"], ["train", "--out", "w"]):
                with self.subTest(command=command, game=game):
                    self.refused(command, game, *rest, saying=["no built-in rules", "plug-in"])
        self.refused("engine", "isola", "engine:cmd=true", saying="an outside program")
        self.refused("assess", "isola", "--player", "engine:cmd=true", saying="an outside program")
        self.refused("show", "ugh", saying="unknown game")

    def test_a_flag_allows_what_its_key_does(self):
        test = {"elo0": 0, "elo1": 5}
        for flags, keys in [
            (["--games", 0], {"games_per_match": 0}), (["--precision", 1], {"precision": 1}),
            (["--opening-plies", -1], {"opening_plies": -1}), (["--seats", "x"], {"seats": "x"}),
            (["--sprt-alpha", 0.6], {"sprt": {**test, "alpha": 0.6}}),
            (["--sprt-beta", 0], {"sprt": {**test, "beta": 0}}),
        ]:
            config = self.config({"game": "hip", "matches": [{"players": ["random"] * 2}], **keys})
            by_flag, by_key = (self.winrate(*command, code=2).stderr.partition(": found ")
                               for command in [(*MATCH, *flags), ("run", config)])
            self.assertEqual(by_flag[0], f"winrate: {flags[0]}")
            self.assertEqual(by_flag[2], by_key[2])

    def test_a_leading_zero_is_not_octal(self):
        self.assertEqual(self.json(*MATCH, "--games", "010")["matches"][0]["games"], 10)

    def test_a_dry_run_lists_matches_and_programs_and_writes_nothing(self):
        command = ("match", "isola", "engine:cmd=touch --fast,depth=1", "random", "--dry-run")
        plan = self.json(*command)
        self.assertEqual((plan["games"], len(plan["matches"])), (100, 1))
        self.assertEqual(plan["programs"][0]["cmd"], "touch --fast")
        self.assertIn("starts the program", self.winrate(*command).stdout)
        self.assertEqual(os.listdir(self.folder), [])


class Positions(ProductTest):
    def test_show(self):
        shown = self.json("show", "isola", "--position", "xxxxx/xxxxx/xRx.B/xxxxx/xxxxx b")
        self.assertEqual((shown["to_move"], shown["over"], shown["winner"]), (2, False, None))
        self.assertEqual(len(shown["legal"]), 4 * 22)
        ended = self.json("show", "isola:size=5x5", "--moves", PUBLISHED_GAME.upper())
        self.assertEqual([ended[key] for key in ("to_move", "legal", "over", "winner")],
                         [None, [], True, 1])
        self.assertEqual(self.json("show", "isola", "--moves", "")["to_move"], 1)

    def test_show_marks_the_fatal_pattern(self):
        board = self.winrate("show", "hip:size=3", "--moves", "b1 a1 a2 c1 c2 a3 b3").stdout
        self.assertEqual(board.splitlines()[:4],
                         [" 3  O [X] .", " 2 [X] . [X]", " 1  O [X] O", "    a  b  c"])

    def test_analyze(self):
        found = self.json("analyze", "isola", "mobility", "--position",
                          ".x.xx/....x/xBx.x/xRx../...xx r")
        self.assertEqual((found["value"], sorted(found["best"])), (3, ["c2a2", "c2a3"]))
        won = self.json("analyze", "isola:size=5", "mobility", "--moves", PUBLISHED_GAME[:-5])
        self.assertEqual(won["value"], "win")
        self.assertIn("d1b1", won["best"])

    def test_play_sends_no_typed_key_back_to_the_terminal(self):
        said = self.winrate("play", "hip", "random", input="\x1b[A\n").stdout
        self.assertIn('illegal move "\ufffd[A"', said)
        self.assertNotIn("\x1b", said)

    def test_perft(self):
        self.assertEqual(self.winrate("perft", "isola", 2).stdout, "50625\n")
        divided = self.json("perft", "isola:size=3", 3, "--divide")
        self.assertEqual((len(divided["moves"]), sum(divided["moves"].values()), divided["count"]),
                         (35, 11550, 11550))


class Stored(ProductTest):
    def test_replay_shows_the_stored_game(self):
        self.winrate(*MATCH)
        [(moves, winner)] = self.sql("SELECT moves, winner FROM game_log WHERE number = 8")
        game = self.json("replay", 1, 1, 8)
        self.assertEqual((game["moves"], game["winner"]), (moves.split(), winner))
        self.assertEqual(game["positions"][-1],
                         self.json("show", "isola", "--moves", moves)["position"])
        text = self.winrate("replay", 1, 1, 8).stdout
        self.assertEqual(re.findall(r"^\d+\. \w+ (\w+)$", text, re.M), moves.split())
        self.refused("replay", 2, 1, 1, saying="there is no run 2")
        self.refused("replay", 1, 2, 1, saying="MATCH")
        self.refused("replay", 1, 1, 101, saying="from 1 to 100")

    def test_names_stay_text_in_sql(self):
        name = "'); DROP TABLE games; -- \"名\""
        self.winrate("run", self.config({"name": name, "game": "isola", "players": {name: "random"},
                                         "matches": [{"players": [name, "random"]}]}))
        self.assertEqual(self.sql("SELECT json_extract(players, '$[0]') FROM match_results"),
                         [(name, )])
        [run] = csv.DictReader(io.StringIO(self.winrate("runs", "--format", "csv").stdout))
        self.assertEqual((run["name"], run["games"], run["finished"]), (name, "100", "yes"))


class Catalogue(ProductTest):
    def test_list(self):
        listed = self.json("list")
        strategies = {entry["name"]: entry for entry in listed["strategies"]}
        without_rules = ["ugi", "gtp", "referee"]
        self.assertEqual(strategies["random"]["games"] + without_rules,
                         [game["name"] for game in listed["games"]])
        self.assertEqual(strategies["engine"]["games"][-3:], without_rules)
        self.assertEqual(strategies["tiles"]["games"], ["box"])
        allowed = {param["name"]: param["allowed"] for param in strategies["engine"]["parameters"]}
        self.assertEqual([allowed[name] for name in ("files", "writes", "build")],
                         ["a list of files", "a list of files", "a shell command"])
        text = self.winrate("list").stdout
        self.assertIn("size=8x6", text)
        self.assertEqual([entry.split(":")[0].strip() for entry in text.split("\n\n")
                          if "terms for formulas" in entry], strategies["minimax"]["games"])

    def test_the_bench_signature_is_the_same_on_any_cpu_and_for_any_time(self):
        quick = self.json("bench", "--seconds", 0)
        portable = self.json("bench",
                             "--seconds",
                             0.002,
                             env={
                                 **os.environ, "WINRATE_CPU": "portable"
                             })
        self.assertEqual(quick["signature"], portable["signature"])
        self.assertNotEqual(quick["signature"],
                            self.json("bench", "hip", "--seconds", 0)["signature"])
