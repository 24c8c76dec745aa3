/* The things that a rule or a script can do. A rule's are elements of the show, and a script makes its own.
 */
#pragma once

#include "proto/stream/event.h"
#include "server/show/schema.h"

enum { MAX_FADE_S = 86400, MAX_OSC_ARGUMENTS = 16 };

enum action_kind {
    ACTION_SET,
    ACTION_ADD,
    ACTION_SOUND,
    ACTION_OSC,
    ACTION_WAIT,
    ACTION_NEXT,
    ACTION_GO,
    ACTION_RESET,
    ACTION_TRIGGER,
    ACTION_KINDS
};

struct action {
    struct element element; /* whose schema gives its kind */
    const char *subject;    /* an address, or the name of a variable, a layer or a trigger */
    const char *value, *scene;
    float seconds, volume;
    const struct asset *sound;
};

/* What an action owes to the event that set it off. */
struct cause {
    float pan, gain; /* of a sound */
    int chain;       /* how many events in a row before it were brought by actions */
    bool is_wanted;  /* somebody asked for it, so it wakes an idle show */
};

#define NO_CAUSE ((struct cause){.gain = 1})
struct cause cause_of(const struct event *event, const struct show *show);

/* By kind, ending with NULL. */
extern const struct schema *const ACTION_SCHEMAS[];

enum action_kind action_kind(const struct action *action);
/* Whether all that it names is in the show, and takes its value. */
bool action_check(const struct action *action, const struct show *show, struct error *error);
/* Appends it as it would be written in the file. */
void action_format(const struct action *action, struct buffer *out);

/* Appends each whole address that a <set> stands for, with its NUL. */
void action_list_addresses(const struct action *action, const struct show *show, struct buffer *out);
/* Appends the packet of an <osc>. */
bool action_write_osc(const struct action *action, const struct show *show, struct buffer *out,
                      struct error *error);
/* Whether it is a <reset> that takes in that layer. */
bool action_resets(const struct action *action, const char *scene, const char *layer);
