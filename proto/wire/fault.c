#include "proto/wire/fault.h"

const char *fault_name(enum fault_kind kind)
{
    static const char *const names[FAULT_KIND_COUNT] = {
        [FAULT_CUT] = "cut",
        [FAULT_MALFORMED_OSC] = "malformed_osc",
        [FAULT_MALFORMED_XML] = "malformed_xml",
        [FAULT_MALFORMED_JSON] = "malformed_json",
        [FAULT_DOCTYPE] = "doctype",
        [FAULT_TOO_LARGE] = "too_large",
        [FAULT_TOO_DEEP] = "too_deep",
        [FAULT_BAD_ARGUMENTS] = "bad_arguments",
        [FAULT_NOT_FINITE] = "not_finite",
        [FAULT_TOO_MANY_IDS] = "too_many_ids",
        [FAULT_TOO_MANY_SENDERS] = "too_many_senders",
        [FAULT_TOO_MANY_CONNECTIONS] = "too_many_connections",
        [FAULT_WRONG_HOST] = "wrong_host",
        [FAULT_BAD_CONTROL] = "bad_control",
    };
    return names[kind];
}
