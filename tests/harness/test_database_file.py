"""A database that is deleted, moved or replaced while a command writes it."""
import os
import shutil

from runs import DEFAULT_DB, RunTest

MATCH = ("match", "isola", "random", "random")
ENDLESS = ("match", "isola", "mobility:depth=4", "random", "--games", 10**9, "--threads", 1)


class Displaced(RunTest):
    def stopped_by(self, action, command=ENDLESS, games=1):
        process = self.start(*command)
        self.wait_for_games(games, process)
        action(self.folder / DEFAULT_DB)
        message = process.communicate(timeout=60)[1]
        self.assertEqual(process.returncode, 4, message)
        self.assertNotIn("safe", message)
        return message

    def test_deleted(self):
        self.assertIn("are lost", self.stopped_by(lambda db: shutil.rmtree(db.parent)))

    def test_deleted_during_a_long_game(self):
        config = self.config({"game": "isola:size=12", "games_per_match": 2, "matches": [
            {"players": ["random", "random"]}, {"players": ["mobility:depth=20", "random"]}]})
        self.assertIn("are lost", self.stopped_by(os.unlink, ("run", config, "--threads", 1), 2))

    def test_deleted_during_an_assessment_or_a_training(self):
        for command in (("assess", "isola", "--games", 10**9),
                        ("train", "dujoku:size=4", "--out", "w", "--minutes", 10)):
            self.assertIn("are lost", self.stopped_by(os.unlink, (*command, "--threads", 1)))

    def test_the_file_that_replaces_it_stays_whole(self):
        self.winrate(*MATCH, "--db", "other.db")
        content = (self.folder / "other.db").read_bytes()
        for replace in (shutil.copyfile, os.replace):
            self.assertIn("replaced",
                          self.stopped_by(lambda db: replace(self.folder / "other.db", db)))
            self.assertEqual(self.json("verify")["games"], 100)
            self.assertEqual((self.folder / DEFAULT_DB).read_bytes(), content)
            shutil.rmtree(self.folder / "results")

    def test_a_moved_one_keeps_its_games(self):
        self.assertIn("moved", self.stopped_by(lambda db: db.rename(self.folder / "moved.db")))
        self.assertGreater(self.json("verify", "--db", "moved.db")["games"], 0)
