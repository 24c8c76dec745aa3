/* One visit to a projector, in PJLink class 1. It waits for the network, so it needs a thread of its own. */
#pragma once

#include "proto/base/address.h"
#include "proto/base/error.h"

#include <stddef.h>

/* The first four are PJLink's own numbers. */
enum pjlink_power { PJLINK_OFF, PJLINK_ON, PJLINK_COOLING, PJLINK_WARMING, PJLINK_UNKNOWN };
enum { PJLINK_MAX_LAMPS = 8, PJLINK_PARTS = 6 };

extern const char *const PJLINK_POWER_NAMES[];
extern const char *const PJLINK_PART_NAMES[PJLINK_PARTS];

struct pjlink_state {
    enum pjlink_power power;
    int lamp_hours[PJLINK_MAX_LAMPS];
    size_t lamp_count;
    int troubles[PJLINK_PARTS]; /* 0 for none, 1 for a warning, 2 for an error */
    struct error problem;       /* why the last visit failed; or empty */
    bool is_locked_out;         /* and that was the password */
};

/* Switches it if it is not as wanted, and reads how it is. What it will not tell stays as it was.
 * `password_path` may be NULL. */
void pjlink_visit(const struct endpoint *projector, const char *password_path, bool wants_on,
                  struct pjlink_state *state);
/* The same, on a connection that stands. */
void pjlink_talk(int fd, const char *password_path, bool wants_on, struct pjlink_state *state);
