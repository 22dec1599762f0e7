"""Helpers for tests that watch a run while it plays."""
import signal
import sqlite3
import time

from product import SANITIZED, ProductTest

DEFAULT_DB = "results/winrate.db"


def scaled(games):
    """Fewer games under a sanitizer, where each takes longer."""
    return games // 5 if SANITIZED else games


class RunTest(ProductTest):
    def games(self, run, db=DEFAULT_DB):
        """The rows of game_log, less the run's number."""
        return [row[1:] for row in self.sql(
            "SELECT * FROM game_log WHERE run = ? ORDER BY match, number", run, db=db)]

    def count_games(self, db=DEFAULT_DB):
        if not (self.folder / db).exists():
            return 0
        try:
            return self.sql("SELECT count(*) FROM games", db=db)[0][0]
        except sqlite3.OperationalError:  # the tables are not there yet
            return 0

    def wait_for_games(self, count, process, db=DEFAULT_DB):
        deadline = time.monotonic() + 300
        while self.count_games(db) < count:
            self.assertIsNone(process.poll(), "the run ended too soon")
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def interrupt(self, number, code, *command, db=DEFAULT_DB):
        """Signals a run once it has stored a game, and returns its message."""
        process = self.start(*command, "--db", db,  # the tests may be running under nohup
                             preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
        self.wait_for_games(1, process, db)
        process.send_signal(number)
        message = process.communicate(timeout=60)[1]
        self.assertEqual(process.returncode, code, message)
        return message
