#include "tools/logs/frames.h"

#include "tools/logs/lines.h"

#include <stdlib.h>
#include <string.h>

static const double BURST_S = 0.002;

enum { HAS_X = 1, HAS_Y = 2, HAS_BOTH = HAS_X | HAS_Y };

struct heard {
    uint32_t person; /* SOMEBODY until the first sample */
    double x, y, time_s;
    unsigned known, news; /* the axes given so far, and in this frame */
    int channel;
    int repeats;
    bool is_member;
};

static double time_of(const struct frames *frames, double packet_s)
{
    return frames->frames_per_s > 0 ? (double)frames->number / frames->frames_per_s : packet_s;
}

/* A member without news was only named in a roll call, which is how TUIO says that it stands still. */
static void end_frame(struct frames *frames)
{
    for (size_t i = 0; i < frames->member_count; i++) {
        struct heard *heard = &frames->heard[frames->members[i]];
        if (heard->known == HAS_BOTH) {
            const char *id = names_at(&frames->ids, frames->members[i]);
            if (heard->person == SOMEBODY)
                heard->person = paths_person(frames->paths, id, strlen(id));
            paths_add(frames->paths, heard->person,
                      time_of(frames, heard->news ? heard->time_s : frames->start_s), heard->x, heard->y);
            frames->held += !heard->news;
        }
        heard->news = 0;
        heard->is_member = false;
    }
    frames->number += frames->is_open;
    frames->member_count = 0;
    frames->is_open = frames->has_somebody = false;
}

/* Two senders may use the same numbers, so all but the first add their names. */
static uint32_t find_id(struct frames *frames, int64_t number)
{
    char digits[INTEGER_BYTES];
    struct span id = span_of_integer(number, digits);
    if (frames->sender > 0) {
        frames->id.size = 0;
        buffer_printf(&frames->id, "%.*s %s", (int)id.length, id.text,
                      names_at(&frames->senders, frames->sender));
        id = (struct span){buffer_text(&frames->id), frames->id.size};
    }
    size_t known = frames->ids.count;
    uint32_t index = names_add(&frames->ids, id.text, id.length);
    if (index == known) {
        frames->heard =
            memory_reserve(frames->heard, &frames->heard_capacity, known + 1, sizeof *frames->heard);
        frames->heard[index] = (struct heard){SOMEBODY, .channel = MAX_CHANNELS};
    }
    return index;
}

static void join(struct frames *frames, uint32_t index)
{
    if (frames->heard[index].is_member)
        return;
    frames->members =
        memory_reserve(frames->members, &frames->member_capacity, frames->member_count + 1, sizeof index);
    frames->members[frames->member_count++] = index;
    frames->heard[index].is_member = frames->is_open = true;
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

static void place(struct frames *frames, const struct report *report, double time_s, bool is_list)
{
    unsigned axes = report->kind == REPORT_X ? HAS_X : report->kind == REPORT_Y ? HAS_Y : HAS_BOTH;
    uint32_t index = find_id(frames, report->id);
    struct heard *heard = &frames->heard[index];
    /* A cursor and its blob have one id and different centres. */
    if (report->channel > heard->channel)
        return;
    if (is_list && is_lost(heard, report)) {
        frames->frozen++;
        return;
    }
    if (heard->news & axes && report->channel == heard->channel) {
        end_frame(frames);
        frames->start_s = time_s;
    }
    heard->x = axes & HAS_X ? report->x : heard->x;
    heard->y = axes & HAS_Y ? report->y : heard->y;
    heard->known |= axes;
    heard->news |= axes;
    heard->channel = report->channel;
    heard->time_s = time_s;
    join(frames, index);
}

static bool starts_frame(struct frames *frames, const struct reports *reports, double time_s)
{
    if (frames->frames_per_s == 0)
        return fabs(time_s - frames->start_s) > BURST_S;
    bool starts = false;
    size_t positions = 0;
    for (const struct report *report = reports->items; report < reports->items + reports->count; report++) {
        starts |=
            report->kind == REPORT_EVERYBODY || (report->kind == REPORT_SOMEBODY && frames->has_somebody);
        positions += report->kind == REPORT_POSITION;
        if (report->kind == REPORT_FRAME_NUMBER && report->id >= 0) {
            starts |= report->id != frames->tracker_number;
            frames->tracker_number = report->id;
        }
    }
    return starts || positions > 1;
}

static void act_on(struct frames *frames, const struct report *report, double time_s, bool is_list)
{
    switch (report->kind) {
    case REPORT_POSITION:
    case REPORT_STAGED:
    case REPORT_X:
    case REPORT_Y:
        place(frames, report, time_s, is_list);
        break;
    case REPORT_SOMEBODY:
        paths_add(frames->paths, SOMEBODY, time_of(frames, time_s), report->x, report->y);
        frames->has_somebody = true;
        break;
    case REPORT_PRESENT:
        if (report->dialect->speaks_for_all)
            join(frames, find_id(frames, report->id));
        break;
    case REPORT_NAME:
        frames->sender = names_add(&frames->senders, report->name, strlen(report->name));
        break;
    default:
        break;
    }
}

void frames_add(struct frames *frames, const struct reports *reports, double time_s, bool is_list)
{
    if (starts_frame(frames, reports, time_s))
        end_frame(frames);
    if (!frames->is_open)
        frames->start_s = time_s;
    frames->is_open = true;
    for (size_t i = 0; i < reports->count; i++)
        act_on(frames, &reports->items[i], time_s, is_list);
}

void frames_finish(struct frames *frames)
{
    end_frame(frames);
    names_free(&frames->senders);
    names_free(&frames->ids);
    buffer_free(&frames->id);
    free(frames->heard);
    free(frames->members);
}
