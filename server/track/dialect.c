#include "server/track/dialect.h"

extern const struct dialect SLOTS_DIALECT, TUIO1_DIALECT, TUIO2_DIALECT, AUGMENTA_DIALECT, TSPS_DIALECT,
    OPENPTRACK_DIALECT, MAPPED_DIALECT, POSE_DIALECT, POINTER_DIALECT;

/* Stands for a host that has sent nothing we understand, so that what it did send is counted somewhere. */
static const struct dialect UNKNOWN_DIALECT = {.kind = DIALECT_UNKNOWN, .name = "unknown"};

const struct dialect *const DIALECTS[DIALECT_COUNT] = {
    [DIALECT_SLOTS] = &SLOTS_DIALECT,   [DIALECT_TUIO1] = &TUIO1_DIALECT,
    [DIALECT_TUIO2] = &TUIO2_DIALECT,   [DIALECT_AUGMENTA] = &AUGMENTA_DIALECT,
    [DIALECT_TSPS] = &TSPS_DIALECT,     [DIALECT_OPENPTRACK] = &OPENPTRACK_DIALECT,
    [DIALECT_MAPPED] = &MAPPED_DIALECT, [DIALECT_POINTER] = &POINTER_DIALECT,
    [DIALECT_POSE] = &POSE_DIALECT,     [DIALECT_UNKNOWN] = &UNKNOWN_DIALECT,
};

static bool try(struct translation *t, enum dialect_kind kind)
{
    t->dialect = DIALECTS[kind];
    t->source = NULL;
    return t->dialect->translate(t);
}

bool dialect_translate(const struct packet *packet, const struct show_source *const *mapped,
                       struct reports *reports, struct fault *fault)
{
    struct translation t = {.packet = packet, .mapped = mapped, .reports = reports, .fault = fault};
    reports->count = 0;
    arena_free(&reports->bodies);
    for (size_t i = 0; i < packet->count && !t.failed; i++) {
        t.message = &packet->messages[i];
        bool is_taken = *mapped && try(&t, DIALECT_MAPPED);
        for (enum dialect_kind kind = DIALECT_SLOTS; kind < DIALECT_UNKNOWN && !is_taken; kind++)
            is_taken = kind != DIALECT_MAPPED && try(&t, kind);
    }
    return !t.failed;
}
