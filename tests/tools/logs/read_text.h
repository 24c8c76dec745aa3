/* Reads a log that a test spells out, and spells out what came of it. */
#pragma once

#include "tests/support/check.h"
#include "tools/logs/reading.h"

#include <unistd.h>

/* What the last read said aloud. */
static char remarks[4096];
/* The format that it found, or NULL. */
static const char *format;

/* Returns "seconds id x y;" for each sample, with time counted from the earliest, or else the refusal. */
static inline const char *read_bytes(const void *data, size_t size, struct log_options options)
{
    static struct buffer text;
    text.size = 0;
    buffer_printf(&text, "%s/scoot-log-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    int fd = mkstemp(buffer_text(&text));
    assert_int_equal(write(fd, data, size), size);
    close(fd);

    struct paths paths = {0};
    struct error error;
    remarks[0] = '\0';
    options.remarks = fmemopen(remarks, sizeof remarks, "w");
    format = log_read(buffer_text(&text), &options, &paths, &error);
    fclose(options.remarks);
    unlink(buffer_text(&text));
    text.size = 0;
    if (!format)
        buffer_printf(&text, "%s", error.text);
    for (size_t i = 0; format && i < paths.count; i++)
        buffer_printf(&text, "%.3f %s %g %g;", paths.time_s[i] - paths.extent_s.min,
                      paths_name(&paths, paths.person[i]), paths.x[i], paths.y[i]);
    paths_free(&paths);
    return buffer_text(&text);
}

static inline const char *read_with(const char *file, struct log_options options)
{
    return read_bytes(file, strlen(file), options);
}

static inline const char *read_text(const char *file)
{
    return read_with(file, (struct log_options){0});
}

#define WALK "0.000 7 1.5 -2;0.400 7 1250.25 3;"
#define expect_walk(file) assert_string_equal(read_text(file), WALK)
