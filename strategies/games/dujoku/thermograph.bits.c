#include "strategies/games/dujoku/thermograph.h"

void VARIANT(thermograph_solve)(const Dujoku *dujoku, Bits open, Thermograph *cache,
                                Thermograph *result) {
    enum { NO_MOVE = -1000 };
    int best[2][TAXES];
    for (int seat = 0; seat < 2; seat++) {
        int8_t reply[TAXES];
        memset(reply, INT8_MAX, sizeof reply);
        Bits cells = open & dujoku->owned[seat];
        for (Bits rest = cells; bits_any(rest);) {
            Bits left = open & ~dujoku->reached[REACH_QUEEN][bits_pop(&rest)];
            const int8_t *wall = thermograph_of(dujoku, left, cache)->walls[!seat];
            for (int i = 0; i < TAXES; i++)
                reply[i] = wall[i] < reply[i] ? wall[i] : reply[i];
        }
        for (int i = 0; i < TAXES; i++)
            best[seat][i] = bits_any(cells) ? PIECE - i * TAX_STEP - reply[i] : NO_MOVE;
    }
    int hot = 0; // how many taxes are below the temperature
    while (hot < TAXES - 1 && best[0][hot] + best[1][hot] > 0)
        hot++;
    int mean = (best[0][hot] - best[1][hot]) / 2;
    if (best[0][0] == NO_MOVE || best[1][0] == NO_MOVE) {
        mean = best[0][0] != NO_MOVE ? best[0][0] : best[1][0] != NO_MOVE ? -best[1][0] : 0;
    } else if (hot > 0 && best[0][hot] + best[1][hot] < 0) { // the walls cross between two taxes
        int before = best[0][hot - 1] + best[1][hot - 1], after = -best[0][hot] - best[1][hot];
        mean = ((best[0][hot - 1] - best[1][hot - 1]) * after +
                (best[0][hot] - best[1][hot]) * before) /
               (2 * (before + after));
    }
    result->open = open;
    for (int i = 0; i < TAXES; i++) {
        result->walls[0][i] = (int8_t)(i < hot ? best[0][i] : mean);
        result->walls[1][i] = (int8_t)(i < hot ? best[1][i] : -mean);
    }
}
