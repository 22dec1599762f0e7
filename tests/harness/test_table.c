#include "tests/support/testing.h"

#include <math.h>

#include "engine/base/text.h"
#include "harness/output/escape.h"
#include "harness/support/figure.h"
#include "harness/output/table.h"

static void check_printed(Text *text, const char *wanted) {
    Error error;
    char *printed = text_finish(text, &error);
    require(printed, "%s", error.message);
    assert_string_equal(printed, wanted);
    free(printed);
}

static void check_table(Format format, const char *wanted) {
    static const char *const rows[][5] = {{"one", "深い", "", "12,345", "-1"},
                                          {"one", "e\u0301|x", "", "7", ""},
                                          {"two", "=1+1", "", "8", "2"}};
    Table table = {0};
    table_column(&table, "game", COLUMN_SECTION);
    table_column(&table, "name", COLUMN_TEXT);
    table_column(&table, "unused", COLUMN_TEXT);
    table_numbers(&table, (const char *[]){"our\nwins", "our\nElo", NULL});
    for (size_t cell = 0; cell < 5 * COUNT_OF(rows); cell++)
        table_cell(&table, "%s", rows[cell / 5][cell % 5]);
    Text text;
    Error error;
    require(text_begin(&text, &error) && table_finish(&table, format, text.out, &error), "%s",
            error.message);
    check_printed(&text, wanted);
}

TEST(a_table_prints_in_each_format) {
    check_table(FORMAT_TEXT, "      --- our ---\n"
                             "name    wins  Elo\n"
                             "one\n"
                             "深い  12,345   -1\n"
                             "e\u0301|x        7\n"
                             "\n"
                             "two\n"
                             "=1+1       8    2\n");
    check_table(FORMAT_MARKDOWN, "| game | name | our wins | our Elo |\n"
                                 "|---|---|--:|--:|\n"
                                 "| one | 深い | 12,345 | -1 |\n"
                                 "| one | e\u0301\\|x | 7 |  |\n"
                                 "| two | =1+1 | 8 | 2 |\n");
    check_table(FORMAT_CSV, "game,name,unused,our wins,our Elo\n"
                            "one,深い,,\"12,345\",-1\n"
                            "one,e\u0301|x,,7,\n"
                            "two,'=1+1,,8,2\n");
}

TEST(text_stays_text) {
    static const struct {
        Format format;
        const char *text, *wanted;
    } cases[] = {
        {FORMAT_TEXT, "a\033[2J\nb\xff\xe2\x80\xae", "a\uFFFD[2J b\uFFFD\uFFFD"},
        {FORMAT_HTML, "<b>&\"x'\1", "&#60;b&#62;&#38;&#34;x&#39;\uFFFD"},
        {FORMAT_CSV, " @a,\"b\"", "\"' @a,\"\"b\"\"\""},
        {FORMAT_CSV, "a-b", "a-b"},
        {FORMAT_MARKDOWN, "*a* [b](c) `d` <e>", "\\*a\\* \\[b\\](c) \\`d\\` \\<e\\>"},
        {FORMAT_MARKDOWN, "_min_score_ @all #1", "\\_min_score\\_ @&#8288;all \\#&#8288;1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text;
        Error error;
        require(text_begin(&text, &error), "%s", error.message);
        escape_print(cases[i].text, cases[i].format, text.out);
        check_printed(&text, cases[i].wanted);
    }
}

#define assert_figure(figure, wanted) assert_true(strcmp((figure).text, wanted) == 0)

TEST(rounding_never_misleads) {
    assert_figure(figure_percent(0.99996, 1), "99.996%");
    assert_figure(figure_percent(1, 1), "100%");
    assert_figure(figure_percent_range(0.0002, 0.25, 1), "0.02–25.0%");
    assert_figure(figure_percent(NAN, 1), "");
    assert_figure(figure_signed(-0.4, 0), "0");
    assert_figure(figure_seconds(0.0009996), "1.00 ms");
    assert_figure(figure_seconds(46447.9), "12.9 h");
    assert_figure(figure_counted(1002003, "match"), "1,002,003 matches");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_prints_in_each_format),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(rounding_never_misleads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
