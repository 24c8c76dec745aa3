/* Positions as the packets that a tracker would send, and with its faults if asked. */
#pragma once

#include "server/show/show.h"
#include "tools/feed/faults.h"

#define VOICE_NAMES \
    "tuio, tuio2, osc, xml, flosc, ccv, eyesweb, augmenta, augmenta2, tsps, openptrack, outline or pose"

enum { EYESWEB_SLOTS = 40 };

/* It must not move. */
struct voice {
    const struct voice_kind *kind;
    struct packet_writer writer;
    struct faults faults;
    bool is_calibrated;
    vec2 stage_px;
    struct homography to_tracker;
    const struct show_source *mapped; /* optional: whose maps to speak in */
    struct positions uncalibrated;
    int32_t frame;
    struct positions before; /* the last frame said */
    struct {
        bool is_taken;
        struct position position;
    } slots[EYESWEB_SLOTS];
};

/* Returns false if there is no format of that name. `writer.format` tells which port it is meant for. */
bool voice_init(struct voice *voice, const char *name, packet_handler *emit, void *context,
                struct error *error);
void voice_free(struct voice *voice);

/* Speaks in the source's units from now on, so that its calibration puts people where they are meant to be.
 */
void voice_adopt_units(struct voice *voice, const struct show *show, const struct show_source *source);
/* The same for the source that would take this voice from this machine by that port: one that it listens on
 * or dials, or else any of the daemon's own. */
void voice_suit(struct voice *voice, const struct show *show, int port);

/* Says one frame. Saying an empty one takes everybody away, as far as the format can. */
void voice_say(struct voice *voice, const struct positions *positions);
/* The part of it for `mapped`. In voice_mapped.c. */
void voice_say_mapped(struct voice *voice, const struct positions *positions);
/* Says an empty frame, free of faults. */
void voice_farewell(struct voice *voice);
