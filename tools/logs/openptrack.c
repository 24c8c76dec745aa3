/* OpenPTrack's JSON, as a console shows it or a socket saved it: objects with anything between them.
 *
 * The server's dialect is no use here, since it goes by the time of arrival and never sees the stamp. */
#include "proto/base/text.h"
#include "proto/limits.h"
#include "tools/logs/reading.h"

#include <jansson.h>
#include <string.h>

struct tracks {
    struct log_reading *reading;
    size_t rounds;
    double rounds_per_s; /* 0 until a round without a stamp needs it */
    bool has_stamps;

    /* The object in hand. */
    struct buffer text;
    size_t depth;
    bool is_in_string, is_escaped;
    bool spans_lines;
};

static bool to_number(const json_t *value, double *number)
{
    *number = json_number_value(value);
    bool is_number = json_is_number(value) ||
                     (json_is_string(value) &&
                      text_to_number(json_string_value(value), json_string_length(value), number));
    return is_number && paths_can_hold(*number);
}

/* The first round settles whether time comes from stamps or from counting. */
static bool read_time(struct tracks *tracks, const json_t *root, double *time_s)
{
    const json_t *stamp = json_object_get(json_object_get(root, "header"), "stamp");
    if (tracks->rounds++ == 0 && !(tracks->has_stamps = stamp != NULL))
        tracks->rounds_per_s = reading_round_rate(tracks->reading, 0);
    if (!tracks->has_stamps) {
        *time_s = (double)(tracks->rounds - 1) / tracks->rounds_per_s;
        return true;
    }
    double nanoseconds;
    if (!to_number(json_object_get(stamp, "sec"), time_s) ||
        !to_number(json_object_get(stamp, "nsec"), &nanoseconds)) {
        reading_bad_row(tracks->reading, "the header has no stamp with sec and nsec");
        return false;
    }
    *time_s += nanoseconds / 1e9;
    return true;
}

static void read_track(struct log_reading *reading, const json_t *track, double time_s)
{
    const json_t *id = json_object_get(track, "id");
    double number = json_number_value(id);
    bool is_whole = json_is_number(id) && fabs(number) <= 0x1p53 && number == floor(number);
    double x;
    double y;
    char digits[INTEGER_BYTES];
    if (!to_number(json_object_get(track, "x"), &x))
        reading_bad_row(reading, "a track has no number as its x");
    else if (!to_number(json_object_get(track, "y"), &y))
        reading_bad_row(reading, "a track has no number as its y");
    else if (!is_whole && json_string_length(id) == 0)
        reading_bad_row(reading, "a track has no whole number or name as its id");
    else
        paths_add(reading->paths,
                  reading_person(reading,
                                 is_whole ? span_of_integer((int64_t)number, digits)
                                          : (struct span){json_string_value(id), json_string_length(id)},
                                 '.'),
                  time_s, x, y);
}

/* Heartbeats, objects and poses have neither array. */
static void read_round(struct tracks *tracks, const json_t *root)
{
    const json_t *people = json_object_get(root, "people_tracks");
    people = people ? people : json_object_get(root, "tracks");
    double time_s;
    if (people && read_time(tracks, root, &time_s))
        for (size_t i = 0; i < json_array_size(people); i++)
            read_track(tracks->reading, json_array_get(people, i), time_s);
}

/* Braces in a console's own lines are not an error. */
static void end_object(struct tracks *tracks)
{
    struct span text = {buffer_text(&tracks->text), tracks->text.size};
    if (span_contains(text, "tracks") || span_contains(text, "header")) {
        json_error_t problem;
        json_t *root = json_loadb(text.text, text.length, JSON_DECODE_INT_AS_REAL, &problem);
        if (root)
            read_round(tracks, root);
        else
            reading_bad_row(tracks->reading, "not JSON: %s", problem.text);
        json_decref(root);
    }
    tracks->text.size = tracks->depth = 0;
    tracks->is_in_string = tracks->is_escaped = tracks->spans_lines = false;
}

/* Returns whether the byte ends the object. */
static bool step(struct tracks *tracks, char byte)
{
    if (tracks->is_in_string) {
        tracks->is_in_string = byte != '"' || tracks->is_escaped;
        tracks->is_escaped = byte == '\\' && !tracks->is_escaped;
        return byte == '\0';
    }
    tracks->is_in_string = byte == '"';
    tracks->depth += byte == '{';
    return byte == '\0' || (byte == '}' && --tracks->depth == 0);
}

static void scan(struct tracks *tracks, struct span piece)
{
    const char *end = piece.text + piece.length;
    for (const char *at = piece.text; at < end;) {
        const char *start = tracks->depth > 0 ? at : memchr(at, '{', (size_t)(end - at));
        bool is_whole = false;
        if (!start)
            return;
        for (at = start; at < end && !is_whole; at++)
            is_whole = step(tracks, *at);
        buffer_bytes(&tracks->text, start, (size_t)(at - start));
        if (is_whole || tracks->text.size > MAX_XML_BYTES)
            end_object(tracks);
    }
}

/* An object ends with its line, so that a cut one cannot swallow the next, unless its brace stood alone. */
static void end_line(struct tracks *tracks)
{
    if (tracks->depth == 0)
        return;
    tracks->spans_lines |=
        span_trim((struct span){buffer_text(&tracks->text), tracks->text.size}).length == 1;
    if (!tracks->spans_lines || tracks->is_in_string)
        end_object(tracks);
}

bool openptrack_recognise(const struct log_reading *reading)
{
    struct span head = lines_head(&reading->lines);
    return span_contains(head, "{") &&
           (span_contains(head, "\"people_tracks\"") || span_contains(head, "\"tracks\"") ||
            span_contains(head, "\"alive_IDs\""));
}

bool openptrack_read(struct log_reading *reading, struct error *error)
{
    struct tracks tracks = {reading};
    struct span piece;
    for (bool starts_line = true; lines_next_piece(&reading->lines, &piece);
         starts_line = !reading->lines.is_within_line) {
        if (starts_line && tracks.depth > 0 && span_starts_with(piece, "{"))
            end_object(&tracks);
        if (!starts_line || !span_is_comment(piece))
            scan(&tracks, piece);
        if (!reading->lines.is_within_line)
            end_line(&tracks);
    }
    end_object(&tracks);
    buffer_free(&tracks.text);
    return true;
}
