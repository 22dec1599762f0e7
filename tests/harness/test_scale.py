"""Tournaments of many players."""
from runs import RunTest


def league(own, opp):
    return {"game": ["isola:size=3", "isola:size=4"], "tournament": "round-robin",
            "games_per_match": 2,
            "players": {"m": {"name": "mobility", "depth": 1, "own": list(range(own)),
                              "opp": list(range(1, opp + 1))}}}


class Scale(RunTest):
    def test_a_thousand_players_can_be_played(self):
        config = self.config({**league(40, 25), "game": "isola:size=3"})
        process = self.start("run", config, "--threads", 1)
        self.wait_for_games(20000, process)
        process.kill()
        [(stored, played)] = self.sql("SELECT count(*), (SELECT count(*) FROM match_results) "
                                      "FROM matches")
        self.assertEqual(stored, played)
        self.assertEqual(self.sql("SELECT matches FROM runs"), [(499500,)])
        self.assertEqual(self.sql("SELECT count(*) FROM plan_series"), [(1,)])
        [(seen,)] = self.sql("SELECT count(DISTINCT value) FROM match_results, json_each(players)")
        self.assertEqual(seen, 1000)

    def test_a_stored_tournament_keeps_its_matches_and_swept_values(self):
        def outline(report):
            return [(match["game"], match["players"], match["swept"], match["signature"])
                    for match in report["matches"]]
        first = self.json("run", self.config(league(3, 2)))
        self.assertEqual(len(first["matches"]), 30)
        self.assertEqual([(swept["player"], swept["parameter"], str(swept["value"]))
                          for swept in first["matches"][0]["swept"]],
                         [(1, "own", "0"), (1, "opp", "1"), (2, "own", "0"), (2, "opp", "2")])
        self.assertEqual(outline(self.json("run", "--from", 1)), outline(first))
