"""Runs the built program as a user would, in a folder of its own."""
import contextlib
import json
import os
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WINRATE = str(Path(os.environ.get("WINRATE", ROOT / "build/winrate")).resolve())
SANITIZED = bool(os.environ.get("WINRATE_SANITIZE"))


def refuse_constant(name):
    raise AssertionError(f"{name} is not JSON")


def reference_rows(name):
    lines = (ROOT / "tests/data" / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


class ProductTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def winrate(self, *arguments, code=0, **options):
        """Runs a command and checks its exit code."""
        options.setdefault("cwd", self.folder)
        done = subprocess.run([WINRATE, *map(str, arguments)], capture_output=True,
                              encoding="utf-8", timeout=600, **options)
        self.assertEqual(done.returncode, code, done.stdout[-2000:] + done.stderr)
        return done

    def start(self, *arguments, **options):
        """Starts a command; it is killed after the test if it still runs."""
        process = subprocess.Popen([WINRATE, *map(str, arguments)], cwd=self.folder,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   encoding="utf-8", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def json(self, *arguments, **options):
        output = self.winrate(*arguments, "--format", "json", **options).stdout
        return json.loads(output, parse_constant=refuse_constant)

    def refused(self, *arguments, saying=(), **options):
        """Checks for exit 2, a message with each of these parts, and no file written."""
        before = set(self.folder.rglob("*"))
        done = self.winrate(*arguments, code=2, **options)
        for part in [saying] if isinstance(saying, str) else saying:
            self.assertIn(part, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertEqual(set(self.folder.rglob("*")), before)

    def config(self, content, name="config.json"):
        path = self.folder / name
        path.write_text(json.dumps(content, ensure_ascii=False), "utf-8")
        return path

    def sql(self, query, *values, db="results/winrate.db"):
        with contextlib.closing(sqlite3.connect(self.folder / db, timeout=60)) as connection:
            with connection:
                return connection.execute(query, values).fetchall()
