"""Includes and calls run one way, and a game is its folders and one line."""
import graphlib
import re
import subprocess
import unittest
from pathlib import Path

from product import ROOT, WINRATE

LAYERS = ["engine", "strategies", "harness"]
# Lowest first, as in docs/design.md.
FOLDERS = """support stats process engines serve plugins plan identity play tuning config store
             results schedule output review assess training cli""".split()
SOURCES = {path.relative_to(ROOT): path.read_text()
           for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.[ch]"))}


def code_of(text):
    """Without comments and strings."""
    return re.sub(r"""'(\\.|[^'])'|"(\\.|[^"\\])*"|//.*""", " ", text)


def symbols():
    """Each source with a symbol that its object file defines, or else needs."""
    objects = {str(file): path for target in (Path(WINRATE).parent / "CMakeFiles").glob("*.dir")
               for path in SOURCES if (file := target / f"{path}.o").exists()}
    listing = subprocess.run(["nm", "--extern-only", "--portability", "-A", *objects],
                             check=True, capture_output=True, text=True).stdout
    for file, name, kind in re.findall(r"^(.*): (\w+) (\w)", listing, re.M):
        yield objects[file], name, kind != "U"


def uses():
    """Each source with every file that it includes or calls."""
    found = list(symbols())
    homes = {name: path for path, name, is_defined in found if is_defined}
    yield from ((path, homes[name]) for path, name, is_defined in found
                if not is_defined and name in homes)
    for path, text in SOURCES.items():
        yield from ((path, Path(name)) for name in re.findall(r'^#include "(.+/.+)"', text, re.M))


USES = sorted(set(uses()))


class Layout(unittest.TestCase):
    maxDiff = None

    def test_calls_are_seen(self):
        self.assertIn((Path("harness/schedule/runner.c"), Path("harness/results/ledger.c")), USES)

    def test_nothing_uses_a_higher_layer_or_folder(self):
        def height(path):
            layer, folder = path.parts[:2]
            return LAYERS.index(layer), FOLDERS.index(folder) if layer == "harness" else 0
        self.assertEqual([f"{user} uses {used}" for user, used in USES
                          if height(user) < height(used)], [])

    def test_no_modules_use_one_another_in_a_circle(self):
        order = graphlib.TopologicalSorter()
        for user, used in USES:
            # A game's folder, like a search, is one module with a variant for each width of board.
            is_plain = user.parts[0] != "strategies" and "games" not in user.parts
            if is_plain and user.with_suffix("") != used.with_suffix(""):
                order.add(user.with_suffix(""), used.with_suffix(""))
        try:
            order.prepare()
        except graphlib.CycleError as circle:
            self.fail(" uses ".join(map(str, reversed(circle.args[1]))))

    def test_no_general_code_names_a_game(self):
        games = re.findall(r"^\w*GAME\((\w+),", SOURCES[Path("engine/games/list.h")], re.M)
        self.assertGreaterEqual(len(games), 7)
        # These are also plain words, so they count only at the start of an identifier.
        plain = ("squares", "box", "hex")
        names = "|".join(name + "_" if name in plain else name for name in games)
        in_code = re.compile(rf"(?<![a-z_])({names})(?![a-z])", re.I)
        as_value = re.compile(rf'"({"|".join(games)})(:[^" ]*)?"')
        for path, text in SOURCES.items():
            if "games" not in path.parts and path.parts[0] != "engine":
                with self.subTest(path=path):
                    self.assertEqual(in_code.findall(code_of(text)) + as_value.findall(text), [])

    def test_only_the_list_is_included_from_outside_the_games(self):
        self.assertEqual([f"{user} uses {used}" for user, used in USES
                          if "games" in used.parts and used.suffix == ".h"
                          and "games" not in user.parts and used.name != "list.h"], [])
