"""`--format latex`: whole tables, in which users' text stays text."""
import re

from product import ProductTest

NAMES = [r"\input{x} 5% & #1", "[a_b]^~$<|>--"]
OURS = {"begin", "end", "toprule", "midrule", "bottomrule", "cmidrule",
        "multicolumn", "emph", "textbf", "texttt", "par",
        "noindent", "subsection", "subsubsection", "winratetable", "textbackslash", "bullet", "pm",
        "mu", "geq", "leq", "times", "char", "dots", "approx", "infty", "to"}


class Latex(ProductTest):
    def latex(self, *command, **options):
        """Checks that the output is well formed, and returns it with the rows of each table."""
        text = self.winrate(*command, "--format", "latex", **options).stdout
        body = re.sub(r"\\providecommand(.*\n){4}", "", text).replace("\\\\\n", "\n")
        self.assertLessEqual(set(re.findall(r"\\([a-zA-Z]+)", body)), OURS)
        self.assertLessEqual(set(re.findall(r"[^\x00-\x7f]", body)), set("½¼¾·"))
        bare = re.sub(r"\\[^a-zA-Z]", "", body)
        self.assertNotRegex(bare, "[%#_^~]")
        self.assertEqual((bare.count("{"), bare.count("$") % 2), (bare.count("}"), 0))
        tables = []
        for columns, lines in re.findall(r"(?s)\\begin{tabular}{(\w+)}\n(.*?)\\end{tab", bare):
            rows = [row for row in lines.splitlines() if not re.match(r"\\\w+rule", row)]
            for row in rows:
                spans = sum(int(span) - 1 for span in re.findall(r"multicolumn{(\d+)}", row))
                self.assertEqual(row.count("&") + 1 + spans, len(columns), row)
            tables.append(rows)
        self.assertTrue(tables)
        return text, tables

    def test_names_and_replay_commands_stay_text(self):
        config = self.config({
            "name": NAMES[0], "game": "isola:size=4", "games_per_match": 20,
            "players": {NAMES[0]: "random", NAMES[1]: "mobility"},
            "matches": [{"players": NAMES, "expect": {"min_score": 0.9}},
                        {"players": NAMES, "published": {"score": 0.1, "games": 20}}]})
        text, _ = self.latex("run", config, "--db", "\\end{x}_%.db", code=1)
        self.assertIn(r"\textbackslash{}input\{x\} 5\% \& \#1", text)
        self.assertIn(r"{[}a\_b]\^{}\~{}\$$<$$|$$>$-{}-", text)
        self.assertIn(r"\texttt{winrate\ replay\ 1\ 1", text)
        self.latex("run", config, "--dry-run")

    def test_a_board_keeps_its_columns(self):
        self.winrate("match", "hip:size=4", "random", "random", "--games", 4)
        text = self.winrate("review", 1, 1, "--format", "latex").stdout
        self.assertIn(r"\texttt{\ \ \ \ a\ \ b\ \ c\ \ d}", text)

    def test_a_compact_cross_table_is_set_as_code(self):
        config = self.config({"game": "hip:size=3", "tournament": "round-robin",
                              "games_per_match": 2,
                              "players": [{"name": "mcts", "playouts": [*range(1, 20)]}]})
        text, _ = self.latex("run", config)
        self.assertRegex(text, r"\\texttt{\\ \\ 1\\ \.\d{9}\\ \d{9}}")

    def test_a_long_table_is_split_with_its_headings(self):
        config = self.config({"game": "hip", "tournament": "round-robin",
                              "players": [{"name": "mcts", "playouts": [*range(1, 12)]}]})
        _, tables = self.latex("run", config, "--dry-run")
        self.assertEqual([len(rows) - 1 for rows in tables], [36, 19])
        self.assertEqual(tables[0][0], tables[1][0])

    def test_every_command_that_offers_markdown(self):
        for _ in range(2):
            self.latex("match", "hip:size=4", "random", "mobility", "--games", 10)
        for command in (["report"], ["ratings"], ["runs"], ["list"], ["compare", 1, 2],
                        ["bench", "isola:size=3", "--seconds", 0.001],
                        ["assess", "isola:size=3", "--games", 10]):
            with self.subTest(command[0]):
                self.latex(*command)
        for command in re.findall(r"(?m)^  ([a-z]+)   ", self.winrate("--help").stdout):
            line = re.search(r"--format F.*\n?.*", self.winrate(command, "--help").stdout)
            self.assertEqual(bool(line and "md" in line[0]), bool(line and "latex" in line[0]))
