"""--reuse plays no game twice, and ends as one unbroken run does."""
import signal

from product import WINRATE
from runs import RunTest

MATCH = ("match", "isola:size=5", "mobility:depth=2", "mobility:depth=1", "--opening-plies", 2)
PLAYERS = {"a": "mobility:depth=2", "b": "mobility:depth=1", "c": "random"}
FIELDS = ("games", "wins", "draws", "interval", "pairs", "llr", "verdict", "signature")


def league(players, games=20):
    return {"game": "isola:size=5", "tournament": "round-robin", "games_per_match": games,
            "players": players}


class ReuseTest(RunTest):
    def assert_unbroken(self, report, *command, db="results/winrate.db", code=0):
        whole = self.json(*command, "--db", "whole.db", code=code)
        self.assertEqual(self.games(report["run"], db), self.games(whole["run"], "whole.db"))
        self.assertEqual(*([[match.get(field) for field in FIELDS] for match in each["matches"]]
                           for each in (report, whole)))

    def reuse(self, reused, *command, code=0):
        report = self.json(*command, "--reuse", code=code)
        self.assertEqual(report["reused"], reused)
        self.assert_unbroken(report, *command, code=code)
        return report


class Extending(ReuseTest):
    def test_more_games_and_fewer(self):
        first = self.json(*MATCH, "--games", 101)
        self.reuse(101, *MATCH, "--games", 500)
        self.reuse(30, *MATCH, "--games", 30)
        self.assertEqual(self.count_games(), 500)
        self.assertEqual(self.json("report", 1), first)
        self.assertEqual([run["games"] for run in self.json("runs")["runs"]], [101, 500, 30])
        self.winrate("verify")

    def test_the_config_key_stands_for_the_flag(self):
        self.winrate("run", self.config(league(PLAYERS)))
        for reuse, reused in (True, 60), (False, 0):
            report = self.json("run", self.config({**league(PLAYERS, 30), "reuse": reuse}))
            self.assertEqual((report["games"], report["reused"]), (90, reused))

    def test_a_higher_limit_for_an_sprt(self):
        self.winrate(*MATCH, "--sprt", "0,10", "--games", 20, code=3)
        report = self.reuse(20, *MATCH, "--sprt", "0,10", "--games", 9000, "--threads", 4)
        self.assertEqual(self.count_games(), report["matches"][0]["games"])

    def test_an_sprt_that_stops_among_the_stored_games_leaves_the_rest(self):
        self.winrate(*MATCH, "--games", 5000)
        report = self.json(*MATCH, "--sprt", "0,10", "--reuse")
        self.assertEqual(report["reused"], report["matches"][0]["games"])
        self.assert_unbroken(report, *MATCH, "--sprt", "0,10")
        self.assertEqual(len(self.games(1)), 5000)

    def test_another_player_and_other_labels(self):
        self.winrate("run", self.config(league(PLAYERS)))
        renamed = {"new": "mcts:playouts=5", **{name * 2: spec for name, spec in PLAYERS.items()}}
        self.reuse(60, "run", self.config({**league(renamed), "name": "other"}))
        self.assertEqual(self.count_games(), 120)

    def test_equal_players_keep_their_own_matches(self):
        twins = {"a": "random", "b": "random", "c": "random"}
        self.winrate("run", self.config(league(twins)))
        self.reuse(60, "run", self.config(league(twins, 40)))

    def test_an_interrupted_run(self):
        self.interrupt(signal.SIGINT, 130, *MATCH, "--games", 10**9)
        stored = len(self.games(1))
        self.reuse(stored, *MATCH, "--games", stored + 5000)

    def test_two_runs_extend_one_pairing_at_once(self):
        self.winrate(*MATCH)
        commands = [(*MATCH, "--games", 20000), (*MATCH, "--sprt", "0,2")]
        for process in [self.start(*command, "--reuse", "--quiet") for command in commands]:
            self.assertEqual(process.wait(300), 0)
        self.winrate("verify")


class Differences(ReuseTest):
    def test_whatever_can_alter_games_starts_a_new_pairing(self):
        (self.folder / "book").write_text("xxxxx/Rxxxx/xxxxx/xxxxB/xxxxx r\n")
        self.winrate(*MATCH)
        for change in (("--seed", 2), ("--seats", "fixed"), ("--openings", "book")):
            self.reuse(0, *MATCH, *change)
        (self.folder / "book").write_text("xxxxx/Rxxxx/xxxxx/xxxxB/xxxxx b\n")
        self.reuse(0, *MATCH, "--openings", "book")
        for place, other in ((1, "isola:size=6"), (2, "mobility:depth=2,own=3"), (5, 1)):
            self.reuse(0, *MATCH[:place], other, *MATCH[place + 1:])
        self.reuse(0, *MATCH[:2], MATCH[3], MATCH[2], *MATCH[4:])

    def test_another_build_counts_only_if_its_playing_code_differs(self):
        self.winrate(*MATCH)
        self.sql("UPDATE runs SET build = 'other'")
        self.reuse(100, *MATCH)
        self.sql("UPDATE pairings SET code = 1")
        self.reuse(0, *MATCH)

    def test_an_engine_goes_by_its_content(self):
        def play(name, strategy, games):
            (self.folder / name).write_text(f'#!/bin/sh\nexec "{WINRATE}" engine isola {strategy}')
            (self.folder / name).chmod(0o755)
            return self.json("match", "isola", f"engine:cmd=./{name}", "random", "--games", games,
                             "--reuse")["reused"]
        self.assertEqual([play("bot", "random", 2), play("bot", "random", 4),
                          play("bot", "mobility", 4), play("bot", "random", 6)], [0, 2, 0, 4])

    def test_without_the_flag_it_says_what_it_would_have_saved(self):
        self.assertNotIn("--reuse", self.winrate(*MATCH).stderr)
        self.assertRegex(self.winrate(*MATCH, "--games", 300).stderr, "holds 100 .*--reuse")
        self.assertEqual((self.json("report")["reused"], self.count_games()), (0, 400))


class Shards(ReuseTest):
    def play_shards(self, config, db=None):
        return [self.json("run", config, "--shard", f"{i}/3", "--db", db or f"{i}.db", "--reuse")
                for i in (1, 2, 3)]

    def test_each_shard_keeps_its_rounds_when_the_run_grows(self):
        self.play_shards(self.config(league(PLAYERS)))
        larger = self.config(league({**PLAYERS, "d": "mcts:playouts=5"}, 46))
        self.assertEqual(sum(report["reused"] for report in self.play_shards(larger)), 60)
        self.assert_unbroken(self.json("merge", "all.db", "1.db", "2.db", "3.db"), "run", larger,
                             db="all.db")
        self.assertEqual(self.json("run", larger, "--reuse", "--db", "all.db")["reused"], 6 * 46)

    def test_a_whole_run_takes_the_games_of_shards_and_shards_take_its(self):
        self.play_shards(self.config(league(PLAYERS)), "results/winrate.db")
        first = self.games(1)
        self.reuse(60, "run", self.config(league(PLAYERS, 30)))
        shards = self.play_shards(self.config(league(PLAYERS, 30)), "results/winrate.db")
        self.assertEqual(sum(report["reused"] for report in shards), 90)
        self.assertEqual(sorted(row for run in (5, 6, 7) for row in self.games(run)), self.games(4))
        self.assertEqual(self.games(1), first)
