"""The game `referee`: a user's program plays each game."""
import json
import signal
import subprocess
import time
from pathlib import Path

from product import ROOT, ProductTest

EXAMPLE = ROOT / "examples/referee"
GAME = "referee:cmd=./referee {seed} {1} {2}"


def bot(number):
    """These referees run each seat's command, and take what it prints for its number."""
    return f"engine:cmd=echo {number}"


class RefereeTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.referee('shift; for seat; do sh -c "$seat"; done')

    def referee(self, script, name="referee"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def play(self, *players, game=GAME, games=2, flags=(), code=0):
        return self.winrate("match", game, *players, "--games", games, "--threads", 1, *flags,
                            code=code)

    def latest(self, columns, view="game_log"):
        return self.sql(f"SELECT {columns} FROM {view} "
                        "WHERE run = (SELECT max(run) FROM game_log) ORDER BY number")


class Results(RefereeTest):
    def test_the_highest_number_wins_and_other_lines_are_the_log(self):
        self.referee('echo "round 1"; echo 5 >&2; sh -c "$2"; echo nan; echo 0x10; echo 1 2; echo;'
                     'printf " %s \\r\\n" "$(sh -c "$3")"; printf "the end"')
        for first, second, rows in [(12, 7, [(1, "[12,7]"), (2, "[7,12]")]),
                                    (3, 3.0, [(None, "[3,3]")] * 2),
                                    (0.1, 0.2, [(2, "[0,1]"), (1, "[1,0]")]),
                                    (1e12, 0, [(1, "[1,0]"), (2, "[0,1]")])]:
            self.play(bot(first), bot(second))
            self.assertEqual(self.latest("winner, scores"), rows)
        self.winrate("verify")
        self.assertIn("p1", self.winrate("replay", 1, 1, 1).stdout)

    def test_three_players(self):
        for numbers, scores in [((1, 5, 5), [0, 0.5, 0.5]), ((0.3, 0.4, 0.4), [0, 0.5, 0.5]),
                                ((-1, 0, 0), [0, 0.5, 0.5]), ((-2, -1, 0), [0, 0, 1])]:
            self.play(*map(bot, numbers), game=GAME + " {3},players=3", games=6)
            match, = self.json("report")["matches"]
            self.assertEqual([player["score"]["value"] for player in match["by_player"]], scores)

    def test_every_number_of_seats(self):
        for seats in range(2, 9):
            self.play(*map(bot, range(seats)), games=6 if seats == 3 else seats,
                      game=f"referee:cmd=./referee {{seed}} {{players}},players={seats}")
            first, second = (json.loads(places) for places, in self.latest("places")[:2])
            self.assertEqual(first, list(range(seats, 0, -1)))
            self.assertEqual(second, first[1:] + first[:1])
            match, = self.json("report")["matches"]
            self.assertEqual([player["score"]["value"] for player in match["by_player"]],
                             [0] * (seats - 1) + [1])

    def test_a_negative_number_is_a_forfeit_and_fails_a_gate(self):
        self.referee('echo "seat timed out" >&2; sh -c "$2"; sh -c "$3"')
        self.play(bot(0), bot(-1))
        self.assertEqual(self.latest("seat, termination", "forfeit_log"),
                         [(2, "referee"), (1, "referee")])
        self.assertIn("score 0-(-1)", self.winrate("replay", 1, 1, 1).stdout)
        self.assertIn("seat timed out", self.winrate("replay", 1, 1, 1, "--again").stderr)
        self.assertIn("seat timed out", self.latest("reason", "forfeit_log")[0][0])
        self.play(bot(0), bot(-1), games=200, flags=["--sprt", "0,50"], code=1)

    def test_each_negative_seat_has_its_own_forfeit(self):
        self.play(bot(-2), bot(0), bot(-1), game=GAME + " {3},players=3", games=6)
        match, = self.json("report")["matches"]
        self.assertEqual([player["forfeits"]["referee"] for player in match["by_player"]],
                         [6, 0, 6])
        self.assertEqual(sorted(self.sql("SELECT seat FROM forfeit_log WHERE number = 1")),
                         [(1,), (3,)])

    def test_when_all_forfeit_nobody_scores(self):
        self.play(bot(-1), bot(-2))
        self.assertEqual(self.latest("winner, termination"), [(None, "disputed")] * 2)

    def test_a_referee_that_fails_is_nobody_s_loss(self):
        for script, saying in [("echo 1; echo 0; echo oops >&2; exit 3", ["code 3", "oops"]),
                               ("echo 1; echo 0; kill -9 $$", ["signal 9"]),
                               ("echo 1", ["1 number for 2 seats"]),
                               ("echo p1 0", ["0 numbers", "p1 0"])]:
            self.referee(script)
            said = self.play(bot(1), bot(0), code=4).stderr
            for part in *saying, "'echo 1' 'echo 0'":
                self.assertIn(part, said)
        for script in "seq 2; sleep 600", "yes log", "seq 2; exec >&-; sleep 600":
            self.referee(script)
            self.assertIn("over 0.3 s", self.play(bot(1), bot(0), game=GAME + ",timeout=0.3",
                                                  code=4).stderr)
        self.assertEqual(self.sql("SELECT * FROM game_log"), [])
        self.assertIn("cannot start", self.play(bot(1), bot(0), game="referee:cmd=./absent",
                                                flags=["--dry-run"], code=4).stderr)

    def test_one_game_played_over_and_over_is_no_evidence(self):
        test = {"games": 60, "flags": ["--sprt", "0,100"]}
        self.play(bot(1), bot(0), game="referee:cmd=./referee - {1} {2}", code=3, **test)
        self.assertIn("{seed}", self.winrate("report", code=3).stdout.replace(GAME, ""))

    def test_scores_are_also_read_as_cg_brutaltester_does(self):
        for output in ["7 3", r"7\n3\n12345", r"1. e4\n0.5 s\nturn 9\n7 to\n3 8 9\nwidth=5",
                       r"2 stones left\n7\n3"]:
            self.referee(f"printf '{output}\\n'")
            self.play(bot(1), bot(0))
            self.assertEqual(self.latest("scores"), [("[7,3]",)] * 2, output)

    def test_negative_scores_on_request(self):
        self.play(bot(-100000000), bot(-3), game=GAME + ",negative=score")
        self.assertEqual(self.latest("winner, termination"), [(2, "normal"), (1, "normal")])
        self.assertEqual(*(self.json("match", GAME + more, bot(1), bot(0), "--dry-run")["identity"]
                           for more in ("", ",negative=forfeit")))

    def test_ties_share_a_place_and_forfeits_come_last(self):
        self.play(*map(bot, [-1, 0.5, 9, -7, 0.5]), games=1,
                  game="referee:cmd=./referee {seed} {players},players=5")
        self.assertEqual(self.latest("places"), [("[4,2,1,4,2]",)])
        self.assertEqual(self.json("replay", 1, 1, 1)["places"], [4, 2, 1, 4, 2])
        self.assertRegex(self.winrate("replay", 1, 1, 1).stdout, "(?s)Seat 1 forfeited.*Seat 4 for")
        self.assertIn("1 game ended in a forfeit", self.json("report")["notes"][0])
        row, = self.json("export")
        self.assertEqual([(row[f"place_{i}"], row[f"forfeit_{i}"]) for i in (3, 4)],
                         [(1, None), (4, "referee")])

    def test_a_gate_says_whose_forfeit_failed_it(self):
        players = "new=" + bot(0), "old=" + bot(-1)
        for command in "match", "tournament":
            lines = self.winrate(command, GAME, *players, "--games", 4, "--max-forfeits", 3,
                                 code=1).stdout.splitlines()
            for line in lines[0], next(line for line in lines if line.startswith("FAIL")):
                self.assertIn("old forfeited 4 games", line)
            self.winrate(command, GAME, *players, "--games", 4, "--max-forfeits", 4)


class ManySeats(RefereeTest):
    def setUp(self):
        super().setUp()
        self.referee('luck=$1; shift\n'
                     'for bot; do luck=$((luck / 3)); echo $((luck % 3 + $($bot))); done')

    def game(self, seats):
        return f"referee:cmd=./referee {{seed}} {{players}},players={seats}"

    def test_a_test_goes_by_who_is_placed_ahead_though_neither_wins(self):
        for first, second, code in (2, 0, 0), (0, 2, 1):
            match, = self.json("match", self.game(4), *map(bot, [first, second, 9, 1]),
                               "--sprt", "0,200", code=code)["matches"]
            self.assertEqual((match["score"], match["stopped_by"]), (0, "sprt"))
            self.assertEqual(match["elo"]["value"] > 0, code == 0)
            self.assertEqual(match["by_player"][2]["place"]["value"], 1)

    def test_a_point_that_all_share_is_not_rounded_up(self):
        self.referee("echo on $(($1 + 1)); shift; for bot; do echo 1; done")
        config = self.config({"game": self.game(8), "seats": "fixed", "games_per_match": 100,
                              "matches": [{"players": list(map(bot, range(8)))}]})
        low, high = self.json("run", config)["matches"][0]["interval"]
        self.assertTrue(0.09 < low < 1 / 8 < high < 0.16, (low, high))

    def test_shards_merge_into_the_same_run(self):
        command = ["match", self.game(5), *map(bot, [1, 0, 0, 1, -1]), "--games", 30]
        whole, = self.json(*command)["matches"]
        for shard in "1", "2":
            self.winrate(*command, "--shard", f"{shard}/2", "--db", shard + ".db")
        merged, = self.json("merge", "all.db", "1.db", "2.db")["matches"]
        for field in "by_player", "elo", "signature", "repeats", "distinct_games":
            self.assertEqual(merged[field], whole[field])
        self.winrate("verify", "--db", "all.db")

    def test_tuning(self):
        self.referee("echo $((9 - (K - 3) * (K - 3) / 2 + 20))", "bot")
        best = self.json("tune", self.game(4), "engine:cmd=./bot,env=K=0..9", "--games", 240,
                         "--check-games", 4)["parameters"]["K"]
        self.assertIn(best, [2, 3, 4])


class Failures(RefereeTest):
    def throw(self, condition):
        self.referee(f'echo $1 >> calls; if {condition}; then echo NullPointer >&2; exit 1; fi\n'
                     'echo $(($1 % 7 + $($2))); echo $(($1 / 7 % 7 + $($3)))')

    def test_a_second_try_counts(self):
        self.throw("mkdir once")
        self.play(bot(1), bot(0))
        self.assertEqual(self.latest("termination"), [("normal",)] * 2)

    def test_a_bad_map_is_disputed_even_if_it_is_the_first(self):
        self.throw('[ $1 = $(head -1 calls) ]')
        self.play(bot(1), bot(0), games=6)
        self.assertEqual(self.latest("termination, scores IS NULL"),
                         [("disputed", 1)] * 2 + [("normal", 0)] * 4)
        command = self.json("replay", 1, 1, 2)["command"]
        self.assertIn(command, self.latest("reason", "forfeit_log")[1][0])
        again = subprocess.run(["sh", "-c", command], cwd="/", capture_output=True, text=True)
        self.assertEqual(again.stderr, "NullPointer\n")
        self.winrate("verify")

    def test_a_bad_map_does_not_end_a_test(self):
        self.throw('[ $1 = $(head -1 calls) ]')
        test = ["match", GAME, bot(9), bot(0), "--sprt", "0,100", "--threads", 1, "--reuse"]
        match, = self.json(*test, code=1)["matches"]
        self.assertEqual((match["stopped_by"], match["disputed"]), ("sprt", 2))
        self.assertIn("the referee failed in 2 games", match["checks"][-1]["seen"])
        self.assertGreaterEqual(self.json(*test, "--max-forfeits", 2)["reused"], match["games"])

    def test_a_referee_that_breaks_for_good_costs_no_game(self):
        self.throw("[ $(wc -l < calls) -gt 3 ]")
        self.play(bot(1), bot(0), games=20, code=4)
        self.assertEqual(self.latest("termination"), [("normal",)] * 3)

    def test_failing_often_stops_the_run(self):
        self.throw("[ $(($1 % 5)) -lt 2 ] && [ $(wc -l < calls) -gt 2 ]")
        self.assertIn("over a fifth", self.play(bot(1), bot(0), games=200, code=4,
                                                flags=["--threads", 4]).stderr)


class Repeats(RefereeTest):
    """The bot `./bot N` reads a line and prints N."""

    def outcome(self, script, threads=1, code=0):
        self.referee(script)
        self.referee("read line; echo $1", "bot")
        match, = self.json("match", GAME, "engine:cmd=./bot 1", "engine:cmd=./bot 0", "--games", 60,
                           "--sprt", "0,100", "--threads", threads, code=code)["matches"]
        return match["games"], match["repeats"], match["distinct_games"]

    def test_one_game_on_every_seed_is_no_evidence(self):
        play = "echo map | $2; echo map | $3"
        for script in play, f"echo moves; echo seed=$1; echo on $1; echo pid=$$; {play}":
            self.assertEqual(self.outcome(script, code=3), (60, 58, 2))
        self.assertGreater(self.outcome(f"echo took $$ ms; {play}", code=3)[1], 50)
        self.assertEqual(self.outcome(f"echo map $(($1 % 3)); {play}", code=3), (60, 54, 6))

    def test_the_bots_show_that_games_with_equal_output_differed(self):
        play = "echo $1 | $2; echo $1 | $3"
        whole = self.outcome(f"echo map $(($1 / 2)); {play}")
        self.assertEqual(whole[1:], (0, whole[0]))
        for script, threads in (play, 1), (play, 8), (f"echo WARNING: old Java; {play}", 2):
            self.assertEqual(self.outcome(script, threads), whole)

    def test_scores_that_vary_show_it_too(self):
        games, *rest = self.outcome("echo $(($1 % 2 + $(echo | $2))); echo $(($1 % 2 + $(: | $3)))")
        self.assertEqual(rest, [0, games])

    def test_a_seed_of_its_own_stops_the_run(self):
        self.referee("seq 2; echo seed=-$$")
        self.assertIn("-seed {seed}", self.play(bot(1), bot(0), code=4).stderr)
        self.assertEqual(self.sql("SELECT * FROM game_log"), [])
        self.play(bot(1), bot(0), game="referee:cmd=./referee {1} {2}", games=4)
        self.assertEqual(self.json("report")["matches"][0]["repeats"], 0)


class Facts(RefereeTest):
    def test_they_reach_the_view_the_export_and_the_report(self):
        self.referee('$2; $3; echo width=3; echo width=14; echo "map=Dark <wood>"; echo x=1 y=2\n'
                     'echo id=-9223372036854775807; echo rate=.5; echo late.3=1; echo seed=$1\n'
                     'echo nodes.1=$($2)0; echo nodes.2=$($3)0')
        self.play("a=" + bot(7), "b=" + bot(2))
        self.assertEqual(
            set(self.sql("SELECT seat, key, value FROM fact_log WHERE number = 2 AND key!='seed'")),
            {(None, "width", 14), (None, "map", "Dark <wood>"), (None, "id", 1 - 2**63),
             (None, "rate", 0.5), (1, "nodes", 20), (2, "nodes", 70)})
        row = self.json("export")[1]
        self.assertEqual([row["fact_" + k] for k in ("width", "map", "id", "1_nodes", "2_nodes")],
                         [14, "Dark <wood>", str(1 - 2**63), 70, 20])
        self.assertEqual([(fact["key"], fact["player"], fact["mean"]["value"], fact["games"])
                          for fact in self.json("report")["facts"][1:]],
                         [("nodes", "a", 70, 2), ("nodes", "b", 20, 2), ("rate", None, 0.5, 2),
                          ("width", None, 14, 2)])

    def test_ratings_by_a_fact_show_who_is_best_where(self):
        self.referee('map=$(($(od -An -N2 -tu2 /dev/urandom))); [ $1 = - ] || map=$1\n'
                     'width=$((map % 40)); echo width=$width; echo kind=k$((width / 20))\n'
                     'for bot in "$2" "$3"; do echo $(($($bot) == width / 20)); done; echo on $map')
        for game in GAME, "referee:cmd=./referee - {1} {2}":
            run = self.json("match", game, "small=" + bot(0), "big=" + bot(1), "--games", 80)["run"]
            rows = self.json("ratings", run, "--by", "kind")["ratings"]
            self.assertEqual([(row["by"], row["player"]) for row in rows if row["elo"] > 200],
                             [("k0", "small"), ("k1", "big")])
            self.assertEqual(sum(row["games"] for row in rows), 2 * 80)
        widths = [width for width, in self.sql("SELECT value FROM fact_log "
                                               "WHERE run = 1 AND key = 'width'")]
        rows = self.json("ratings", 1, "--by", "width")["ratings"][::2]
        self.assertEqual(len(rows), 4)
        for row in rows:
            low, high = map(int, row["by"].split(".."))
            self.assertLessEqual(high - low, 10)
            self.assertEqual(row["games"], sum(low <= width <= high for width in widths))
        self.refused("ratings", "--by", "height", saying="height")

    def test_short_runs_that_print_only_scores_are_no_repeats_of_each_other(self):
        for seed in range(3):
            self.play(bot(1), bot(0), flags=["--seed", seed])
        self.assertNotIn("repeated", " ".join(self.json("ratings")["notes"]))


class Commands(RefereeTest):
    def test_a_seat_s_command_is_one_argument_and_a_pair_shares_its_seed(self):
        self.referee('printf "%s|" "$@" >> calls; echo >> calls; seq 2')
        self.play("engine:cmd=echo a b", "engine:cmd=true", games=4,
                  game="referee:cmd=./referee seed={seed} -p={1} {2} {9} $HOME")
        calls = [line.split("|")[:-1] for line in (self.folder / "calls").read_text().splitlines()]
        first = "echo a b"
        self.assertEqual([call[1:] for call in calls],
                         [[f"-p={first}", "true", "{9}", "$HOME"],
                          ["-p=true", first, "{9}", "$HOME"]] * 2)
        seeds = [start for start, in self.latest("start")]
        self.assertEqual([call[0] for call in calls], [f"seed={seed}" for seed in seeds])
        self.assertTrue(seeds[0] == seeds[1] != seeds[2] == seeds[3] and int(seeds[0]) < 2**31)

    def test_any_bot_starts_under_a_referee_that_splits_at_blanks(self):
        self.referee('set -f; shift; for seat; do $seat last; done')
        self.referee('printf "%s|" "$@" "$NOTE" > said; echo 1', "l'\u00e9t\u00e9 2/a=b")
        config = self.config({"game": GAME, "games_per_match": 2, "tournament": "gauntlet",
                              "players": {"e": {"name": "engine", "dir": "l'\u00e9t\u00e9 2",
                                                "cmd": ["./a=b", "a b", "{2}", "$HOME", ""],
                                                "env": {"NOTE": "x 'y'"}},
                                          "base": "engine:cmd=sh -c 'echo 0'"}})
        self.assertEqual(self.json("run", config, "--threads", 1)["matches"][0]["score"], 1)
        self.assertEqual(next(self.folder.glob("*/said")).read_text(),
                         "a b|{2}|$HOME||last|x 'y'|")

    def test_folders_and_swept_variables_reach_the_bots(self):
        self.referee("echo $LEVEL", "my bots/bot")
        config = self.config({
            "game": {"name": "referee", "cmd": ["./referee", "{seed}", "{1}", "{2}"]},
            "tournament": "gauntlet", "games_per_match": 2, "players": {"base": bot(2), "e": {
                "name": "engine", "cmd": "./bot", "dir": "my bots", "env": {"LEVEL": [1, 2, 3]}}}})
        report = self.json("run", config, "--db", self.folder / "a.db", cwd="/")
        self.assertEqual([match["score"] for match in report["matches"]], [1, 0.5, 0])
        self.assertEqual(report["matches"][0]["game"], "referee:cmd=./referee '{seed}' '{1}' '{2}'")

    def test_what_cannot_reach_a_bot_is_refused(self):
        (self.folder / "book").write_text("a\n")
        for game, player, flags, saying in [
            (GAME, "random", [], "engine"), (GAME, bot(1) + ",ms=5", [], "ms=5 would do nothing"),
            (GAME, bot(1) + ",timeout=5", [], "timeout"), (GAME + " {3}", bot(1), [], "players=3"),
            (GAME, bot(1), ["--opening-plies", 2], "opening"), ("referee", bot(1), [], "cmd"),
            (GAME, bot(1), ["--openings", "book"], "{seed}"),
        ]:
            self.refused("match", game, player, bot(0), *flags, saying=saying)

    def test_nothing_that_it_started_is_left(self):
        def is_left():
            return Path("/proc", (self.folder / "pid").read_text().strip()).exists()
        self.referee("sleep 600 & echo $! > pid; seq 2")
        self.play(bot(1), bot(0), game=GAME + ",timeout=100")
        self.assertFalse(is_left())
        self.referee("sleep 600 & echo $! > pid; : > started; wait")
        run = self.start("match", GAME, bot(1), bot(0), "--threads", 1)
        while not (self.folder / "started").exists() and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(), 130)
        self.assertFalse(is_left())


