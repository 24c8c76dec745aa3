#include "server/track/sender.h"

#include "proto/base/matching.h"
#include "proto/base/text.h"

#include <stdlib.h>

struct sender *sender_create(const struct dialect *dialect, const struct show_source *source,
                             struct address address, struct nodes *nodes, vec2 stage_px)
{
    struct sender *sender = memory_zeroed(1, sizeof *sender);
    sender->dialect = dialect;
    sender->address = address;
    sender->nodes = nodes;
    point_table_init(&sender->table);
    sender_follow(sender, source, stage_px, 0);
    return sender;
}

void sender_follow(struct sender *sender, const struct show_source *source, vec2 stage_px, int64_t tick)
{
    vec2 before = sender->source ? sender_to_stage(sender, sender->counts.greatest) : (vec2){0, 0};
    sender->source = source;
    sender->inlet = source->inlet;
    sender->stage_px = stage_px;
    /* A new calibration is judged afresh. */
    if (vec2_distance(before, sender_to_stage(sender, sender->counts.greatest)) > 0)
        sender->counts.share_off_stage = 0;
    text_copy(sender->label, sizeof sender->label,
              source->name ? source->name : host_to_text(sender->address.host).text);
    FOR_EACH_POINT (point, &sender->table) {
        if (!point->is_shown)
            continue;
        point->sighting.glide.to = sender_to_stage(sender, point->heard.sample);
        sender_vouch_for(sender, point, tick);
    }
}

static void hide(struct sender *sender, struct point *point, float coast_s)
{
    point->heard.first_tick = -1;
    if (!point->is_shown)
        return;
    nodes_hide(sender->nodes, &point->sighting, coast_s);
    point_table_set_shown(&sender->table, point, false);
}

void sender_forget(struct sender *sender, struct point *point)
{
    hide(sender, point, sender->source->coast_s);
    point_table_remove(&sender->table, point);
}

void sender_destroy(struct sender *sender)
{
    FOR_EACH_POINT (point, &sender->table)
        hide(sender, point, 0);
    free(sender);
}

static int repeat_limit(const struct sender *sender)
{
    return sender->source->repeats == VALUE_AUTO ? sender->dialect->repeats : sender->source->repeats;
}

static bool is_frozen(const struct sender *sender, const struct point *point)
{
    return repeat_limit(sender) != VALUE_OFF && point->heard.repeats >= repeat_limit(sender);
}

static bool is_excluded(const struct show_source *source, vec2 at)
{
    for (size_t i = 0; i < source->exclusions.count; i++)
        if (polygon_contains(((const struct show_outline *)source->exclusions.items[i])->outline, at))
            return true;
    return false;
}

/* A wild value is held within a stage's length of the stage, where it is still plainly outside. */
vec2 sender_to_stage(const struct sender *sender, struct point2 sample)
{
    struct point2 at;
    vec2 size = sender->stage_px;
    if (!homography_apply(&sender->source->to_stage, sample, &at))
        return vec2_scale(size, -1);
    return (vec2){clamp((float)at.x, -size.x, 2 * size.x), clamp((float)at.y, -size.y, 2 * size.y)};
}

