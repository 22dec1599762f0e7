"""What a move's time is."""
from plugins import PluginTest

NAP = 0.02


class MoveTimes(PluginTest):
    def test_a_built_in_player_is_timed_by_its_cpu(self):
        napper = self.plugin("#include <winrate.h>", "#include <unistd.h>\n#include <winrate.h>",
                             "return moves[best];", f"usleep({NAP} * 1e6); return moves[best];",
                             kind="strategy")
        report = self.json("match", "isola:size=3", "sampler:games=1", "random", "--games", 2,
                           "--record-moves", *napper)
        self.assertLess(report["matches"][0]["by_player"][0]["seconds_per_move"]["value"], NAP)
        self.assertLess(self.sql("SELECT max(seconds) FROM move_log")[0][0], NAP)
