/* Other people's logs in, paths out. The format is told from the content, and every assumption is said aloud.
 */
#pragma once

#include "tools/logs/lines.h"
#include "tools/logs/paths.h"

/* What the user's flags settle. Zero and NULL leave it to the file. */
struct log_options {
    double frames_per_s;
    const char *columns;
    const char *dates;   /* "dmy" or "mdy" */
    const char *decimal; /* "." or "," */
    FILE *remarks;       /* for assumptions and bad rows */
};

/* Returns the name of the format, or NULL. Free the paths either way. */
const char *log_read(const char *path, const struct log_options *options, struct paths *paths,
                     struct error *error);

/* One file on its way through a format's reader. */
struct log_reading {
    const char *path;
    const struct log_options *options;
    struct lines lines;
    struct paths *paths;
    const char *format;
    size_t bad_rows;
};

__attribute__((format(printf, 2, 3))) void reading_remark(const struct log_reading *reading,
                                                          const char *format, ...);
/* Reports the row just read, which is then left out. */
__attribute__((format(printf, 2, 3))) void reading_bad_row(struct log_reading *reading, const char *format,
                                                           ...);
/* The flag's rate, else the file's own if that is not 0, else 25. */
double reading_frame_rate(const struct log_reading *reading, double own_frames_per_s);

/* The readers, a file each. */
bool table_read(struct log_reading *reading, struct error *error);
