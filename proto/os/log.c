#include "proto/os/log.h"

#include "proto/base/text.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/heartbeat.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

enum { FREE_LINES = 3, FIRST_WAIT_S = 7, MAX_DOUBLINGS = 9, CALM_S = 600 };

/* systemd names the stream, since the variable is inherited even where stderr has been redirected. */
static bool goes_to_journal(void)
{
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat output;
    char name[48];
    if (!journal || fstat(STDERR_FILENO, &output) != 0)
        return false;
    snprintf(name, sizeof name, "%ju:%ju", (uintmax_t)output.st_dev, (uintmax_t)output.st_ino);
    return strcmp(name, journal) == 0;
}

/* The journal dates each line itself, and takes its priority from the front. */
static void write_prefix(enum log_level level, char *out, size_t capacity)
{
    static const int priorities[] = {LOG_INFO, LOG_WARNING, LOG_ERR};
    struct tm local = clock_to_local(time(NULL));
    if (goes_to_journal())
        snprintf(out, capacity, "<%d>", priorities[level]);
    else
        strftime(out, capacity, "%F %T ", &local);
}

__attribute__((format(printf, 3, 0))) static void write_line(enum log_level level, uint64_t occurrences,
                                                             const char *format, va_list arguments)
{
    static const char *const labels[] = {"info", "warning", "error"};
    struct pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) != 1)
        return;

    char message[900];
    vsnprintf(message, sizeof message, format, arguments);
    text_make_printable(message);
    char repeats[64] = "";
    if (occurrences > 1)
        snprintf(repeats, sizeof repeats, " (and %" PRIu64 " more like it)", occurrences - 1);
    char prefix[32];
    write_prefix(level, prefix, sizeof prefix);
    fprintf(stderr, "%s%s %s: %s%s\n", prefix, program_invocation_short_name, labels[level], message,
            repeats);
}

void log_line(enum log_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(level, 1, format, arguments);
    va_end(arguments);
}

void log_failure(const char *cause)
{
    if (heartbeat_is_awaited())
        log_error("%s", cause);
    else
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, cause);
}

uint64_t throttle_pass(struct throttle *throttle, int64_t now_us)
{
    if (now_us - throttle->last_call_us > CALM_S * US_PER_SECOND)
        throttle->lines = 0;
    throttle->last_call_us = now_us;
    throttle->held_back++;

    int doublings = throttle->lines - FREE_LINES;
    if (doublings >= 0 && now_us - throttle->last_line_us < (FIRST_WAIT_S * US_PER_SECOND << doublings))
        return 0;
    uint64_t occurrences = throttle->held_back;
    throttle->held_back = 0;
    throttle->last_line_us = now_us;
    throttle->lines += doublings < MAX_DOUBLINGS;
    return occurrences;
}

void log_throttled(struct throttle *throttle, enum log_level level, const char *format, ...)
{
    uint64_t occurrences = throttle_pass(throttle, clock_now_us());
    if (occurrences == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_line(level, occurrences, format, arguments);
    va_end(arguments);
}
