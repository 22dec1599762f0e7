#include "strategies/learner/weights.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// The weights follow this, and then a checksum of all that came before. Numbers are little-endian.
typedef struct {
    char magic[WEIGHTS_MAGIC_SIZE];
    uint32_t version, inputs, slots, width, layers;
    char game[256]; // padded with zeros
} Header;

_Static_assert(sizeof(Header) == 292, "the header has no padding");

static size_t file_size(const Shape *shape) {
    return sizeof(Header) + shape_weights(shape) * sizeof(float) + sizeof(uint64_t);
}

// From this machine's byte order to the file's, or back.
static void copy_floats(void *to, const void *from, size_t count) {
    for (size_t at = 0; at < count * sizeof(float); at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)from + at, sizeof bits);
        bits = htole32(bits);
        memcpy((char *)to + at, &bits, sizeof bits);
    }
}

static uint64_t checksum(const uint8_t *bytes, size_t size) {
    return htole64(hash_bytes(0, bytes, size - sizeof(uint64_t)));
}

uint8_t *weights_encode(const Network *network, const Game *game, size_t *size, Error *error) {
    const Shape *shape = &network->shape;
    if (strlen(game->spec) >= sizeof(Header){0}.game) {
        error_input(error, "a weights file has room for a game's spec of %zu bytes; shorten %s",
                    sizeof(Header){0}.game - 1, game->spec);
        return NULL;
    }
    *size = file_size(shape);
    uint8_t *bytes = allocate(*size, 1, error);
    if (!bytes)
        return NULL;
    Header header = {.version = htole32(WEIGHTS_VERSION),
                     .inputs = htole32(shape->inputs),
                     .slots = htole32(shape->slots),
                     .width = htole32(shape->width),
                     .layers = htole32(shape->layers)};
    memcpy(header.magic, WEIGHTS_MAGIC, sizeof header.magic);
    snprintf(header.game, sizeof header.game, "%s", game->spec);
    memcpy(bytes, &header, sizeof header);
    copy_floats(bytes + sizeof header, network->weights, shape_weights(shape));
    uint64_t sum = checksum(bytes, *size);
    memcpy(bytes + *size - sizeof sum, &sum, sizeof sum);
    return bytes;
}

static bool damaged(Error *error, const char *sign) {
    return error_input(error, "the weights are damaged: %s; copy the file again or train anew",
                       sign);
}

static bool truncated(Error *error, size_t size) {
    return error_input(
        error, "the weights are truncated after %zu bytes; copy the file again or train anew",
        size);
}

// Checks what the first sizeof(Header) bytes and the file's size can tell.
static bool parse_header(const uint8_t *bytes, size_t size, Header *header, Shape *shape,
                         Error *error) {
    *header = (Header){0};
    if (size == 0)
        return error_input(error, "the file is empty; `winrate train` makes a weights file");
    memcpy(header, bytes, size < sizeof *header ? size : sizeof *header);
    if (memcmp(bytes, WEIGHTS_MAGIC, size < WEIGHTS_MAGIC_SIZE ? size : WEIGHTS_MAGIC_SIZE) != 0)
        return error_input(error, "not a weights file; `winrate train` makes one");
    if (le32toh(header->version) > WEIGHTS_VERSION)
        return error_input(error,
                           "the weights have format version %u, but this winrate reads only up to "
                           "version %d; use a newer winrate",
                           le32toh(header->version), WEIGHTS_VERSION);
    if (size < sizeof *header)
        return truncated(error, size);
    uint32_t inputs = le32toh(header->inputs), slots = le32toh(header->slots);
    uint32_t width = le32toh(header->width), layers = le32toh(header->layers);
    if (!header->version || inputs > MAX_INPUTS || slots > MAX_SLOTS || layers > MAX_LAYERS ||
        width > MAX_WIDTH || !width || width % WIDTH_STEP || header->game[sizeof header->game - 1])
        return damaged(error, "their header is impossible");
    *shape = (Shape){(int)inputs, (int)slots, (int)width, (int)layers};
    if (size < file_size(shape))
        return truncated(error, size);
    return size == file_size(shape) || damaged(error, "bytes follow their end");
}

bool weights_parse(const uint8_t *bytes, size_t size, const Game *game, Network *network,
                   Error *error) {
    Header header;
    Shape shape;
    if (!parse_header(bytes, size, &header, &shape, error))
        return false;
    uint64_t sum = checksum(bytes, size);
    if (memcmp(&sum, bytes + size - sizeof sum, sizeof sum) != 0)
        return damaged(error, "their checksum is wrong");
    if (strcmp(header.game, game->spec) != 0)
        return error_input(error,
                           "the weights belong to %s, not to %s; play that game, or make weights "
                           "for this one with `winrate train`",
                           header.game, game->spec);
    Shape wanted = network_shape(game, shape.width, shape.layers);
    if (shape.inputs != wanted.inputs || shape.slots != wanted.slots)
        return error_input(error,
                           "the weights have %d inputs and %d outputs, but %s has %d and %d; "
                           "train anew",
                           shape.inputs, shape.slots, game->spec, wanted.inputs, wanted.slots);
    if (!network_create(network, shape, error))
        return false;
    size_t count = shape_weights(&shape);
    copy_floats(network->weights, bytes + sizeof header, count);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(network->weights[i])) {
            network_destroy(network);
            return damaged(error, "one is not a finite number");
        }
    return true;
}

static bool unreadable(Error *error) {
    return error_input(error, "cannot read the weights: %s", strerror(errno));
}

// The header comes first, so that a huge file of another kind is not read whole.
static bool load_open(int file, const Game *game, Network *network, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return unreadable(error);
    if (!S_ISREG(status.st_mode))
        return error_input(error, "not a regular file; name the --out file of `winrate train`");
    size_t size = (size_t)status.st_size;
    uint8_t start[sizeof(Header)] = {0};
    Header header;
    Shape shape;
    if (pread(file, start, sizeof start, 0) < 0)
        return unreadable(error);
    if (!parse_header(start, size, &header, &shape, error))
        return false;
    uint8_t *bytes = allocate(size, 1, error);
    if (!bytes)
        return false;
    ssize_t length = read(file, bytes, size);
    bool ok =
        length < 0 ? unreadable(error) : weights_parse(bytes, (size_t)length, game, network, error);
    free(bytes);
    return ok;
}

bool weights_load(const char *path, const Game *game, Network *network, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not hang the program
    bool ok = file < 0 ? unreadable(error) : load_open(file, game, network, error);
    if (file >= 0)
        close(file);
    return ok || error_at(error, "%s", path);
}
