"""The game ugi, which the engines judge."""
from engines import UGI_MOCK, EngineTest, engine
from product import ROOT, WINRATE


def mock(*habit, plies=10, **settings):
    return engine(UGI_MOCK, plies, *habit, depth=1, **settings)


class UgiGame(EngineTest):
    def match(self, first, second, *flags, game="ugi", code=0):
        return self.json("match", game, first, second, "--games", 2, "--threads", 1, *flags,
                         code=code)

    def endings(self):
        return self.latest("termination, winner, plies")

    def test_it_plays_the_games_that_the_rules_give(self):
        players = [engine(WINRATE, "engine", "dujoku:size=5", "mcts", nodes=nodes)
                   for nodes in (50, 5)]
        for game in "dujoku:size=5", "ugi":
            self.winrate("match", game, *players, "--games", 12, "--threads", 1)
        by_rules, by_engines = (self.sql("SELECT winner, plies, moves, termination FROM game_log "
                                         "WHERE run = ? ORDER BY number", run) for run in (1, 2))
        self.assertEqual(by_rules, by_engines)
        self.assertEqual(self.json("verify")["games_without_rules"], 12)

    def test_the_example_is_stronger_when_it_looks_deeper(self):
        deep, shallow = (engine("python3", ROOT / "examples/ugi_engine.py", depth=depth)
                         for depth in (3, 1))
        report = self.json("match", "ugi", deep, shallow, "--sprt", "0,200", "--threads", 1)
        self.assertEqual(report["verdict"], "pass")
        self.assertEqual(self.sql("SELECT DISTINCT termination FROM game_log"), [("normal",)])

    def test_odd_but_faultless_engines_play_on(self):
        for habit in ["bare"], ["stray"], ["move", 'é"\\' + "x" * 28]:
            self.match(mock(*habit), mock())
            self.assertEqual(self.endings(), [("normal", 1, 10)] * 2)
        self.assertIn((habit[1],), self.latest("move", "move_log"))
        self.match(mock("twice"), mock("twice", timeout=99))
        self.assertEqual([seat for seat, in self.latest("seat", "move_log")][:5], [1, 1, 2, 2, 1])

    def test_a_disagreement_scores_for_neither(self):
        for first, second, query in [(mock("result", "p2win"), mock(), "result"),
                                     (mock("result", "none"), mock("result", "none"), "result"),
                                     (mock(plies=9), mock(), "gameover"),
                                     (mock("twice"), mock(), "p1turn")]:
            match = self.match(first, second)["matches"][0]
            self.assertEqual((match["wins"], match["draws"], match["disputed"]), ([0, 0], 0, 2))
            self.assertEqual(self.latest("termination, winner"), [("disputed", None)] * 2)
            self.assertIn(f'"query {query}"', self.latest("reason", "forfeit_log")[0][0])
        self.assertIn("Disputed: after 1 plies", self.winrate("replay", 4, 1, 1).stdout)
        self.assertEqual(self.match(first, second, "--sprt", "0,5", code=1)["verdict"], "fail")

    def test_a_match_with_no_limit_gives_up_on_disputes(self):
        match = self.json("match", "ugi", mock("result", "p2win", plies=1), mock(plies=1),
                          "--precision", 0.1, "--threads", 1)["matches"][0]
        self.assertEqual((match["games"], match["stopped_by"]), (200, "disputes"))
        self.assertNotIn("First seat", self.winrate("report").stdout)

    def test_a_tuning_whose_check_is_disputed_claims_no_score(self):
        tuned = mock("result", "p2win", plies=1, env="K=1..9")
        report = self.json("tune", "ugi", tuned, mock(plies=1), "--games", 4, "--threads", 1)
        self.assertIn("no score", report["tuning"]["summary"])

    def test_a_passing_disagreement_is_caught_at_any_ply(self):
        for ply in range(5):
            self.match(mock("lapse", ply), mock(), game="ugi:max_plies=4")
            for reason, in self.latest("reason", "forfeit_log"):
                self.assertIn(f"after {ply} plies", reason)
            self.assertEqual(self.latest("termination"), [("disputed",)] * 2)

    def test_a_move_that_brings_both_down_is_its_makers_loss(self):
        self.match(mock("move", "poison"), mock())
        self.assertEqual(self.endings(), [("crash", 2, 1), ("crash", 1, 2)])

    def test_a_move_that_the_opponent_rejects_is_a_forfeit(self):
        for cheat in "judge", "silent":
            self.match(mock(cheat, "jump"), mock("judge"))
            self.assertEqual(self.endings(), [("illegal", 2, 0), ("illegal", 1, 1)])
            self.assertIn('"query islegal jump"', self.latest("reason", "forfeit_log")[0][0])
        report = self.match(mock("judge", "jump"), mock("judge"), "--sprt", "0,50", code=1)
        self.assertEqual(report["verdict"], "fail")
        self.match(mock("silent", "zz"), engine(WINRATE, "engine", "isola", "random", depth=1))
        self.assertEqual(self.endings(), [("illegal", 2, 0), ("illegal", 1, 1)])

    def test_a_move_that_only_its_maker_allows_is_disputed(self):
        self.match(mock("lenient", "jump"), mock("judge"))
        self.assertEqual(self.endings(), [("disputed", None, 0), ("disputed", None, 1)])

    def test_an_engine_that_does_not_know_islegal_plays_the_same_games(self):
        def play(*habit):
            self.winrate("match", "ugi", mock(*habit), mock(*habit, timeout=99), "--games", 4,
                         "--threads", 1, "--logs", "logs")
            return self.latest("termination, moves")

        games = play("judge")
        for run, habit in enumerate([["silent"], ["fragile"], [], ["stock", "response false"],
                                     ["stock", "response none"], ["stock", "unknown query"]], 2):
            self.assertEqual(play(*habit), games)
            self.assertNotIn("islegal",
                             (self.folder / f"logs/run{run}-match1-game3.log").read_text())

    def test_a_move_on_which_the_opponent_dies_twice_is_disputed(self):
        self.match(mock("silent", "nut"), mock("allergic", "nut"))
        self.assertEqual(self.endings(), [("disputed", None, 1), ("disputed", None, 2)])
        self.assertIn("again after a restart", self.latest("reason", "forfeit_log")[0][0])
        self.assertEqual(self.json("verify")["fault_count"], 0)
        (self.folder / "fuse").touch()
        self.match(mock(), mock("once"))
        self.assertEqual(self.endings(), [("crash", 1, 1), ("normal", 1, 10)])

    def test_ignored_openings_make_no_distinct_games(self):
        (self.folder / "book").write_text("".join(f"fen x{n}\n" for n in range(10)))
        for first, distinct in (mock("move", "a"), 2), (mock(), 20):
            match = self.json("match", "ugi", first, mock("move", "b"), "--games", 20,
                              "--openings", "book")["matches"][0]
            self.assertEqual((match["distinct_games"], match["repeats"]), (distinct, 20 - distinct))
        self.assertEqual(self.json("verify")["fault_count"], 0)
        # The openings still count in the signature, which users keep in their configs.
        self.assertEqual(self.json("report", 1)["matches"][0]["signature"],
                         "0.1.0:7f448f342b88af0a")

    def test_forfeits(self):
        for habit, termination in [(["exit"], "crash"), (["move", "x" * 33], "illegal"),
                                   (["move", ""], "illegal"), (["move", "(none)"], "illegal"),
                                   (["result", "maybe"], "illegal")]:
            self.match(mock(*habit), mock())
            self.assertEqual(self.latest("termination, winner"),
                             [(termination, 2), (termination, 1)])

    def test_the_cap_draws_a_game_that_is_not_over(self):
        for cap, ending in (9, ("max_plies", None, 9)), (10, ("normal", 1, 10)):
            self.match(mock(), mock("bare"), game=f"ugi:max_plies={cap}")
            self.assertEqual(self.endings(), [ending] * 2)
        long = mock("move", "x" * 32, plies=3000)
        self.assertEqual(self.match(long, long)["matches"][0]["mean_plies"], 3000)
        self.assertEqual(len(self.json("replay", 3, 1, 2)["move_log"]), 3000)

    def test_resigning(self):
        notes = self.match(mock("move", "resign"), mock())["notes"]
        self.assertEqual(self.endings(), [("resigned", 2, 0), ("resigned", 1, 1)])
        self.assertIn("2 games resigned", " ".join(notes))
        self.match(mock("move", "resign"), mock(), game="ugi:resign=false")
        self.assert_all_normal()

    def test_adjudication_needs_both_engines(self):
        game = "ugi:win_score=500,win_plies=4,draw_score=5,draw_plies=2,draw_after=7"
        for leads, ending in [((-500, -900), ("adjudicated", 2, 4)),
                              ((900, -900), ("normal", 1, 10)),
                              ((900, 499), ("normal", 1, 10)),
                              ((5, -5), ("adjudicated", None, 7))]:
            self.match(*(mock("lead", lead) for lead in leads), game=game)
            self.assertEqual(self.endings(), [ending] * 2)
        self.match(mock("info", "depth 1"), mock("lead", 0), game=game)
        self.assert_all_normal()

    def test_openings_reach_the_engines(self):
        book = ["x/y w 0", "startpos moves a b", "fen z moves a", "startpos moves"]
        (self.folder / "book").write_text("\n".join(book))
        self.winrate("match", "ugi", mock(), mock("bare"), "--games", 8, "--openings", "book",
                     "--logs", "logs")
        self.assertEqual(self.latest("start, plies")[::2], list(zip(book, (10, 8, 9, 10))))
        for number, sent in [(1, "fen x/y w 0 moves m"), (3, book[1] + " m"), (5, book[2] + " m"),
                             (7, book[3] + " m")]:
            self.assertIn(f"< position {sent}",
                          (self.folder / f"logs/run1-match1-game{number}.log").read_text())

    def test_bare_moves_start_from_the_start_position(self):
        book = {"a b": "startpos moves a b", "1. e2e4 e7e5 *": "startpos moves e2e4 e7e5",
                "a1,b2; corner": "startpos moves a1 b2", "3 1\tA name": "startpos moves 3 1",
                "a1\tb2c3": "startpos moves a1 b2c3", "moves 3,4": "startpos moves 3,4",
                "startpos b a": "startpos moves b a", "startpos moves c; d": "startpos moves c",
                "x/y w\tA name": "x/y w", "x/z w moves a\tCentre": "x/z w moves a",
                **{same: same for same in ("4,4,0,4,4,0 1", "x...o.... x", "fen 3 1", "startpos")}}
        (self.folder / "book").write_text("\n".join(book))
        self.winrate("match", "ugi", mock(), mock("bare"), "--games", len(book), "--seats", "fixed",
                     "--openings", "book")
        self.assertEqual([start for start, in self.latest("start")], list(book.values()))
        self.winrate("run", "--from", 1)
        self.assertEqual([start for start, in self.latest("start")], list(book.values()))
        (self.folder / "book").write_text("f5d6c3d3c4")
        self.refused("match", "ugi", mock(), mock(), "--openings", "book", saying="blanks between")

    def test_what_cannot_work_is_nobodys_loss(self):
        self.refused("match", "ugi", mock(), "random", saying="these can: engine")
        self.refused("match", "ugi", mock(), engine(UGI_MOCK, 10), saying="search limit")
        self.refused("match", "ugi", mock(), mock(ms=5), saying="found 2")
        self.refused("match", "ugi", mock(), mock(), "--opening-plies", 2, saying="openings")
        for player, saying in (mock("mute", timeout=1), "queries"), (mock(plies=0), "is over"):
            self.assertIn(saying, self.winrate("match", "ugi", player, player, code=4).stderr)
        self.assertEqual(self.sql("SELECT * FROM game_log"), [])

    def test_shards_merge_with_their_moves(self):
        for shard in 1, 2:
            self.winrate("match", "ugi", mock(), mock("bare"), "--games", 8, "--shard",
                         f"{shard}/2", "--db", shard)
        self.assertEqual(self.json("merge", "all.db", 1, 2)["games"], 8)
        self.assertEqual(self.sql("SELECT count(*) FROM move_log", db="all.db"), [(80,)])
