"""What a run promises: repeatable, resumable, and verdicts that do not depend on threads."""
import collections
import json
import os
import pty
import resource
import signal
import subprocess

from product import ROOT, SANITIZED, WINRATE
from runs import RunTest, scaled

ROUND_ROBIN = {
    "game": "isola:size=7x7", "tournament": "round-robin", "opening_plies": 2,
    "players": {"deep": "mobility:depth=4", "quick": "mobility:depth=1", "blind": "random"},
}
SPRT = ("match", "isola:size=5x5", "mobility:depth=2", "mobility:depth=1", "--sprt", "0,10")


class Repeatable(RunTest):
    def test_threads_and_cpu_change_no_game(self):
        config = self.config(ROUND_ROBIN)
        self.winrate("run", config, "--threads", 1)
        self.winrate("run", config, "--threads", 8)
        self.winrate("run", config, env={**os.environ, "WINRATE_CPU": "portable"})
        self.assertEqual(len(self.games(1)), 300)
        self.assertEqual(self.games(1), self.games(2))
        self.assertEqual(self.games(1), self.games(3))

    def test_labels_and_other_matches_change_no_game(self):
        self.winrate("run", self.config(ROUND_ROBIN))
        self.winrate("match", "isola:size=7", "mobility", "random", "--opening-plies", 2,
                     "--games", 40)
        query = "SELECT moves FROM game_log WHERE run = ? AND match = ? ORDER BY number LIMIT 40"
        self.assertEqual(self.sql(query, 1, 3), self.sql(query, 2, 1))

    def test_each_seed_gives_its_own_games(self):
        seeds = [0, 1, 2**53, 2**53 + 1, 2**64 - 1]
        for seed in seeds:
            self.winrate("match", "isola", "random", "random", "--games", 2, "--seed", seed)
        self.assertEqual(self.sql("SELECT count(DISTINCT moves) FROM game_log"), [(10,)])

    def test_a_stored_plan_repeats_its_run(self):
        config = self.config({**ROUND_ROBIN, "seed": 2**63 + 1, "seats": "fixed"})
        first = self.json("run", config, "--games", 7)
        config.unlink()
        again = self.json("run", "--from", 1)
        self.assertEqual(again["run"], 2)
        self.assertEqual(self.games(1), self.games(2))
        self.assertEqual(*([r["elo"] for r in report["ratings"]] for report in (first, again)))
        self.assertEqual(self.sql("SELECT count(DISTINCT identity) FROM runs"), [(1,)])


class Counting(RunTest):
    def test_the_counts_made_while_playing_are_those_of_the_stored_games(self):
        config = self.config({"game": "isola:size=4", "games_per_match": 3001, "matches": [
            {"players": ["alphabeta:depth=1", "alphabeta:depth=2"], "opening_plies": 1},
            {"players": ["mobility", "random"], "sprt": {"elo0": 0, "elo1": 20},
             "games_per_match": 500},
            {"players": ["random"] * 3, "game": "dujoku:size=4,players=3"}]})
        self.assertEqual(self.json("run", config, "--threads", 4), self.json("report"))


