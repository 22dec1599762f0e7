#include "harness/plugins/compile.h"

#include <dlfcn.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "engine/base/rng.h"
#include "engine/base/variant.h"
#include "harness/support/files.h"
#include "harness/support/program.h"

// As for the built-in games, so that a plug-in is as fast and gives the same bits on every CPU.
// The errors are mistakes that older compilers let through to a crash.
#define OPTIONS                                                                           \
    "-std=gnu17 -O2 -g -fPIC -fvisibility=hidden -fno-strict-aliasing -ffp-contract=off " \
    "-fno-math-errno -Wall -Werror=implicit-function-declaration "                        \
    "-Werror=incompatible-pointer-types -Werror=return-type"
#define LINK "-shared -Wl,-z,defs -lm"

// For any CPU, and for one with AVX2.
static const char *const variants[] = {
    OPTIONS,
#ifdef __x86_64__
    OPTIONS " -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt",
#endif
};

static const char *own_variant(void) {
    return variants[cpu_has_avx2() ? G_N_ELEMENTS(variants) - 1 : 0];
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

static bool has_compiler(void) {
    g_autofree char *compiler = g_find_program_in_path("cc");
    return compiler != NULL;
}

static bool refuse_without_compiler(Error *error) {
    return error_broken(error, "cannot find the C compiler, cc; install gcc or clang, or give a "
                               ".so that was built elsewhere");
}

// A temporary folder with our winrate.h, and room for the compiler's output.
typedef struct {
    char *folder, *header, *output;
} Workshop;

static void workshop_clear(Workshop *workshop) {
    char *paths[] = {workshop->output, workshop->header, workshop->folder};
    for (size_t i = 0; workshop->folder && i < G_N_ELEMENTS(paths); i++) {
        remove(paths[i]);
        g_free(paths[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workshop, workshop_clear)

static bool workshop_init(Workshop *workshop, Error *error) {
    g_autoptr(GError) failure = NULL;
    workshop->folder = g_dir_make_tmp("winrate-XXXXXX", &failure);
    if (workshop->folder) {
        workshop->header = g_build_filename(workshop->folder, "winrate.h", NULL);
        workshop->output = g_build_filename(workshop->folder, "output", NULL);
        if (g_file_set_contents(workshop->header, embedded_winrate_h, -1, &failure))
            return true;
    }
    return error_broken(error, "%s; set TMPDIR to a writable folder", failure->message);
}

// Returns the file that the compiler made. Only the variant for this CPU may complain aloud.
static GString *run_compiler(const Workshop *workshop, const char *variant, const char *task,
                             const char *path, Error *error) {
    g_autofree char *script =
        g_strdup_printf("exec cc %s -I \"$1\" -o \"$2\" \"$3\" %s %s", variant, task,
                        variant == own_variant() ? ">&2" : ">/dev/null 2>&1");
    const char *words[] = {"/bin/sh",        "-c", script, "sh", workshop->folder,
                           workshop->output, path, NULL};
    g_autoptr(GError) failure = NULL;
    g_autofree char *bytes = NULL;
    size_t size = 0;
    int status = 0;
    if (g_spawn_sync(NULL, (char **)words, NULL, 0, NULL, NULL, NULL, NULL, &status, &failure) &&
        status == 0 && g_file_get_contents(workshop->output, &bytes, &size, &failure))
        return g_string_new_len(bytes, (gssize)size);
    if (failure)
        error_broken(error, "cannot run the C compiler: %s", failure->message);
    else
        error_input(error, "it does not compile; mend what the compiler says above");
    return NULL;
}

// Takes the first name off the right side of a rule for make.
static char *take_name(const char **rule) {
    const char *next = *rule;
    GString *name = g_string_new("");
    for (; *next && *next != ' '; next++) {
        bool is_escape =
            *next == '\\' ? next[1] && strchr(" \t#", next[1]) : *next == '$' && next[1] == '$';
        next += is_escape;
        g_string_append_c(name, *next);
    }
    *rule = next + (*next == ' ');
    return g_string_free(name, false);
}

// Asks about every variant, so that the answer does not depend on the CPU.
static char **ask_for_headers(const char *path, Error *error) {
    g_auto(Workshop) workshop = {0};
    if (!workshop_init(&workshop, error))
        return NULL;
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    size_t folder_length = (size_t)(strrchr(path, '/') + 1 - path);
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(GString) rule = run_compiler(&workshop, variants[i], "-w -MM -MT x", path, error);
        if (!rule && variants[i] == own_variant())
            return NULL;
        if (!rule)
            continue;
        g_string_replace(rule, " \\\n", " ", 0);
        for (const char *rest = g_strchomp(rule->str) + strcspn(rule->str, " "); *rest;) {
            g_autofree char *name = take_name(&rest);
            if (!*name || g_str_equal(name, path) || g_str_equal(name, workshop.header))
                continue;
            g_autofree char *header = strncmp(name, path, folder_length) == 0
                                          ? g_strdup(name + folder_length)
                                          : g_canonicalize_filename(name, NULL);
            if (!g_ptr_array_find_with_equal_func(headers, header, g_str_equal, NULL))
                g_ptr_array_add(headers, g_steal_pointer(&header));
        }
    }
    g_ptr_array_add(headers, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&headers), false);
}

static char *cache_path(uint64_t key, const char *extension, Error *error) {
    g_autofree char *folder = cache_folder("plugins", error);
    return folder ? g_strdup_printf("%s%016" PRIx64 ".%s", folder, key, extension) : NULL;
}

// Whole or not at all, since many shards may start at once.
static bool cache_write(uint64_t key, const char *extension, const char *bytes, size_t size,
                        Error *error) {
    g_autofree char *path = cache_path(key, extension, error);
    g_autoptr(GError) failure = NULL;
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    return path &&
           (g_file_set_contents_full(path, bytes, (gssize)size, flags, 0666, &failure) ||
            error_broken(error, "%s; set XDG_CACHE_HOME to a writable folder", failure->message));
}

// A cluster's nodes may have no compiler. They go by what it said at the last build.
static char **recall_headers(uint64_t source_hash, Error *error) {
    g_autofree char *path = cache_path(source_hash, "headers", error), *lines = NULL;
    if (path && !g_file_get_contents(path, &lines, NULL, NULL))
        refuse_without_compiler(error);
    return lines ? g_strsplit(lines, "\n", 0) : NULL;
}

// Line by line, as for the identities that databases hold.
static bool hash_file(const char *path, uint64_t *hash, Error *error) {
    g_autoptr(GError) failure = NULL;
    g_autofree char *bytes = NULL;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, &failure))
        return error_input(error, "%s", failure->message);
    for (size_t start = 0, end; start < size; start = end) {
        const char *newline = memchr(bytes + start, '\n', size - start);
        end = newline ? (size_t)(newline + 1 - bytes) : size;
        *hash = hash_bytes(*hash, bytes + start, end - start);
    }
    return true;
}

