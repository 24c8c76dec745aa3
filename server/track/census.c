#include "server/track/tracker.h"

struct census tracker_census(const struct tracker *tracker)
{
    return (struct census){
        .packets = tracker->packets,
        .ignored = tracker->ignored,
        .rejected = tracker->rejected,
        .rejected_by_kind = tracker->rejected_by_kind,
        .last_accepted = &tracker->last_accepted,
        .last_ignored = &tracker->last_ignored,
        .last_rejected = &tracker->last_rejected,
        .last_source = tracker->last_source,
        .source_heard_tick = tracker->source_heard_tick,
        .entered = tracker->nodes.entered,
        .left = tracker->nodes.left,
        .overflow = tracker->nodes.overflow,
        .visible = tracker->nodes.visible,
        .waiting = tracker->nodes.waiting,
        .sender_count = tracker->roster.count,
        .sender_bytes = sizeof(struct sender),
    };
}

struct sender_view tracker_view_sender(const struct tracker *tracker, size_t index, int64_t since_tick)
{
    const struct sender *sender = tracker->roster.senders[index];
    struct hidden hidden = sender_count_hidden(sender, since_tick);
    return (struct sender_view){
        .label = sender->label,
        .calls_itself = sender->name,
        .dialect = sender->dialect->name,
        .source = sender->source,
        .address = sender->address,
        .has_own_inlet = sender->inlet != 0,
        .is_tracker = sender->dialect->kind < DIALECT_POINTER,
        .is_on_line = sender->is_on_line,
        .is_superseded = sender->is_superseded && !sender->is_on_line,
        .timeout_s = sender->dialect->timeout_s,
        .heard_tick = sender->heard_tick,
        .packets = sender->counts.packets,
        .ignored = sender->counts.ignored,
        .late_rounds = sender->counts.late_frames,
        .rate_hz = sender->counts.rate_hz,
        .samples = sender->counts.samples,
        .rejected_by_kind = sender->counts.rejected_by_kind,
        .least = sender->counts.least,
        .greatest = sender->counts.greatest,
        .share_off_stage = sender->counts.share_off_stage,
        .contested_id = sender->counts.contested_id,
        .contested_tick = sender->counts.contested_tick,
        .shown = sender->table.shown,
        .frozen = hidden.frozen,
        .excluded = hidden.excluded,
        .halved = hidden.halved,
        .unended = hidden.unended,
    };
}

struct node_view tracker_view_node(const struct tracker *tracker, int slot)
{
    const struct node *node = &tracker->nodes.slots[slot];
    struct node_view view = {node->source, node->id, node->raw_px, node->sighting_count > 0,
                             .still_ticks = node->still_ticks};
    if (view.has_sample) {
        const struct point *point = (const struct point *)node->sightings[0];
        view.dialect = point->sighting.sender->dialect->name;
        view.address = point->sighting.sender->address;
        view.sample = point->heard.sample;
        view.heard_tick = point->heard.heard_tick;
        view.is_pointer = point->sighting.sender->dialect->kind == DIALECT_POINTER;
        view.is_fixture = node_is_fixture(node) && !view.is_pointer;
    }
    return view;
}