class Seats(RunTest):
    def test_a_pair_shares_its_opening_and_so_do_all_matches(self):
        self.winrate("run", self.config(ROUND_ROBIN))
        openings = collections.defaultdict(set)
        for number, moves in self.sql("SELECT number, moves FROM game_log"):
            openings[(number - 1) // 2].add(tuple(moves.split()[:2]))
        self.assertEqual({len(shared) for shared in openings.values()}, {1})
        self.assertGreater(len(set.union(*openings.values())), 45)
        self.assertEqual(self.sql("SELECT players FROM game_log WHERE match = 1 AND number <= 2"),
                         [('["deep","quick"]',), ('["quick","deep"]',)])

    def test_an_opening_is_never_a_finished_game(self):
        self.winrate("match", "isola:size=3", "random", "random", "--opening-plies", 5)
        self.assertEqual(self.sql("SELECT min(plies) FROM game_log"), [(6,)])

    def test_a_file_of_openings_is_used_in_turn(self):
        positions = ["xxx/RxB/xx. b", "x.x/RxB/xx. r"]
        (self.folder / "book.txt").write_text("\n".join(positions))
        self.winrate("match", "isola:size=3", "random", "random", "--openings", "book.txt",
                     "--games", 6)
        self.assertEqual([start for start, in self.sql("SELECT start FROM game_log")],
                         [positions[i] for i in (0, 0, 1, 1, 0, 0)])
        self.winrate("verify")

    def test_an_odd_number_of_games_is_played_as_asked(self):
        match = self.json("match", "isola", "random", "random", "--games", 7)["matches"][0]
        self.assertEqual((match["games"], sum(match["wins"]), sum(match["pairs"])), (7, 7, 3))

    def test_three_players_get_every_order_and_their_own_wins(self):
        names = ["random", "mcts:playouts=200", "mcts:playouts=1"]
        match = self.json("match", "dujoku:players=3", *names, "--games", 36)["matches"][0]
        rows = [(json.loads(players), winner)
                for players, winner in self.sql("SELECT players, winner FROM game_log")]
        self.assertEqual(list(collections.Counter(tuple(p) for p, _ in rows).values()), [6] * 6)
        wins = collections.Counter(players[winner - 1] for players, winner in rows if winner)
        self.assertEqual(match["wins"], [wins[name] for name in names])
        self.assertEqual(max(match["wins"]), match["wins"][1])
        [(in_view, draws, score)] = self.sql("SELECT wins, draws, score FROM match_results")
        self.assertEqual((json.loads(in_view), draws), (match["wins"], match["draws"]))
        self.assertAlmostEqual(score, match["score"])

    def test_a_pair_of_box_games_has_the_same_colours_and_tiles(self):
        self.winrate("match", "box", "tiles", "random", "--games", 4)
        games = self.sql("SELECT start, moves, scores, points FROM game_log")
        deals = [(start, [move[2:8] for move in moves.split()[:20]]) for start, moves, *_ in games]
        self.assertEqual((deals[0], deals[2]), (deals[1], deals[3]))
        self.assertNotEqual(deals[0], deals[2])
        ours, theirs = json.loads(games[0][2])
        self.assertEqual(json.loads(games[0][3]), [200 + ours - theirs, 100 - ours + theirs])


class Resumable(RunTest):
    def test_a_signal_saves_the_games_and_the_same_command_plays_the_rest(self):
        command = ("run", self.config(ROUND_ROBIN), "--games", scaled(3000), "--threads", 8)
        self.winrate(*command, "--db", "whole.db")
        for number, code in ((signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)):
            db = f"{code}.db"
            message = self.interrupt(number, code, *command, db=db)
            saved = self.sql("SELECT id, nanoseconds FROM games", db=db)
            self.assertIn(f"{len(saved)} games saved", message)
            self.assertLess(len(saved), 3 * scaled(3000))
            self.assertFalse(self.json("runs", "--db", db)["runs"][0]["finished"])
            self.assertEqual(self.json(*command, "--db", db)["run"], 1)
            self.assertEqual(self.games(1, db), self.games(1, "whole.db"))
            # A game played again would have another duration.
            self.assertLessEqual(set(saved),
                                 set(self.sql("SELECT id, nanoseconds FROM games", db=db)))

    def test_only_the_same_unfinished_experiment_is_resumed(self):
        command = ("match", "isola", "random", "random", "--games", 10)
        self.refused(*command, "--resume", saying="play a run first")
        self.refused(*command, "--resume", "--fresh", saying="keep one")
        self.assertEqual([self.json(*command)["run"] for _ in range(2)], [1, 2])
        self.assertEqual(self.json(*command, "--resume")["run"], 2)
        self.sql("UPDATE runs SET finished = 0")
        self.refused(*command, "--resume", "--seed", 2, saying="seed was 1, and is now 2")
        self.assertEqual(self.json(*command, "--seed", 2)["run"], 3)
        self.assertEqual(self.json(*command, "--fresh")["run"], 4)
        self.assertEqual([self.json(*command, "--resume")["run"] for _ in range(3)], [2, 1, 4])
        self.sql("UPDATE runs SET finished = 0, build = 'older'")
        self.assertEqual(self.json(*command)["run"], 5)

    def test_a_slow_game_holds_up_neither_other_workers_nor_ctrl_c(self):
        config = self.config({"game": "isola:size=12", "matches": [
            {"players": ["mobility:depth=20", "random"], "games_per_match": 1},
            {"players": ["random", "random"], "games_per_match": 50}]})
        process = self.start("run", config, "--threads", 2)
        self.wait_for_games(50, process)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 130)
        self.assertEqual(self.sql("SELECT match, games FROM match_results"), [(2, 50)])

    def test_an_unfinished_run_never_passes(self):
        config = self.config({"game": "isola", "games_per_match": 10**9, "matches": [
            {"players": ["mobility", "random"], "expect": {"min_score": 0.5}}]})
        self.interrupt(signal.SIGINT, 130, "run", config)
        self.assertEqual(self.json("report", code=3)["verdict"], "inconclusive")


