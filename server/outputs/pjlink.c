#include "server/outputs/pjlink.h"

#include "proto/base/text.h"
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/net.h"

#include <glib.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINE_BYTES = 136, NONCE_BYTES = 8, PATIENCE_US = 5000000 };

const char *const PJLINK_POWER_NAMES[] = {"off", "on", "cooling", "warming", "unknown"};
const char *const PJLINK_PART_NAMES[] = {"fan", "lamp", "temperature", "cover", "filter", "other"};

struct visit {
    int fd;
    struct pjlink_state *state;
    char line[MAX_LINE_BYTES + 1];
    char *digest; /* that goes before the next command, if any */
};

/* What it said is never quoted: something that echoes would give the digest away. */
static bool refuse_nonsense(const struct visit *visit)
{
    return error_set(&visit->state->problem, "what it answers is not PJLink");
}

static bool read_line(struct visit *visit)
{
    int64_t deadline_us = clock_now_us() + PATIENCE_US;
    for (size_t length = 0, taken = 0; taken++ < MAX_LINE_BYTES;) {
        char byte;
        int64_t left_ms = (deadline_us - clock_now_us()) / 1000;
        if (left_ms <= 0 || poll(&(struct pollfd){visit->fd, POLLIN}, 1, (int)left_ms) <= 0)
            return error_set(&visit->state->problem, "it does not answer");
        if (read(visit->fd, &byte, 1) != 1)
            return error_set(&visit->state->problem, "it closed the connection");
        bool ends = byte == '\r' || byte == '\n' || byte == '\0';
        visit->line[length] = (char)(ends ? '\0' : byte);
        if (ends && length > 0)
            return true;
        length += !ends;
    }
    return refuse_nonsense(visit);
}

static bool sign(struct visit *visit, const char *nonce, const char *password_path)
{
    if (!password_path)
        return error_set(&visit->state->problem,
                         "it has a password; name a file that holds it in password-file");
    char *password = file_read_password(password_path, &visit->state->problem);
    if (!password)
        return false;
    char *both = g_strdup_printf("%.*s%s", NONCE_BYTES, nonce, password);
    visit->digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, both, -1);
    g_free(both);
    free(password);
    return true;
}

static bool greet(struct visit *visit, const char *password_path)
{
    static const char locked[] = "PJLINK 1 ";
    if (!read_line(visit))
        return false;
    if (strncasecmp(visit->line, locked, strlen(locked)) == 0 &&
        strlen(visit->line) >= strlen(locked) + NONCE_BYTES)
        return sign(visit, visit->line + strlen(locked), password_path);
    return strncasecmp(visit->line, "PJLINK 0", strlen("PJLINK 0")) == 0 || refuse_nonsense(visit);
}

/* Returns the value of its answer, which may be ERR and a number; or NULL after a failure. */
static const char *ask(struct visit *visit, const char *command, const char *argument)
{
    char text[MAX_LINE_BYTES];
    int size =
        snprintf(text, sizeof text, "%s%%1%s %s\r", visit->digest ? visit->digest : "", command, argument);
    g_clear_pointer(&visit->digest, g_free);
    send(visit->fd, text, (size_t)size, MSG_NOSIGNAL);
    if (!read_line(visit))
        return NULL;
    size = snprintf(text, sizeof text, "%%1%s=", command);
    visit->state->is_locked_out = strcasecmp(visit->line, "PJLINK ERRA") == 0;
    if (visit->state->is_locked_out)
        error_set(&visit->state->problem, "it refuses the password");
    else if (strncasecmp(visit->line, text, (size_t)size) == 0 || refuse_nonsense(visit))
        return visit->line + size;
    return NULL;
}

static bool read_power(struct visit *visit)
{
    const char *value = ask(visit, "POWR", "?");
    if (value && strncasecmp(value, "ERR", strlen("ERR")) == 0)
        return error_set(&visit->state->problem,
                         strchr(value, '4') ? "it reports a failure" : "it will not say whether it is on");
    if (!value || !(*value >= '0' && *value <= '3' && !value[1]))
        return value && refuse_nonsense(visit);
    visit->state->power = (enum pjlink_power)(*value - '0');
    return true;
}

/* It takes no orders while it warms or cools. */
static bool switch_power(struct visit *visit, bool wants_on)
{
    return visit->state->power != (wants_on ? PJLINK_OFF : PJLINK_ON) ||
           (ask(visit, "POWR", wants_on ? "1" : "0") && read_power(visit));
}

static bool read_troubles(struct visit *visit)
{
    const char *value = ask(visit, "ERST", "?");
    for (size_t i = 0; value && strspn(value, "012") == PJLINK_PARTS && i < PJLINK_PARTS; i++)
        visit->state->troubles[i] = value[i] - '0';
    return value != NULL;
}

/* Each has its hours, and whether it is lit. A laser may have none. */
static void read_lamps(struct visit *visit)
{
    const char *value = ask(visit, "LAMP", "?");
    double numbers[2 * PJLINK_MAX_LAMPS];
    int count = value ? text_to_numbers(value, " ", numbers, 2 * PJLINK_MAX_LAMPS) : 0;
    for (int i = 0; i + 1 < count; i += 2) {
        visit->state->lamp_hours[i / 2] = (int)CLAMP(numbers[i], 0, 1e6);
        visit->state->lamp_count = (size_t)i / 2 + 1;
    }
}

void pjlink_talk(int fd, const char *password_path, bool wants_on, struct pjlink_state *state)
{
    struct visit visit = {fd, state};
    if (greet(&visit, password_path) && read_power(&visit) && switch_power(&visit, wants_on) &&
        read_troubles(&visit))
        read_lamps(&visit);
}

void pjlink_visit(const struct endpoint *projector, const char *password_path, bool wants_on,
                  struct pjlink_state *state)
{
    state->power = PJLINK_UNKNOWN;
    state->problem.text[0] = '\0';
    state->is_locked_out = false;
    int fd = net_connect(projector, SOCK_STREAM, &state->problem);
    if (fd < 0)
        return;
    pjlink_talk(fd, password_path, wants_on, state);
    close(fd);
}
