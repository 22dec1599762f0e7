#include "harness/identity/observer.h"

#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "harness/process/watch.h"
#include "harness/support/program.h"

typedef struct {
    Manifest *manifest;
    PlanFile *row;
} Suspect;

struct Observer {
    Plan *plan;
    GPtrArray *manifests;
    GHashTable *written; // hashes of the paths that any program wrote
    GArray *suspects;    // rows that have changed, unless their reader turns out to write them
    bool has_warned;
    int socket;
    pthread_t receiver; // so that no program waits while the writer hashes or commits
    pthread_mutex_t lock;
    GPtrArray *arrived; // Sightings
};

// False once the socket is shut down. The caller has the lock.
static bool receive(Observer *observer) {
    Sighting sighting;
    ssize_t size;
    while ((size = recv(observer->socket, &sighting, sizeof sighting, MSG_DONTWAIT)) > 0)
        g_ptr_array_add(observer->arrived, g_memdup2(&sighting, (size_t)size));
    return size != 0;
}

static void *keep_receiving(void *context) {
    Observer *observer = context;
    for (bool is_open = true; is_open;) {
        poll(&(struct pollfd){observer->socket, POLLIN}, 1, -1);
        pthread_mutex_lock(&observer->lock);
        is_open = receive(observer);
        pthread_mutex_unlock(&observer->lock);
    }
    return NULL;
}

Observer *observer_start(GPtrArray *manifests, Error *error) {
    Plan *plan = manifest_of(manifests, 1)->plan;
    Observer *observer = g_new(Observer, 1);
    *observer = (Observer){plan,
                           manifests,
                           g_hash_table_new(NULL, NULL),
                           g_array_new(false, false, sizeof(Suspect)),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .arrived = g_ptr_array_new_with_free_func(g_free)};
    int ends[2];
    if (!plan_has_engines(plan))
        return observer;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        observer->socket = ends[0];
        if (!(errno = pthread_create(&observer->receiver, NULL, keep_receiving, observer))) {
            plan->sightings = ends[1];
            return observer;
        }
    }
    error_broken(error, "cannot watch the programs' files: %m; raise the limit with ulimit");
    observer_free(observer);
    return NULL;
}

void observer_free(Observer *observer) {
    if (observer->plan->sightings) {
        shutdown(observer->socket, SHUT_RD);
        pthread_join(observer->receiver, NULL);
        close(observer->socket);
        close(observer->plan->sightings);
        observer->plan->sightings = 0;
    }
    g_hash_table_unref(observer->written);
    g_array_unref(observer->suspects);
    g_ptr_array_unref(observer->arrived);
    g_free(observer);
}

// Or lies in a folder that a program made.
static bool is_written(const Observer *observer, const char *path) {
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        if (g_hash_table_contains(observer->written,
                                  GSIZE_TO_POINTER(hash_bytes(0, path, (size_t)(end - path)))))
            return true;
    }
    return false;
}

static void note_reading(Observer *observer, Manifest *manifest, const char *path, Use use,
                         uint64_t stamp) {
    PlanFile was = manifest_recall(manifest, path);
    if (was.content == CONTENT_WRITTEN)
        return;
    // What one program writes before another reads it is a message, and no input.
    PlanFile now = !was.modified && is_written(observer, path)
                       ? (PlanFile){.content = CONTENT_WRITTEN}
                       : manifest_look(manifest, path, stamp);
    if (now.content == CONTENT_WRITTEN) {
        if (was.reader)
            manifest_put(manifest, path, now);
        return;
    }
    now.names =
        use == USE_OPEN && stamp == STAMP_NO_FILE && !was.names ? contents_list(path) : NULL;
    bool is_changed = now.content == CONTENT_UNKNOWN ||
                      (was.content != CONTENT_UNKNOWN && was.content != now.content);
    bool is_telling = now.content != CONTENT_OTHER || now.variables || now.names || *path != '/';
    if (!is_changed && !is_telling)
        return;
    PlanFile *row = g_tree_lookup(manifest->files, path);
    if (!row || (now.names && !is_changed))
        row = manifest_put(manifest, path, is_changed ? was : now);
    row->is_updated |= use == USE_UPDATE;
    if (is_changed)
        g_array_append_vals(observer->suspects, &(Suspect){manifest, row}, 1);
}

