"""The program fits the settings, libraries and tools that surround it."""
import os
from pathlib import Path
from xml.etree import ElementTree

from product import WINRATE, ProductTest


class Surroundings(ProductTest):
    def test_options_may_follow_arguments_under_posixly_correct(self):
        engine = self.folder / "engine"
        engine.write_text("#!/bin/sh\n"
                          f'[ "$POSIXLY_CORRECT" ] && exec "{WINRATE}" engine hip random')
        engine.chmod(0o755)
        report = self.json("match", "hip", "engine:cmd=./engine", "random", "--games", 2,
                           env={**os.environ, "POSIXLY_CORRECT": "1"})
        self.assertEqual(report["matches"][0]["games"], 2)

    def test_junit_has_only_attributes_that_jenkins_allows(self):
        self.winrate("match", "hip", "random", "random", "--games", 2, "--junit", "out.xml")
        suites = ElementTree.parse(self.folder / "out.xml").getroot()
        self.assertEqual(set(suites.attrib), {"name", "tests", "failures", "errors", "time"})
        self.assertEqual(suites[0].get("skipped"), "1")

    def test_the_openmp_build_of_openblas_keeps_to_our_threads(self):
        folder = next(Path("/usr/lib").glob("*/openblas-openmp"), None)
        if not folder:
            self.skipTest("needs libopenblas0-openmp")
        for threads in "12":
            done = self.winrate(
                "train", "dujoku:size=4x4", "--out", threads, "--games", 200, "--generations", 1,
                "--playouts", 2, "--rating-games", 2, "--opponent", "random", "--threads", 2,
                env={**os.environ, "LD_LIBRARY_PATH": str(folder), "OMP_NUM_THREADS": threads,
                     "OMP_DISPLAY_ENV": "true"})
            self.assertRegex(done.stderr, r"OMP_NUM_THREADS = '1'")
        self.assertTrue((self.folder / "1").read_bytes() == (self.folder / "2").read_bytes())
