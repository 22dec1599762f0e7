"""Runs each page's `sh` blocks, and follows its links."""
import os
import re
import subprocess
from pathlib import Path

from product import ROOT, SANITIZED, WINRATE, ProductTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("results/*.md"))]


class Docs(ProductTest):
    def make_clone(self, name):
        """A folder that looks like a clone, where the built program stands in for its script."""
        clone = self.folder / name
        (clone / "scripts").mkdir(parents=True)
        (clone / "scripts/winrate").symlink_to(WINRATE)
        (clone / "scripts/test").symlink_to("/bin/true")  # which is what runs this
        (clone / "build").symlink_to(Path(WINRATE).parent)
        for folder in ("configs", "examples", "networks"):
            (clone / folder).symlink_to(ROOT / folder)
        return clone

    def test_the_commands_work(self):
        if SANITIZED:
            self.skipTest("sized for the optimised build")
        path = f"{Path(WINRATE).parent}:{os.environ['PATH']}"
        ran = 0
        for page in PAGES:
            blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
            ran += len(blocks)
            with self.subTest(page.name):
                done = subprocess.run(["bash", "-eo", "pipefail", "-c", "\n".join(blocks)],
                                      cwd=self.make_clone(f"{page.parent.name}-{page.stem}"),
                                      env={**os.environ, "PATH": path,
                                           "XDG_CACHE_HOME": str(self.folder / "cache")},
                                      stdin=subprocess.DEVNULL,
                                      capture_output=True, text=True, timeout=600)
                self.assertEqual(done.returncode, 0, done.stdout[-1000:] + done.stderr)
        self.assertGreater(ran, 10)

    def test_the_links_lead_somewhere(self):
        for page in PAGES:
            for target, section in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)",
                                              page.read_text("utf-8")):
                linked = page.parent / target if target else page
                self.assertTrue(linked.exists(), f"{page.name}: {target}")
                if section:
                    headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
                    anchors = [
                        re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
                    ]
                    self.assertIn(section, anchors, f"{page.name}: {target}")

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text("utf-8")
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", readme)