static void note_unseen(Observer *observer, Manifest *manifest, const char *reason) {
    if (g_tree_lookup(manifest->files, ROW_OF_UNSEEN))
        return;
    manifest_put(manifest, ROW_OF_UNSEEN, (PlanFile){.content = CONTENT_OTHER, .names = reason});
    for (guint i = 0; i < manifest->words->len; i++) {
        const char *path = manifest_word(manifest, i)->path;
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            note_reading(observer, manifest, path, USE_STAT, 0);
    }
    if (!manifest->lists_files && !observer->has_warned)
        fprintf(stderr,
                "winrate: cannot watch what %.200s reads (%s); the games of such a program are not "
                "resumed, reused, merged or pooled unless it lists its `files`\n",
                manifest->label, reason);
    observer->has_warned |= !manifest->lists_files;
}

// A referee that runs a bot's program, or checks that its script is there, does not depend on it.
static bool pass_to_bots(Observer *observer, const Sighting *sighting) {
    bool is_passed = false;
    for (guint i = observer->plan->variants->len; i < observer->manifests->len; i++) {
        Manifest *bot = observer->manifests->pdata[i];
        for (guint j = 0; j < bot->words->len; j++) {
            const Word *word = manifest_word(bot, j);
            if (g_strcmp0(word->path, sighting->path) != 0 ||
                (word->role != WORD_PROGRAM && sighting->use != USE_STAT))
                continue;
            note_reading(observer, bot, word->path, sighting->use, sighting->stamp);
            is_passed = true;
        }
    }
    return is_passed;
}

static void note(Observer *observer, const Sighting *sighting) {
    Manifest *manifest = manifest_of(observer->manifests, sighting->reader);
    const char *path = sighting->path;
    const PlanFile *row = g_tree_lookup(manifest->files, path);
    char found[PATH_MAX];
    if (sighting->use == USE_UNSEEN) {
        note_unseen(observer, manifest, path);
    } else if (sighting->use == USE_WRITE) {
        g_hash_table_add(observer->written, GSIZE_TO_POINTER(hash_bytes(0, path, strlen(path))));
        if (row && !row->is_declared && row->content != CONTENT_WRITTEN)
            manifest_put(manifest, path, (PlanFile){.content = CONTENT_WRITTEN});
    } else if ((guint)sighting->reader > observer->plan->variants->len ||
               !pass_to_bots(observer, sighting)) {
        g_autofree char *name = g_strconcat(ON_PATH, basename(path), NULL);
        if (sighting->use == USE_RUN && !is_written(observer, path) &&
            program_find("/", basename(path), found) == 0 && g_str_equal(found, path))
            note_reading(observer, manifest, name, USE_RUN, sighting->stamp);
        if (!is_system_path(path))
            note_reading(observer, manifest, path, sighting->use, sighting->stamp);
    }
}

static void note_arrivals(Observer *observer) {
    if (!observer->plan->sightings)
        return;
    pthread_mutex_lock(&observer->lock);
    receive(observer);
    g_autoptr(GPtrArray) sightings = observer->arrived;
    observer->arrived = g_ptr_array_new_with_free_func(g_free);
    pthread_mutex_unlock(&observer->lock);
    for (guint i = 0; i < sightings->len; i++)
        note(observer, sightings->pdata[i]);
}

bool observer_check(Observer *observer, Error *error) {
    note_arrivals(observer);
    for (guint i = 0; i < observer->manifests->len; i++) {
        Manifest *manifest = observer->manifests->pdata[i];
        PlanFile *row;
        FOR_EACH_ROW (row, manifest)
            if (row->modified &&
                contents_look(manifest->disk, row->path, 0).content != row->content)
                g_array_append_vals(observer->suspects, &(Suspect){manifest, row}, 1);
    }
    for (guint i = 0; i < observer->suspects->len; i++) {
        note_arrivals(observer); // a write is reported before it is done
        Suspect suspect = g_array_index(observer->suspects, Suspect, i);
        if (suspect.row->is_updated && !suspect.row->is_declared)
            manifest_put(suspect.manifest, suspect.row->path,
                         (PlanFile){.content = CONTENT_WRITTEN});
        if (suspect.row->content != CONTENT_WRITTEN)
            return error_broken(error, "%s %s during the run%s", suspect.row->path,
                                suspect.row->content == CONTENT_MISSING ? "appeared" : "changed",
                                suspect.manifest->folder ? " (if it may, list it under writes)"
                                                         : "");
    }
    g_array_set_size(observer->suspects, 0);
    return true;
}
