// The built-in games, a line each. Whoever includes this defines the two macros.
//
// GAME(name, hooks) has `name_type` in a folder of engine/games. `hooks` is a function in a folder
// of strategies/games, or no_hooks. PLUGIN_GAME is one file there, NAME.plugin.c; a schema must be
// a constant, so its line repeats the summary and the sizes, before any more of its GameType.
// clang-format off
GAME(isola, isola_hooks)
GAME(isolation, isolation_hooks)
GAME(hip, hip_hooks)
GAME(squares, hip_hooks)
GAME(trianon, hip_hooks)
GAME(triples, hip_hooks)
GAME(dujoku, dujoku_hooks)
GAME(box, box_hooks)
PLUGIN_GAME(connect4, "drop discs into columns, and get four in a line", "7x6", 4, 16, "the board")
PLUGIN_GAME(othello, "enclose discs to turn them over, and end with the most", "8x8", 4, 16,
            "the board: a square with an even side",
            .protocol = "gtp", .winner_gets_empty_cells = true)
PLUGIN_GAME(hex, "join your two edges of the board with a chain of stones", "11x11", 2, 19,
            "the board", .protocol = "gtp")