class OrderFree(RunTest):
    def test_an_sprt_stops_at_the_same_game_on_any_threads(self):
        reports = [self.json(*SPRT, "--threads", threads)["matches"][0] for threads in (1, 8)]
        self.assertGreater(reports[0]["games"], 100)  # past the default for other matches
        for field in ("games", "llr", "pairs", "verdict"):
            self.assertEqual(reports[0][field], reports[1][field])
        self.assertEqual(len(self.games(2)), reports[0]["games"])
        self.assertEqual(self.games(1), self.games(2))

    def test_an_sprt_resumes_across_a_gap(self):
        self.winrate(*SPRT)
        whole = self.games(1)
        self.sql("DELETE FROM games WHERE id % 7 = 3")
        self.sql("UPDATE runs SET finished = 0")
        self.winrate("report", code=3)
        self.assertEqual(self.json(*SPRT)["run"], 1)
        self.assertEqual(self.games(1), whole)

    def test_an_endless_sprt_of_one_repeated_pair_gives_up(self):
        done = self.winrate("match", "isola:size=5", "alphabeta:depth=1", "alphabeta:depth=1",
                            "--sprt", "-10,0", code=3)
        self.assertIn("opening_plies", done.stdout)


class Repeats(RunTest):
    def test_memory_and_sqlite_count_them_alike(self):
        self.winrate("match", "isola:size=3", "alphabeta:depth=1", "alphabeta:depth=2",
                     "--opening-plies", 1, "--games", 301)
        [(distinct,)] = self.sql("SELECT count(DISTINCT players || moves) FROM game_log")
        in_memory = self.json("report")["matches"][0]
        # The last game, which is in no pair, gets a number that only a huge match has.
        self.sql("UPDATE games SET id = id + 2000000 WHERE id = (1 << 40) + 301")
        self.sql("UPDATE matches SET last = last + 2000000")
        in_sqlite = self.json("report")["matches"][0]
        self.assertLessEqual(distinct, 70)
        for report in (in_memory, in_sqlite):
            self.assertEqual(report["distinct_games"], distinct)
        self.assertEqual(in_memory["interval"], in_sqlite["interval"])


class Resources(RunTest):
    def test_memory_does_not_grow_with_the_games(self):
        if SANITIZED:
            self.skipTest("a sanitizer has memory of its own")
        limit = 96 << 20  # of address space: the games themselves are more than this
        self.winrate("match", "isola", "random", "random", "--games", 750000, "--threads", 1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))
        self.assertGreater((self.folder / "results/winrate.db").stat().st_size, limit)

    def test_running_out_of_memory_anywhere_exits_4_and_loses_nothing(self):
        if SANITIZED:
            self.skipTest("a sanitizer has memory of its own")
        library = self.folder / "failing.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library,
                        ROOT / "tests/plugins/failing_malloc.c"], check=True)
        command = ("run", self.config({
            "game": "isola:size=4", "tournament": "round-robin", "games_per_match": 200,
            "players": {f"p{number}": f"mcts:playouts={number}" for number in range(1, 13)}}))
        signatures = [match["signature"] for match in self.json(*command)["matches"]]
        allocations, stored = 100, []
        while True:
            db = f"{allocations}.db"
            process = self.start(*command, "--db", db, env={
                **os.environ, "LD_PRELOAD": library, "ALLOCATIONS": str(allocations)})
            message = process.communicate(timeout=60)[1]
            if process.returncode == 0:
                break
            self.assertEqual(process.returncode, 4, f"after {allocations}: {message}")
            self.assertIn("memory", message)
            stored.append(self.count_games(db))
            if stored[-1]:
                report = self.json(*command, "--db", db, "--resume")
                self.assertEqual(report["run"], 1)
                self.assertEqual([match["signature"] for match in report["matches"]], signatures)
            allocations += allocations // 8
        self.assertGreater(max(stored), 0)

    def test_a_terminal_gets_a_progress_bar(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen(
            [WINRATE, "match", "isola", "random", "random", "--games", "99999999"],
                cwd=self.folder,
                stderr=theirs,
                env={
                    **os.environ, "TERM": "xterm"
                }) as run:
            os.close(theirs)
            shown = b""
            while b"left" not in shown:
                shown += os.read(ours, 1000)
            run.kill()
        self.assertRegex(shown.decode(), r"\r\[ +\] +0% \d+/99999999 games, [\d.]+/s, .* left")
