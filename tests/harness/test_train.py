"""`winrate train` and the alphazero player, end to end."""
import os
import resource
import shutil
import signal
import time

from product import ROOT, ProductTest

GAME = "dujoku:size=4x4"
SMALL = ["--width", 64, "--layers", 1, "--playouts", 8, "--rating-games", 4, "--opponent", "random"]


def train(*more, out="a.weights", game=GAME, games=100, generations=2):
    return ["train", game, "--out", out, "--games", games, "--generations", generations,
            *SMALL, *more]


class TrainTest(ProductTest):
    def read(self, name="a.weights"):
        return (self.folder / name).read_bytes()

    def test_stores_and_draws_the_curve(self):
        result = self.json(*train())
        curve = result["generations"]
        self.assertEqual([(g["generation"], g["games"]) for g in curve],
                         [(0, 0), (1, 100), (2, 200)])
        self.assertIsNone(curve[0]["policy_loss"])
        self.assertGreater(curve[2]["positions"], 4 * curve[2]["games"])
        self.assertEqual(self.sql("SELECT run, score, value_loss FROM training_log ORDER BY run"),
                         [(g["run"], g["score"]["value"], g["value_loss"]) for g in curve])
        match = self.json("report", result["run"])["matches"][0]
        self.assertEqual((match["games"], match["score"]), (4, curve[2]["score"]["value"]))
        self.assertEqual(self.json("report")["generations"], curve)
        self.assertIn("policy_loss", self.winrate("report", "--format", "html").stdout)

    def test_learns_every_family(self):
        games = ["isola:size=4x4,starts=fixed", "hip:size=3,cube=true", "trianon:size=5,stones=2",
                 "squares:size=4", "triples:size=4", "dujoku:size=2x2,colours=1",
                 "dujoku:size=9x8,colours=2,reach=rook+knight", "connect4:size=5x4",
                 "othello:size=4"]
        for number, game in enumerate(games):
            with self.subTest(game):
                out = f'{number}, "odd".weights'
                result = self.json(*train(out=out, game=game, games=20, generations=1))
                self.assertGreater(result["generations"][1]["policy_loss"], 0)

    def test_threads_and_stops_do_not_change_the_weights(self):
        for stop, code in [(signal.SIGINT, 130), (signal.SIGKILL, -9), (signal.SIGTERM, 143)]:
            process = self.start(*train("--threads", 3, games=1000, generations=1000))
            self.assertTrue(any("scores" in line for line in process.stderr))
            time.sleep(0.02)  # into the next generation
            process.send_signal(stop)
            self.assertEqual(process.wait(60), code)
        # On a busy machine the signals may come late, so the limit follows from where they came.
        longer = {"games": 1000,
                  "generations": self.sql("SELECT max(generation) + 1 FROM training_log")[0][0]}
        self.winrate(*train("--threads", 1, out="whole.weights", **longer))
        curve = self.json(*train("--threads", 2, **longer))["generations"]
        self.assertEqual([g["generation"] for g in curve], list(range(longer["generations"] + 1)))
        self.assertEqual(self.read(), self.read("whole.weights"))

    def test_a_finished_training_is_left_alone(self):
        self.winrate(*train())
        weights = self.read()
        (self.folder / "a.weights").unlink()
        self.assertIn("reached its limit", self.winrate(*train()).stderr)
        self.assertEqual(self.read(), weights)
        self.assertEqual(self.sql("SELECT count(*) FROM training_log"), [(3,)])
        self.refused(*train("--seed", 2), saying=["began as", "--seed 1", "--fresh"])
        self.winrate(*train("--seed", 2, "--fresh"))
        self.assertNotEqual(self.read(), weights)

    def test_minutes_end_a_generation(self):
        result = self.json(*train("--minutes", 0.005, games=10**8))
        self.assertLessEqual(len(result["generations"]), 2)

    def test_minutes_bound_the_rating_matches(self):
        done = self.winrate(*train("--minutes", 0.02, "--opponent", "engine:cmd=sleep 600"))
        self.assertIn("generation 0", done.stderr)
        self.assertIn("not rated, since --minutes", done.stderr)
        self.assertEqual(self.sql("SELECT DISTINCT score FROM training_log"), [(None,)])
        self.assertEqual(self.sql("SELECT * FROM game_log"), [])

    def test_one_training_at_a_time(self):
        process = self.start(*train(games=10**8))
        self.assertTrue(any("scores" in line for line in process.stderr))
        self.assertIn("another training", self.winrate(*train("--fresh"), code=2).stderr)

    def test_keeps_files_that_are_not_its_own(self):
        (self.folder / "notes.txt").write_text("mine")
        self.refused(*train("--fresh", out="notes.txt"), saying="not a weights file")
        (self.folder / "b.training").write_text("mine")
        self.refused(*train("--fresh", out="b"), saying="b.training")
        (self.folder / "c.training").mkdir()
        (self.folder / "c.training/checkpoint").write_text("mine")
        self.refused(*train("--fresh", out="c"), saying="not a checkpoint file")
        shutil.copy(ROOT / "tests/data/version-1.weights", self.folder / "a.weights")
        self.refused(*train(), saying=["no checkpoint", "--fresh"])
        self.refused(*train("--db", "same", out="same"), saying="would overwrite")

    def test_a_damaged_checkpoint_is_refused(self):
        self.winrate(*train())
        path = self.folder / "a.weights.training/checkpoint"
        whole = path.read_bytes()
        for damaged in [whole[:100], whole[:-1], whole[:5000] + b"12345678" + whole[5008:]]:
            path.write_bytes(damaged)
            self.refused(*train(generations=3), saying="damaged")

    def test_a_failed_write_keeps_the_last_checkpoint(self):
        self.winrate(*train(games=300))  # so that the checkpoint outgrows the database
        checkpoint = self.read("a.weights.training/checkpoint")
        limit = (len(checkpoint), len(checkpoint))
        done = self.winrate(*train(games=300, generations=3), code=4,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
        self.assertIn("cannot write a.weights.training/checkpoint", done.stderr)
        self.assertEqual(self.read("a.weights.training/checkpoint"), checkpoint)
        self.assertEqual(len(self.json(*train(games=300, generations=3))["generations"]), 4)

    def test_missing_folders_are_made(self):
        self.winrate(*train(out="new/nets/a.weights", generations=1))
        self.assertTrue(self.read("new/nets/a.weights"))

    def test_bad_requests(self):
        self.refused("train", GAME, saying="--out")
        self.refused(*train(game="box"), saying="no chance")
        self.refused(*train(game="dujoku:players=3"), saying="two players")
        self.refused(*train(out="/dev/null/a.weights"), saying="/dev/null")
        self.refused("train", GAME, "--out", "a", "--width", 100, saying="multiple of 64")
        self.refused("train", GAME, "--out", "a", "--opponent", "mtcs", saying="mcts")

    def test_says_when_openblas_is_broken(self):
        (self.folder / "libopenblas.so.0").write_text("no library")
        done = self.winrate(*train(), code=4,
                            env={**os.environ, "LD_LIBRARY_PATH": str(self.folder)})
        self.assertIn("needs OpenBLAS", done.stderr)


class PlayerTest(ProductTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "networks/dujoku-6x6.weights", self.folder / "w")

    def test_games_repeat_across_threads_and_cpus(self):
        for threads, cpu in [(1, "best"), (4, "portable")]:
            self.winrate("match", "dujoku", "alphazero:weights=w,playouts=30",
                         "alphazero:weights=w,playouts=0", "--opening-plies", 3, "--games", 30,
                         "--threads", threads, env={**os.environ, "WINRATE_CPU": cpu})
        first, second = [self.sql("SELECT moves FROM game_log WHERE run = ? ORDER BY number", run)
                         for run in (1, 2)]
        self.assertEqual(first, second)
        self.assertGreater(len(set(first)), 15)

    def test_the_shipped_network_still_fits_its_game(self):
        result = self.json("match", "dujoku", "alphazero:weights=w,playouts=0", "random",
                           "--opening-plies", 2, "--games", 400)
        self.assertGreater(result["matches"][0]["interval"][0], 0.9)

    def test_analyze_draws_policy_and_value(self):
        text = self.winrate("analyze", "dujoku", "alphazero:weights=w,playouts=0").stdout
        self.assertIn("policy in %, moves like G", text)
        self.assertIn("value, moves like G", text)

    def test_wrong_weights_are_refused_before_the_run(self):
        self.refused("match", "hip", "alphazero:weights=w", "random", saying="belong to dujoku")
        (self.folder / "cut").write_bytes((self.folder / "w").read_bytes()[:9000])
        os.mkfifo(self.folder / "pipe")
        for name, part in [("cut", "truncated"), ("none", "none"), (".", "file"), ("pipe", "file")]:
            self.refused("match", "dujoku", f"alphazero:weights={name}", "random", saying=part)
