#include "server/track/roster.h"

#include <string.h>

enum {
    FORGET_TICKS = 30 * TICKS_PER_SECOND,
    FORGET_SUPERSEDED_TICKS = 3 * TICKS_PER_SECOND / 2, /* an idle TUIO tracker speaks once a second */
    MAX_HOPS = 8, /* after so many ports for one packet each, a tracker is taken to keep none */
};

/* Whether nothing but the port tells them apart. Not every packet carries the name. */
static bool is_kin(const struct sender *sender, const struct caller *caller)
{
    return sender->dialect == caller->dialect && sender->source == caller->source &&
           sender->inlet == caller->arrival->inlet &&
           host_equal(sender->address.host, caller->arrival->from.host) &&
           (!*caller->name || !*sender->name || strcmp(sender->name, caller->name) == 0);
}

/* Of two that were heard in one tick, the one that came later. */
static struct sender *later(struct sender *so_far, struct sender *sender)
{
    return so_far && so_far->heard_tick > sender->heard_tick ? so_far : sender;
}

struct sender *roster_find(const struct roster *roster, const struct caller *caller)
{
    struct sender *latest = NULL;
    struct sender *on_that_port = NULL;
    for (size_t i = 0; i < roster->count; i++) {
        struct sender *sender = roster->senders[i];
        if (!is_kin(sender, caller))
            continue;
        latest = later(latest, sender);
        if (sender->address.port == caller->arrival->from.port)
            on_that_port = later(on_that_port, sender);
    }
    if (on_that_port)
        return on_that_port;
    return latest && (!caller->dialect->keeps_its_port || latest->hops > MAX_HOPS) ? latest : NULL;
}

void roster_remove(struct roster *roster, size_t index)
{
    sender_destroy(roster->senders[index]);
    roster->count--;
    for (size_t i = index; i < roster->count; i++)
        roster->senders[i] = roster->senders[i + 1];
}

bool roster_make_room(struct roster *roster)
{
    if (roster->count < MAX_SENDERS)
        return true;
    size_t idlest = MAX_SENDERS;
    for (size_t i = 0; i < MAX_SENDERS; i++) {
        const struct sender *sender = roster->senders[i];
        if (sender->table.shown == 0 &&
            (idlest == MAX_SENDERS || sender->heard_tick < roster->senders[idlest]->heard_tick))
            idlest = i;
    }
    if (idlest < MAX_SENDERS)
        roster_remove(roster, idlest);
    return idlest < MAX_SENDERS;
}

void roster_add(struct roster *roster, struct sender *sender, const struct caller *caller, int64_t tick)
{
    struct sender *latest = NULL;
    for (size_t i = 0; i < roster->count; i++) {
        if (is_kin(roster->senders[i], caller)) {
            latest = later(latest, roster->senders[i]);
            sender_yield(roster->senders[i], tick);
        }
    }
    sender->inlet = caller->arrival->inlet;
    sender->heard_tick = tick;
    sender->hops = 1 + (latest && latest->hops <= MAX_HOPS ? latest->hops : 0);

    /* What its host sent before we understood it is its own. */
    for (size_t i = roster->count; i-- > 0;) {
        const struct sender *other = roster->senders[i];
        if (other->dialect->kind == DIALECT_UNKNOWN && other->inlet == sender->inlet &&
            host_equal(other->address.host, sender->address.host)) {
            sender->counts = other->counts;
            roster_remove(roster, i);
        }
    }
    roster->senders[roster->count++] = sender;
}

void roster_tick(struct roster *roster, struct moment now)
{
    for (size_t i = roster->count; i-- > 0;) {
        struct sender *sender = roster->senders[i];
        sender_tick(sender, now);
        int64_t silent_ticks = now.tick - sender->heard_tick;
        if (sender->table.shown == 0 && !sender->is_on_line &&
            silent_ticks > (sender->is_superseded ? FORGET_SUPERSEDED_TICKS : FORGET_TICKS))
            roster_remove(roster, i);
    }
}

void roster_hang_up(struct roster *roster, const struct arrival *line, int64_t tick)
{
    for (size_t i = 0; i < roster->count; i++) {
        struct sender *sender = roster->senders[i];
        if (sender->inlet != line->inlet || sender->address.port != line->from.port ||
            !host_equal(sender->address.host, line->from.host))
            continue;
        sender->is_on_line = false;
        if (sender->is_superseded)
            sender_yield(sender, tick);
    }
}
