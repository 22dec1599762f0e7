#include "harness/output/moves.h"

enum { LINE_WIDTH = 96 };

void moves_print(const Game *game, const char *label, const Move *moves, int count, FILE *out) {
    int column = fprintf(out, "%s", label);
    for (int i = 0; i < count; i++) {
        char text[MOVE_TEXT];
        if (column + game->ops->format_move(game, moves[i], text) >= LINE_WIDTH)
            column = fprintf(out, "\n ");
        column += fprintf(out, " %s", text);
    }
    fputc('\n', out);
}

void moves_write_json(Json *json, const char *key, const Game *game, const Move *moves, int count) {
    json_array(json, key);
    for (int i = 0; i < count; i++) {
        char text[MOVE_TEXT];
        game->ops->format_move(game, moves[i], text);
        json_string(json, NULL, text);
    }
    json_end(json);
}

void seat_write_json(Json *json, const char *key, int seat) {
    if (seat == NOBODY)
        json_null(json, key);
    else
        json_integer(json, key, seat + 1);
}

static void write_by_seat(Json *json, const Game *game, const GameResult *result, bool points) {
    json_array(json, points ? "points" : "scores");
    for (int seat = 0; seat < game->players; seat++)
        json_integer(json, NULL, points ? result->seats[seat].points : result->seats[seat].score);
    json_end(json);
}

void outcome_write_json(Json *json, const Game *game, const GameResult *result, bool over) {
    seat_write_json(json, "winner", over ? result->winner : NOBODY);
    if (game->has_scores)
        write_by_seat(json, game, result, false);
    if (game->has_points && over)
        write_by_seat(json, game, result, true);
}
