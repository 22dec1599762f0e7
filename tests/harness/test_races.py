"""Races and leagues, whose matches are chosen as they play."""
import signal

from runs import RunTest

GAME = "isola:size=5"
FIELD = ["random", "weak=mobility:depth=1,own=0", "fair=mobility:depth=1", "deep=mobility:depth=4"]
OPENED = ("--opening-plies", 2)
# Each seat's number is what its bot prints, plus luck that follows from the seed and the seat.
REFEREE = """#!/bin/sh
luck=$(($1 % 1000003)); echo "$1" >> seeds; shift
for seat; do luck=$((luck * 48271 % 2147483647)); echo $(($(sh -c "$seat") + luck % 10)); done
"""


class Chosen(RunTest):
    def referee(self, seats):
        (self.folder / "referee").write_text(REFEREE)
        (self.folder / "referee").chmod(0o755)
        return f"referee:players={seats},cmd=./referee {{seed}} {{players}}"

    def games_of(self, run):
        return dict(self.sql("SELECT value, count(*) FROM game_log, json_each(players) "
                             "WHERE run = ? GROUP BY value", run))


class Race(Chosen):
    def race(self, *flags, field=FIELD):
        return ("tournament", GAME, *field, *OPENED, "--kind", "race", *flags)

    def test_it_finds_the_best_and_spends_little_on_the_hopeless(self):
        report = self.json(*self.race("--budget", 601))
        check = report["check"]
        self.assertEqual((report["best"], report["games"], check["games"]), ("deep", 600, 120))
        self.assertEqual(check["players"], ["deep", report["ratings"][1]["player"]])
        self.assertGreater(check["interval"][0], 0.5)
        self.assertEqual(sum(row["games"] for row in report["ratings"]), 1200)
        self.assertLess(self.games_of(1)["random"], 150)
        self.assertEqual(self.json("report"), report)
        self.assertIn("the stronger of the two", self.winrate("report").stdout)
        self.assertRegex(" ".join(report["notes"]), r"luck helps to pick it\.")
        self.assertEqual(self.json("verify")["games"], 720)
        self.assertEqual(self.json("runs")["runs"][0]["matches"], len(report["matches"]) + 1)

    def test_the_check_has_seeds_of_its_own(self):
        report = self.json(*self.race("--budget", 40, "--check-games", 40, field=FIELD[2:]))
        self.assertEqual([report["matches"][0]["games"], report["check"]["games"]], [40, 40])
        [(shared,)] = self.sql("""SELECT count(*) FROM game_log a JOIN game_log b USING (number)
            WHERE a.match = 1 AND b.match = 2 AND substr(a.moves, 1, 9) = substr(b.moves, 1, 9)""")
        self.assertEqual(shared, 0)

    def test_repeats_count_in_the_choice(self):
        field = ["a=alphabeta:depth=1", "b=alphabeta:depth=2", "c=alphabeta:depth=6"]
        report = self.json("tournament", "connect4", *field, "--kind", "race", "--budget", 200)
        self.assertEqual(report["best"], "c")
        self.assertIn("cannot be told apart", report["summary"])

    def test_a_player_beside_a_sweep_may_be_best(self):
        players = {"deep": "mobility:depth=4", "m": {"name": "mcts", "playouts": [1, 2]}}
        for kind in "race", "league":
            report = self.json("run", self.config({"game": GAME, "tournament": kind, "budget": 200,
                                                   "players": players}))
            self.assertEqual([row["player"] for row in report["ratings"] if row.get("may_be_best")],
                             ["deep"])

    def test_more_seats_than_two(self):
        bots = [f"b{skill}=engine:cmd=echo {skill}" for skill in (0, 1, 2, 3, 12, 6)]
        report = self.json("tournament", self.referee(4), *bots, "--kind", "race", "--budget", 80)
        self.assertEqual(report["check"]["players"][:2], ["b12", "b6"])
        self.assertEqual(report["games"], 80)
        self.assertIn("the stronger of the two", report["summary"])

    def test_too_many_forfeits_end_it_without_a_winner(self):
        config = self.config({"game": self.referee(2), "tournament": "race", "budget": 1000,
                              "expect": {"max_forfeits": 0}, "players": {
                                  "good": "engine:cmd=echo 1", "bad": "engine:cmd=echo -100",
                                  "other": "engine:cmd=echo 2"}})
        report = self.json("run", config, code=1)
        self.assertEqual((report["best"], report["check"]), (None, None))
        self.assertLessEqual(report["games"], 64)

    def test_disputes_alone_choose_nobody(self):
        report = self.json("tournament", self.referee(2), "engine:cmd=echo -100",
                           "engine:cmd=echo -200", "--kind", "race", "--budget", 4)
        self.assertEqual((report["best"], report["check"], report["finished"]), (None, None, True))

    def test_forfeits_in_the_check_are_shown_wherever_they_fail_it(self):
        (self.folder / "tires").write_text(
            'echo >> count; if [ "$(wc -l < count)" -gt 8 ]; then echo -100; else echo 1; fi\n')
        text = self.winrate("tournament", self.referee(2), "fit=engine:cmd=echo 30",
                            "tired=engine:cmd=sh tires", "--kind", "race", "--budget", 8,
                            "--max-forfeits", 0, "--junit", "race.xml", code=1).stdout
        for words in "fails, since tired forfeited", "In match 2, ", "Forfeits", "FAIL: 1 failed":
            self.assertIn(words, text)
        self.assertIn('tests="2" failures="1"', (self.folder / "race.xml").read_text())

    def test_what_cannot_apply_is_refused(self):
        for flags, saying in ((("--games", 10), "--games"), (("--sprt", "0,5"), "--sprt"),
                              (("--precision", 0.1), "--precision"), (("--budget", 3), "takes 4"),
                              (("--shard", "1/2"), "--shard"), (("--reuse",), "a league")):
            self.refused(*self.race(*flags), saying=saying)
        for kind in "race", "league":
            self.refused("tournament", GAME, *FIELD, "--kind", kind, "--seats", "fixed",
                         saying="so that the seats rotate")
        self.refused("tournament", GAME, *FIELD, "--budget", 9, saying="--budget")
        self.refused("tournament", GAME, *FIELD, "--kind", "league", "--check-games", 9,
                     saying="only a race")
        config = {"game": GAME, "players": ["random", "mobility"], "tournament": "race"}
        self.refused("run", self.config({**config, "game": [GAME, "hip"]}), saying="one game")
        self.refused("run", self.config({**config, "expect": {"min_score": 0.5}}),
                     saying="only max_forfeits")
        self.refused("run", self.config(config), "--games", 9, saying="--budget")
        self.assertEqual(self.json("run", self.config(config), "--dry-run")["games"], 480)


