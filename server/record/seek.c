/* The part of a replayer that finds where to start. */
#include "proto/base/text.h"
#include "server/record/replayer.h"

#include <string.h>
#include <time.h>

enum {
    SECONDS_PER_DAY = 86400,
    SECONDS_PER_WEEK = 7 * SECONDS_PER_DAY,
    FIRST_MONDAY_S = 4 * SECONDS_PER_DAY
};

/* Local seconds from 1970, or any that are a whole number of periods from them. */
struct moment_sought {
    int64_t local_s, period_s;
};

struct stretch {
    int64_t first_tick, ticks; /* -1 ticks if the segment cannot be read */
    struct wall_time start;
};

static struct stretch measure(const char *path)
{
    struct stretch stretch = {.ticks = -1};
    struct segment_reader reader = {0};
    struct error ignored;
    segment_open(&reader, path, &ignored);
    struct record record;
    for (enum segment_news news; (news = segment_next(&reader, &record)) != SEGMENT_END;) {
        if (news == SEGMENT_RECORD && stretch.ticks < 0 && record.type == RECORD_TIME)
            stretch = (struct stretch){record.tick, 0, journal_read_time(record)};
        if (news == SEGMENT_RECORD && stretch.ticks >= 0 && record.tick > stretch.first_tick)
            stretch.ticks = record.tick - stretch.first_tick;
    }
    segment_reader_free(&reader);
    return stretch;
}

static bool parse_moment(const char *text, struct moment_sought *sought)
{
    static const char *const forms[] = {"%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%a %H:%M", "%H:%M"};
    static const int64_t periods[] = {0, 0, SECONDS_PER_WEEK, SECONDS_PER_DAY};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm parts = {.tm_year = 70, .tm_mday = 1};
        const char *rest = strptime(text, forms[i], &parts);
        if (rest && *rest)
            rest = strptime(rest, ":%S", &parts);
        if (!rest || *rest)
            continue;
        int64_t weekday_s = periods[i] == SECONDS_PER_WEEK
                                ? FIRST_MONDAY_S + (parts.tm_wday + 6) % 7 * (int64_t)SECONDS_PER_DAY
                                : 0;
        *sought = (struct moment_sought){timegm(&parts) + weekday_s, periods[i]};
        return true;
    }
    return false;
}

/* How many ticks into the segment, or -1. A moment up to a minute before it, as "14:32" may be, is its start.
 */
static int64_t ticks_into(struct stretch stretch, struct moment_sought sought, int64_t grace_s)
{
    int64_t after_s =
        sought.local_s - (stretch.start.utc_us / US_PER_SECOND + stretch.start.offset_s) + grace_s;
    if (sought.period_s)
        after_s = (after_s % sought.period_s + sought.period_s) % sought.period_s;
    int64_t ticks = after_s > grace_s ? (after_s - grace_s) * TICKS_PER_SECOND : 0;
    return after_s >= 0 && ticks < stretch.ticks ? ticks : -1;
}

static int64_t find_moment(struct replayer *r, struct moment_sought sought)
{
    int64_t nearly = -1;
    size_t nearly_in = 0;
    for (size_t i = r->segment_count; i-- > 0;) {
        struct stretch stretch = measure(r->paths[i]);
        r->next_segment = i;
        if (ticks_into(stretch, sought, 0) >= 0)
            return ticks_into(stretch, sought, 0);
        if (ticks_into(stretch, sought, 59) < 0 && nearly >= 0)
            break;
        if (ticks_into(stretch, sought, 59) >= 0) {
            nearly = 0;
            nearly_in = i;
        }
    }
    r->next_segment = nearly_in;
    return nearly;
}

/* Time during which the daemon was not running does not count. */
static int64_t find_offset(struct replayer *r, int64_t ticks)
{
    for (; r->next_segment < r->segment_count; r->next_segment++) {
        int64_t length = measure(r->paths[r->next_segment]).ticks;
        if (ticks < length)
            return ticks;
        ticks -= length > 0 ? length : 0;
    }
    return -1;
}

bool replayer_seek(struct replayer *r, const char *when, struct error *error)
{
    if (!when)
        return true;
    double offset_s;
    struct moment_sought sought;
    int64_t ticks;
    if (text_to_number(when, strlen(when), &offset_s) && offset_s >= 0 && offset_s < 1e10)
        ticks = offset_s > 0 ? find_offset(r, (int64_t)(offset_s * TICKS_PER_SECOND)) : 0;
    else if (parse_moment(when, &sought))
        ticks = find_moment(r, sought);
    else
        return error_set(error,
                         "--from takes seconds, or a time such as 14:32, \"sat 14:32\" or \"2026-12-26 "
                         "14:32:10\"; not \"%s\"",
                         when);
    if (ticks < 0)
        return error_set(error, "the recording does not cover %s", when);

    void (*on_input)(void *, const struct input *) = r->on_input;
    r->on_input = NULL;
    while (r->ticks < ticks && replayer_step(r))
        continue;
    r->on_input = on_input;
    r->ticks = 0;
    return true;
}

int64_t replayer_ticks_left(const struct replayer *r)
{
    int64_t left = 0;
    for (size_t i = r->next_segment - (r->next_segment > 0); i < r->segment_count; i++) {
        struct stretch stretch = measure(r->paths[i]);
        int64_t played = i < r->next_segment && r->engine ? engine_now(r->engine) - stretch.first_tick : 0;
        left += stretch.ticks > played ? stretch.ticks - played : 0;
    }
    return left;
}
