#include "harness/play/listening.h"

#include <ftw.h>

#include "harness/support/words.h"

// tee writes the record before the pipe, so it holds all that a bot has acted on.
static const char script[] = "echo \"$*\" >> \"$0.heard\"\n"
                             "mkfifo \"$0.$$\" || exit\n"
                             "exec 3<&0\n"
                             "tee \"$0.$$\" <&3 >> \"$0.heard\" 2> /dev/null &\n"
                             "exec %s \"$@\" < \"$0.$$\" 3<&-\n";

// The last words may be cut off when the referee exits, so only what both records have counts.
static Heard compare_records(const char *folder, int player) {
    char *texts[2] = {0};
    size_t sizes[2] = {0};
    for (int game = 0; game < 2; game++) {
        g_autofree char *path = g_strdup_printf("%s/%d-%d.heard", folder, game, player);
        g_file_get_contents(path, &texts[game], &sizes[game], NULL);
    }
    size_t size = MIN(sizes[0], sizes[1]);
    Heard heard = size <= 1                               ? HEARD_NOTHING
                  : memcmp(texts[0], texts[1], size) == 0 ? HEARD_THE_SAME
                                                          : HEARD_A_DIFFERENCE;
    g_free(texts[0]);
    g_free(texts[1]);
    return heard;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

bool listening_begin(Listening *listening, char *const *commands, int game) {
    bool ok = listening->folder || (listening->folder = g_dir_make_tmp("winrate-XXXXXX", NULL));
    for (int i = 0; ok && i < listening->players; i++) {
        g_autofree char *text = g_strdup_printf(script, commands[i]);
        g_autofree char *path = g_strdup_printf("%s/%d-%d", listening->folder, game, i);
        g_autoptr(GString) command = g_string_new("sh -c");
        words_append(command, (char *[]){text, path, NULL});
        ok = launcher_set(&listening->launchers[i], command->str, &(Error){0});
    }
    return ok;
}

Heard listening_end(Listening *listening) {
    Heard heard = HEARD_NOTHING;
    for (int i = 0; listening->folder && i < listening->players; i++) {
        Heard own = compare_records(listening->folder, i);
        heard = MAX(heard, own);
        launcher_clear(&listening->launchers[i]);
    }
    if (listening->folder)
        nftw(listening->folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    g_free(listening->folder);
    return heard;
}
