#include "server/track/dialect.h"

#include "proto/base/memory.h"

static const struct dialect *const DIALECTS[] = {&DIALECT_SLOTS, &DIALECT_TUIO1, &DIALECT_POINTER};

bool dialect_translate(const struct packet *packet, struct reports *reports, struct fault *fault)
{
    struct translation t = {.reports = reports, .fault = fault};
    reports->count = 0;
    for (size_t i = 0; i < packet->count && !t.failed; i++) {
        t.message = &packet->messages[i];
        for (size_t j = 0; j < COUNT_OF(DIALECTS); j++) {
            t.dialect = DIALECTS[j];
            if (t.dialect->translate(&t))
                break;
        }
    }
    return !t.failed;
}
