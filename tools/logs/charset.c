#include "tools/logs/charset.h"

#include "proto/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

enum {
    TELLING_BYTES = 32,
    IDLE_CONFIDENCE = 10,
    MAX_UTF8_GROWTH = 3,
    MAX_CHARACTER_BYTES = 4,
    PIVOT_UNITS = 1024
};

struct charset {
    UConverter *file, *legacy, *utf8;
    UChar pivot[PIVOT_UNITS];
    UChar *pivot_read, *pivot_write;
};

/* ICU tells encodings of one byte apart by their language, and a table of numbers has none. So only its word
 * on UTF-16 is taken, for which it has some confidence in most bytes. Where it has no guess, it fails. */
static const char *name_of_encoding(const char *head, size_t size)
{
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, head, size < TELLING_BYTES ? (int32_t)size : TELLING_BYTES, &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    const char *name = "UTF-8";
    for (int32_t i = count; i-- > 0;)
        if (strstr(ucsdet_getName(matches[i], &status), "UTF-16") &&
            ucsdet_getConfidence(matches[i], &status) > IDLE_CONFIDENCE)
            name = ucsdet_getName(matches[i], &status);
    ucsdet_close(detector);
    return name;
}

static void on_stray_bytes(const void *context, UConverterToUnicodeArgs *conversion, const char *bytes,
                           int32_t size, UConverterCallbackReason reason, UErrorCode *status)
{
    const struct charset *charset = context;
    if (reason > UCNV_IRREGULAR)
        return;
    UChar text[MAX_CHARACTER_BYTES + 1];
    *status = U_ZERO_ERROR;
    int32_t length = ucnv_toUChars(charset->legacy, text, COUNT_OF(text), bytes, size, status);
    ucnv_cbToUWriteUChars(conversion, text, length, 0, status);
}

struct charset *charset_open(const char *head, size_t size)
{
    UErrorCode status = U_ZERO_ERROR;
    struct charset *charset = memory_zeroed(1, sizeof *charset);
    charset->file = ucnv_open(name_of_encoding(head, size), &status);
    charset->legacy = ucnv_open("windows-1252", &status);
    charset->utf8 = ucnv_open("UTF-8", &status);
    charset->pivot_read = charset->pivot_write = charset->pivot;
    assert(U_SUCCESS(status));
    if (ucnv_getType(charset->file) == UCNV_UTF8)
        ucnv_setToUCallBack(charset->file, on_stray_bytes, charset, NULL, NULL, &status);
    return charset;
}

void charset_decode(struct charset *charset, const char *bytes, size_t size, bool is_last,
                    struct buffer *text)
{
    UErrorCode status = U_ZERO_ERROR;
    size_t room = MAX_UTF8_GROWTH * (size + MAX_CHARACTER_BYTES);
    char *to = (char *)buffer_extend(text, room);
    const char *end = to + room;
    ucnv_convertEx(charset->utf8, charset->file, &to, end, &bytes, bytes + size, charset->pivot,
                   &charset->pivot_read, &charset->pivot_write, charset->pivot + PIVOT_UNITS, false,
                   (UBool)is_last, &status);
    assert(U_SUCCESS(status));
    text->size -= (size_t)(end - to);
}

void charset_close(struct charset *charset)
{
    if (!charset)
        return;
    ucnv_close(charset->file);
    ucnv_close(charset->legacy);
    ucnv_close(charset->utf8);
    free(charset);
}
