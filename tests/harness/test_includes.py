"""Includes run one way: between modules (a .c file with its header) and between folders."""
import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["engine", "strategies", "harness"]


def includes():
    for layer in LAYERS:
        for path in sorted((ROOT / layer).rglob("*.[ch]")):
            for name in re.findall(r'^#include "(.+/.+)"', path.read_text(), re.MULTILINE):
                yield path.relative_to(ROOT), Path(name)


class Includes(unittest.TestCase):
    def assert_no_circle(self, group):
        order = graphlib.TopologicalSorter()
        for source, header in includes():
            if source.parts[0] == "harness" and group(source) != group(header):
                order.add(group(source), group(header))
        try:
            self.assertGreater(len(list(order.static_order())), 5)
        except graphlib.CycleError as circle:
            self.fail(" includes ".join(map(str, reversed(circle.args[1]))))

    def test_no_layer_includes_a_higher_one(self):
        for source, header in includes():
            self.assertGreaterEqual(LAYERS.index(source.parts[0]), LAYERS.index(header.parts[0]),
                                    f"{source} includes {header}")

    def test_the_harness_has_no_circle_of_modules(self):
        self.assert_no_circle(lambda path: path.with_suffix(""))

    def test_the_harness_has_no_circle_of_folders(self):
        self.assert_no_circle(lambda path: Path(*path.parts[:2]).with_suffix(""))
