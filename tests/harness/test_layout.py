"""A game is its folders and one line: no other code knows its name."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIST = ROOT / "engine/games/list.h"


def sources(folder):
    return [path for path in (ROOT / folder).rglob("*.[ch]")
            if "games" not in path.relative_to(ROOT).parts[:-1]]


class LayoutTest(unittest.TestCase):
    def test_no_general_search_names_a_game(self):
        games = re.findall(r"^\w*GAME\((\w+),", LIST.read_text(), re.M)
        self.assertGreaterEqual(len(games), 7)
        # "squares" is also a plain word, so it counts only as part of an identifier.
        names = [name + "_" if name == "squares" else name for name in games]
        pattern = re.compile(rf"(?<![a-z])({'|'.join(names)})(?![a-z])", re.I)
        for path in sources("strategies"):
            with self.subTest(path=path):
                self.assertEqual(pattern.findall(path.read_text()), [])

    def test_only_the_list_is_included_from_outside_the_games(self):
        for path in sources("engine") + sources("strategies") + sources("harness"):
            with self.subTest(path=path):
                included = re.findall(r'#include "\w+/games/([^"]*)"', path.read_text())
                self.assertLessEqual(set(included), {"list.h"})
