#include "tools/logs/round_rate.h"

#include "proto/base/memory.h"
#include "proto/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* "25", "29,97" or "30000/1001". 0 unless it is one. */
static double rate_at(const char *digits)
{
    size_t length = strspn(digits, "0123456789.,");
    while (length > 0 && !isdigit((unsigned char)digits[length - 1]))
        length--;
    double rate;
    if (!text_to_number(digits, length, &rate))
        return 0;
    if (digits[length] == '/' && isdigit((unsigned char)digits[length + 1]))
        rate /= strtod(digits + length + 1, NULL);
    return rate > 0 && rate < 1e6 ? rate : 0;
}

/* The number that follows a label, with nothing between but marks, a unit or a small word. */
static double rate_after(const char *at)
{
    static const char *const fillers[] = {"fps", "hz", "of", "is"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        at += strspn(at, " \t,;:=()[]\"");
        at += strncasecmp(at, fillers[i], strlen(fillers[i])) == 0 ? strlen(fillers[i]) : 0;
    }
    return rate_at(at + strspn(at, " \t,;:=()[]\""));
}

static double rate_before(const char *line, const char *word)
{
    while (word > line && strchr(" \t,;", word[-1]))
        word--;
    while (word > line && (isdigit((unsigned char)word[-1]) || strchr(".,/", word[-1])))
        word--;
    return rate_at(word + strspn(word, ".,/"));
}

double round_rate_in(const char *line)
{
    static const char *const labels[] = {"framerate", "frame rate", "frame_rate"};
    static const char *const units[] = {"fps", "frames per second"};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const char *word = strcasestr(line, labels[i]);
        double rate = word ? rate_after(word + strlen(labels[i])) : 0;
        if (rate > 0)
            return rate;
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const char *word = strcasestr(line, units[i]);
        if (!word)
            continue;
        const char *end = word + strlen(units[i]);
        double before = rate_before(line, word);
        double after = rate_after(end);
        bool ends_phrase = *end && strchr(",;)", *end) && before > 0;
        return ends_phrase || after == 0 ? before : after;
    }
    return 0;
}