void sender_vouch_for(struct sender *sender, struct point *point, int64_t tick)
{
    struct hearing *heard = &point->heard;
    bool is_lost = is_frozen(sender, point);
    if (is_lost || is_excluded(sender->source, point->sighting.glide.to)) {
        hide(sender, point, is_lost ? sender->source->coast_s : 0);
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

void sender_take_sample(struct sender *sender, struct point *point, struct point2 sample, struct moment now)
{
    struct hearing *heard = &point->heard;
    struct glide *glide = &point->sighting.glide;
    vec2 at = sender_to_stage(sender, sample);

    /* Compared exactly, and before any scaling, since a live point always trembles. */
    bool is_repeat = heard->has_sample && sample.x == heard->sample.x && sample.y == heard->sample.y;
    heard->repeats = is_repeat ? heard->repeats + (heard->repeats < INT32_MAX) : 0;
    if (!is_repeat)
        count_sample(sender, sample, at);
    heard->has_sample = true;
    heard->sample = sample;
    heard->heard_tick = now.tick;

    heard->step_px = vec2_sub(at, glide->to);
    if (vec2_dot(heard->step_px, heard->step_px) > sender_reach_px(sender) * sender_reach_px(sender))
        hide(sender, point, 0);
    if (heard->first_tick < 0) {
        *glide = glide_start(at, now.time_us);
        heard->step_px = (vec2){0, 0};
    } else {
        glide_aim(glide, at, now.time_us, sender_overrun_s(sender));
    }
    sender_vouch_for(sender, point, now.tick);
}

static void take_axis(struct sender *sender, const struct report *report)
{
    struct hearing *heard = &point_table_get(&sender->table, report->id)->heard;
    if (report->kind == REPORT_X) {
        heard->staged.x = report->x;
        heard->has_x = true;
    } else {
        heard->staged.y = report->y;
        heard->has_y = true;
    }
    heard->has_news = true;
}

static void act_on(struct sender *sender, const struct report *report, struct moment now)
{
    if (report->kind == REPORT_POSITION) {
        sender_take_sample(sender, point_table_get(&sender->table, report->id),
                           (struct point2){report->x, report->y}, now);
    } else if (report->kind == REPORT_X || report->kind == REPORT_Y) {
        take_axis(sender, report);
    } else if (report->kind == REPORT_GONE) {
        struct point *point = point_table_find(&sender->table, report->id);
        if (point)
            sender_forget(sender, point);
    } else {
        rounds_hear(sender, report);
    }
}

static bool has_room(struct sender *sender, const struct report *reports, size_t count, struct fault *fault)
{
    size_t room = MAX_IDS_PER_SENDER - sender->table.shown;
    if (count <= room && count <= MAX_MATCHED)
        return true;

    /* TUIO names each id twice, once in the roll and once with its position. */
    size_t placed = 0;
    size_t listed = 0;
    size_t anonymous = 0;
    for (const struct report *report = reports; report < reports + count; report++) {
        const struct point *point = point_table_find(&sender->table, report->id);
        bool is_new = is_anonymous(sender, report) || !(point && point->is_shown);
        anonymous += is_anonymous(sender, report);
        listed += is_new && report->kind == REPORT_PRESENT;
        placed += is_new && (report->kind <= REPORT_SOMEBODY || report->kind == REPORT_STAGED);
    }
    if (anonymous > MAX_MATCHED)
        return fault_set(fault, FAULT_TOO_MANY_IDS,
                         "the packet has more points without ids than the limit of %d", MAX_MATCHED);
    return (placed <= room && listed <= room) ||
           fault_set(fault, FAULT_TOO_MANY_IDS, "the sender has more ids at once than the limit of %d",
                     MAX_IDS_PER_SENDER);
}

bool sender_hear(struct sender *sender, const struct report *reports, size_t count, struct moment now,
                 struct fault *fault)
{
    if (!has_room(sender, reports, count, fault))
        return false;
    sender->heard_tick = now.tick;
    sender->counts.packets++;

    bool has_ends = false;
    bool needs_matching = sender->source->match_px > 0 || sender->last_given_id > 0;
    for (const struct report *report = reports; report < reports + count; report++) {
        has_ends |= report->kind == REPORT_ROUND_END;
        needs_matching |= report->kind == REPORT_SOMEBODY;
        if (!is_anonymous(sender, report))
            act_on(sender, report, now);
    }
    /* After the whole packet, so that the order of its messages does not matter. */
    if (has_ends)
        rounds_end(sender, now);
    if (needs_matching)
        anonymous_hear(sender, reports, count, now);
    return true;
}

void sender_tick(struct sender *sender, struct moment now)
{
    const struct show_source *source = sender->source;
    float timeout_s = source->timeout_s == VALUE_AUTO ? sender->dialect->timeout_s : source->timeout_s;
    int64_t timeout_ticks = timeout_s == VALUE_OFF ? INT64_MAX : seconds_to_ticks(timeout_s);
    bool speaks_for_all = sender->dialect->speaks_for_all;

    FOR_EACH_POINT (point, &sender->table) {
        struct hearing *heard = &point->heard;
        /* Once a tick, so that an x and its y are one sample. */
        if (heard->has_news && heard->has_x && heard->has_y)
            sender_take_sample(sender, point, heard->staged, now);
        heard->has_news = false;
        if (!point->is_used || heard->first_tick < 0)
            continue;
        if (now.tick - (speaks_for_all ? sender->heard_tick : heard->heard_tick) >= timeout_ticks) {
            hide(sender, point, source->coast_s - sender_overrun_s(sender));
            /* One more repeat, and it counts as lost: only a new value shows it again. */
            heard->repeats = repeat_limit(sender) == VALUE_OFF ? 0 : repeat_limit(sender) - 1;
        } else if (speaks_for_all && !point->is_shown) {
            sender_vouch_for(sender, point, now.tick);
        }
    }

    struct sender_counts *counts = &sender->counts;
    if (now.tick % TICKS_PER_SECOND == 0) {
        counts->rate_hz = counts->packets - counts->packets_a_second_ago;
        counts->packets_a_second_ago = counts->packets;
    }
}

struct hidden sender_count_hidden(const struct sender *sender, int64_t since_tick)
{
    struct hidden hidden = {0};
    FOR_EACH_POINT (point, &sender->table) {
        const struct hearing *heard = &point->heard;
        hidden.frozen += is_frozen(sender, point);
        hidden.excluded += heard->has_sample && heard->heard_tick >= since_tick &&
                           is_excluded(sender->source, point->sighting.glide.to);
        hidden.halved += heard->has_x != heard->has_y;
        hidden.unended += heard->staged_in && !heard->has_sample;
    }
    return hidden;
}
