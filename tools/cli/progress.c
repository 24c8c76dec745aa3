#include "tools/cli/progress.h"

#include "proto/os/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, REDRAW_US = 100000 };

static const char CLEAR_LINE[] = "\r\033[K";

void progress_show(struct progress *progress, double share, const char *format, ...)
{
    int64_t now_us = clock_now_us();
    if (now_us - progress->drawn_us < REDRAW_US)
        return;
    progress->drawn_us = now_us;
    if (!isatty(STDERR_FILENO))
        return;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 0.5 < share * BAR_WIDTH ? '#' : '.';
    char detail[40];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s[%s] %3.0f%%  %s", CLEAR_LINE, bar, 100 * share, detail);
}

void progress_end(struct progress *progress)
{
    if (progress->drawn_us && isatty(STDERR_FILENO))
        fputs(CLEAR_LINE, stderr);
}
