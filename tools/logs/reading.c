#include "tools/logs/reading.h"

#include "proto/base/text.h"

#include <stdarg.h>

enum { MAX_BAD_ROWS_SHOWN = 10, DEFAULT_FRAMES_PER_S = 25 };

__attribute__((format(printf, 1, 0))) static struct error sentence(const char *format, va_list arguments)
{
    struct error out;
    vsnprintf(out.text, sizeof out.text, format, arguments);
    text_make_printable(out.text);
    return out;
}

void reading_remark(const struct log_reading *reading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(reading->options->remarks, "%s: %s\n", reading->path, sentence(format, arguments).text);
    va_end(arguments);
}

void reading_bad_row(struct log_reading *reading, const char *format, ...)
{
    if (reading->bad_rows++ >= MAX_BAD_ROWS_SHOWN)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(reading->options->remarks, "%s:%zu: %s; the row is left out\n", reading->path,
            reading->lines.number, sentence(format, arguments).text);
    va_end(arguments);
}

double reading_frame_rate(const struct log_reading *reading, double own_frames_per_s)
{
    if (reading->options->frames_per_s > 0)
        return reading->options->frames_per_s;
    if (own_frames_per_s > 0) {
        reading_remark(reading, "%g frames a second, as the file says", own_frames_per_s);
        return own_frames_per_s;
    }
    reading_remark(reading, "assuming %d frames a second; --fps changes that", DEFAULT_FRAMES_PER_S);
    return DEFAULT_FRAMES_PER_S;
}

static bool read_all(struct log_reading *reading, struct error *error)
{
    if (!table_read(reading, error))
        return false;
    if (reading->lines.failed)
        return error_set(error, "%s", reading->lines.cause.text);
    if (reading->bad_rows > MAX_BAD_ROWS_SHOWN)
        reading_remark(reading, "%zu bad rows were left out in all", reading->bad_rows);
    if (reading->paths->count == 0)
        return error_set(error, "there is no position in it that can be read");
    paths_finish(reading->paths);
    return true;
}

const char *log_read(const char *path, const struct log_options *options, struct paths *paths,
                     struct error *error)
{
    struct log_reading reading = {.path = path, .options = options, .paths = paths};
    bool ok = lines_open(&reading.lines, path, error) &&
              (read_all(&reading, error) || error_prefix(error, "%s: ", path));
    lines_close(&reading.lines);
    return ok ? reading.format : NULL;
}
