/* The rules by which a sender's points show and hide, one sample at a time. */
#pragma once

#include "server/track/sender_state.h"

vec2 presence_to_stage(const struct sender *sender, struct point2 sample);
void presence_take_sample(struct sender *sender, struct point *point, struct point2 sample,
                          struct moment now);
/* Shows a point that is said to be there, unless a rule keeps it hidden. */
void presence_vouch_for(struct sender *sender, struct point *point, int64_t tick);

void presence_hide(struct sender *sender, struct point *point, float coast_s);
/* Hides a point that has been silent for too long. */
void presence_time_out(struct sender *sender, struct point *point);
/* Hides a point, and takes it out of the table. */
void presence_forget(struct sender *sender, struct point *point);

bool presence_is_frozen(const struct sender *sender, const struct point *point);
bool presence_is_excluded(const struct show_source *source, vec2 at);
