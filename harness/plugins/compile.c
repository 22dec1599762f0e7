#include "harness/plugins/compile.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/param.h"
#include "engine/base/rng.h"
#include "engine/base/text.h"
#include "engine/base/variant.h"
#include "harness/cache.h"
#include "harness/plugins/source.h"

// As for the built-in games, so that a plug-in is as fast and gives the same bits on every CPU.
// The errors are mistakes that older compilers let through to a crash.
static const char *const options[] = {"-std=gnu17",
                                      "-O2",
                                      "-g",
                                      "-fPIC",
                                      "-shared",
                                      "-Wl,-z,defs",
                                      "-fvisibility=hidden",
                                      "-fno-strict-aliasing",
                                      "-ffp-contract=off",
                                      "-fno-math-errno",
                                      "-Wall",
                                      "-Werror=implicit-function-declaration",
                                      "-Werror=incompatible-pointer-types",
                                      "-Werror=return-type"};
static const char *const avx2_options[] = {"-mavx2", "-mbmi", "-mbmi2", "-mpopcnt", "-mlzcnt"};

enum { MOST_WORDS = COUNT_OF(options) + COUNT_OF(avx2_options) + 8 };

static int list_options(const char *words[MOST_WORDS]) {
    int count = 0;
    words[count++] = "cc";
    for (size_t i = 0; i < COUNT_OF(options); i++)
        words[count++] = options[i];
    for (size_t i = 0; cpu_has_avx2() && i < COUNT_OF(avx2_options); i++)
        words[count++] = avx2_options[i];
    return count;
}

// The machines of a cluster may share one cache.
static uint64_t cache_key(uint64_t content) {
    const char *words[MOST_WORDS];
    struct utsname system = {0};
    uname(&system);
    uint64_t key = hash_bytes(content, system.machine, strlen(system.machine));
    for (int i = list_options(words); i-- > 0;)
        key = hash_bytes(key, words[i], strlen(words[i]));
    return hash_bytes(key, embedded_winrate_h, strlen(embedded_winrate_h));
}

static bool run_compiler(const char *source, const char *headers, const char *library,
                         Error *error) {
    const char *words[MOST_WORDS], *rest[] = {"-I", headers, "-o", library, source, "-lm", NULL};
    memcpy(words + list_options(words), rest, sizeof rest);
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return error_memory(error);
    pid_t compiler;
    int status = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    if (status == 0)
        status = posix_spawnp(&compiler, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0)
        return error_broken(error,
                            "cannot start the C compiler, cc (%s); install gcc or clang, or give a "
                            ".so that was built elsewhere",
                            strerror(status));
    return (waitpid(compiler, &status, 0) == compiler && status == 0) ||
           error_input(error, "it does not compile; mend what the compiler says above");
}

static bool refuse_write(const char *path, Error *error) {
    return error_broken(error, "cannot write %s (%s); set XDG_CACHE_HOME to a writable folder",
                        path, strerror(errno));
}

static bool write_header(const char *path, Error *error) {
    FILE *file = fopen(path, "we");
    bool whole = file && fputs(embedded_winrate_h, file) >= 0;
    return (file && fclose(file) == 0 && whole) || refuse_write(path, error);
}

// In a folder of its own and then renamed, since many shards may start at once.
static bool build(const char *source, uint64_t content, const char *library, Error *error) {
    char folder[PATH_MAX], header[PATH_MAX + 16], built[PATH_MAX + 16];
    snprintf(folder, sizeof folder, "%s.XXXXXX", library);
    if (!mkdtemp(folder))
        return refuse_write(library, error);
    snprintf(header, sizeof header, "%s/winrate.h", folder);
    snprintf(built, sizeof built, "%s/plugin.so", folder);
    uint64_t after;
    bool ok = write_header(header, error) && run_compiler(source, folder, built, error) &&
              plugin_content(source, &after, error) &&
              (after == content ||
               error_input(error, "it changed while it was being compiled; try again")) &&
              (rename(built, library) == 0 || refuse_write(library, error));
    unlink(built);
    unlink(header);
    rmdir(folder);
    return ok;
}

char *plugin_compile(const char *path, uint64_t content, Error *error) {
    char *folder = cache_folder("plugins", error);
    char *library =
        folder ? text_printf(error, "%s%016" PRIx64 ".so", folder, cache_key(content)) : NULL;
    free(folder);
    if (!library || access(library, R_OK) == 0 || build(path, content, library, error))
        return library;
    free(library);
    return NULL;
}
