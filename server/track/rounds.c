#include "server/track/rounds.h"

#include "server/track/presence.h"

/* TUIO's rule: a round up to this many behind is late, and one further back is a restart. */
enum { MAX_LATE_ROUNDS = 100 };
/* A tracker that restarts early gives itself away by counting on from there. */
enum { LATE_RUN_OF_A_RESTART = 3 };

static bool has_restarted(struct sender *sender, int64_t late_number)
{
    if (late_number != sender->late_number)
        sender->late_run =
            late_number > sender->late_number ? sender->late_run % LATE_RUN_OF_A_RESTART + 1 : 1;
    sender->late_number = late_number;
    if (sender->late_run < LATE_RUN_OF_A_RESTART)
        return false;
    for (int i = 0; i < MAX_CHANNELS; i++)
        sender->channels[i].last_number = 0;
    return true;
}

static bool is_behind(const struct channel *channel, int64_t tick)
{
    int64_t behind = channel->last_number - channel->number;
    return channel->number > 0 && behind > 0 && behind <= MAX_LATE_ROUNDS &&
           tick - channel->last_tick < TICKS_PER_SECOND;
}

bool rounds_is_late(const struct sender *sender, const struct report *report)
{
    return is_behind(&sender->channels[report->channel], sender->heard_tick);
}

static bool accept_round(struct sender *sender, struct channel *channel, int64_t tick)
{
    if (channel->number <= 0)
        return true;
    if (is_behind(channel, tick) && !has_restarted(sender, channel->number))
        return false;
    channel->last_number = channel->number;
    channel->last_tick = tick;
    sender->late_run = 0;
    sender->late_number = 0;
    return true;
}

/* One id may be alive in several channels, and is gone when the last of them drops it. */
static void call_roll(struct sender *sender, uint16_t channel_bit, bool has_roll)
{
    FOR_EACH_POINT (point, &sender->table) {
        struct hearing *heard = &point->heard;
        if (!((heard->alive_in | heard->staged_in | heard->listed_in) & channel_bit))
            continue;
        if (!has_roll || heard->listed_in & channel_bit) {
            heard->alive_in |= channel_bit;
            continue;
        }
        heard->alive_in &= (uint16_t)~channel_bit;
        heard->staged_in &= (uint16_t)~channel_bit;
        if (!heard->alive_in)
            presence_forget(sender, point);
    }
}

static void end_round(struct sender *sender, int channel_index, struct moment now)
{
    struct channel *channel = &sender->channels[channel_index];
    uint16_t bit = hearing_channel_bit(channel_index);
    bool is_accepted = accept_round(sender, channel, now.tick);
    sender->counts.late_frames += !is_accepted;

    /* Leavers go first, so that newcomers find their slots free. */
    if (is_accepted)
        call_roll(sender, bit, channel->has_roll && sender->source->obeys_rolls);
    FOR_EACH_POINT (point, &sender->table) {
        struct hearing *heard = &point->heard;
        enum mention mention = hearing_end_round(heard, bit);
        if (is_accepted && mention == MENTION_PLACED)
            presence_take_sample(sender, point, heard->staged, now);
        else if (is_accepted && mention == MENTION_LISTED && sender->dialect->speaks_for_all)
            presence_vouch_for(sender, point, now.tick);
    }
    channel->has_roll = channel->has_ended = false;
    channel->number = 0;
}

void rounds_end(struct sender *sender, struct moment now)
{
    for (int channel = 0; channel < MAX_CHANNELS; channel++)
        if (sender->channels[channel].has_ended)
            end_round(sender, channel, now);
}

void rounds_hear(struct sender *sender, const struct report *report)
{
    struct channel *channel = &sender->channels[report->channel];
    uint16_t bit = hearing_channel_bit(report->channel);
    if (report->kind == REPORT_STAGED || report->kind == REPORT_PRESENT) {
        hearing_gather(&point_table_get(&sender->table, report->id)->heard, report);
    } else if (report->kind == REPORT_ROLL_CALL) {
        /* A roll with no round's end after it is out of date. */
        for (size_t i = 0; channel->has_roll && i < sender->table.touched; i++)
            sender->table.points[i].heard.listed_in &= (uint16_t)~bit;
        channel->has_roll = true;
    } else if (report->kind == REPORT_ROUND_NUMBER) {
        channel->number = report->id;
    } else if (report->kind == REPORT_ROUND_END) {
        channel->has_ended = true;
    }
}
