"""A test that did not run is never shown as passed."""
import os
import subprocess
import sys

from product import ROOT, ProductTest

CASES = """
import unittest
class Cases(unittest.TestCase):
    def test_passes(self): pass
    def test_fails(self): self.fail()
    def test_skips(self): self.skipTest("needs a tool")
    def test_skips_a_part(self):
        with self.subTest(): self.skipTest("needs a tool")
"""


class Skips(ProductTest):
    def status(self, *command, allowed=""):
        return subprocess.run([sys.executable, ROOT / "tests/support/report_skips.py", *command],
                              env={**os.environ, "WINRATE_ALLOWED_SKIPS": allowed},
                              cwd=self.folder, capture_output=True).returncode

    def test_unittest(self):
        (self.folder / "cases.py").write_text(CASES)
        for cases, allowed, status in [
            ("passes", "", 0), ("passes skips", "", 77), ("skips_a_part", "", 77),
            ("skips fails", "", 1), ("skips", "a tool", 77), ("skips", "a disk", 1),
        ]:
            names = [f"cases.Cases.test_{case}" for case in cases.split()]
            with self.subTest(cases=cases, allowed=allowed):
                self.assertEqual(self.status(sys.executable, "-m", "unittest", "-v", *names,
                                             allowed=allowed), status)

    def test_cmocka(self):
        skip = "echo '[  SKIPPED ] a_case'"
        self.assertEqual(self.status("sh", "-c", skip), 77)
        self.assertEqual(self.status("sh", "-c", skip, allowed="another_case"), 1)
        self.assertEqual(self.status("sh", "-c", f"{skip}; kill -9 $$"), 1)
