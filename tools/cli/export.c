/* `scoot export`: any log as CSV that reads back to the same figures. */
#include "proto/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* With no more digits than it takes to read back the same. */
static void write_number(FILE *out, double number, char separator)
{
    char text[32];
    double read_back = (double)NAN;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && read_back != number; digits++)
        text_to_number(text, (size_t)snprintf(text, sizeof text, "%.*g", digits, number), &read_back);
    fputs(text, out);
    putc(separator, out);
}

static bool is_integer(const char *id)
{
    id += *id == '-';
    return *id && id[strspn(id, "0123456789")] == '\0';
}

/* A name is quoted, and one that a spreadsheet would run as a formula gets an apostrophe in front. */
static void write_id(FILE *out, const char *id)
{
    if (is_integer(id)) {
        fputs(id, out);
    } else {
        fputs(*id && strchr(FORMULA_STARTS, *id) ? "\"'" : "\"", out);
        for (; *id; id++) {
            if (*id == '"')
                putc('"', out);
            putc((unsigned char)*id < ' ' ? '?' : *id, out);
        }
        putc('"', out);
    }
    putc(',', out);
}

/* Ids that came from matching are only guesses, so they are written as detections have them. */
static void write_rows(FILE *out, const struct paths *paths)
{
    fputs("time,id,x,y\n", out);
    for (size_t rank = 0; rank < paths->count && !ferror(out); rank++) {
        uint32_t i = paths->by_time[rank];
        write_number(out, paths->time_s[i], ',');
        write_id(out, paths->person[i] < paths->id_count ? paths_name(paths, paths->person[i]) : "-1");
        write_number(out, paths->x[i], ',');
        write_number(out, paths->y[i], '\n');
    }
}

static bool save(const struct paths *paths, const char *path, struct error *error)
{
    if (strcmp(path, "-") == 0) {
        write_rows(stdout, paths);
        return true;
    }
    FILE *file = fopen(path, "we");
    if (!file)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    write_rows(file, paths);
    bool is_written = !ferror(file);
    return (fclose(file) == 0 && is_written) ||
           error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static bool is_same_file(const char *one, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

int command_export(int argc, char **argv)
{
    struct feed_flags feed;
    feed_flags_init(&feed, "scoot export");
    const char *output = "-";
    const struct flag flags[] = {
        {"output", "FILE", "where to write it (the standard output)", .text = &output}, {0}};
    const struct command command = {
        feed.command,
        "LOG",
        "Writes a log as CSV with the columns time,id,x,y, sorted by time in seconds.",
        {flags, feed.log_table}};
    feed.log = options_parse(&command, argc, argv);
    if (is_same_file(feed.log, output))
        options_refuse(command.name, "--output is the log itself, whose other columns would be lost");

    struct paths paths = {0};
    struct error error;
    bool ok = feed_flags_read_log(&feed, &paths, &error) && save(&paths, output, &error);
    paths_free(&paths);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
