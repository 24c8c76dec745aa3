#include "server/track/tracker.h"

#include "proto/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { FORGET_SENDER_TICKS = 30 * TICKS_PER_SECOND };

void tracker_init(struct tracker *tracker, const struct show *show)
{
    *tracker = (struct tracker){
        .show = show, .last_accepted.tick = -1, .last_ignored.tick = -1, .last_rejected.tick = -1};
    nodes_init(&tracker->nodes, show->nodes.max);
}

static void remove_sender(struct tracker *tracker, size_t index)
{
    sender_destroy(tracker->senders[index]);
    tracker->sender_count--;
    for (size_t i = index; i < tracker->sender_count; i++)
        tracker->senders[i] = tracker->senders[i + 1];
}

void tracker_free(struct tracker *tracker)
{
    while (tracker->sender_count > 0)
        remove_sender(tracker, tracker->sender_count - 1);
    packet_free(&tracker->packet);
    free(tracker->reports.items);
}

static const struct show_source *source_for(const struct show *show, const struct dialect *dialect,
                                            struct host host)
{
    const struct show_source *for_anyone = NULL;
    for (size_t i = 0; i < show->sources.count && dialect != &DIALECT_POINTER; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (source->from.is_set && host_equal(source->from.host, host))
            return source;
        if (!source->from.is_set && !for_anyone)
            for_anyone = source;
    }
    return for_anyone ? for_anyone : &show->default_source;
}

/* A name counts for more than a port. Not every packet carries the name, so a port is remembered as well. */
static struct sender *find_sender(const struct tracker *tracker, const struct dialect *dialect,
                                  struct address from, const char *name)
{
    struct sender *on_that_port = NULL;
    for (size_t i = 0; i < tracker->sender_count; i++) {
        struct sender *sender = tracker->senders[i];
        if (sender->dialect != dialect || !host_equal(sender->address.host, from.host))
            continue;
        if (!dialect->keeps_its_port || (*name && strcmp(sender->name, name) == 0))
            return sender;
        if (sender->address.port == from.port && !(*name && *sender->name) &&
            (!on_that_port || sender->heard_tick > on_that_port->heard_tick))
            on_that_port = sender;
    }
    return on_that_port;
}

/* A sender that shows nobody gives up its place, the one silent longest first. */
static bool make_room(struct tracker *tracker)
{
    if (tracker->sender_count < MAX_SENDERS)
        return true;
    size_t idlest = MAX_SENDERS;
    for (size_t i = 0; i < MAX_SENDERS; i++) {
        const struct sender *sender = tracker->senders[i];
        if (sender->table.shown == 0 &&
            (idlest == MAX_SENDERS || sender->heard_tick < tracker->senders[idlest]->heard_tick))
            idlest = i;
    }
    if (idlest < MAX_SENDERS)
        remove_sender(tracker, idlest);
    return idlest < MAX_SENDERS;
}

/* How many reports, from the first, come from one sender. Its name is copied out if one of them gives it. */
static size_t span_of_one_sender(const struct report *reports, size_t count, char name[MAX_SENDER_NAME])
{
    bool is_named = false;
    size_t span = 0;
    for (name[0] = '\0'; span < count && reports[span].dialect == reports[0].dialect; span++) {
        if (reports[span].kind != REPORT_NAME)
            continue;
        if (is_named)
            break;
        text_copy(name, MAX_SENDER_NAME, reports[span].name);
        is_named = true;
    }
    return span;
}

static bool deliver(struct tracker *tracker, struct address from, struct moment now, struct fault *fault)
{
    const struct report *reports = tracker->reports.items;
    for (size_t left = tracker->reports.count; left > 0;) {
        char name[MAX_SENDER_NAME];
        size_t span = span_of_one_sender(reports, left, name);
        const struct dialect *dialect = reports->dialect;
        struct sender *sender = find_sender(tracker, dialect, from, name);
        if (!sender) {
            if (!make_room(tracker))
                return fault_set(fault, FAULT_TOO_MANY_SENDERS, "there are more senders than the limit of %d",
                                 MAX_SENDERS);
            sender = sender_create(dialect, source_for(tracker->show, dialect, from.host), from,
                                   &tracker->nodes, rect_at(show_stage_rect(tracker->show), 1, 1));
            tracker->senders[tracker->sender_count++] = sender;
        }
        sender->address = from;
        if (*name)
            memcpy(sender->name, name, sizeof name);
        if (!sender_hear(sender, reports, span, now, fault))
            return false;
        tracker->may_be_quiet = dialect->keeps_its_port && sender->table.shown == 0;
        reports += span;
        left -= span;
    }
    return true;
}

void tracker_refuse(struct tracker *tracker, struct address from, const struct fault *fault, int64_t tick)
{
    tracker->packets++;
    tracker->rejected++;
    tracker->rejected_by_kind[fault->kind]++;
    tracker->last_rejected = (struct occasion){tick, from, fault->cause};
}

bool tracker_receive(struct tracker *tracker, const struct arrival *arrival, struct moment now,
                     struct fault *fault)
{
    if (!packet_decode(&tracker->packet, arrival->format, arrival->data, arrival->size, fault) ||
        !dialect_translate(&tracker->packet, &tracker->reports, fault) ||
        !deliver(tracker, arrival->from, now, fault)) {
        tracker_refuse(tracker, arrival->from, fault, now.tick);
        return false;
    }
    tracker->packets++;
    bool is_ignored = tracker->reports.count == 0 && tracker->packet.count > 0;
    struct occasion *occasion = is_ignored ? &tracker->last_ignored : &tracker->last_accepted;
    occasion->tick = now.tick;
    occasion->from = arrival->from;
    if (is_ignored) {
        tracker->ignored++;
        error_set(&occasion->detail,
                  arrival->format == PACKET_XML && tracker->packet.messages->address[0] != '/' ? "<%.80s>"
                                                                                               : "%.80s",
                  tracker->packet.messages->address);
    }
    return true;
}

void tracker_tick(struct tracker *tracker, int64_t tick)
{
    for (size_t i = tracker->sender_count; i-- > 0;) {
        struct sender *sender = tracker->senders[i];
        sender_tick(sender, tick);
        if (sender->table.shown == 0 && tick - sender->heard_tick > FORGET_SENDER_TICKS)
            remove_sender(tracker, i);
    }
    nodes_tick(&tracker->nodes);
}
