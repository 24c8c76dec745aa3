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
static bool write_row(void *out, const struct sample *sample)
{
    write_number(out, sample->at.time_s, ',');
    write_id(out, sample->id ? sample->id : "-1");
    write_number(out, sample->at.x, ',');
    write_number(out, sample->at.y, '\n');
    return !ferror(out);
}

static void write_rows(FILE *out, struct samples *samples)
{
    fputs("time,id,x,y\n", out);
    samples_each(samples, write_row, out);
}

static bool save(struct samples *samples, const char *path, struct error *error)
{
    if (strcmp(path, "-") == 0) {
        write_rows(stdout, samples);
        return true;
    }
    FILE *file = fopen(path, "we");
    if (!file)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    write_rows(file, samples);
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

    struct samples samples;
    struct error error;
    bool ok = feed_flags_read_log(&feed, &samples, &error) && save(&samples, output, &error);
    samples_free(&samples);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
