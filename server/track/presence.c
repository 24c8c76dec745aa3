#include "server/track/presence.h"

#include "server/track/nodes.h"

void presence_hide(struct sender *sender, struct point *point, float coast_s)
{
    point->heard.first_tick = -1;
    if (!point->is_shown)
        return;
    nodes_hide(sender->nodes, &point->sighting, coast_s);
    point_table_set_shown(&sender->table, point, false);
}

void presence_forget(struct sender *sender, struct point *point)
{
    presence_hide(sender, point, sender->source->coast_s);
    point_table_remove(&sender->table, point);
}

static int repeat_limit(const struct sender *sender)
{
    return sender->source->repeats == VALUE_AUTO ? sender->dialect->repeats : sender->source->repeats;
}

bool presence_is_frozen(const struct sender *sender, const struct point *point)
{
    return hearing_is_frozen(&point->heard, repeat_limit(sender));
}

bool presence_is_excluded(const struct show_source *source, vec2 at)
{
    for (size_t i = 0; i < source->exclusions.count; i++)
        if (polygon_contains(((const struct show_outline *)source->exclusions.items[i])->outline, at))
            return true;
    return false;
}

/* A wild value is held within a stage's length of the stage, where it is still plainly outside. */
vec2 presence_to_stage(const struct sender *sender, struct point2 sample)
{
    struct point2 at;
    vec2 size = sender->stage_px;
    if (!homography_apply(&sender->source->to_stage, sample, &at))
        return vec2_scale(size, -1);
    return (vec2){clamp((float)at.x, -size.x, 2 * size.x), clamp((float)at.y, -size.y, 2 * size.y)};
}

void presence_vouch_for(struct sender *sender, struct point *point, int64_t tick)
{
    struct hearing *heard = &point->heard;
    bool is_lost = presence_is_frozen(sender, point);
    if (is_lost || presence_is_excluded(sender->source, point->sighting.glide.to)) {
        presence_hide(sender, point, is_lost ? sender->source->coast_s : 0);
        return;
    }
    if (heard->first_tick < 0)
        heard->first_tick = tick;
    /* Where a lost point repeats, a repeat proves nothing. */
    bool is_proof =
        heard->repeats == 0 || repeat_limit(sender) == VALUE_OFF || sender->source->confirm_s == 0;
    if (point->is_shown || !is_proof ||
        tick - heard->first_tick < seconds_to_ticks(sender->source->confirm_s))
        return;
    point_table_set_shown(&sender->table, point, true);
    point->sighting.sender = sender;
    nodes_show(sender->nodes, &point->sighting);
}

static void count_sample(struct sender *sender, struct point2 sample, vec2 at)
{
    struct sender_counts *counts = &sender->counts;
    if (counts->samples++ == 0)
        counts->least = counts->greatest = sample;
    counts->least = (struct point2){sample.x < counts->least.x ? sample.x : counts->least.x,
                                    sample.y < counts->least.y ? sample.y : counts->least.y};
    counts->greatest = (struct point2){sample.x > counts->greatest.x ? sample.x : counts->greatest.x,
                                       sample.y > counts->greatest.y ? sample.y : counts->greatest.y};
    struct rect near_stage =
        rect_inset((struct rect){0, 0, sender->stage_px.x, sender->stage_px.y}, -0.1f * sender->stage_px.y);
    float share = lerp(counts->share_off_stage, rect_contains(near_stage, at) ? 0.0f : 1.0f,
                       counts->samples < 100 ? 1 / (float)counts->samples : 0.01f);
    counts->share_off_stage = share > 1e-6f ? share : 0;
}

void presence_take_sample(struct sender *sender, struct point *point, struct point2 sample, struct moment now)
{
    struct hearing *heard = &point->heard;
    struct glide *glide = &point->sighting.glide;
    vec2 at = presence_to_stage(sender, sample);

    hearing_take_sample(heard, sample);
    if (heard->repeats == 0)
        count_sample(sender, sample, at);
    heard->heard_tick = now.tick;

    heard->step_px = vec2_sub(at, glide->to);
    if (vec2_dot(heard->step_px, heard->step_px) > sender_reach_px(sender) * sender_reach_px(sender))
        presence_hide(sender, point, 0);
    if (heard->first_tick < 0) {
        *glide = glide_start(at, now.time_us);
        heard->step_px = (vec2){0, 0};
    } else {
        glide_aim(glide, at, now.time_us, sender_overrun_s(sender));
    }
    presence_vouch_for(sender, point, now.tick);
}

void presence_time_out(struct sender *sender, struct point *point)
{
    presence_hide(sender, point, sender->source->coast_s - sender_overrun_s(sender));
    /* One more repeat, and it counts as lost: only a new value shows it again. */
    point->heard.repeats = repeat_limit(sender) == VALUE_OFF ? 0 : repeat_limit(sender) - 1;
}
