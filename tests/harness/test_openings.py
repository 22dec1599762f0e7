"""Openings files, as people keep them."""
import json

from product import ProductTest

GAME = "hip:size=4"
TWO = "..../..../.O../X... x"  # after a1 b2
BOX = "2 1 Hh426531h Ij162354v"


class Openings(ProductTest):
    def match(self, lines, *more, game=GAME):
        (self.folder / "book").write_text("\n".join(lines), "utf-8")
        return ["match", game, "random", "random", "--openings", "book", "--seats", "fixed",
                "--games", len(lines), "--fresh", *more]

    def starts(self, *command):
        run = self.json(*command)["run"]
        return [start for start, in self.sql(
            "SELECT start FROM game_log WHERE run = ? ORDER BY match, number", run)]

    def test_every_spelling_is_the_same_opening(self):
        lines = [
            TWO, f"{TWO} 0 2", f'{TWO} id "two"; fmvn 2;', f'{TWO} c0 "no. #1";', f"{TWO}; two",
            f"{TWO},two,0.5", f"{TWO}\ttwo", f'"{TWO}"', f"'{TWO}',", f'"{TWO}";"two"', f"“{TWO}”",
            f'"{TWO} id ""two"";"', TWO.replace(" ", "\u00a0"), f"\u200b{TWO}\u2060\u00a0",
            TWO.replace("...", "…"), f"position fen {TWO}", "..../..../..../X... o b2",
            "fen ..../..../..../X... o 0 1 moves b2", "a1 b2", "A1, B2", "a1b2", "1. a1 b2 *",
            "1.a1 1...b2 1-0", "position startpos moves a1 b2", 'a1 b2 id "two";', "a1 b2 ; c3",
            '"a1,b2",two', "a1\u2003b2 # c3"]
        self.assertEqual(dict(zip(lines, self.starts(*self.match(lines)))),
                         dict.fromkeys(lines, TWO))

    def test_a_position_among_moves_sets_the_size(self):
        self.assertEqual(self.starts(*self.match(["a1 b2", TWO], game="hip")), [TWO, TWO])

    def test_moves_are_played_on_each_board(self):
        config = self.config({"game": ["hip:size=2", "hip:size=3"], "openings": ["a1"],
                              "games_per_match": 1, "seats": "fixed",
                              "matches": [{"players": ["random", "random"]}]})
        self.assertEqual(self.starts("run", config), ["../X. o", ".../.../X.. o"])

    def test_each_board_keeps_its_positions_in_a_stored_tournament_or_tuning(self):
        boards = {"game": ["hip:size=3", "hip:size=4"], "openings": ["a1"]}
        for what in ({"tournament": "round-robin", "players": ["random", "mobility"],
                      "games_per_match": 2},
                     {"tune": {"player": "mcts:playouts=1..9", "games": 4, "check_games": 4}}):
            run = self.json("run", self.config({**boards, **what}))["run"]
            self.assertEqual(set(self.starts("run", "--from", run)),
                             {".../.../X.. o", "..../..../..../X... o"})

    def test_mistakes_are_named(self):
        for line, saying in [
            ("a1 a1", ["nor moves from its start", "move 2"]),
            ("a1 oops b2", ["move 2", "oops"]),
            ("a1 3 b2", "move 2"),
            (f"{TWO} movs c3", ["after the position", "movs"]),
            (f"{TWO} a1;", "after the position"),
            ("..../..../.Q../X... x", ["not a position of", '"Q"']),
            ("..../..../.\u041e../X... x", "character 12 is U+041E"),
            (f"{TWO}\x1a", "U+001A"),
            ("position", "a position or moves"),
            ("fen,name", "not a position"),
            ("a1 c1 a2 c2 b1 d4 b2", "already over"),
        ]:
            with self.subTest(line=line):
                command = self.match([TWO, "", line])
                self.refused(*command, saying=saying)
                self.refused(*command, saying="book:3: ")

    def test_the_end_of_a_move_is_not_taken_for_a_counter(self):
        self.refused(*self.match([f"{TWO} c10"]), saying=["book:1: ", "after the position"])
        self.refused(*self.match(["a12. b2"]), saying="book:1: ")

    def test_a_slip_in_a_box_position_is_not_taken_for_a_field(self):
        self.assertEqual(self.starts(*self.match([f'{BOX} id "x";'], game="box")), [BOX])
        for line in f"{BOX} 634522", f'{BOX} Aa123456h id "x";', "startpos moves Ij162354v":
            self.refused(*self.match([line], game="box"), saying="book:1: ")

    def test_a_shuffled_order_is_a_permutation_that_the_seed_gives(self):
        lines = [column + row for column in "abcd" for row in "1234"]
        listed = self.starts(*self.match(lines))
        shuffled = [self.starts(*self.match(lines, "--openings-order", "shuffled", "--seed", seed))
                    for seed in (1, 2, 1)]
        self.assertEqual([sorted(order) for order in shuffled], [sorted(listed)] * 3)
        self.assertEqual(shuffled[0], shuffled[2])
        self.assertEqual(len({tuple(order) for order in [listed, *shuffled]}), 3)

        stored = json.loads(self.sql("SELECT config FROM runs WHERE id = 2")[0][0])
        self.assertEqual((stored["openings"], stored["matches"][0]["openings_order"]),
                         (listed, "shuffled"))
        self.assertEqual(self.starts("run", self.config(stored), "--fresh"), shuffled[0])
        self.assertEqual(self.starts("run", self.config(stored), "--seed", 2), shuffled[1])

    def test_an_order_needs_openings(self):
        self.refused("match", GAME, "random", "random", "--openings-order", "shuffled",
                     saying="--openings FILE")
