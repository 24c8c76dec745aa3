#include "tools/logs/capture_rounds.h"

#include "server/track/hearing.h"
#include "tools/logs/lines.h"

#include <stdlib.h>
#include <string.h>

static const double BURST_S = 0.002;

enum { HAS_X = 1, HAS_Y = 2, HAS_BOTH = HAS_X | HAS_Y, EVERY_CHANNEL = UINT16_MAX };

struct heard {
    struct hearing hearing;
    uint32_t person; /* SOMEBODY until the first sample */
    double time_s;
    unsigned known, news; /* the axes given so far, and in this round */
    bool is_member;
};

static double time_of(const struct capture_rounds *rounds, double packet_s)
{
    return rounds->rounds_per_s > 0 ? (double)rounds->number / rounds->rounds_per_s : packet_s;
}

/* Being only named in a roll call is how TUIO says that somebody stands still. */
static void add_sample(struct capture_rounds *rounds, uint32_t index, bool stands_still)
{
    struct heard *heard = &rounds->heard[index];
    const char *id = names_at(&rounds->ids, index);
    if (heard->person == SOMEBODY)
        heard->person = paths_person(rounds->paths, id, strlen(id));
    paths_add(rounds->paths, heard->person, time_of(rounds, stands_still ? rounds->start_s : heard->time_s),
              heard->hearing.staged.x, heard->hearing.staged.y);
    rounds->held += stands_still;
}

static void end_round(struct capture_rounds *rounds)
{
    for (size_t i = 0; i < rounds->member_count; i++) {
        struct heard *heard = &rounds->heard[rounds->members[i]];
        hearing_end_round(&heard->hearing, EVERY_CHANNEL);
        if (heard->known == HAS_BOTH)
            add_sample(rounds, rounds->members[i], !heard->news);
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
        rounds->heard[index] = (struct heard){.person = SOMEBODY};
    }
    return index;
}

static void gather(struct capture_rounds *rounds, uint32_t index, const struct report *report)
{
    hearing_gather(&rounds->heard[index].hearing, report);
    if (rounds->heard[index].is_member)
        return;
    rounds->members =
        memory_reserve(rounds->members, &rounds->member_capacity, rounds->member_count + 1, sizeof index);
    rounds->members[rounds->member_count++] = index;
    rounds->heard[index].is_member = rounds->is_open = true;
}

/* A list cannot leave a slot out, so an unused one holds 0, 0 and a lost one its last value. */
static bool is_empty_slot(struct hearing *hearing, const struct report *report)
{
    if (!hearing->has_sample && report->x == 0 && report->y == 0)
        return true;
    hearing_take_sample(hearing, (struct point2){report->x, report->y});
    return hearing_is_frozen(hearing, report->dialect->repeats);
}

static void place(struct capture_rounds *rounds, const struct report *report, double time_s, bool is_list)
{
    unsigned axes = report->kind == REPORT_X ? HAS_X : report->kind == REPORT_Y ? HAS_Y : HAS_BOTH;
    uint16_t channel_bit = hearing_channel_bit(report->channel);
    uint32_t index = find_id(rounds, report->id);
    struct heard *heard = &rounds->heard[index];
    struct hearing *hearing = &heard->hearing;
    if (hearing_is_placed_elsewhere(hearing, channel_bit))
        return;
    if (is_list && is_empty_slot(hearing, report)) {
        rounds->frozen++;
        return;
    }
    if (heard->news & axes && hearing->alive_in & channel_bit) {
        end_round(rounds);
        rounds->start_s = time_s;
    }
    gather(rounds, index, report);
    hearing->alive_in |= channel_bit;
    hearing->has_sample = true;
    hearing->sample = hearing->staged;
    heard->known |= axes;
    heard->news |= axes;
    heard->time_s = time_s;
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
            gather(rounds, find_id(rounds, report->id), report);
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
