/* The reasons for which tracking input is refused. Each is counted on its own. Recordings hold their numbers,
 * so a new one goes last. */
#pragma once

#include "proto/base/error.h"

enum fault_kind {
    FAULT_CUT,
    FAULT_MALFORMED_OSC,
    FAULT_MALFORMED_XML,
    FAULT_MALFORMED_JSON,
    FAULT_DOCTYPE,
    FAULT_TOO_LARGE,
    FAULT_TOO_DEEP,
    FAULT_BAD_ARGUMENTS,
    FAULT_NOT_FINITE,
    FAULT_TOO_MANY_IDS,
    FAULT_TOO_MANY_SENDERS,
    FAULT_TOO_MANY_CONNECTIONS,
    FAULT_WRONG_HOST,
    FAULT_BAD_CONTROL,
    FAULT_KIND_COUNT
};

struct fault {
    enum fault_kind kind;
    struct error cause;
};

/* Returns false, so that a refusal reads `return fault_set(fault, ...)`. */
#define fault_set(fault, fault_kind, ...) \
    ((fault)->kind = (fault_kind), error_set(&(fault)->cause, __VA_ARGS__))

/* The kind's key in the status document. */
const char *fault_name(enum fault_kind kind);
