/* Positions as the packets that a tracker would send. */
#pragma once

#include "proto/wire/packet_writer.h"
#include "tools/feed/feed.h"

#define VOICE_NAMES "tuio, osc, xml, flosc or eyesweb"

enum { EYESWEB_SLOTS = 40 };

struct voice {
    const struct voice_kind *kind;
    struct packet_writer writer;
    int32_t frame;
    struct {
        bool is_taken;
        struct position position;
    } slots[EYESWEB_SLOTS];
};

/* Returns false if there is no format of that name. `writer.format` then tells which port it is meant for. */
bool voice_init(struct voice *voice, const char *name, packet_handler *emit, void *context,
                struct error *error);
void voice_free(struct voice *voice);

/* Says one frame. Saying an empty one takes everybody away, as far as the format can. */
void voice_say(struct voice *voice, const struct positions *positions);
