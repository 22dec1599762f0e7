"""The published table is reproduced, and our own players keep their strength."""
import json

from product import ROOT, SANITIZED, ProductTest, reference_rows

STRENGTH = ROOT / "configs/ci-strength.json"


class Published(ProductTest):
    def test_the_config_has_the_articles_rows_in_order(self):
        rows = reference_rows("isola-win-rates.tsv")[:16]
        config = json.loads((ROOT / "configs/isola-published.json").read_text())
        weights = {"2": "own=2,opp=1", "3": "own=1,opp=2"}
        self.assertEqual([(match["game"], [config["players"][name]
                                           for name in match["players"]], match["published"])
                          for match in config["matches"]],
                         [(f"isola:size={row[0]}",
                           [f"mobility:{weights[row[i]]},depth={row[i + 1]}" for i in (1, 3)], {
                               "wins": int(row[8]),
                               "games": 20,
                               "seconds": float(row[9])
                           }) for row in rows])

    def test_every_row_is_reproduced(self):
        report = self.json("run", "isola-published")
        self.assertEqual([(match["games"], match["verdict"]) for match in report["matches"]],
                         [(100, "pass")] * 16)


class Strength(ProductTest):
    def test_our_players_pass_the_gate(self):
        if SANITIZED:
            self.skipTest("the same games as in the optimised build, only slower")
        self.assertEqual({match["verdict"]
                          for match in self.json("run", STRENGTH)["matches"]}, {"pass"})

    def test_every_built_in_strategy_is_guarded(self):
        plan = self.json("run", STRENGTH, "--dry-run")
        guarded = {match["specs"][0].split(":")[0] for match in plan["matches"]}
        names = {strategy["name"] for strategy in self.json("list")["strategies"]}
        self.assertEqual(names - guarded, {"random", "engine"})

    def test_a_weakened_player_fails_the_gate(self):
        config = json.loads(STRENGTH.read_text())
        config["players"] = {
            name: spec
            for name, spec in config["players"].items() if "mobility" in name
        }
        config["matches"] = config["matches"][:3]
        self.winrate("run", self.config(config))
        config["players"]["mobility-5"] = "mobility:depth=3"
        report = self.json("run", self.config(config), code=1)
        self.assertEqual([match["verdict"] for match in report["matches"]],
                         ["pass", "pass", "fail"])
        self.assertRegex(self.winrate("report", code=1).stdout, r"winrate replay 2 3 \d+")
