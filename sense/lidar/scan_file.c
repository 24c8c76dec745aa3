/* Scans in a table: the header `time,angle,step,ranges`, and then a row for each. */
#include "proto/base/memory.h"
#include "proto/base/text.h"
#include "proto/os/file.h"
#include "sense/sensor.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_FILE_BYTES = 512 << 20, LEADING_FIELDS = 3 };

static const char PADDING[] = " \"";

struct scan_file {
    struct sensor sensor;
    const char *path;
    struct arena arena;
    const char *at;
    int line;
    char separators[3];
    double last_s;
    struct scan scan;
};

/* Returns false if it is there, and is no number. */
static bool take_field(struct scan_file *file, double *number)
{
    const char *start = file->at + strspn(file->at, PADDING);
    size_t length = strcspn(start, file->separators);
    file->at = start + length + (start[length] == file->separators[0]);
    while (length > 0 && strchr(PADDING, start[length - 1]))
        length--;
    *number = (double)NAN;
    return length == 0 || (length == 3 && strncasecmp(start, "inf", 3) == 0) ||
           text_to_number(start, length, number);
}

static void skip_empty_rows(struct scan_file *file)
{
    for (size_t length;
         file->at[length = strspn(file->at, " \t,;\"")] == '\n' || (length && !file->at[length]);
         file->line++) {
        file->at += strcspn(file->at, "\n");
        file->at += *file->at == '\n';
    }
}

static bool read_row(struct scan_file *file, struct error *error)
{
    double head[LEADING_FIELDS];
    for (size_t i = 0; i < LEADING_FIELDS; i++)
        if (!take_field(file, &head[i]) || !(fabs(head[i]) < (i ? 100 : 1e12)))
            return error_set(
                error, "a row begins with its time, its first angle and its step, in seconds and radians");
    if (head[0] < file->last_s || head[2] == 0)
        return error_set(error, head[2] == 0 ? "its step is 0" : "its time is before that of the row above");
    struct scan *scan = &file->scan;
    file->last_s = head[0];
    scan->first = (float)head[1];
    scan->step = (float)head[2];
    for (scan->count = 0; *file->at && *file->at != '\n'; scan->count++) {
        double range;
        if (scan->count == MAX_BEAMS)
            return error_set(error, "it has more ranges than the limit of %d", MAX_BEAMS);
        if (!take_field(file, &range))
            return error_set(error, "its range number %zu is not a number", scan->count + 1);
        scan->ranges[scan->count] = range > 0 && range < 1000 ? (float)range : 0;
    }
    return scan->count > 0 || error_set(error, "it has no ranges");
}

static bool read_scan(struct sensor *sensor, struct reading *reading, struct error *error)
{
    struct scan_file *file = (struct scan_file *)sensor;
    skip_empty_rows(file);
    error->text[0] = '\0';
    if (!*file->at)
        return false;
    if (!read_row(file, error))
        return error_prefix(error, "%s:%d: ", file->path, file->line);
    *reading = (struct reading){file->last_s, &file->scan};
    return true;
}

static void close_file(struct sensor *sensor)
{
    arena_free(&((struct scan_file *)sensor)->arena);
    free(sensor);
}

struct sensor *scan_file_open(const char *path, struct error *error)
{
    struct scan_file *file = memory_zeroed(1, sizeof *file);
    struct buffer bytes = {0};
    *file =
        (struct scan_file){{read_scan, close_file, .is_file = true}, path, .line = 1, .last_s = -HUGE_VAL};
    bool ok = file_read(path, MOST_FILE_BYTES, &bytes, error);
    file->at = ok ? text_from_file(bytes.data, bytes.size, &file->arena) : "";
    buffer_free(&bytes);
    /* A spreadsheet may put this first. */
    if (strncmp(file->at, "sep=", 4) == 0)
        file->at += strcspn(file->at, "\n");
    skip_empty_rows(file);
    file->at += strspn(file->at, PADDING);
    file->separators[0] = file->at[strcspn(file->at, ",;\t\n")];
    file->separators[1] = '\n';
    if (ok && strncasecmp(file->at, "time", 4) == 0 && file->separators[0] > '\0' &&
        file->separators[0] != '\n') {
        file->at += strcspn(file->at, "\n");
        return &file->sensor;
    }
    if (ok)
        error_set(error, "%s is not a file of scans, which begins with the header time,angle,step,ranges",
                  path);
    close_file(&file->sensor);
    return NULL;
}
