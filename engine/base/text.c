#include "engine/base/text.h"

#include <stdarg.h>
#include <stdlib.h>

bool text_begin(Text *text, Error *error) {
    *text = (Text){0};
    text->out = open_memstream(&text->bytes, &text->length);
    return text->out || error_memory(error);
}

char *text_finish(Text *text, Error *error) {
    bool whole = !ferror(text->out);
    if (fclose(text->out) == 0 && whole && text->bytes)
        return text->bytes;
    free(text->bytes);
    error_memory(error);
    return NULL;
}

char *text_printf(Error *error, const char *format, ...) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(text.out, format, arguments);
    va_end(arguments);
    return text_finish(&text, error);
}
