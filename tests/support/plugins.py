"""Helpers for tests of plug-ins."""
import os
import tempfile
from unittest import mock

from product import ROOT, ProductTest

EVERYTHING = ROOT / "tests/plugins/everything.c"
EXTREMES = ROOT / "tests/plugins/extremes.c"
ORDINARY = ROOT / "tests/plugins/ordinary.c"
PIG = ROOT / "examples/plugins/pig.c"


class PluginTest(ProductTest):
    @classmethod
    def setUpClass(cls):
        cache = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cache.cleanup)
        environment = mock.patch.dict(os.environ, XDG_CACHE_HOME=cache.name)
        environment.start()
        cls.addClassCleanup(environment.stop)

    def plugin(self, *edits, kind="game", name="mine.c"):
        """Writes a generated plug-in, with each pair of edits as a replacement."""
        text = self.winrate("generate", kind).stdout
        for old, new in zip(edits[::2], edits[1::2]):
            self.assertIn(old, text)
            text = text.replace(old, new)
        (self.folder / name).write_text(text)
        return ["--plugin", name]
