#include "server/track/tracker.h"

#include "proto/base/text.h"

#include <stdlib.h>
#include <string.h>

void tracker_init(struct tracker *tracker, const struct show *show)
{
    *tracker = (struct tracker){
        .show = show, .last_accepted.tick = -1, .last_ignored.tick = -1, .last_rejected.tick = -1};
    nodes_init(&tracker->nodes, &show->nodes);
}

void tracker_free(struct tracker *tracker)
{
    while (tracker->roster.count > 0)
        roster_remove(&tracker->roster, tracker->roster.count - 1);

    reports_free(&tracker->reports);
}

/* How many reports, from the first, come from one sender. Its name is copied out if one of them gives it. */
static size_t span_of_one_sender(const struct report *reports, size_t count, char name[MAX_SENDER_NAME])
{
    bool is_named = false;
    size_t span = 0;
    for (name[0] = '\0'; span < count && reports[span].dialect == reports[0].dialect &&
                         reports[span].source == reports[0].source;
         span++) {
        if (reports[span].kind != REPORT_NAME)
            continue;
        if (is_named)
            break;
        text_copy(name, MAX_SENDER_NAME, reports[span].name);
        is_named = true;
    }
    return span;
}

static struct sender *add_sender(struct tracker *tracker, const struct caller *caller, int64_t tick)
{
    struct sender *sender = sender_create(caller->dialect, caller->source, caller->arrival->from,
                                          &tracker->nodes, rect_at(show_stage_rect(tracker->show), 1, 1));
    roster_add(&tracker->roster, sender, caller, tick);
    return sender;
}

/* A mouse or a finger says nothing of whether the tracker works. */
static void note_accepted(struct tracker *tracker, const struct sender *sender, int64_t tick)
{
    if (sender->dialect->kind == DIALECT_POINTER)
        return;
    tracker->last_accepted.tick = tracker->source_heard_tick[sender->source->number] = tick;
    tracker->last_accepted.from = sender->address;
    tracker->last_source = sender->source;
}

static bool deliver(struct tracker *tracker, const struct arrival *arrival, struct moment now,
                    struct fault *fault)
{
    const struct report *reports = tracker->reports.items;
    for (size_t left = tracker->reports.count; left > 0;) {
        char name[MAX_SENDER_NAME];
        size_t span = span_of_one_sender(reports, left, name);
        const struct dialect *dialect = reports->dialect;
        const struct show_source *source =
            reports->source ? reports->source : routing_source_for(tracker->show, dialect->kind, arrival);
        if (!source)
            return fault_set(
                fault, FAULT_WRONG_HOST,
                "no <source> on that port takes %s from this host; look at their from and dialect",
                dialect->name);
        struct caller caller = {dialect, source, arrival, name};
        struct sender *sender = roster_find(&tracker->roster, &caller);
        if (!sender && !roster_make_room(&tracker->roster))
            return fault_set(fault, FAULT_TOO_MANY_SENDERS, "there are more senders than the limit of %d",
                             MAX_SENDERS);
        if (!sender)
            sender = add_sender(tracker, &caller, now.tick);
        else if (sender->address.port == arrival->from.port)
            sender->hops = 0;

        sender->is_mapped |= reports->source != NULL;
        if (*name)
            text_copy(sender->name, sizeof sender->name, name);
        if (!sender_hear(sender, arrival, reports, span, now, fault))
            return false;
        note_accepted(tracker, sender, now.tick);
        reports += span;
        left -= span;
    }
    return true;
}

/* The sender to count an unusable packet against. NULL if there is none, and no room for one. */
static struct sender *blame(struct tracker *tracker, const struct arrival *arrival, int64_t tick)
{
    struct sender *found = NULL;
    for (size_t i = 0; i < tracker->roster.count; i++) {
        struct sender *sender = tracker->roster.senders[i];
        if (sender->dialect->kind != DIALECT_POINTER && sender->inlet == arrival->inlet &&
            host_equal(sender->address.host, arrival->from.host) &&
            (!found || sender->address.port == arrival->from.port))
            found = sender;
    }
    const struct show_source *source = routing_source_for(tracker->show, DIALECT_UNKNOWN, arrival);
    if (!found && tracker->roster.count < MAX_SENDERS)
        found = add_sender(tracker,
                           &(struct caller){DIALECTS[DIALECT_UNKNOWN],
                                            source ? source : &tracker->show->default_source, arrival, ""},
                           tick);
    if (found && found->dialect->kind == DIALECT_UNKNOWN)
        found->heard_tick = tick;
    if (found)
        found->counts.packets++;
    return found;
}

