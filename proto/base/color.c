#include "proto/base/color.h"

#include <stdlib.h>
#include <string.h>

bool color_parse(const char *text, size_t length, struct color *color)
{
    size_t digits = length - 1;
    if ((digits != 3 && digits != 6 && digits != 8) || text[0] != '#' ||
        strspn(text + 1, "0123456789abcdefABCDEF") != digits)
        return false;
    uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 3)
        value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    *color = color_unpack(digits == 8 ? value : value << 8 | 0xff);
    return true;
}
