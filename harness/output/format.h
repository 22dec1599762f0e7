#pragma once

// Writers leave errors on their FILE; whoever opened it checks it once, at the end.
typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_LATEX,
    FORMAT_HTML
} Format;
