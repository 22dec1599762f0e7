"""Reads HTML reports, as written and as a browser draws them."""
import html
import json
import os
import shutil
import subprocess
import unittest
from html.parser import HTMLParser

from product import SANITIZED, ProductTest

CHROMIUM = shutil.which("chromium")


class Page(HTMLParser):
    """The elements of a page, as (tag, attributes, the text that opens it)."""

    def __init__(self, source):
        super().__init__()
        self.elements = []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs), []))

    def handle_data(self, data):
        if self.elements:
            self.elements[-1][2].append(data)

    def texts(self, wanted):
        return ["".join(text[:1]) for tag, _, text in self.elements if tag == wanted]


@unittest.skipUnless(CHROMIUM and not SANITIZED, "needs chromium")
class BrowserTest(ProductTest):
    def open(self, source):
        (self.folder / "page.html").write_text(source, "utf-8")
        done = subprocess.run(
            [CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             *["--no-sandbox"] * (os.geteuid() == 0), f"--user-data-dir={self.folder}/profile",
             "--dump-dom", (self.folder / "page.html").as_uri()],
            capture_output=True, encoding="utf-8", timeout=300)
        if not done.stdout:
            self.skipTest("chromium cannot start: " + done.stderr[-300:])
        return done.stdout

    def draw(self, source):
        drawn = self.open(source)
        self.assertNotRegex(drawn.partition("</main>")[0], "NaN|undefined|Infinity|null")
        return Page(drawn)

    def probe(self, source, script, width=1200):
        """What a function body returns in a window of this width. It has `all(selector)`."""
        prelude = "const all = (selector) => [...document.querySelectorAll(selector)];"
        probe = (f"<script>parent.document.title = JSON.stringify((() => {{{prelude}{script}}})())"
                 "</script></body>")
        inner = html.escape(probe.join(source.rsplit("</body>", 1)))
        drawn = self.open(f'<meta charset="utf-8"><title>"no answer"</title><iframe width="{width}"'
                          f' height="700" srcdoc="{inner}"></iframe>')
        return json.loads(Page(drawn).texts("title")[0])
