"""The players of the literature: the variants of mcts, epsilon, and the table on Hex."""
import json

from product import ROOT, ProductTest, reference_rows

FIRST_MOVER = """#include <winrate.h>
static WinrateMove choose(WinrateTurn *turn) {
    WinrateMove moves[WINRATE_MAX_MOVES];
    turn->moves(turn, turn->position, moves);
    return moves[0];
}
static const WinrateStrategy plain = {.name = "first", .choose = choose};
static const WinrateStrategy own = {.name = "own", .choose = choose,
                                    .params = {{"epsilon", WINRATE_REAL, "0", 0, 9}}};
const WinratePlugin winrate_plugin = {.version = 1, .strategies = {&plain, &own}};
"""


class Players(ProductTest):
    def match(self, game, first, second, games, *more):
        return self.json("match", game, first, second, "--games", games, *more)["matches"][0]

    def first_moves(self, player, *more):
        """How many of 1,000 games of Hex on four cells start on a1."""
        self.match("hex:size=2", player, player, 1000, *more)
        return self.sql("SELECT count(*) FROM game_log WHERE moves LIKE 'a1 %' "
                        "AND run = (SELECT max(run) FROM game_log)")[0][0]

    def test_textbook_uct_with_one_playout_is_a_random_player(self):
        match = self.match("connect4", "mcts:playouts=1,solver=false,reuse=false", "random", 4000)
        self.assertAlmostEqual(match["score"], 0.5, delta=0.03)

    def test_rave_and_a_cutoff_beat_plain_uct_at_hex(self):
        for variant in "rave=0.02", "grave=20", "cutoff=0,eval=opp_missing-own_missing":
            match = self.match("hex:size=7", f"mcts:playouts=200,exploration=0.1,{variant}",
                               "mcts:playouts=200", 60)
            self.assertGreater(match["score"], 0.65, variant)

    def test_the_default_solver_leaves_a_spec_as_released(self):
        config = self.config({"game": "hex", "tournament": "round-robin",
                              "players": {"a": "mcts:solver=true", "b": "mcts:solver=false"}})
        plan = self.json("run", config, "--dry-run")
        released = "mcts:playouts=1000,exploration=0.7,memory=64,reuse=true"
        self.assertEqual(plan["matches"][0]["specs"], [released, f"{released},solver=false"])

    def test_mistakes_are_refused(self):
        for player, words in (("mcts:cutoff=3", "go together"), ("mcts:eval=own", "go together"),
                              ("mcts:cutoff=3,eval=own_x", "no term of hex"),
                              ("mcts:epsilon=1.5", "from 0 to 1"),
                              ("mobility:epsilon=-1", "from 0 to 1"),
                              ("random:epsilom=1", "epsilon")):
            self.refused("match", "hex", player, "random", saying=words)

    def test_every_built_in_player_has_an_epsilon(self):
        for strategy in self.json("list")["strategies"]:
            self.assertEqual("epsilon" in [param["name"] for param in strategy["parameters"]],
                             strategy["name"] != "engine", strategy["name"])

    def test_epsilon_is_the_chance_of_a_uniform_move(self):
        plugin = self.folder / "first.c"
        plugin.write_text(FIRST_MOVER)
        for player, wanted, delta in (("first:epsilon=0", 1000, 0), ("first:epsilon=0.4", 700, 55),
                                      ("first:epsilon=1", 250, 55), ("own:epsilon=1", 1000, 0)):
            self.assertAlmostEqual(self.first_moves(player, "--plugin", plugin), wanted,
                                   delta=delta)

    def test_a_formula_keeps_a_constant_named_epsilon(self):
        player = "minimax:table=0 0 / 1 0,eval=own_table"
        self.assertEqual(self.first_moves(f"{player}*epsilon,epsilon=2"), 1000)
        self.assertLess(self.first_moves(f"{player},epsilon=1"), 350)

    def test_a_config_sweeps_epsilon(self):
        report = self.json("run", self.config({
            "game": "connect4", "games_per_match": 100,
            "players": {"a": {"name": "mobility", "depth": 3, "epsilon": [0, 1]}, "b": "random"},
            "matches": [{"players": ["a", "b"]}]}))
        sure, erratic = (match["score"] for match in report["matches"])
        self.assertGreater(sure, 0.85)
        self.assertLess(erratic, 0.7)

    def test_the_hex_config_has_the_published_rows_in_order(self):
        config = json.loads((ROOT / "configs/hex-published.json").read_text())

        def spec(name, playouts):
            search = "0.25" if name == "uct" else "0,rave=0.02"
            search += f",grave={name[5:]}" if name.startswith("grave") else ""
            return (f"mcts:playouts={playouts},exploration={search},"
                    f"solver={json.dumps(name == 'solver')},reuse={json.dumps(name == 'reuse')}")

        self.assertEqual(
            [(match["game"], [config["players"][name] for name in match["players"]],
              match["seats"], match["published"]) for match in config["matches"]],
            [(f"hex:size={size}", [spec(first, playouts), spec(second, playouts)], seats,
              {"score": float(score), "games": int(games)})
             for size, first, second, playouts, seats, score, games
             in reference_rows("hex-win-rates.tsv")])
        self.assertEqual(len(self.json("run", "hex-published", "--dry-run")["matches"]), 27)