class Repeatable(Chosen):
    def test_threads_and_kills_change_nothing(self):
        field = [f"mobility:depth=3,own={own}" for own in range(1, 7)]
        for kind in "race", "league":
            command = ("tournament", "isola", *field, *OPENED, "--kind", kind, "--budget", 6000)
            self.winrate(*command, "--threads", 1, "--db", f"{kind}-1.db")
            self.winrate(*command, "--threads", 5, "--db", f"{kind}-5.db")
            process = self.start(*command, "--threads", 3, "--db", f"{kind}.db")
            self.wait_for_games(500, process, f"{kind}.db")
            process.send_signal(signal.SIGKILL)
            process.wait()
            self.assertFalse(self.json("report", "--db", f"{kind}.db")["finished"])
            self.assertNotIn(" 0 threads", self.winrate("report", "--db", f"{kind}.db").stdout)
            self.assertIn("resuming run 1", self.winrate(*command, "--db", f"{kind}.db").stderr)
            for other in f"{kind}-5.db", f"{kind}.db":
                self.assertEqual(self.games(1, other), self.games(1, f"{kind}-1.db"))

    def test_a_chosen_game_plays_again(self):
        for run, kind in enumerate(("race", "league"), 1):
            self.winrate("tournament", GAME, *FIELD, *OPENED, "--kind", kind, "--budget", 60)
            [(last,)] = self.sql("SELECT max(match) FROM game_log WHERE run = ?", run)
            for match in 1, last:
                self.assertTrue(self.json("replay", run, match, 2, "--again")["same"])

    def test_a_stored_race_plays_the_same_games(self):
        self.winrate("tournament", GAME, *FIELD, "--kind", "race", "--budget", 200)
        self.winrate("run", "--from", 1)
        self.assertEqual(self.games(2), self.games(1))
        self.assertEqual(self.json("run", "--from", 1, "--budget", 100)["games"], 100)


