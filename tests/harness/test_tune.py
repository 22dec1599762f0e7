"""winrate tune, as a user runs it."""
import csv
import io
import os
import signal
from pathlib import Path

from product import WINRATE
from runs import RunTest

FORMULA = "minimax:depth=1,eval=own - k*opp + 0*idle,k=-3..3,idle=0..1"
MOBILITY = "mobility:depth=1,own=0..8,opp=1"
MOCK = Path(WINRATE).parent / "tests/mock_engine"


def outcome(report):
    return [report[key] for key in ("best", "parameters", "tuning", "games")] + [
        match["signature"] for match in report["matches"]]


class Tune(RunTest):
    def engine(self, sizes):
        """The mock, with one more option."""
        (self.folder / "engine.sh").write_text(
            f"echo option name Hash type spin default 1 min 1 max 64\nexec '{MOCK}' ugi record\n")
        return f"engine:cmd=sh engine.sh,nodes=1,options=Hash={sizes}"

    def test_it_finds_better_values_and_checks_them(self):
        report = self.json("tune", "isola", FORMULA, "--games", 4000, "--check-games", 600)
        self.assertEqual((report["games"], report["check"]["games"]), (4000, 600))
        self.assertEqual(report["check"]["players"], ["best", "start"])
        self.assertGreater(report["parameters"]["k"], 0.3)
        self.assertGreater(report["check"]["interval"][0], 0.5)
        found = {own["name"]: own for own in report["tuning"]["parameters"]}
        self.assertEqual((found["k"]["start"], found["k"]["whole"]), (0, False))
        self.assertEqual((found["k"]["matters"], found["idle"]["matters"]), (True, False))
        self.assertEqual(outcome(self.json("report")), outcome(report))

        # The check is the match that the printed spec plays.
        start = "minimax:depth=1,eval=own - k*opp + 0*idle,k=0,idle=0.5"
        again = self.json("match", "isola", report["best"], start, "--games", 600)
        self.assertEqual(again["matches"][0]["signature"], report["check"]["signature"])

    def test_the_check_has_other_openings_than_the_search(self):
        self.winrate("tune", "isola", MOBILITY, "--games", 100, "--check-games", 100,
                     "--opening-plies", 4)
        check, search = ({moves[:19] for moves, in self.sql(
            "SELECT moves FROM game_log WHERE match = ?", match)} for match in (1, 2))
        self.assertEqual((len(check), len(search), check & search), (50, 50, set()))

    def test_opponents_and_boards_share_the_games(self):
        report = self.json("tune", "isola", "minimax:eval=k*own - opp,k=-6..0", "random",
                           "mobility:depth=1", "--also-on", "isola:size=5x5", "--games", 4002,
                           "--check-games", 400, "--start", "k=-3")
        self.assertEqual(self.sql("SELECT games FROM match_results ORDER BY match"),
                         [(100,)] * 4 + [(1002,)] + [(1000,)] * 3)
        self.assertEqual([match["players"][1] for match in report["matches"]],
                         ["random", "mobility:depth=1"] * 2)
        own, = report["tuning"]["parameters"]
        self.assertEqual((own["start"], own["edge"]), (-3, "high"))
        self.assertIn("at the high edge", self.winrate("report").stdout)

    def test_three_players(self):
        report = self.json("tune", "dujoku:players=3,size=4x4", "mcts:playouts=1..40",
                           "--games", 1000)
        self.assertEqual(report["games"], 996)
        self.assertGreater(report["parameters"]["playouts"], 20)
        self.assertIn("whole rotations", " ".join(report["notes"]))

    def referee(self, seats, rule):
        """A game in which the shell code `rule` prints each seat's number, knowing `seed`, the
        tuned `k`, and whether the seat is the tuned player's `own`."""
        (self.folder / "referee.sh").write_text(
            'seed=$1; shift; k="$*"; k=${k#*K=}; k=${k%% *}\n'
            f'for seat; do case $seat in *K=*) own=1;; *) own=0;; esac; {rule}; done\n')
        places = " ".join(f"{{{seat + 1}}}" for seat in range(seats))
        return (f"referee:cmd=sh referee.sh {{seed}} {places},players={seats}",
                "engine:cmd=true,env=K=0..9", "engine:cmd=true")

    def profile(self, report):
        return {point["at"]: point["score"]["value"]
                for point in report["tuning"]["parameters"][0]["scores"]}

    def test_last_place_behind_tied_leaders_scores_nothing(self):
        game = self.referee(3, "echo $((own ? (k < 5 && seed % 4 < 1) * 9 : k < 5 ? (n += 1) : 1))")
        report = self.json("tune", *game, "--games", 480, "--check-games", 120)
        self.assertLess(report["parameters"]["K"], 5)
        self.assertGreater(report["check"]["score"], 0)
        self.assertEqual({score for at, score in self.profile(report).items() if at >= 5}, {0})

    def test_a_shared_lead_is_worth_more_than_a_tie_of_all(self):
        game = self.referee(3, "echo $((own || k < 5 ? 1 : (n += 1) - 1))")
        report = self.json("tune", *game, "--games", 288, "--check-games", 6, "--start", "K=4")
        self.assertGreaterEqual(report["parameters"]["K"], 5)
        self.assertEqual(report["check"]["score"], 0.5)

    def test_a_disputed_game_is_no_half_point(self):
        # Below 3 the player always loses, from 6 up every game is disputed.
        game = self.referee(2, "echo $((k >= 6 ? -1 : own ? (k >= 3 && seed % 4 == 0) * 2 : 1))")
        report = self.json("tune", *game, "--games", 400, "--check-games", 40)
        self.assertGreater(report["tuning"]["forfeits"], 0)
        self.assertIn(report["parameters"]["K"], (3, 4, 5))
        self.assertEqual({score for at, score in self.profile(report).items() if at >= 6}, {0})
        self.assertRegex(self.sql("SELECT reason FROM forfeit_log")[0][0], "K=[6-9] as candidate")

    def test_self_play_learns_nothing_from_disputes(self):
        report = self.json("tune", *self.referee(2, "echo -1")[:2], "--games", 40,
                           "--start", "K=2")
        self.assertEqual((report["parameters"], self.profile(report)), ({"K": 2}, {}))
        self.assertIn("no score", report["tuning"]["summary"])

    def test_values_that_kill_an_engine_are_named(self):
        (self.folder / "bot.sh").write_text('echo "$K" > fatal.log; exit 8\n')
        message = self.winrate("tune", "isola", "engine:cmd=sh bot.sh,env=K=1000..9000", "random",
                               "--threads", 1, code=4).stderr
        self.assertIn(f"K={(self.folder / 'fatal.log').read_text().strip()}", message)

    def test_the_check_is_judged_against_an_even_score(self):
        trio = self.json("tune", "dujoku:players=3,size=4x4", "mcts:playouts=1..30", "--start",
                         "playouts=4", "--games", 1200, "--check-games", 1200)
        self.assertTrue(1 / 3 < trio["check"]["interval"][0] < 1 / 2)
        self.assertIn("they are stronger", trio["tuning"]["summary"])
        # Here the first seat wins most games, whatever the values.
        fixed = self.json("tune", "connect4", "minimax:depth=1,eval=0*k,k=0..1", "--seats", "fixed",
                          "--games", 20, "--check-games", 2000)
        self.assertGreater(fixed["check"]["interval"][0], 0.5)
        self.assertIn("proves no gain", fixed["tuning"]["summary"])

    def test_threads_and_kills_change_nothing(self):
        command = ["tune", "isola", FORMULA, "random", "mobility:depth=1", "--games", 20000,
                   "--check-games", 20000, "--quiet"]
        whole = self.json(*command, "--threads", 1, "--db", "whole.db")
        for games in (1, 5000, 20100):
            process = self.start(*command, "--threads", 5)
            self.wait_for_games(games, process)
            process.send_signal(signal.SIGKILL)
            process.wait()
            partial = self.json("report")
            if partial["finished"]:
                break
            self.assertIn("unfinished", partial["tuning"]["summary"])
        self.assertEqual(outcome(self.json(*command, "--threads", 3, "--resume")), outcome(whole))
        self.assertEqual(self.games(1), self.games(1, "whole.db"))

    def test_a_config_is_the_same_as_the_flags(self):
        flags = self.json("tune", "isola:size=5x5", FORMULA, "random", "--games", 400, "--seed", 3,
                          "--start", "k=1.5", "--opening-plies", 2)
        config = self.config({
            "game": "isola:size=5x5", "seed": 3, "opening_plies": 2, "expect": {"max_score": 0.1},
            "tune": {"player": {"name": "minimax", "depth": 1, "eval": "own - k*opp + 0*idle",
                                "k": "-3..3", "idle": "0..1"},
                     "start": {"k": 1.5}, "opponents": ["random"], "games": 400}})
        for command in (["tune", config], ["run", config], ["run", "--from", 2]):
            self.assertEqual(outcome(self.json(*command, code=1)), outcome(flags))
        self.refused("run", config, "--shard", "1/2", saying="cannot be split")

    def test_a_precision_cannot_cut_it_short(self):
        tuning = {"game": "isola", "tune": {"player": MOBILITY}}
        self.refused("run", self.config(tuning), "--precision", 0.2, saying="--precision")
        self.refused("run", self.config({**tuning, "precision": 0.2}), saying='"tune" too')

    def test_an_engine_keeps_running_while_its_options_change(self):
        report = self.json("tune", "isola:size=4x4", self.engine("1..64"), "--games", 40,
                           "--threads", 1)
        self.assertIn(f"Hash={report['parameters']['Hash']}", report["best"])
        self.assertEqual(len((self.folder / "pids").read_text().split()), 2)
        values = {int(line.split()[-1]) for line in (self.folder / "heard").read_text().splitlines()
                  if line.startswith("setoption name Hash")}
        self.assertGreater(len(values), 10)
        self.assertLessEqual(values, set(range(1, 65)))

    def test_a_referees_bot_is_tuned_through_its_environment(self):
        (self.folder / "referee.sh").write_text('shift; for seat; do sh -c "$seat"; done\n')
        report = self.json("tune", "referee:cmd=sh referee.sh {seed} {1} {2}",
                           "engine:cmd=printenv Bid,env=Other=1 Bid=0..100", "--games", 100,
                           "--check-games", 2, "--threads", 1)
        self.assertGreater(report["parameters"]["Bid"], 50)
        self.assertEqual(report["check"]["score"], 1)
        self.assertEqual(self.json("report")["best"], report["best"])

    def test_an_engine_restarts_for_new_variables(self):
        (self.folder / "bot.sh").write_text(
            f'echo "$K" >> seen.log; exec "{WINRATE}" engine isola:size=4 random\n')
        self.json("tune", "isola:size=4", "engine:cmd=sh bot.sh,env=K=1..999", "random",
                  "--games", 12, "--threads", 1)
        self.assertGreater(len(set((self.folder / "seen.log").read_text().split())), 3)

    def test_every_format(self):
        best = self.json("tune", "isola", MOBILITY, "--games", 200)["best"]
        for form in ("text", "md", "html"):
            self.assertIn(best, self.winrate("report", "--format", form).stdout)
        row, = csv.DictReader(io.StringIO(self.winrate("report", "--format", "csv").stdout))
        self.assertEqual((row["parameter"], row["low"], row["spec"]), ("own", "0", best))
        self.winrate("verify")

    def test_bad_ranges(self):
        for player, saying in [
                ("mobility:own=2", "no range"), ("mobility", "no range"),
                ("mobility:own=2..2", "own: the range 2..2 is empty"),
                ("mobility:own=3..1", "reversed"), ("mobility:depth=0..3", "depth: found"),
                ("mobility:depth=1..999", "999"), ("mobility:depth=1.5..3", "whole number"),
                ("mobility:own=1..", "LOW..HIGH"), ("mobility:own=1...3", "LOW..HIGH"),
                ("mobility:onw=1..3", "did you mean"), ("mobility:own=1..3,own=1..4", "two ranges"),
                ("minimax:eval=own,k=0..1", "no such constant"),
                ("minimax:eval=1..2", "eval"), ("engine:cmd=true,options=A=5..1", "reversed")]:
            with self.subTest(player):
                self.refused("tune", "isola", player, saying=saying)
        for start, saying in [("own=9", "the start of own"), ("opp=1", "no range"),
                              ("own", "NAME=VALUE"), ("own=1,own=2", "two starts")]:
            self.refused("tune", "isola", MOBILITY, "--start", start, saying=saying)
        self.refused("tune", "isola", MOBILITY, "mobility:own=1..2", saying="1..2")
        self.refused("tune", "isola-published", saying='has no "tune"')

    def test_a_larger_budget_goes_on_from_a_finished_search(self):
        command = ["tune", "isola", FORMULA, "random", "mobility:depth=1"]
        whole = self.json(*command, "--games", 3000, "--db", "whole.db")
        self.json(*command, "--games", 1002)
        longer = self.json(*command, "--games", 3000, "--reuse")
        self.assertEqual((outcome(longer), longer["reused"]), (outcome(whole), 1002))
        self.assertEqual(self.games(2), self.games(1, "whole.db"))
        self.assertEqual(self.json(*command, "--games", 3000, "--reuse")["reused"], 3600)
        # These start from the same values, but search differently.
        for other in [[*command[:2], FORMULA.replace("-3..3", "-2..2"), *command[3:]],
                      command[:4], command[:3]]:
            self.assertEqual(self.json(*other, "--games", 40, "--reuse")["reused"], 0)

    def test_reuse_never_mixes_two_searches(self):
        # What wins changes between the runs, as an engine's luck may.
        game = self.referee(2, "echo $((own ? (k < 5) == LOW : 0))")

        def tune(low, games, *flags):
            return self.json("tune", *game, "--check-games", 2, "--games", games, *flags,
                             env={**os.environ, "LOW": low})
        first, _, again = tune("1", 80), tune("0", 60), tune("0", 80, "--reuse")
        self.assertEqual((outcome(again), again["reused"]), (outcome(tune("0", 80)), 60))
        self.assertNotEqual(again["parameters"], first["parameters"])
        self.assertEqual(tune("1", 80, "--reuse")["reused"], 82)

    def test_one_changed_opponent_rules_out_the_whole_search(self):
        (self.folder / "referee.sh").write_text('shift; for bot; do sh -c "$bot"; done\n')
        (self.folder / "other.sh").write_text("echo 2\n")
        command = ("tune", "referee:cmd=sh referee.sh {seed} {1} {2}", "engine:cmd=echo {0..9}",
                   "engine:cmd=echo 4", "engine:cmd=sh other.sh", "--games", 8, "--reuse")
        self.winrate(*command)
        self.assertGreaterEqual(self.json(*command)["reused"], 8)
        (self.folder / "other.sh").write_text("echo 7\n")
        self.assertIn("other.sh changed", self.winrate(*command).stderr)
        self.assertEqual(self.json("report")["reused"], 0)

    def test_arguments_and_switches(self):
        (self.folder / "referee.sh").write_text('shift; for seat; do sh -c "$seat"; done\n')
        (self.folder / "bot.sh").write_text(
            'case $3 in true) echo $(($2 + 100));; false) echo $2;; esac\n')
        report = self.json(
            "tune", "referee:cmd=sh referee.sh {seed} {1} {2}",
            "engine:cmd=sh bot.sh --bid {0..100} {false..true},env=Idle=true..false",
            "--games", 300, "--check-games", 2)
        found = report["parameters"]
        self.assertGreater(found["bid"], 60)
        self.assertIs(found["arg4"], True)
        self.assertIs(found["Idle"], True)
        self.assertIn(f"--bid {found['bid']} true", report["best"])
        self.assertEqual((report["check"]["score"], report["tuning"]["forfeits"]), (1, 0))
        self.assertRegex(self.winrate("report").stdout, r"arg4 +false\.\.true +false +true\n")

    def test_a_built_in_switch(self):
        report = self.json("tune", "connect4", "mcts:playouts=20,solver=true..false", "--start",
                           "solver=false", "--games", 1500, "--check-games", 2)
        self.assertIs(report["parameters"]["solver"], True)
        for player, saying in [("mcts:solver=0..1", "true..false"),
                               ("mcts:playouts=true..false", "LOW..HIGH"),
                               ("engine:cmd=bot {2..1}", "reversed")]:
            self.refused("tune", "connect4", player, saying=saying)
