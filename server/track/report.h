/* What trackers say, in terms that no longer depend on their dialect.
 *
 * A packet is translated whole before any of it is acted on, so that a fault anywhere in it changes nothing.
 */
#pragma once

#include "proto/base/body.h"
#include "proto/wire/packet.h"
#include "server/show/show.h"

enum report_kind {
    REPORT_POSITION, /* `id` is at x, y */
    REPORT_X,        /* and its y comes separately */
    REPORT_Y,
    REPORT_SOMEBODY,  /* is at x, y; the tracker does not say who */
    REPORT_EVERYBODY, /* the packet leaves nobody out */
    REPORT_GONE,      /* `id` has left */
    REPORT_NOBODY,    /* the room is empty */
    REPORT_NOTHING,   /* the sender is alive, with no more to say */
    REPORT_BODY,      /* is that of `id` */
    REPORT_NAME,      /* the sender calls itself `name` */

    /* Protocols with rounds gather these, and act on them when the round ends. */
    REPORT_STAGED,       /* `id` will be at x, y */
    REPORT_ROLL_CALL,    /* the REPORT_PRESENT that follow are everybody */
    REPORT_PRESENT,      /* `id` is still there */
    REPORT_ROUND_NUMBER, /* is `id` */
    REPORT_ROUND_END,
};

/* TUIO keeps a separate roll and round count for each of its nine profiles. */
enum { MAX_CHANNELS = 9 };

struct report {
    enum report_kind kind;
    const struct dialect *dialect;
    const struct show_source *source; /* whose map took it, or NULL */
    int channel;
    int64_t id;
    double x, y; /* finite, in the tracker's units */
    const char *name;
    const struct body *body; /* optional: in the same units */
};

struct reports {
    struct report *items;
    size_t count, capacity;
    struct arena bodies;
};

void reports_free(struct reports *reports);

/* One message on its way through a dialect. */
struct translation {
    const struct packet *packet;
    const struct message *message;
    const struct show_source *const *mapped; /* the sources whose maps apply, ending with NULL */
    const struct dialect *dialect;
    const struct show_source *source;
    struct reports *reports;
    struct fault *fault;
    bool failed;
};

/* Like a byte reader's, the failure of these sticks: the first sets the fault, and later calls do nothing. */
double translate_number(struct translation *t, const struct argument *argument, const char *what);
int64_t translate_id(struct translation *t, const struct argument *argument);
void translate_report(struct translation *t, struct report report);
__attribute__((format(printf, 3, 4))) void translate_refuse(struct translation *t, enum fault_kind kind,
                                                            const char *format, ...);

/* Whether the message has this address, given without its leading slash. Trackers add and drop both ends'. */
bool translate_is(const struct translation *t, const char *address);
/* A report that has nothing but its kind. */
void translate_say(struct translation *t, enum report_kind kind);
/* The argument at an index, or NULL past the end. */
const struct argument *translate_at(const struct translation *t, size_t index);
/* A report of the given kind from three arguments. */
struct report translate_point(struct translation *t, enum report_kind kind, const struct argument *id,
                              const struct argument *x, const struct argument *y);
/* Reports every argument from `first` on as the id of somebody present. */
void translate_roll(struct translation *t, int channel, size_t first);

/* Reports the x y pairs from `first` on as the outline of `id`. A source that takes no bodies must not mind
 * what they are, so bad ones only leave it without. */
void translate_outline(struct translation *t, int64_t id, size_t first);

/* One of the messages of a tracker that sends one for each person. */
struct person_message {
    const char *address; /* NULL ends the table */
    enum report_kind kind;
    size_t id, x; /* their places among the arguments; y follows x */
};

/* Returns false if the message is not in the table. */
bool translate_person(struct translation *t, const struct person_message *table);
