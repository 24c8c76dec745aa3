#include "server/track/hearing.h"

void hearing_gather(struct hearing *heard, const struct report *report)
{
    if (report->kind == REPORT_PRESENT) {
        heard->listed_in |= hearing_channel_bit(report->channel);
    } else if (report->kind == REPORT_X) {
        heard->staged.x = report->x;
        heard->has_x = heard->has_news = true;
    } else if (report->kind == REPORT_Y) {
        heard->staged.y = report->y;
        heard->has_y = heard->has_news = true;
    } else {
        heard->staged = (struct point2){report->x, report->y};
        heard->staged_in |= hearing_channel_bit(report->channel);
    }
}

bool hearing_is_placed_elsewhere(const struct hearing *heard, uint16_t channel_bit)
{
    return heard->has_sample && heard->alive_in & (channel_bit - 1);
}

enum mention hearing_end_round(struct hearing *heard, uint16_t channel_bits)
{
    uint16_t first_bit = (uint16_t)(channel_bits & -channel_bits);
    bool is_placed = heard->staged_in & channel_bits && !hearing_is_placed_elsewhere(heard, first_bit);
    bool is_listed = heard->listed_in & channel_bits && heard->has_sample;
    heard->staged_in &= (uint16_t)~channel_bits;
    heard->listed_in &= (uint16_t)~channel_bits;
    if (is_placed)
        return MENTION_PLACED;
    return is_listed ? MENTION_LISTED : MENTION_NONE;
}

void hearing_take_sample(struct hearing *heard, struct point2 sample)
{
    /* Compared exactly, and before any scaling, since a live point always trembles. */
    bool is_repeat = heard->has_sample && sample.x == heard->sample.x && sample.y == heard->sample.y;
    heard->repeats = is_repeat ? heard->repeats + (heard->repeats < INT32_MAX) : 0;
    heard->has_sample = true;
    heard->sample = sample;
}

bool hearing_is_frozen(const struct hearing *heard, int repeat_limit)
{
    return repeat_limit != VALUE_OFF && heard->repeats >= repeat_limit;
}
