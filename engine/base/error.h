// A function that can fail returns false or NULL and fills in an Error; only main prints it.
// A message names the place, the cause and the fix, in lower case and with no full stop:
//     a.json: matches[2].seats: found "fxed"; allowed: rotate, fixed; did you mean "fixed"?
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { ERROR_INPUT, ERROR_BROKEN, ERROR_INTERRUPTED } ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[2048];
} Error;

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

void error_write(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);
void error_write_before(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_append(Error *error, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_false(void) {
    return false;
}

// These are all false, visibly so to the compiler, for `return error_input(...)`.
#define error_input(error, ...) (error_write(error, ERROR_INPUT, __VA_ARGS__), error_false())
#define error_broken(error, ...) (error_write(error, ERROR_BROKEN, __VA_ARGS__), error_false())
#define error_memory(error) error_broken(error, "out of memory; use fewer threads or less memory")
#define error_interrupted(error) \
    (error_write(error, ERROR_INTERRUPTED, "interrupted"), error_false())
// Puts "PLACE: " before the message.
#define error_at(error, ...) (error_write_before(error, __VA_ARGS__), error_false())

// Appends the allowed names, and a "did you mean" if one of them is close to `found`.
void error_suggest(Error *error, const char *found, const char *const *allowed, size_t count);

// calloc and strdup that report their failure.
void *allocate(size_t count, size_t size, Error *error) __attribute__((malloc));
char *duplicate(const char *text, Error *error) __attribute__((malloc));
