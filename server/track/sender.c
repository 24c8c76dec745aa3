#include "server/track/sender.h"

#include "proto/base/text.h"

#include <stdlib.h>

/* TUIO's rule: a frame up to this many behind is late, and one further back is a restart. */
enum { MAX_LATE_FRAMES = 100 };

struct sender *sender_create(const struct dialect *dialect, const struct show_source *source,
                             struct address address, struct nodes *nodes, vec2 stage_px)
{
    struct sender *sender = memory_zeroed(1, sizeof *sender);
    sender->dialect = dialect;
    sender->source = source;
    sender->address = address;
    sender->nodes = nodes;
    sender->stage_px = stage_px;
    text_copy(sender->label, sizeof sender->label,
              source->name ? source->name : host_to_text(address.host).text);
    point_table_init(&sender->table);
    return sender;
}

static void show(struct sender *sender, struct point *point)
{
    if (point->is_shown)
        return;
    point_table_set_shown(&sender->table, point, true);
    point->sighting.source = sender->label;
    nodes_show(sender->nodes, &point->sighting);
}

static void hide(struct sender *sender, struct point *point)
{
    if (!point->is_shown)
        return;
    nodes_hide(sender->nodes, &point->sighting);
    point_table_set_shown(&sender->table, point, false);
}

static void forget(struct sender *sender, struct point *point)
{
    hide(sender, point);
    point_table_remove(&sender->table, point);
}

void sender_destroy(struct sender *sender)
{
    for (size_t i = 0; i < sender->table.touched; i++)
        hide(sender, &sender->table.points[i]);
    free(sender);
}

static bool is_frozen(const struct sender *sender, const struct point *point)
{
    int limit = sender->source->repeats == VALUE_AUTO ? sender->dialect->repeats : sender->source->repeats;
    return limit != VALUE_OFF && point->repeats >= limit;
}

/* A wild value is held within a stage's length of the stage, where it is still plainly outside. */
static float to_stage(double share, float side_px)
{
    return (float)(fmin(fmax(share, -1), 2) * (double)side_px);
}

static void take_sample(struct sender *sender, struct point *point, struct sample sample, struct moment now)
{
    /* Compared exactly, and before any scaling, since a live point always trembles. */
    bool is_repeat = point->has_sample && sample.x == point->sample.x && sample.y == point->sample.y;
    point->repeats = is_repeat ? point->repeats + (point->repeats < INT32_MAX) : 0;
    point->has_sample = true;
    point->sample = sample;
    point->heard_tick = now.tick;
    point->sighting.position_px =
        (vec2){to_stage(sample.x, sender->stage_px.x), to_stage(sample.y, sender->stage_px.y)};
    point->sighting.time_us = now.time_us;
    if (is_frozen(sender, point))
        hide(sender, point);
    else
        show(sender, point);
}

/* After a second without a frame the count is forgotten, or a tracker that restarts early would be ignored.
 */
static bool accept_frame(struct channel *channel, int64_t tick)
{
    if (channel->ended_number <= 0)
        return true;
    int64_t behind = channel->last_number - channel->ended_number;
    if (behind > 0 && behind <= MAX_LATE_FRAMES && tick - channel->last_tick < TICKS_PER_SECOND)
        return false;
    channel->last_number = channel->ended_number;
    channel->last_tick = tick;
    return true;
}

/* One id may be alive in several channels, and is gone when the last of them drops it. */
static void call_roll(struct sender *sender, uint16_t channel_bit, bool has_roll)
{
    for (struct point *point = sender->table.points; point < sender->table.points + sender->table.touched;
         point++) {
        if (!((point->alive_in | point->staged_in | point->listed_in) & channel_bit))
            continue;
        if (!has_roll || point->listed_in & channel_bit) {
            point->alive_in |= channel_bit;
            continue;
        }
        point->alive_in &= (uint16_t)~channel_bit;
        point->staged_in &= (uint16_t)~channel_bit;
        if (!point->alive_in)
            forget(sender, point);
    }
}