typedef struct {
    uint64_t own_hash, content; // without and with its headers
    char **headers;             // relative to its folder, or absolute
} Source;

static void source_clear(Source *source) {
    g_strfreev(source->headers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

static bool source_read(Source *source, const char *path, Error *error) {
    if (!hash_file(path, &source->own_hash, error))
        return false;
    source->content = source->own_hash;
    source->headers =
        has_compiler() ? ask_for_headers(path, error) : recall_headers(source->own_hash, error);
    g_autofree char *folder = g_path_get_dirname(path);
    for (char **name = source->headers; name && *name; name++) {
        g_autofree char *header = g_build_filename(**name == '/' ? "/" : folder, *name, NULL);
        source->content = hash_text(source->content, ""); // the end of a file
        if (!hash_file(header, &source->content, error))
            return false;
    }
    return source->headers != NULL;
}

bool plugin_content(const char *path, uint64_t *content, Error *error) {
    *content = 0;
    if (g_str_has_suffix(path, ".so"))
        return hash_file(path, content, error);
    if (!g_str_has_suffix(path, ".c"))
        return error_input(error, "a plug-in's name ends in .c or .so; rename it");
    g_auto(Source) source = {0};
    bool ok = source_read(&source, path, error);
    *content = source.content;
    return ok;
}

// The machines of a cluster may share one cache. Those without a compiler take the library under
// this key, which is the last that any compiler built.
static uint64_t portable_key(uint64_t content) {
    struct utsname system = {0};
    uname(&system);
    return hash_text(hash_text(hash_text(content, system.machine), own_variant()),
                     embedded_winrate_h);
}

static uint64_t library_key(uint64_t content) {
    g_autofree char *compiler = NULL, *complaint = NULL;
    if (!g_spawn_command_line_sync("cc --version", &compiler, &complaint, NULL, NULL))
        return portable_key(content);
    char libc[64] = "";
#ifdef _CS_GNU_LIBC_VERSION
    confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
#endif
    return hash_text(hash_text(portable_key(content), compiler), libc);
}

static bool build(const char *path, uint64_t content, bool is_large, uint64_t key, Error *error) {
    g_auto(Workshop) workshop = {0};
    g_auto(Source) after = {0};
    if (!has_compiler())
        return refuse_without_compiler(error);
    if (!workshop_init(&workshop, error))
        return false;
    const char *task = is_large ? "-DWINRATE_LARGE= -w " LINK : LINK;
    g_autoptr(GString) library = run_compiler(&workshop, own_variant(), task, path, error);
    if (!library || !source_read(&after, path, error))
        return false;
    if (after.content != content)
        return error_input(error, "it changed while it was being compiled; try again");
    g_autofree char *headers = g_strjoinv("\n", after.headers);
    return cache_write(after.own_hash, "headers", headers, strlen(headers), error) &&
           cache_write(portable_key(content + is_large), "so", library->str, library->len, error) &&
           cache_write(key, "so", library->str, library->len, error);
}

static void *open_library(const char *path, Error *error) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        error_input(error, "cannot load it (%s); %s", dlerror(),
                    program_is_on_noexec_disk(path) ? "its disk is mounted noexec, so move it"
                                                    : "build it again for this machine");
    return library;
}

void *plugin_open(const char *path, uint64_t content, bool is_large, Error *error) {
    if (g_str_has_suffix(path, ".so"))
        return open_library(path, error);
    uint64_t key = library_key(content + is_large);
    g_autofree char *cached = cache_path(key, "so", error);
    if (!cached)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(cached);
    if (program_is_on_noexec_disk(folder)) {
        error_broken(error,
                     "%s is on a disk mounted noexec, from which no library loads; set "
                     "XDG_CACHE_HOME to a folder on another disk",
                     folder);
        return NULL;
    }
    void *library = open_library(cached, error);
    return library || !build(path, content, is_large, key, error) ? library
                                                                  : open_library(cached, error);
}
