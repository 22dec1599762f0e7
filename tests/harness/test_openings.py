"""Openings files, as people keep them."""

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
            f"{TWO} noop;", f"{TWO} bm c3; ce -12;",
            f"{TWO},two,0.5", f"{TWO}\ttwo", f'"{TWO}"', f"'{TWO}',", f'"{TWO}";"two"', f"“{TWO}”",
            f'"{TWO} id ""two"";"', TWO.replace(" ", "\u00a0"), f"\u200b{TWO}\u2060\u00a0",
            TWO.replace("...", "…"), f"position fen {TWO}", "..../..../..../X... o b2",
            "fen ..../..../..../X... o 0 1 moves b2", "a1 b2", "A1, B2", "a1b2", "1. a1 b2 *",
            "1.a1 1...b2 1-0", "position startpos moves a1 b2", 'a1 b2 id "two";', "a1 b2 ; c3",
            '"a1,b2",two', "a1\u2003b2 # c3"]
        self.assertEqual(dict(zip(lines, self.starts(*self.match(lines)))),
                         dict.fromkeys(lines, TWO))

    def check_spellings(self, game, plain, lines):
        """In a book, and those that are moves alone after --moves too."""
        shown = self.json("show", game, "--moves", plain)["position"]
        self.assertEqual(dict(zip(lines, self.starts(*self.match(lines, game=game)))),
                         dict.fromkeys(lines, shown))
        for line in lines:
            if "/" not in line and "----" not in line and "startpos" not in line:
                self.assertEqual(self.json("show", game, "--moves", line)["position"], shown, line)
        return shown

    def test_connect_four_as_people_write_it(self):
        one = "......./......./......./......./......./...X... o"
        shown = self.check_spellings("connect4", "d d e c", [
            "ddec", "ddec; centre", "dd ec; centre", "startpos moves ddec; centre", "4453",
            "4 4 5 3", "1. 4 4 2. 5 3", "4453\tedge", "4453\t3", "4453\t0.5", "ddec\tcentre",
            "d d e c\tedge", "d\td\te\tc", "4\t4\t5\t3", 'dd ec id "x";', "ddec ce 12;",
            f"{one} dec; centre", f"{one} 453", f"{one} 0 1 moves 4 5 3", f"{one} 0 1 dec",
            f"{one}\tmoves dec"])
        self.assertEqual(shown, "......./......./......./......./...O.../..OXX.. x")
        for line, saying in [
            ("dd ex; centre", '"x"'), ("d d xx e c; centre", '"xx"'), ("4483", '"83"'),
            ("4403", '"03"'), ("4453 2", "or a score"), ("4453 -2", '"-2"'),
            ("ddec\tedge", "or a name"), (f"{one} 4 5", "or a counter"), ("4444444", "move 7"),
            ("d pass d", "cannot pass"), ("44\t53", "or a name"), ("4 4\t3", "or a name"),
            ("4453,Tiger", "put `;` or a tab")
        ]:
            self.refused(*self.match([line], game="connect4"), saying=["book:1: ", saying])
        wide = self.json("show", "connect4:size=16x4")["position"]
        self.assertEqual(self.starts(*self.match([f"{wide} bm b;"], game="connect4")), [wide])
        self.refused("show", "connect4:size=12x6", "--moves", "11", saying='"11"')

    def test_a_pass_may_be_written_where_a_side_is_skipped(self):
        before = "d3 c3 b3 b2 f5 a3 a1 c1"
        self.check_spellings("othello", f"{before} e3 d2", [
            *(f"{before} {word} e3 d2; early pass" for word in ("pa", "PASS", "--", "ps")),
            "D3C3B3B2F5A3A1C1PAE3D2", "d3c3b3b2f5a3a1c1e3d2\tEarly pass"])
        for line in "f5 pa d6; x", f"{before} pa pa e3":
            self.refused(*self.match([line], game="othello"), saying="cannot pass")

    def test_an_othello_board_in_one_word_starts_at_a1(self):
        flat = "-" * 24 + "---OX------XXX--" + "-" * 24
        shown = self.check_spellings("othello", "f5", [
            f"{flat} O", f"{flat}O", f"{flat} O; f5", f"{flat} O\tone", f"{flat}\tO",
            flat.replace("X", "*") + " O", flat.replace("X", "b").replace("O", "w") + " w"])
        self.assertEqual(self.json("show", "othello", "--position", f"{flat} O")["position"], shown)
        self.check_spellings("othello", "f5 d6", [f"{flat} O d6"])
        for line in flat, f"{flat}-- O", f"Q{flat[1:]} O":
            self.refused(*self.match([line], game="othello"), saying="not a position of")

    def test_a_name_may_follow_a_tab_but_an_illegal_move_is_no_name(self):
        self.check_spellings(GAME, "a1 b2", ["a1 b2\tThe corner", "a1\tb2\tcorner", "a1b2\t0.5",
                                             "1. a1\t1... b2", "a1 b2 name corner;"])
        for line in "a1\ta1", "a1 b2\tc9", "a1 oops b2; corner", "a1 oops; x", "a1\toops\tb2":
            self.refused(*self.match([line]), saying="book:1: ")

    def test_the_prompt_takes_the_same_spellings(self):
        said = self.winrate("play", "connect4", "random", "--moves", "44", input="53\n5\n").stdout
        self.assertIn("found 2 moves; type one at a time", said)
        self.assertIn("Moves: d d e ", said)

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

        (self.folder / "book").unlink()
        self.assertEqual(self.starts("run", "--from", 2), shuffled[0])
        self.assertEqual(self.starts("run", "--from", 2, "--seed", 2), shuffled[1])

    def test_an_order_needs_openings(self):
        self.refused("match", GAME, "random", "random", "--openings-order", "shuffled",
                     saying="--openings FILE")
