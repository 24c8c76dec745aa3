#include "server/track/sender.h"

#include "proto/base/matching.h"
#include "proto/base/text.h"
#include "server/track/anonymous.h"
#include "server/track/bodies.h"
#include "server/track/presence.h"
#include "server/track/rounds.h"

#include <stdlib.h>

/* A tracker that is running speaks again within this time of its usual pause. In TUIO that is a second, while
 * its people stand still. */
static const float HANDOVER_S = 0.25f;
enum { LONGEST_PAUSE_TICKS = TICKS_PER_SECOND };
/* A program that opens a socket for each packet comes back to a port by chance, but not so often in a second.
 */
enum { RETURNS_OF_A_RIVAL = 3 };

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
    vec2 before = sender->source ? presence_to_stage(sender, sender->counts.greatest) : (vec2){0, 0};
    sender->source = source;
    /* The end of its line would be told for the inlet that it had. */
    sender->is_on_line &= sender->inlet == source->inlet;
    sender->inlet = source->inlet;
    sender->stage_px = stage_px;
    /* A new calibration is judged afresh. */
    if (vec2_distance(before, presence_to_stage(sender, sender->counts.greatest)) > 0)
        sender->counts.share_off_stage = 0;
    text_copy(sender->label, sizeof sender->label,
              source->name ? source->name : host_to_text(sender->address.host).text);
    FOR_EACH_POINT (point, &sender->table) {
        if (!point->is_shown)
            continue;
        point->sighting.glide.to = presence_to_stage(sender, point->heard.sample);
        presence_vouch_for(sender, point, tick);
    }
}

void sender_destroy(struct sender *sender)
{
    FOR_EACH_POINT (point, &sender->table) {
        presence_hide(sender, point, 0);
        free(point->sighting.body);
    }
    free(sender);
}

void sender_yield(struct sender *sender, int64_t tick)
{
    sender->is_superseded = true;
    if (sender->is_on_line)
        return;
    int64_t due_tick = sender->heard_tick + sender->pause_ticks;
    /* Any time at all lets them outlast the packet that is being heard. */
    float wait_s = greater(HANDOVER_S + (float)(due_tick - tick) * TICK_S, TICK_S / 4);
    FOR_EACH_POINT (point, &sender->table)
        presence_hide(sender, point, greater(wait_s, sender->source->coast_s));
}

static void watch_for_rivals(struct sender *sender, struct point *point, int64_t tick)
{
    struct claim *claim = &point->claim;
    if (!claim->port || tick - claim->tick > TICKS_PER_SECOND)
        *claim = (struct claim){sender->address.port};
    bool is_claimant = claim->port == sender->address.port;
    if (is_claimant)
        claim->tick = tick;
    if (is_claimant && claim->is_interrupted && ++claim->returns >= RETURNS_OF_A_RIVAL) {
        claim->returns = RETURNS_OF_A_RIVAL;
        sender->counts.contested_id = point->sighting.id;
        sender->counts.contested_tick = tick;
    }
    claim->is_interrupted = !is_claimant;
}

static void act_on(struct sender *sender, const struct report *report, struct moment now)
{
    if (report->kind == REPORT_POSITION) {
        struct point *point = point_table_get(&sender->table, report->id);
        watch_for_rivals(sender, point, now.tick);
        presence_take_sample(sender, point, (struct point2){report->x, report->y}, now);
    } else if (report->kind == REPORT_X || report->kind == REPORT_Y) {
        hearing_gather(&point_table_get(&sender->table, report->id)->heard, report);
    } else if (report->kind == REPORT_GONE) {
        struct point *point = point_table_find(&sender->table, report->id);
        if (point)
            presence_forget(sender, point);
    } else if (report->kind == REPORT_NOBODY) {
        FOR_EACH_POINT (point, &sender->table)
            if (point->is_used)
                presence_forget(sender, point);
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
        listed += is_new && report->kind == REPORT_BODY && sender->dialect->speaks_for_all &&
                  bodies_are_wanted(sender);
        placed += is_new && (report->kind <= REPORT_SOMEBODY || report->kind == REPORT_STAGED);
    }
    if (anonymous > MAX_MATCHED)
        return fault_set(fault, FAULT_TOO_MANY_IDS,
                         "the packet has more points without ids than the limit of %d", MAX_MATCHED);
    return (placed <= room && listed <= room) ||
           fault_set(fault, FAULT_TOO_MANY_IDS, "the sender has more ids at once than the limit of %d",
                     MAX_IDS_PER_SENDER);
}

bool sender_hear(struct sender *sender, const struct arrival *arrival, const struct report *reports,
                 size_t count, struct moment now, struct fault *fault)
{
    if (!has_room(sender, reports, count, fault))
        return false;
    /* XML comes through a relay such as flosc, whose line outlives the tracker behind it. */
    sender->is_on_line =
        arrival->is_on_line && arrival->format == PACKET_OSC && sender->dialect->speaks_for_all;
    sender->is_superseded = false;
    sender->address = arrival->from;
    if (now.tick > sender->heard_tick)
        sender->pause_ticks = (int64_t)smaller((size_t)(now.tick - sender->heard_tick), LONGEST_PAUSE_TICKS);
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
    bodies_hear(sender, reports, count);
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
    float usual_s = sender->is_on_line ? VALUE_OFF : sender->dialect->timeout_s;
    float timeout_s = source->timeout_s == VALUE_AUTO ? usual_s : source->timeout_s;
    int64_t timeout_ticks = timeout_s == VALUE_OFF ? INT64_MAX : seconds_to_ticks(timeout_s);
    bool speaks_for_all = sender->dialect->speaks_for_all;

    FOR_EACH_POINT (point, &sender->table) {
        struct hearing *heard = &point->heard;
        /* Once a tick, so that an x and its y are one sample. */
        if (heard->has_news && heard->has_x && heard->has_y)
            presence_take_sample(sender, point, heard->staged, now);
        heard->has_news = false;
        if (!point->is_used || heard->first_tick < 0)
            continue;
        if (now.tick - (speaks_for_all ? sender->heard_tick : heard->heard_tick) >= timeout_ticks)
            presence_time_out(sender, point);
        else if (speaks_for_all && !point->is_shown)
            presence_vouch_for(sender, point, now.tick);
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
        hidden.frozen += presence_is_frozen(sender, point);
        hidden.excluded += heard->has_sample && heard->heard_tick >= since_tick &&
                           presence_is_excluded(sender->source, point->sighting.glide.to);
        hidden.halved += heard->has_x != heard->has_y;
        hidden.unended += heard->staged_in && !heard->has_sample;
    }
    return hidden;
}