class AllTheRest(RefereeTest):
    def setUp(self):
        super().setUp()
        self.referee('echo "seed $1"; echo said >&2\n'
                     'echo $(($1 % 5 + $(sh -c "$2"))); echo $(($1 / 5 % 5 + $(sh -c "$3")))')

    def test_shards_in_other_folders_merge_into_the_same_run(self):
        command = ["match", GAME, bot(1), bot(0), "--games", 40]
        whole = self.json(*command)["matches"]
        for shard in "1", "2":
            self.referee((self.folder / "referee").read_text()[10:-1], f"{shard}/referee")
            self.referee("echo $1", f"{shard}/bot")
            self.winrate("match", GAME, "engine:cmd=./bot 1", "engine:cmd=./bot 0", "--games", 40,
                         "--shard", f"{shard}/2", cwd=self.folder / shard)
        merged = self.json("merge", "all.db", "1/results/winrate.db",
                           "2/results/winrate.db")["matches"]
        for field in "score", "games", "signature":
            self.assertEqual(merged[0][field], whole[0][field])

    def test_games_are_reused_until_the_referee_changes(self):
        command = ["match", GAME, bot(1), bot(0), "--reuse", "--games"]
        self.winrate(*command, 10)
        self.assertEqual(self.json(*command, 30)["reused"], 10)
        self.referee("seq 2")
        self.assertEqual(self.json(*command, 30)["reused"], 0)

    def test_ratings_reports_and_logs(self):
        config = self.config({"game": GAME, "tournament": "round-robin", "games_per_match": 20,
                              "players": {name: bot(2 * i) for i, name in enumerate("abc")}})
        report = self.json("run", config, "--logs", "logs")
        self.assertEqual([rating["player"] for rating in report["ratings"]], list("cba"))
        logs = [path.read_text() for path in (self.folder / "logs").rglob("*") if path.is_file()]
        self.assertEqual(len(logs), 60)
        self.assertRegex(logs[0], r"(?s)(?=.*seed \d+)(?=.*said)")
        (self.folder / "referee").unlink()
        self.assertNotIn("plies", self.winrate("report").stdout)
        for name in "text", "md", "csv", "html":
            self.assertIn("referee", self.winrate("report", "--format", name).stdout)
        self.assertEqual(len(json.loads(self.winrate("ratings", "--format", "json").stdout)
                             ["ratings"]), 3)

    def test_the_example(self):
        game = f"referee:cmd=python3 referee.py {{seed}} {{1}} {{2}},dir={EXAMPLE}"
        perfect, blind = (f"engine:cmd=python3 bot.py {sight},dir={EXAMPLE}" for sight in (99, 0))
        self.play(perfect, blind, game=game, games=4)
        self.assertEqual(self.latest("winner"), [(1,), (2,)] * 2)
        self.play(perfect, bot("9 9"), game=game)
        self.assertEqual(self.latest("seat", "forfeit_log"), [(2,), (1,)])

    def test_the_relay_for_the_older_protocol(self):
        self.referee("""read _ seed; read _ seats
            for seat in $(seq 0 $((seats - 1))); do
                printf '###Input %d\\n%d\\n###Output %d 1\\n' $seat $seed $seat
                read answer; [ "$answer" = "$seed" ] && best=$best$seat || rest=$rest$seat
            done; echo "###End $best $rest" """)
        game = (f"referee:cmd=python3 {EXAMPLE}/relay.py --seed {{seed}} --seconds 2 ./referee "
                "{players},players=")
        self.play("engine:cmd=cat", bot(5), game=game + "2")
        self.assertEqual(self.latest("places"), [("[1,2]",), ("[2,1]",)])
        self.play(bot(5), "engine:cmd=cat", "engine:cmd=true", "engine:cmd=cat -", game=game + "4",
                  games=1)
        self.assertEqual(self.latest("places, termination"), [("[3,1,4,1]", "referee")])
        self.play("engine:cmd=sleep 600", "engine:cmd=cat", game=game + "2", games=1)
        self.assertIn("no answer in 2", self.latest("reason", "forfeit_log")[0][0])
