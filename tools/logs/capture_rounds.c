#include "tools/logs/capture_rounds.h"

#include "tools/logs/lines.h"

#include <stdlib.h>
#include <string.h>

static const double BURST_S = 0.002;

enum { HAS_X = 1, HAS_Y = 2, HAS_BOTH = HAS_X | HAS_Y };

struct heard {
    uint32_t person; /* SOMEBODY until the first sample */
    double x, y, time_s;
    unsigned known, news; /* the axes given so far, and in this round */
    int channel;
    int repeats;
    bool is_member;
};

static double time_of(const struct capture_rounds *rounds, double packet_s)
{
    return rounds->rounds_per_s > 0 ? (double)rounds->number / rounds->rounds_per_s : packet_s;
}

/* A member without news was only named in a roll call, which is how TUIO says that it stands still. */
static void end_round(struct capture_rounds *rounds)
{
    for (size_t i = 0; i < rounds->member_count; i++) {
        struct heard *heard = &rounds->heard[rounds->members[i]];
        if (heard->known == HAS_BOTH) {
            const char *id = names_at(&rounds->ids, rounds->members[i]);
            if (heard->person == SOMEBODY)
                heard->person = paths_person(rounds->paths, id, strlen(id));
            paths_add(rounds->paths, heard->person,
                      time_of(rounds, heard->news ? heard->time_s : rounds->start_s), heard->x, heard->y);
            rounds->held += !heard->news;
        }
        heard->news = 0;
        heard->is_member = false;
    }
    rounds->number += rounds->is_open;
    rounds->member_count = 0;
    rounds->is_open = rounds->has_somebody = false;
}

/* Two senders may use the same numbers, so all but the first add their names. */
static uint32_t find_id(struct capture_rounds *rounds, int64_t number)
{
    char digits[INTEGER_BYTES];
    struct span id = span_of_integer(number, digits);
    if (rounds->sender > 0) {
        rounds->id.size = 0;
        buffer_printf(&rounds->id, "%.*s %s", (int)id.length, id.text,
                      names_at(&rounds->senders, rounds->sender));
        id = (struct span){buffer_text(&rounds->id), rounds->id.size};
    }
    size_t known = rounds->ids.count;
    uint32_t index = names_add(&rounds->ids, id.text, id.length);
    if (index == known) {
        rounds->heard =
            memory_reserve(rounds->heard, &rounds->heard_capacity, known + 1, sizeof *rounds->heard);
        rounds->heard[index] = (struct heard){SOMEBODY, .channel = MAX_CHANNELS};
    }
    return index;
}

static void join(struct capture_rounds *rounds, uint32_t index)
{
    if (rounds->heard[index].is_member)
        return;
    rounds->members =
        memory_reserve(rounds->members, &rounds->member_capacity, rounds->member_count + 1, sizeof index);
    rounds->members[rounds->member_count++] = index;
    rounds->heard[index].is_member = rounds->is_open = true;
}

/* A list cannot leave a lost point out, so it repeats its last value. The daemon's rule tells which those
 * are. */
static bool is_lost(struct heard *heard, const struct report *report)
{
    bool was_never_used = !heard->known && report->x == 0 && report->y == 0;
    bool is_repeat = heard->known && report->x == heard->x && report->y == heard->y;
    heard->repeats = is_repeat ? heard->repeats + (heard->repeats < report->dialect->repeats) : 0;
    return was_never_used || (is_repeat && heard->repeats == report->dialect->repeats);
}

static void place(struct capture_rounds *rounds, const struct report *report, double time_s, bool is_list)
{
    unsigned axes = report->kind == REPORT_X ? HAS_X : report->kind == REPORT_Y ? HAS_Y : HAS_BOTH;
    uint32_t index = find_id(rounds, report->id);
    struct heard *heard = &rounds->heard[index];
    /* A cursor and its blob have one id and different centres. */
    if (report->channel > heard->channel)
        return;
    if (is_list && is_lost(heard, report)) {
        rounds->frozen++;
        return;
    }
    if (heard->news & axes && report->channel == heard->channel) {
        end_round(rounds);
        rounds->start_s = time_s;
    }
    heard->x = axes & HAS_X ? report->x : heard->x;
    heard->y = axes & HAS_Y ? report->y : heard->y;
    heard->known |= axes;
    heard->news |= axes;
    heard->channel = report->channel;
    heard->time_s = time_s;
    join(rounds, index);
}

static bool starts_round(struct capture_rounds *rounds, const struct reports *reports, double time_s)
{
    if (rounds->rounds_per_s == 0)
        return fabs(time_s - rounds->start_s) > BURST_S;
    bool starts = false;
    size_t positions = 0;
    for (const struct report *report = reports->items; report < reports->items + reports->count; report++) {
        starts |=
            report->kind == REPORT_EVERYBODY || (report->kind == REPORT_SOMEBODY && rounds->has_somebody);
        positions += report->kind == REPORT_POSITION;
        if (report->kind == REPORT_ROUND_NUMBER && report->id >= 0) {
            starts |= report->id != rounds->tracker_number;
            rounds->tracker_number = report->id;
        }
    }
    return starts || positions > 1;
}

static void act_on(struct capture_rounds *rounds, const struct report *report, double time_s, bool is_list)
{
    switch (report->kind) {
    case REPORT_POSITION:
    case REPORT_STAGED:
    case REPORT_X:
    case REPORT_Y:
        place(rounds, report, time_s, is_list);
        break;
    case REPORT_SOMEBODY:
        paths_add(rounds->paths, SOMEBODY, time_of(rounds, time_s), report->x, report->y);
        rounds->has_somebody = true;
        break;
    case REPORT_PRESENT:
        if (report->dialect->speaks_for_all)
            join(rounds, find_id(rounds, report->id));
        break;
    case REPORT_NAME:
        rounds->sender = names_add(&rounds->senders, report->name, strlen(report->name));
        break;
    default:
        break;
    }
}

void capture_rounds_add(struct capture_rounds *rounds, const struct reports *reports, double time_s,
                        bool is_list)
{
    if (starts_round(rounds, reports, time_s))
        end_round(rounds);
    if (!rounds->is_open)
        rounds->start_s = time_s;
    rounds->is_open = true;
    for (size_t i = 0; i < reports->count; i++)
        act_on(rounds, &reports->items[i], time_s, is_list);
}

void capture_rounds_finish(struct capture_rounds *rounds)
{
    end_round(rounds);
    names_free(&rounds->senders);
    names_free(&rounds->ids);
    buffer_free(&rounds->id);
    free(rounds->heard);
    free(rounds->members);
}
