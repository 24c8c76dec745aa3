/* Other people's logs in, paths out. The format is told from the content, and every assumption is said aloud.
 */
#pragma once

#include "tools/logs/clock.h"
#include "tools/logs/lines.h"
#include "tools/logs/paths.h"

/* What the user's flags settle. Zero and NULL leave it to the file. */
struct log_options {
    double rounds_per_s;
    const char *columns;
    const char *address; /* of the messages to take from a capture */
    const char *dates;   /* "dmy" or "mdy" */
    const char *decimal; /* "." or "," */
    const char *from;    /* where to start in a recording */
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
    const char *format; /* starts as the name in the reader's row */
    struct clock clock;
    size_t bad_rows;
};

__attribute__((format(printf, 2, 3))) void reading_remark(const struct log_reading *reading,
                                                          const char *format, ...);
/* Reports the row just read, which is then left out. */
__attribute__((format(printf, 2, 3))) void reading_bad_row(struct log_reading *reading, const char *format,
                                                           ...);
/* The flag's rate, else the file's own if that is not 0, else 25. */
double reading_round_rate(const struct log_reading *reading, double own_rounds_per_s);

/* The person with this id, who must then be given a sample. SOMEBODY if it is empty or -1. */
uint32_t reading_person(struct log_reading *reading, struct span id, char decimal_mark);

/* What a spreadsheet would take for the start of a formula, and the apostrophe that stops it doing so. */
#define FORMULA_STARTS "=+-@\t\r'"

/* The readers: a file each, and a row in reading.c. */
bool xml_stream_recognise(const struct log_reading *reading);
bool xml_stream_read(struct log_reading *reading, struct error *error);
bool cvml_recognise(const struct log_reading *reading);
bool cvml_read(struct log_reading *reading, struct error *error);
bool openptrack_recognise(const struct log_reading *reading);
bool openptrack_read(struct log_reading *reading, struct error *error);
bool oscdump_recognise(const struct log_reading *reading);
bool oscdump_read(struct log_reading *reading, struct error *error);
bool obsmat_recognise(const struct log_reading *reading);
bool obsmat_read(struct log_reading *reading, struct error *error);
bool mot_recognise(const struct log_reading *reading);
bool mot_read(struct log_reading *reading, struct error *error);
bool table_read(struct log_reading *reading, struct error *error);
