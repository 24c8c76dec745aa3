/* Dated lines on stderr, for programs that run unattended. A line that stderr cannot take at once is dropped:
 * a stuck terminal or pipe must not stop the show. */
#pragma once

#include <stdint.h>

enum log_level { LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR };

__attribute__((format(printf, 2, 3))) void log_line(enum log_level level, const char *format, ...);

#define log_info(...) log_line(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(...) log_line(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(...) log_line(LOG_LEVEL_ERROR, __VA_ARGS__)

/* Says why the program ends: plainly to somebody who typed the command, and dated under a supervisor. */
void log_failure(const char *cause);

/* Keeps one kind of line from flooding. The first few pass; then the wait between lines doubles, up to an
 * hour, for as long as the cause persists. A zeroed throttle is ready. */
struct throttle {
    int64_t last_line_us, last_call_us;
    int lines;
    uint64_t held_back;
};

/* Returns how many occurrences a line written now would stand for, or 0 if none should be written. */
uint64_t throttle_pass(struct throttle *throttle, int64_t now_us);

__attribute__((format(printf, 3, 4))) void log_throttled(struct throttle *throttle, enum log_level level,
                                                         const char *format, ...);
