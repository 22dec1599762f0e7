"""The hash that decides whether another build may reuse built-in players' games."""
import re
import subprocess

from product import ROOT, ProductTest

SOURCE = r'''// A player.
static const Param params[] = {{"depth", PARAM_INTEGER, "1", 1, 64, .help = "plies"}};
static const char *formula = "own - 2*opp", quote = '"';
static int value(int own, Error *error) {
    return own > 3 ? 2 * own : error_input(error, "found \"%d\"; allowed: more than three", own);
}
'''


class PlayingCode(ProductTest):
    def code(self, source, path="strategies/a.c"):
        (self.folder / path).parent.mkdir(exist_ok=True, parents=True)
        (self.folder / path).write_text(source)
        subprocess.run(["cmake", f"-DSOURCES={path}", "-DOUTPUT=version.c", "-P",
                        ROOT / "cmake/write_version.cmake"], cwd=self.folder, check=True)
        return (self.folder / "version.c").read_text().split("winrate_playing_code")[1]

    def test_words_and_layout_do_not_count(self):
        for old, new in (("A player.", 'The "best" one.'), ('"plies"', '"how far " "it looks"'),
                         ("more than three", "four and up"), (" ? ", "\n        ? ")):
            self.assertEqual(self.code(SOURCE.replace(old, new)), self.code(SOURCE), old)
        self.assertEqual(self.code("int a;", "harness/a.c"), self.code("int b;", "harness/a.c"))

    def test_code_and_defaults_do(self):
        for old, new in (("2 * own", "3 * own"), ('"1"', '"2"'), ("2*opp", "3*opp"),
                         ("> 3", "> 4")):
            self.assertNotEqual(self.code(SOURCE.replace(old, new)), self.code(SOURCE), old)

    def test_whatever_draws_a_built_in_games_random_streams_counts(self):
        paths = [str(path.relative_to(ROOT)) for path in ROOT.glob("harness/**/*.[ch]")
                 if re.search(r"RANDOM_(OPENING|SEATS)|^\w[\w *]+(seating_\w+|book_opening)\(.*{$",
                              path.read_text(), re.M)]
        self.assertGreaterEqual(len(paths), 3)
        for path in paths:
            self.assertNotEqual(self.code("int a;", path), self.code("int b;", path), path)
