#include <sys/mman.h>
#include <unistd.h>

#include "harness/process/lines.h"
#include "tests/support/testing.h"

static int file_of(const char *bytes, size_t length) {
    int file = memfd_create("input", 0);
    assert_int_equal(pwrite(file, bytes, length, 0), length);
    return file;
}

static void expect_lines(const char *bytes, size_t length, const char *const *wanted) {
    Lines lines = {0};
    int file = file_of(bytes, length);
    for (; *wanted; wanted++) {
        const char *line = lines_read(&lines, file);
        require(line, "\"%.40s\" is missing", *wanted);
        assert_string_equal(line, *wanted);
    }
    assert_null(lines_read(&lines, file));
    close(file);
}

TEST(lines_lose_their_dressing) {
    static const char bytes[] = "\ufeffugiok\r\n\r\n \t\n  bestmove a1\0b2 \nno newline";
    expect_lines(bytes, sizeof bytes - 1,
                 (const char *[]){"ugiok", "bestmove a1?b2", "no newline", NULL});
}

TEST(the_rest_of_a_long_line_is_never_taken_for_a_line) {
    static const char ending[] = "bestmove a1\nnext\n";
    char *bytes = calloc((size_t)2 * LONGEST_LINE + sizeof ending, 1),
         *kept = calloc(LONGEST_LINE + 1, 1);
    require(bytes && kept, "out of memory");
    memset(kept, 'x', LONGEST_LINE);
    for (size_t length = LONGEST_LINE; length <= (size_t)2 * LONGEST_LINE;
         length += LONGEST_LINE / 4) {
        memset(bytes, 'x', length);
        memcpy(bytes + length, ending, sizeof ending);
        expect_lines(bytes, strlen(bytes), (const char *[]){kept, "next", NULL});
    }
    free(bytes);
    free(kept);
}

TEST(a_line_may_arrive_in_pieces) {
    int ends[2];
    Lines lines = {0};
    assert_int_equal(pipe(ends), 0);
    for (const char *next = "readyok\n"; *next; next++) {
        assert_null(lines_next(&lines));
        assert_int_equal(write(ends[1], next, 1), 1);
        lines_fill(&lines, ends[0]);
    }
    assert_string_equal(lines_next(&lines), "readyok");
    close(ends[0]);
    close(ends[1]);
}

TEST(keywords_are_whole_words) {
    char line[] = "name \t Piece values  value 1 value 2", *rest = line;
    assert_string_equal(line_word(&rest), "name");
    assert_string_equal(line_until(&rest, "value"), "Piece values");
    assert_string_equal(line_until(&rest, "moves"), "1 value 2");
    assert_string_equal(line_until(&rest, "moves"), "");
    assert_string_equal(line_word(&rest), "");
}

TEST(a_log_keeps_its_end_as_plain_text) {
    static const char ending[] = "\x1b[0m\xff\0caf\u00e9\r\n";
    Log log = {0};
    char noise[800];
    for (int i = 0; i < 3; i++)
        log_add(&log, memset(noise, 'a' + i, sizeof noise), sizeof noise);
    log_add(&log, ending, sizeof ending - 1);
    Error error = {.message = "crashed"};
    log_explain(&log, "log", sizeof log.bytes, &error);
    assert_contains(error.message, "crashed; its log ends:\nbbb");
    assert_string_equal(strrchr(error.message, '[') - 3, "cc?[0m??caf\u00e9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_lose_their_dressing),
        cmocka_unit_test(the_rest_of_a_long_line_is_never_taken_for_a_line),
        cmocka_unit_test(a_line_may_arrive_in_pieces),
        cmocka_unit_test(keywords_are_whole_words),
        cmocka_unit_test(a_log_keeps_its_end_as_plain_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
