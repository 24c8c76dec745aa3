/* A progress bar on stderr, if that is a terminal. A zeroed one is ready. */
#pragma once

#include <stdint.h>

struct progress {
    int64_t drawn_us; /* 0 until it has been drawn */
};

/* It may be called as often as is convenient. */
__attribute__((format(printf, 3, 4))) void progress_show(struct progress *progress, double share,
                                                         const char *format, ...);
/* Takes the bar away. */
void progress_end(struct progress *progress);
