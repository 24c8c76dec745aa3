#include "tools/logs/reading.h"

#include "proto/base/matching.h"
#include "proto/base/text.h"
#include "tools/logs/cells.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_BAD_ROWS_SHOWN = 10, DEFAULT_ROUNDS_PER_S = 25, MAX_ESCAPED_ID_BYTES = 256 };

/* The first that knows the log reads it. A reader adds samples to the paths, and leaves them unfinished. */
static const struct log_reader {
    const char *format;
    bool (*read)(struct log_reading *reading, struct error *error);
    bool (*recognise)(const struct log_reading *reading); /* by the head of the file */
} READERS[] = {
    {"cvml", cvml_read, cvml_recognise},
    {"xml-stream", xml_stream_read, xml_stream_recognise},
    {"openptrack", openptrack_read, openptrack_recognise},
    {"oscdump", oscdump_read, oscdump_recognise},
    {"obsmat", obsmat_read, obsmat_recognise},
    {"mot", mot_read, mot_recognise},
};

static const struct log_reader ANY_TABLE = {"csv", table_read};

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
    if (reading->lines.is_previewing || reading->bad_rows++ >= MAX_BAD_ROWS_SHOWN)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(reading->options->remarks, "%s:%zu: %s; the row is left out\n", reading->path,
            reading->lines.number, sentence(format, arguments).text);
    va_end(arguments);
}

double reading_round_rate(const struct log_reading *reading, double own_rounds_per_s)
{
    if (reading->options->rounds_per_s > 0)
        return reading->options->rounds_per_s;
    if (own_rounds_per_s > 0) {
        reading_remark(reading, "%g frames a second, as the file says", own_rounds_per_s);
        return own_rounds_per_s;
    }
    reading_remark(reading, "assuming %d frames a second; --fps changes that", DEFAULT_ROUNDS_PER_S);
    return DEFAULT_ROUNDS_PER_S;
}

/* "7", "7.0" and "7.0e+00" are one person. Anything else is a name, taken as it is. */
static struct span plain_number(struct span id, char decimal_mark, char *room)
{
    size_t digits = id.text[0] == '-';
    while (digits < id.length && isdigit((unsigned char)id.text[digits]))
        digits++;
    double number;
    bool is_written_out = digits < id.length && (id.text[digits] == '.' || id.text[digits] == ',' ||
                                                 span_starts_with(id, TRUE_MINUS));
    if (is_written_out && cell_to_number(id, decimal_mark, &number) && fabs(number) < 1e15 &&
        number == floor(number))
        return span_of_integer((int64_t)number, room);
    return id;
}

/* Undoes what writing CSV does to a name: doubled quotes, and the apostrophe in front of a formula. */
static struct span unescaped(struct span id, char *room)
{
    if (id.length > 1 && id.text[0] == '\'' && strchr(FORMULA_STARTS, id.text[1]))
        id = (struct span){id.text + 1, id.length - 1};
    if (id.length > MAX_ESCAPED_ID_BYTES || !memchr(id.text, '"', id.length))
        return id;
    size_t length = 0;
    for (size_t i = 0; i < id.length; i++) {
        room[length++] = id.text[i];
        i += id.text[i] == '"' && i + 1 < id.length && id.text[i + 1] == '"';
    }
    return (struct span){room, length};
}

/* -1, as a tracker or an accountant writes it. Other ids such as "(2)" are names. */
static bool means_no_id(struct span id)
{
    static const char *const forms[] = {"-1", "(1)", "1-"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (id.length == strlen(forms[i]) && span_starts_with(id, forms[i]))
            return true;
    return false;
}

uint32_t reading_person(struct log_reading *reading, struct span id, char decimal_mark)
{
    char digits[INTEGER_BYTES];
    char name[MAX_ESCAPED_ID_BYTES];
    if (id.length > 0)
        id = unescaped(plain_number(id, decimal_mark, digits), name);
    if (id.length == 0 || means_no_id(id))
        return SOMEBODY;
    return paths_person(reading->paths, id.text, id.length);
}

static bool is_text(const struct lines *lines, struct error *error)
{
    static const struct {
        const char *start, *cure;
    } packed[] = {
        {"\x1f\x8b", "compressed with gzip; unpack it first"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
        {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save it as CSV"},
        {"\xd0\xcf\x11\xe0", "a workbook; save it as CSV"},
    };
    if (lines_head(lines).length == 0)
        return error_set(error, "it is empty");
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        if (span_starts_with((struct span){lines->magic, sizeof lines->magic}, packed[i].start))
            return error_set(error, "it is %s", packed[i].cure);
    return true;
}

/* NULL if the file cannot be opened, or is not text. */
static const struct log_reader *choose_reader(struct log_reading *reading, struct error *error)
{
    if (!lines_open(&reading->lines, reading->path, error))
        return NULL;
    if (!is_text(&reading->lines, error)) {
        error_prefix(error, "%s: ", reading->path);
        return NULL;
    }
    for (const struct log_reader *reader = READERS; reader < READERS + COUNT_OF(READERS); reader++)
        if (reader->recognise(reading))
            return reader;
    return &ANY_TABLE;
}

static bool read_all(struct log_reading *reading, const struct log_reader *reader, struct error *error)
{
    struct paths *paths = reading->paths;
    reading->format = reader->format;
    if (!reader->read(reading, error))
        return false;
    if (reading->lines.failed)
        return error_set(error, "%s", reading->lines.cause.text);
    if (reading->bad_rows > MAX_BAD_ROWS_SHOWN)
        reading_remark(reading, "%zu bad rows were left out in all", reading->bad_rows);
    if (paths->count == 0)
        return error_set(error, "there is no position in it that can be read");
    double period_s = clock_unwrap(reading->clock, paths);
    if (period_s > 0)
        reading_remark(reading, "assuming that its clock wraps, every %.10g s", period_s);
    paths_finish(paths);
    if (paths->repeated_share >= 0.01)
        reading_remark(
            reading,
            "about %.0f%% of the samples give one person a second place at the same time: the time is "
            "too coarse, or the ids are shared; --columns frame=NUMBER or id=NUMBER takes another column",
            100 * paths->repeated_share);
    if (paths->person_count > paths->id_count)
        reading_remark(
            reading,
            "positions with no id, or with -1, were joined into %zu paths by nearness, up to %d in a frame",
            paths->person_count - paths->id_count, MAX_MATCHED);
    return true;
}

const char *log_read(const char *path, const struct log_options *options, struct paths *paths,
                     struct error *error)
{
    struct log_reading reading = {.path = path, .options = options, .paths = paths};
    const struct log_reader *reader = choose_reader(&reading, error);
    bool ok = reader && (read_all(&reading, reader, error) || error_prefix(error, "%s: ", path));
    lines_close(&reading.lines);
    return ok ? reading.format : NULL;
}
