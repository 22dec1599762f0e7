#include "harness/format/utf8.h"

#include <stdbool.h>

int utf8_decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*text;
    *code = lead;
    if (lead < 0x80)
        return 1;
    int length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    bool valid = lead >= 0xc0 && lead < 0xf8;
    *code &= 0x7fU >> length;
    for (int i = 1; valid && i < length; i++) {
        valid = (text[i] & 0xc0) == 0x80;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    if (valid && *code >= least[length] && *code <= 0x10ffff && *code >> 11 != 0xd800 >> 11)
        return length;
    *code = UTF8_INVALID;
    return 1;
}
