"""Helpers for tests that play outside engines."""
import shlex
import time
from pathlib import Path

from product import WINRATE, ProductTest

MOCK = str(Path(WINRATE).parent / "tests/mock_engine")
UGI_MOCK = str(Path(WINRATE).parent / "tests/mock_ugi_game")
GAMES = {"ugi": "isola:size=4x4", "codecup": "box"}


def engine(*command, **settings):
    return ",".join([f"engine:cmd={shlex.join(map(str, command))}",
                     *(f"{name}={value}" for name, value in settings.items())])


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class EngineTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(lambda: self.assertEqual(list(filter(is_alive, self.pids())), []))

    def lines(self, name):
        path = self.folder / name
        return path.read_text().splitlines() if path.exists() else []

    def pids(self):
        return self.lines("pids")

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def play(self, protocol, *fault, flags=(), games=2, code=0, **settings):
        return self.winrate("match", GAMES[protocol], engine(MOCK, protocol, *fault, **settings),
                            "random", "--games", games, "--threads", 1, *flags, code=code)

    def latest(self, columns, view="game_log"):
        return self.sql(f"SELECT {columns} FROM {view} "
                        "WHERE run = (SELECT max(run) FROM game_log) ORDER BY number")

    def assert_all_normal(self, games=2):
        self.assertEqual(self.latest("termination"), [("normal",)] * games)
