#include "server/show/reporting.h"

#include "server/show/show.h"

static bool finish_zone(struct element *element, struct show *show, int *line, struct error *error)
{
    return schema_check_name(show->zones, element, error);
}

const struct schema ZONE_SCHEMA = {
    .name = "zone",
    .help = "A part of the stage whose visitors are counted and reported.",
    .size = sizeof(struct show_zone),
    .params =
        (const struct param[]){
            PARAM_WORD(struct show_zone, name, "name", PARAM_REQUIRED, "Its name in OSC addresses."),
            PARAM_POLYGON(struct show_zone, outline, "points", PARAM_REQUIRED, "Its outline."),
            PARAM_NUMBER(
                struct show_zone, margin_px, "margin", "20", 0, 10000, "px",
                "A visitor has left only when this far outside, so that one on the edge does not flicker."),
            PARAM_NUMBER(struct show_zone, dwell_s, "dwell", "2", 0.02, 86400, "s",
                         "A stay this long is reported as a dwell."),
            {0},
        },
    .finish = finish_zone,
};

const struct schema SEND_SCHEMA = {
    .name = "send",
    .is_fixed = true,
    .help = "A listener for OSC, over UDP.",
    .size = sizeof(struct show_send),
    .params =
        (const struct param[]){
            PARAM_ENDPOINT(struct show_send, to, "to", PARAM_REQUIRED, "Where it is."),
            PARAM_CHOICE(struct show_send, format, "as", "events", "events|tuio",
                         "Scoot's events, or the cleaned visitors as TUIO 1.1 cursors."),
            PARAM_NUMBER(struct show_send, rate_hz, "rate", "60", 1, 60, "Hz",
                         "How often positions are sent."),
            PARAM_SWITCH(struct show_send, bundles, "bundles", "yes",
                         "Events of one tick share packets. Say no for a listener that cannot read bundles."),
            {0},
        },
};
