/* How a tracker's reports about one id add up: what a round gathers, which channel places the id, and when
 * its value has frozen. A live sender and the reader of a capture both go by this. */
#pragma once

#include "proto/base/homography.h"
#include "server/track/report.h"

/* What has been heard of a point, as plain data. */
struct hearing {
    bool has_sample;
    struct point2 sample; /* in the tracker's units */
    vec2 step_px;         /* from the sample before */
    int repeats;
    int64_t heard_tick;
    int64_t first_tick; /* since when it has been there without a break; -1 if it is not */

    /* For protocols with rounds: a bit for each channel. */
    uint16_t staged_in, listed_in, alive_in;
    /* For trackers that send x and y apart. */
    bool has_x, has_y, has_news;
    struct point2 staged;
};

static inline uint16_t hearing_channel_bit(int channel)
{
    return (uint16_t)(1U << channel);
}

/* Keeps a position, half of one or a place in the roll, until the round ends. */
void hearing_gather(struct hearing *heard, const struct report *report);

/* A cursor and its blob have one id and different centres, so only the first channel places a point. */
bool hearing_is_placed_elsewhere(const struct hearing *heard, uint16_t channel_bit);

enum mention { MENTION_NONE, MENTION_LISTED, MENTION_PLACED /* at `staged` */ };

/* Ends the round of these channels, and returns what it said of the id. */
enum mention hearing_end_round(struct hearing *heard, uint16_t channel_bits);

/* Makes it the latest sample, and counts it if it repeats the one before. */
void hearing_take_sample(struct hearing *heard, struct point2 sample);
/* Some trackers never say that a point is lost, and go on sending its last value. The limit may be VALUE_OFF.
 */
bool hearing_is_frozen(const struct hearing *heard, int repeat_limit);