static void end_frame(struct sender *sender, int channel_index, struct moment now)
{
    struct channel *channel = &sender->channels[channel_index];
    uint16_t bit = (uint16_t)(1U << channel_index);
    bool is_accepted = accept_frame(channel, now.tick);
    sender->late_frames += !is_accepted;
    /* Leavers go first, so that newcomers find their slots free. */
    if (is_accepted)
        call_roll(sender, bit, channel->has_roll);

    for (struct point *point = sender->table.points; point < sender->table.points + sender->table.touched;
         point++) {
        if (is_accepted && point->staged_in & bit)
            take_sample(sender, point, point->staged, now);
        else if (is_accepted && point->listed_in & bit && point->has_sample && !is_frozen(sender, point))
            show(sender, point);
        point->staged_in &= (uint16_t)~bit;
        point->listed_in &= (uint16_t)~bit;
    }
    channel->has_roll = channel->has_ended = false;
}

static void start_roll(struct sender *sender, int channel)
{
    /* A roll with no frame's end after it is out of date. */
    for (size_t i = 0; sender->channels[channel].has_roll && i < sender->table.touched; i++)
        sender->table.points[i].listed_in &= (uint16_t) ~(1U << channel);
    sender->channels[channel].has_roll = true;
}

static void act_on(struct sender *sender, const struct report *report, struct moment now)
{
    struct sample sample = {report->x, report->y};
    uint16_t bit = (uint16_t)(1U << report->channel);
    struct point *point;
    switch (report->kind) {
    case REPORT_POSITION:
        take_sample(sender, point_table_get(&sender->table, report->id), sample, now);
        break;
    case REPORT_GONE:
        point = point_table_find(&sender->table, report->id);
        if (point)
            forget(sender, point);
        break;
    case REPORT_STAGED:
        point = point_table_get(&sender->table, report->id);
        point->staged = sample;
        point->staged_in |= bit;
        break;
    case REPORT_ROLL_CALL:
        start_roll(sender, report->channel);
        break;
    case REPORT_PRESENT:
        point_table_get(&sender->table, report->id)->listed_in |= bit;
        break;
    case REPORT_FRAME_END:
        sender->channels[report->channel].has_ended = true;
        sender->channels[report->channel].ended_number = report->id;
        break;
    case REPORT_NAME:
    case REPORT_NOTHING:
        break;
    }
}

static bool adds_a_point(const struct report *report)
{
    return report->kind == REPORT_POSITION || report->kind == REPORT_STAGED || report->kind == REPORT_PRESENT;
}

static bool has_room(struct sender *sender, const struct report *reports, size_t count)
{
    size_t room = MAX_IDS_PER_SENDER - sender->table.shown;
    if (count <= room)
        return true;
    /* TUIO names each id twice, once in the roll and once with its position. */
    size_t placed = 0;
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        const struct point *point = point_table_find(&sender->table, reports[i].id);
        if (adds_a_point(&reports[i]) && !(point && point->is_shown))
            ++*(reports[i].kind == REPORT_PRESENT ? &listed : &placed);
    }
    return placed <= room && listed <= room;
}

bool sender_hear(struct sender *sender, const struct report *reports, size_t count, struct moment now,
                 struct fault *fault)
{
    if (!has_room(sender, reports, count))
        return fault_set(fault, FAULT_TOO_MANY_IDS, "the sender has more ids at once than the limit of %d",
                         MAX_IDS_PER_SENDER);
    sender->heard_tick = now.tick;
    sender->packets++;
    for (size_t i = 0; i < count; i++)
        act_on(sender, &reports[i], now);
    /* Frames end after the whole packet, so that the order of its messages does not matter. */
    for (int channel = 0; channel < MAX_CHANNELS; channel++)
        if (sender->channels[channel].has_ended)
            end_frame(sender, channel, now);
    return true;
}

void sender_tick(struct sender *sender, int64_t tick)
{
    float timeout_s = sender->source->timeout_s < 0 ? sender->dialect->timeout_s : sender->source->timeout_s;
    if (timeout_s == VALUE_OFF || sender->table.shown == 0)
        return;
    int64_t timeout_ticks = seconds_to_ticks(timeout_s);
    for (struct point *point = sender->table.points; point < sender->table.points + sender->table.touched;
         point++)
        if (tick - (sender->dialect->speaks_for_all ? sender->heard_tick : point->heard_tick) >=
            timeout_ticks)
            hide(sender, point);
}

size_t sender_count_frozen(const struct sender *sender)
{
    size_t count = 0;
    for (size_t i = 0; i < sender->table.touched; i++)
        count += is_frozen(sender, &sender->table.points[i]);
    return count;
}
