#include "server/track/strays.h"

#include "proto/base/text.h"
#include "server/track/dialect.h"

#include <stdlib.h>

enum { RECENT_TICKS = 5 * TICKS_PER_SECOND, MAX_LIKELY_PEOPLE = 40, LEAST_CROWD = 6 };

void strays_keep(struct strays *strays, const struct packet *packet, int64_t tick)
{
    for (size_t i = 0; i < smaller(packet->count, MAX_STRAYS); i++) {
        const struct message *message = &packet->messages[i];
        struct stray *stray = &strays->ring[strays->kept++ % MAX_STRAYS];
        stray->tick = tick;
        stray->place = i;
        stray->count = message->count;
        text_copy(stray->address, sizeof stray->address, message->address);
        for (size_t j = 0; j < smaller(message->count, MAX_STRAY_VALUES); j++)
            stray->values[j] = message->arguments[j].is_number ? message->arguments[j].number : (double)NAN;
    }
}

/* The oldest first. Returns how many there are. */
static size_t select_strays(const struct strays *strays, const char *pattern, const struct stray **selected)
{
    size_t count = 0;
    for (size_t i = strays->kept - smaller(strays->kept, MAX_STRAYS); i < strays->kept; i++) {
        const struct stray *stray = &strays->ring[i % MAX_STRAYS];
        if (strays->ring[(strays->kept - 1) % MAX_STRAYS].tick - stray->tick < RECENT_TICKS &&
            address_matches(pattern, stray->address, &(int64_t){0}))
            selected[count++] = stray;
    }
    return count;
}

bool strays_count_pairs(const struct strays *strays, const char *pattern, size_t index)
{
    const struct stray *selected[MAX_STRAYS];
    for (size_t i = select_strays(strays, pattern, selected); i-- > 0;)
        if (index >= smaller(selected[i]->count, MAX_STRAY_VALUES) ||
            2 * selected[i]->values[index] != (double)(selected[i]->count - index - 1))
            return false;
    return true;
}

bool strays_vary_in_length(const struct strays *strays, const char *pattern)
{
    const struct stray *selected[MAX_STRAYS];
    for (size_t i = select_strays(strays, pattern, selected); i-- > 1;)
        if (selected[i]->count != selected[0]->count)
            return true;
    return false;
}

/* What a map has made of the messages so far. */
struct trial {
    struct report people[MAX_LIKELY_PEOPLE];
    size_t people_count, samples, jumps;
    struct report latest;
    size_t renamings; /* a new id where the one before was: it is a count of frames, or an x */
    size_t diagonals; /* an x that is nearly its y: they are two beams of a lidar */
};

/* The tracker's range is not known, so a jump is measured against the size of the numbers. */
static bool is_jump(const struct report *from, const struct report *to)
{
    double size = fmax(fmax(1, fmax(fabs(from->x), fabs(from->y))), fmax(fabs(to->x), fabs(to->y)));
    return fabs(to->x - from->x) + fabs(to->y - from->y) > size / 4;
}

static bool follow(struct trial *trial, const struct report *report)
{
    size_t i = 0;
    while (i < trial->people_count && trial->people[i].id != report->id)
        i++;
    if (i == MAX_LIKELY_PEOPLE)
        return false;
    if (i < trial->people_count)
        trial->jumps += is_jump(&trial->people[i], report);
    else if (trial->people_count++ > 0)
        trial->renamings += !is_jump(&trial->latest, report);
    trial->diagonals += report->x != 0 && fabs(report->x - report->y) < fabs(report->x) / 10;
    trial->people[i] = trial->latest = *report;
    trial->samples++;
    return true;
}

static bool try_stray(struct trial *trial, const struct stray *stray, const struct show_source *source,
                      struct reports *reports)
{
    if (stray->count > MAX_STRAY_VALUES)
        return false;
    struct argument arguments[MAX_STRAY_VALUES];
    for (size_t i = 0; i < stray->count; i++)
        arguments[i] = (struct argument){.number = stray->values[i], .is_number = true};
    struct message message = {stray->address, arguments, stray->count};
    bool ok = dialect_translate(&(struct packet){&message, 1}, (const struct show_source *[]){source, NULL},
                                reports, &(struct fault){0});
    for (size_t i = 0; i < reports->count && ok; i++) {
        struct report *report = &reports->items[i];
        if (report->kind == REPORT_SOMEBODY)
            report->id = (int64_t)stray->place;
        if (report->kind == REPORT_POSITION || report->kind == REPORT_SOMEBODY)
            ok = follow(trial, report);
    }
    return ok;
}

bool strays_fit(const struct strays *strays, const char *pattern, const char *args, size_t skip)
{
    struct show_map map = {.address = pattern, .args = args, .skip = (int)skip};
    struct show_source source = {.maps = {(struct element *[]){&map.element}, 1}};
    struct trial trial = {.people_count = 0};
    struct reports reports = {0};
    const struct stray *selected[MAX_STRAYS];
    size_t count = select_strays(strays, pattern, selected);
    bool ok = count > 0 && map_read_args(&map, &(struct error){""});
    for (size_t i = 0; i < count && ok; i++)
        ok = try_stray(&trial, selected[i], &source, &reports);
    reports_free(&reports);
    size_t most = trial.people_count >= LEAST_CROWD ? 3 * trial.samples / 4 : trial.samples;
    return ok && trial.jumps <= trial.samples / 8 && trial.renamings <= most && trial.diagonals <= most;
}
