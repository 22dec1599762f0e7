// From a file's bytes to a tree: encodings, syntax and exact numbers.
#include "tests/support/testing.h"

#include "harness/config/files.h"
#include "harness/config/tree.h"
#include "harness/support/words.h"

#define BYTES(literal) literal, sizeof(literal) - 1

TEST(a_byte_order_mark_and_line_endings_change_nothing) {
    static const struct {
        const char *bytes;
        size_t length;
    } files[] = {
        {BYTES("{\xce\xa9\xf0\x9f\x8e\xb2\n")},
        {BYTES("\xef\xbb\xbf{\xce\xa9\xf0\x9f\x8e\xb2\r\n")},
        {BYTES("{\xce\xa9\xf0\x9f\x8e\xb2\r")},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Error error;
        char *text = source_decode("a", files[i].bytes, files[i].length, &error);
        require(text, "file %zu: %s", i, error.message);
        assert_string_equal(text, "{\u03a9\U0001f3b2\n");
        free(text);
    }
}

TEST(other_encodings_are_placed_and_get_their_cure) {
    static const struct {
        const char *bytes;
        size_t length;
        const char *message;
    } files[] = {
        {BYTES("{\n\"\xc3\xa9t\xe9\""), "a:2:4: found bytes that are not UTF-8"},
        {BYTES("{\xe2\x82"), "a:1:2: found bytes"},
        {BYTES("{ }\0x"), "a:1:4: found a NUL byte"},
        {BYTES("\xef\xbb\xbf{\r\n\xed\xa0\x80"), "a:2:1: found bytes"},
        {BYTES("\xff\xfe{\0}\0"), "a:1:1: found bytes"},
        {BYTES("{\0}\0"), "a:1:2: found a NUL byte"},
        {BYTES("\0\0\0{\0\0\0}"), "a:1:1: found a NUL byte"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Error error;
        assert_null(source_decode("a", files[i].bytes, files[i].length, &error));
        assert_contains(error.message, files[i].message);
        assert_contains(error.message, "iconv -f UTF-16 -t UTF-8 'a'");
    }
}

TEST(syntax_errors_name_the_place_and_the_fix) {
    static const char *const cases[][2] = {
        {"", "a:1:1: found the end of the file"},
        {"[1]", "a:1:1: found [; expected a config"},
        {"{} x", "a:1:4: found x; expected nothing after"},
        {"{\"a\": 1\n \"b\": 2}", "a:2:2: found a string; expected a comma or }"},
        {"{\"a\": [1}", "a:1:9: found }; expected a comma or ]"},
        {"{\"a\": [1,,]}", "a:1:10: found ,; expected a value"},
        {"{,}", "a:1:2: found ,"},
        {"{\"a\" 1}", "a:1:6: found 1; expected a colon"},
        {"{seed: 1}", "a:1:2: found seed; expected a \"key\" in double quotes"},
        {"{'a': 1}", "only straight double quotes"},
        {"{\u201ca\u201d: 1}", "only straight double quotes"},
        {"{/*\u03a9*/\"\u03a9\": True}", "a:1:12: found True"},
        {"{\"a\": NaN}", "found NaN"},
        {"{\"a\": 010}", "found 010"},
        {"{\"a\": 1.}", "found 1.;"},
        {"{\"a\": \"C:\\users\"}", "a:1:10: found the broken escape \\u; write a backslash as"},
        {"{\"a\": \"x\\u0000y\"}", "a:1:9: found \\u0000"},
        {"{\"a\": \"\\ud83c\"}", "found \\ud83c, which is not a character"},
        {"{\"a\": \"\\", "broken escape"},
        {"{\"a\": \"b\n}", "a:1:7: this string does not end"},
        {"{\"a\": \"\t\"}", "U+0009"},
        {"{ /* a }", "a:1:3: this comment never ends"},
        {"{\"a\": [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested too deeply; allowed: 32"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        require(!tree_parse("a", cases[i][0], &error), "read %s", cases[i][0]);
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(comments_and_commas_go_but_strings_stay) {
    Error error;
    const char *text = "// a\n{\"a\": /* \" */ \"x//y\\\\\", # b\n"
                       "\u00a0\"b\": [\"/*,]\\\"\\ud83c\\udfb2\", /**/ ], } // c";
    g_autoptr(cJSON) root = tree_parse("a", text, &error);
    require(root, "%s", error.message);
    char *printed = cJSON_PrintUnformatted(root);
    assert_string_equal(printed, "{\"a\":\"x//y\\\\\",\"b\":[\"/*,]\\\"\U0001f3b2\"]}");
    free(printed);
}

TEST(only_exactly_whole_numbers_become_digits) {
    static const char *const cases[][2] = {
        {"3.0", "3"},
        {"1e6", "1000000"},
        {"-0.0", "0"},
        {"0.25e2", "25"},
        {"2.9"},
        {"1e999"},
        {"1e-999"},
        {"2.0000000000000000001"},
        {"9007199254740993"},
        {"18446744073709551615"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        char text[64];
        snprintf(text, sizeof text, "{\"a\": %s}", cases[i][0]);
        g_autoptr(cJSON) root = tree_parse("a", text, &error);
        require(root, "%s", error.message);
        g_autofree char *word = tree_plain_word(root->child);
        assert_string_equal(word, cases[i][1] ? cases[i][1] : cases[i][0]);
    }
}

// Whatever the scan lets through, cJSON must read; a disagreement would be an error with no cause.
TEST(the_scan_and_cjson_agree_on_damaged_text) {
    static const char clean[] =
        "{\"a\": [1.5e+3, -0, true, null, {},], /* b */ \"\\u00e9\\n\": \"\",}";
    static const char damage[] = "{}[],:\"\\/*#\n 01-+.eud8";
    Rng rng = rng_stream(1, 0, 0);
    int accepted = 0;
    for (int i = 0; i < SAMPLES(20000); i++) {
        char text[sizeof clean];
        memcpy(text, clean, sizeof clean);
        for (int hits = 1 + rng_below(&rng, 3); hits > 0; hits--)
            text[rng_below(&rng, sizeof clean - 1)] = damage[rng_below(&rng, sizeof damage - 1)];
        Error error = {0};
        g_autoptr(cJSON) root = tree_parse("a", text, &error);
        require(root || strstr(error.message + strlen("a:1:1: "), "; "), "cJSON refuses %s", text);
        accepted += root != NULL;
    }
    assert_true(accepted > SAMPLES(500));
}

TEST(words_split_as_in_a_shell) {
    static const char *const wanted[] = {"a b", "$HOME", "", "it's", "x\"\\n", "*"};
    Error error;
    char **words = words_split(" a\\ b\t'$HOME' \"\" it\"'\"s \"x\\\"\\n\" * ", &error);
    require(words, "%s", error.message);
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_string_equal(words[i], wanted[i]);
    assert_null(words[COUNT_OF(wanted)]);
    free(words);
    assert_null(words_split("a 'b", &error));
    assert_contains(error.message, "unclosed '");
}

TEST(printed_words_read_back) {
    static const char letters[] = "a '\"\\$\n=";
    Rng rng = rng_stream(2, 0, 0);
    for (int i = 0; i < SAMPLES(2000); i++) {
        char word[8] = {0};
        for (int at = rng_below(&rng, sizeof word); at > 0; at--)
            word[at - 1] = letters[rng_below(&rng, sizeof letters - 1)];
        Error error;
        GString *text = g_string_new(NULL);
        words_append(text, (char *[]){word, NULL});
        char *printed = g_string_free(text, false), **words = words_split(printed, &error);
        require(words && words[0] && !words[1], "%s is not one word", printed);
        assert_string_equal(words[0], word);
        free(words);
        free(printed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_and_line_endings_change_nothing),
        cmocka_unit_test(other_encodings_are_placed_and_get_their_cure),
        cmocka_unit_test(syntax_errors_name_the_place_and_the_fix),
        cmocka_unit_test(comments_and_commas_go_but_strings_stay),
        cmocka_unit_test(only_exactly_whole_numbers_become_digits),
        cmocka_unit_test(the_scan_and_cjson_agree_on_damaged_text),
        cmocka_unit_test(words_split_as_in_a_shell),
        cmocka_unit_test(printed_words_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
