"""What the players thought: move_log, replay, analyze, --logs and playing a game again."""
from engines import GAMES, MOCK, UGI_MOCK, EngineTest, engine
from product import WINRATE

GAME = "isola:size=5"
SERVED = engine(WINRATE, "engine", GAME, "alphabeta", depth=2)


class Thoughts(EngineTest):
    def rows(self, run=1):
        return self.sql("SELECT ply, seat, move, seconds, score, depth, nodes, line FROM move_log "
                        "WHERE run = ? AND number = 1 ORDER BY ply", run)

    def test_an_engines_moves_are_always_logged(self):
        self.winrate("match", GAME, SERVED, "random", "--games", 2, "--opening-plies", 2)
        game = self.json("replay", 1, 1, 1)
        self.assertEqual([row[:3] for row in self.rows()],
                         [(ply + 1, 1, move) for ply, move in enumerate(game["moves"])][2::2])
        self.assertEqual([tuple(entry.values()) for entry in game["move_log"]], self.rows())
        _, _, move, seconds, score, depth, nodes, line = self.rows()[0]
        self.assertTrue(seconds > 0 and score is not None and nodes > 0)
        self.assertEqual((depth, line.split()[0]), (2, move))
        text = self.winrate("replay", 1, 1, 1).stdout
        self.assertRegex(text, rf"3\. \w+ {move}  \(.*depth 2, [\d,]+ nodes, line {move}")
        self.assertIn("Scores by seat", text)

    def test_built_in_players_are_logged_on_request_and_play_the_same(self):
        for flags in [], ["--record-moves"]:
            self.winrate("match", GAME, "alphabeta:depth=2", "random", "--games", 4, *flags)
        self.assertEqual(self.rows(1), [])
        games = [self.sql("SELECT moves FROM game_log WHERE run = ?", run) for run in (1, 2)]
        self.assertEqual(games[0], games[1])
        self.assertEqual([row[2] for row in self.rows(2)], games[1][0][0].split())
        self.assertEqual(self.rows(2)[0][5], 2)
        self.assertEqual(self.rows(2)[1][4:], (None,) * 4)

    def test_boxs_search_is_logged_as_analyze_shows_it(self):
        self.winrate("match", "box", "alphabeta:depth=1", "random", "--games", 2, "--record-moves")
        game = self.json("replay", 1, 1, 1)
        _, _, move, _, score, depth, nodes, _ = self.rows()[0]
        colour, _, tile = game["start"].split()[:3]
        seen = self.json("analyze", "box", "alphabeta:depth=1",
                         "--position", f"{colour} ? {tile} {move[2:8]}")
        self.assertEqual((move, depth, nodes), (seen["best"][0], 1, seen["nodes"]))
        self.assertAlmostEqual(score, seen["value"] - 150, places=2)

    def test_a_config_can_ask_for_all_three(self):
        config = self.config({"game": GAME, "games_per_match": 2, "record_moves": True, "pin": True,
                              "logs": "kept", "matches": [{"players": ["random", "mobility"]}]})
        self.winrate("run", config, "--threads", 1, "--db", self.folder / "results/winrate.db",
                     cwd="/")
        self.assertNotEqual(self.rows(), [])
        self.assertEqual(len(list((self.folder / "kept").iterdir())), 2)

    def test_analyze_shows_what_an_engine_says(self):
        inside, outside = (self.json("analyze", GAME, player)
                           for player in ("alphabeta:depth=2", SERVED))
        self.assertEqual((outside["depth"], outside["line"][0]), (2, outside["best"][0]))
        self.assertIn(outside["best"][0], inside["best"])
        self.assertEqual(outside["value"], inside["value"])
        any_size = engine(WINRATE, "engine", "isola", "alphabeta", depth=2)
        won = self.json("analyze", "isola", any_size, "--position", "Rxx/x.x/x.B r")
        self.assertEqual(won["value"], "win")

    def test_logs_hold_the_conversation_and_standard_error(self):
        self.play("ugi", "exit", flags=["--logs", "a/logs"])
        self.assertEqual(len(list((self.folder / "a/logs").iterdir())), 2)
        self.assertRegex((self.folder / "a/logs/run1-match1-game2.log").read_text(),
                         r"(?s)# seat 2: engine.*\d\.\d{6} 2 < ugi\n.* 2 > ugiok\n.* 2 ! thinking\n"
                         r".*wins \(crash\): exited with code 7")
        match = ["match", GAME, "random", "random", "--logs", "x"]
        self.refused(*match, "--db", "x", saying="would overwrite")
        self.refused(*match, "--db", "x/run1-match1-game1.log", saying="would overwrite")
        self.winrate(*match, "--games", 2, "--db", "x/a.db")

    def test_one_game_can_be_played_again(self):
        self.winrate("match", GAMES["ugi"], engine(MOCK, "ugi", "exit-once"), "random",
                     "--games", 6, "--opening-plies", 1)
        done = self.winrate("replay", 1, 1, 5, "--again")
        self.assertIn("1 < go", done.stderr)
        self.assertIn("the same moves and result", done.stdout)
        (self.folder / "fuse").touch()
        again = self.json("replay", 1, 1, 5, "--again")
        self.assertEqual((again["termination"], again["same"]), ("crash", False))
        self.assertEqual(self.sql("SELECT count(*) FROM game_log"), [(6,)])

    def test_the_page_has_the_thoughts_of_a_game_without_a_board(self):
        players = [engine(UGI_MOCK, 4, "info", f"score mate {plies} pv </script>", depth=1)
                   for plies in (3, -2)]
        page = self.winrate("match", "ugi", *players, "--games", 2, "--format", "html").stdout
        self.assertRegex(page, r'"score": ?-999998')
        self.assertNotIn("</script>\"", page)
