"""The game `referee`: a user's program plays each game."""
import json
import signal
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
                               ("echo 1", ["1 number for 2 seats"]), ("seq 3", ["3 numbers"]),
                               ("echo 1 0", ["0 numbers", "1 0"])]:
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
        self.play(bot(1), bot(0), **test)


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
