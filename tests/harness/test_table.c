#include "tests/support/testing.h"

#include <math.h>

#include "harness/output/sink.h"

static void check_written(void (*write)(Sink *), Sink sink, const char *wanted) {
    char *printed;
    size_t size;
    sink.out = open_memstream(&printed, &size);
    write(&sink);
    fclose(sink.out);
    assert_string_equal(printed, wanted);
    free(printed);
}

static void write_cells(Sink *sink) {
    static const char *const rows[][4] = {
        {"one", "深い", "12,345", "-1"}, {"one", "e\u0301|x", "7"}, {"two", "=1+1", "8", "2"}};
    sink_table(sink, NULL, NULL);
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        sink_row(sink);
        sink_cell(sink, "game", COLUMN_SECTION, "%s", rows[row][0]);
        sink_text(sink, NULL, "name", rows[row][1]);
        sink_null(sink, NULL, "unused");
        sink_object(sink, NULL, "our");
        sink_cell(sink, "wins", COLUMN_NUMBER, "%s", rows[row][2]);
        if (rows[row][3])
            sink_value(sink, NULL, "Elo", rows[row][3]);
        sink_end(sink);
        sink_end(sink);
    }
    sink_end(sink);
}

static void check_table(Format format, const char *wanted) {
    check_written(write_cells, (Sink){format, .csv_as_shown = true}, wanted);
}

static Figure show_value(Estimate estimate) {
    return figure_percent(estimate.value, 0);
}

static void write_matches(Sink *sink) {
    sink_object(sink, NULL, NULL);
    sink_count(sink, "games", "Games", 1200);
    sink_table(sink, "matches", "Matches");
    for (int players = 2; players <= 4; players += 2) {
        sink_row(sink);
        sink_players(sink, "wins", "");
        for (int player = 0; player < players; player++)
            sink_count(sink, NULL, NULL, (uint64_t)player);
        sink_end(sink);
        sink_object(sink, "old", NULL);
        sink_estimate(sink, "score", "score", (Estimate){0.5, {NAN, 1}}, show_value);
        sink_end(sink);
        sink_interval(sink, "bounds", (Interval){-1, 1});
        sink_flag(sink, "even", NULL, players == 2);
        sink_end(sink);
    }
    sink_end(sink);
    sink_end(sink);
}

TEST(one_description_serves_every_format) {
    check_written(write_matches, (Sink){FORMAT_JSON},
                  "{\"games\": 1200, \"matches\": [\n"
                  "  {\"wins\": [0, 1], \"old\": {\"score\": {\"value\": 0.5, \"low\": null, "
                  "\"high\": 1}}, \"bounds\": [-1, 1], \"even\": true},\n"
                  "  {\"wins\": [0, 1, 2, 3], \"old\": {\"score\": {\"value\": 0.5, \"low\": null, "
                  "\"high\": 1}}, \"bounds\": [-1, 1], \"even\": false}]}\n");
    check_written(write_matches, (Sink){FORMAT_CSV, .seats = 4},
                  "wins_1,wins_2,wins_3,old_score,old_score_low,old_score_high,even,wins_4\n"
                  "0,1,,0.5,,1,1,\n"
                  "0,1,2,0.5,,1,0,3\n");
    check_written(write_matches, (Sink){FORMAT_TEXT},
                  "Games: 1,200\n\nMatches\n"
                  "player  opponent  third  fourth  score\n"
                  "     0         1                   50%\n"
                  "     0         1      2       3    50%\n");
}

static void write_no_rows(Sink *sink) {
    sink_table(sink, NULL, NULL);
    sink_headings(sink);
    sink_count(sink, "games", "played", 0);
    sink_end(sink);
    sink_end(sink);
}

TEST(an_empty_table_has_its_headings) {
    check_written(write_no_rows, (Sink){FORMAT_JSON}, "[]\n");
    check_written(write_no_rows, (Sink){FORMAT_CSV}, "games\n");
    check_written(write_no_rows, (Sink){FORMAT_TEXT}, "played\n");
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
        {FORMAT_JSON, "</a>\"\\\n\xff_é", "\"\\u003c/a>\\\"\\\\\\u000a\\ufffd_é\""},
        {FORMAT_MARKDOWN, "*a* [b](c) `d` <e>", "\\*a\\* \\[b\\](c) \\`d\\` \\<e\\>"},
        {FORMAT_MARKDOWN, "_min_score_ @all #1", "\\_min_score\\_ @&#8288;all \\#&#8288;1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        g_autoptr(GString) escaped = g_string_new(NULL);
        escape_append(cases[i].text, cases[i].format, escaped);
        assert_string_equal(escaped->str, cases[i].wanted);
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
        cmocka_unit_test(one_description_serves_every_format),
        cmocka_unit_test(an_empty_table_has_its_headings),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(rounding_never_misleads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