class League(Chosen):
    def league(self, *players, budget=200):
        report = self.json("tournament", GAME, *players, *OPENED, "--kind", "league",
                           "--budget", budget)
        return {row["player"]: row for row in report["ratings"]}

    def test_a_newcomer_gets_the_games_and_a_retired_player_still_informs(self):
        old = [f"v{n}=mobility:depth=1,opp={n}" for n in range(1, 5)]
        self.winrate("tournament", GAME, *old, *OPENED, "--games", 400)
        self.winrate("match", "hip", "random", "mcts:playouts=2")
        rows = self.league(*old[1:], "new=mobility:depth=1,opp=6")
        self.assertEqual(self.games_of(3)["new"], 200)
        self.assertNotIn("v1", self.games_of(3))
        self.assertEqual(set(rows), {"v2", "v3", "v4", "new"})
        self.assertGreaterEqual(rows["v2"]["games"], 1200)
        everything = {row["player"]: row for row in self.json("ratings", 1, 3)["ratings"]}
        for label, row in rows.items():
            self.assertEqual([row[key] for key in ("elo", "margin", "games")],
                             [everything[label][key] for key in ("elo", "margin", "games")])
        self.league(*old, budget=20)
        self.assertEqual(self.json("report", 3)["ratings"], list(rows.values()))

    def test_only_those_who_played_are_counted_as_retired(self):
        self.league(*FIELD, budget=2)
        played = set(self.games_of(1))
        report = self.json("tournament", GAME, "a=mobility:opp=5", "b=mobility:opp=6", *OPENED,
                           "--kind", "league", "--budget", 2)
        self.assertIn(f"games of {len(played)} retired players", " ".join(report["notes"]))

    def test_a_label_passes_to_the_new_version(self):
        self.league("random", "bot=mobility:depth=1")
        rows = self.league("other=random", "bot=mobility:depth=2")
        self.assertEqual(len(self.json("ratings")["ratings"]), 3)
        self.assertEqual([rows[label]["games"] for label in ("bot", "other")], [200, 400])

    def test_near_equals_meet_most(self):
        self.league("r1=random", "r2=mcts:playouts=1,solver=false", "s1=mobility:depth=3",
                    "s2=mobility:depth=3,opp=2", budget=1000)
        [(mixed,)] = self.sql("SELECT count(*) FROM game_log "
                              "WHERE players LIKE '%\"r%' AND players LIKE '%\"s%'")
        self.assertLess(mixed, 200)

    def test_every_round_has_a_new_map(self):
        bots = [f"b{skill}=engine:cmd=echo {skill}" for skill in range(4)]
        for _ in range(2):
            self.winrate("tournament", self.referee(2), *bots, "--kind", "league", "--budget", 40)
        seeds = (self.folder / "seeds").read_text().split()
        self.assertEqual((len(seeds), len(set(seeds))), (80, 40))

    def test_matches_start_all_over_a_book(self):
        (self.folder / "book").write_text(
            "".join(f"{column}{row}\n" for column in "abcdefg" for row in "1234567"))
        field = [f"mcts:playouts={n}" for n in range(1, 9)]
        report = self.json("tournament", "hip", *field, "--openings", "book", "--kind", "league",
                           "--budget", 98)
        starts = dict(self.sql("SELECT start, count(*) FROM game_log GROUP BY start"))
        self.assertGreater(len(starts), 24)
        self.assertEqual({row["position"]: row["games"] for row in report["openings"]
                          if row["games"]}, starts)