void tracker_refuse(struct tracker *tracker, const struct arrival *arrival, const struct fault *fault,
                    int64_t tick)
{
    tracker->packets++;
    tracker->rejected++;
    tracker->rejected_by_kind[fault->kind]++;
    tracker->last_rejected = (struct occasion){tick, arrival->from, fault->cause};
    struct sender *sender = blame(tracker, arrival, tick);
    if (sender)
        sender->counts.rejected_by_kind[fault->kind]++;
}

static void ignore(struct tracker *tracker, const struct packet *packet, const struct arrival *arrival,
                   int64_t tick)
{
    struct occasion *occasion = &tracker->last_ignored;
    bool is_chatter = true;
    for (size_t i = 0; i < packet->count; i++)
        is_chatter &= unmapped_is_chatter(packet->messages[i].address);
    strays_keep(&tracker->strays, packet, tick);
    /* Advice is costly to write, so a flood gets it once a tick. Chatter is news only if nothing else has
     * come. */
    if (is_chatter ? occasion->tick < 0 && tracker->last_accepted.tick < 0 : occasion->tick != tick) {
        *occasion = (struct occasion){tick, arrival->from};
        unmapped_describe(packet, &tracker->strays, &occasion->detail);
    }
    tracker->ignored++;
    struct sender *sender = blame(tracker, arrival, tick);
    if (sender)
        sender->counts.ignored++;
}

bool tracker_receive(struct tracker *tracker, const struct packet *packet, const struct arrival *arrival,
                     struct moment now, struct fault *fault)
{
    const struct show_source *mapped[MAX_SENDERS + 1];
    routing_list_mapped(tracker->show, arrival, mapped);
    if (!dialect_translate(packet, mapped, &tracker->reports, fault) ||
        !deliver(tracker, arrival, now, fault)) {
        tracker_refuse(tracker, arrival, fault, now.tick);
        return false;
    }
    tracker->packets++;
    if (tracker->reports.count == 0 && packet->count > 0) {
        ignore(tracker, packet, arrival, now.tick);
    } else if (packet->count == 0) {
        tracker->last_accepted.tick = now.tick;
        tracker->last_accepted.from = arrival->from;
    }
    return true;
}

/* The source of the same name, or without one the source in the same place. */
static const struct show_source *successor(const struct show *show, const struct show_source *old)
{
    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (old->name ? source->name && strcmp(source->name, old->name) == 0 : source->number == old->number)
            return source;
    }
    return NULL;
}

void tracker_follow(struct tracker *tracker, const struct show *show, int64_t tick)
{
    int64_t heard_tick[MAX_SENDERS + 1];
    for (size_t i = 0; i < COUNT_OF(heard_tick); i++)
        heard_tick[i] = tick;
    for (size_t i = 0; i < tracker->show->sources.count; i++) {
        const struct show_source *source = successor(show, show_source_at(tracker->show, i));
        heard_tick[source ? source->number : 0] = tracker->source_heard_tick[i + 1];
    }
    memcpy(tracker->source_heard_tick, heard_tick, sizeof heard_tick);
    const struct show_source *last = tracker->last_source ? successor(show, tracker->last_source) : NULL;
    tracker->last_source = last || !tracker->last_source ? last : &show->default_source;

    for (size_t i = tracker->roster.count; i-- > 0;) {
        struct sender *sender = tracker->roster.senders[i];
        const struct show_source *source = successor(show, sender->source);
        struct arrival arrival = {.from = sender->address,
                                  .inlet = source && sender->inlet ? source->inlet : 0};
        if (!sender->is_mapped && (source || !sender->inlet))
            source = routing_source_for(show, sender->dialect->kind, &arrival);
        if (source && routing_applies(source, &arrival))
            sender_follow(sender, source, rect_at(show_stage_rect(show), 1, 1), tick);
        else
            roster_remove(&tracker->roster, i);
    }
    tracker->show = show;
    nodes_follow(&tracker->nodes, &show->nodes);
}

void tracker_tick(struct tracker *tracker, int64_t tick)
{
    struct moment now = {tick, tick_to_us(tick)};
    roster_tick(&tracker->roster, now);
    nodes_tick(&tracker->nodes, now.time_us);
}
