#include "tools/cli/feed_flags.h"

#include "proto/base/text.h"
#include "proto/limits.h"
#include "server/record/replayer.h"

#include <stdlib.h>
#include <string.h>

void feed_flags_init(struct feed_flags *f, const char *command)
{
    *f = (struct feed_flags){
        .command = command,

        .people = -1,
        .seed = 1,
        .speed = 1,
        .skip_empty_s = HUGE_VAL,
        .log_options.remarks = stderr,
        .choice_table =
            {
                {"fake", "PATTERN", "made-up visitors: " PATTERN_NAMES, .text = &f->pattern},
                {"log", "LOG", "visitors from a log", .text = &f->log},
            },
        .format_table = {{"as", "FORMAT",
                          VOICE_NAMES " (tuio); to replay a recording's own packets, original",
                          .text = &f->format},
                         {"faults", "LIST", "all, or some of " FAULT_NAMES, .text = &f->faults}},
        .pattern_table =
            {
                {"people", "N", "how many there are at most", .integer = &f->people,
                 .max = MAX_IDS_PER_SENDER},
                {"seed", "N", "the same seed gives the same people (1)", .integer = &f->seed,
                 .max = INT32_MAX},
            },
        .log_table =
            {
                {"fps", "N", "frames a second, for frame numbers (the file's own, else 25)",
                 .number = &f->log_options.rounds_per_s, .min = 0.001, .max = 1e6},
                {"columns", "LIST", "each column in turn, as in frame,id,-,x,y; or some, as in x=3,y=PosY",
                 .text = &f->log_options.columns},
                {"address", "PATTERN", "the messages of a capture that hold positions, as in /blob/{id}",
                 .text = &f->log_options.address},
                {"dates", "dmy|mdy", "whether 01/02/2024 has the day or the month first",
                 .text = &f->log_options.dates},
                {"decimal", ".|,", "the decimal mark, where 1,234 could be either",
                 .text = &f->log_options.decimal},
            },
        .playing_table =
            {
                {"range", "X0,Y0,X1,Y1", "the part of the log's plane that covers the stage (all of it)",
                 .text = &f->range},
                {"speed", "X", "play this many times as fast", .number = &f->speed, .min = 0.001,
                 .max = 10000},
                FROM_FLAG(f),
                {"skip-empty", "SECONDS", "shorten each stretch with nobody in it to this",
                 .number = &f->skip_empty_s, .max = 1e10},
                {"loop", NULL, "start again at the end", .on = &f->loops},
            },
    };
}

static void check_choice(const struct feed_flags *flags, const char *name, const char *value, const char *one,
                         const char *other)
{
    if (value && strcmp(value, one) != 0 && strcmp(value, other) != 0)
        options_refuse(flags->command, "--%s takes \"%s\" or \"%s\", not \"%s\"", name, one, other, value);
}

bool feed_flags_read_log(const struct feed_flags *flags, struct samples *samples, struct error *error)
{
    check_choice(flags, "dates", flags->log_options.dates, "dmy", "mdy");
    check_choice(flags, "decimal", flags->log_options.decimal, ".", ",");
    return samples_open(samples, flags->log, &flags->log_options, error);
}

static struct feed *open_log(struct feed_flags *flags, vec2 stage_px, struct error *error)
{
    const char *from = flags->log_options.from;
    if (is_recording(flags->log) && (flags->range || isfinite(flags->skip_empty_s)))
        options_refuse(
            flags->command,
            "--range and --skip-empty do not apply to a recording; 'scoot export' makes a log of it");
    if (is_recording(flags->log))
        return feed_from_recording(flags->log, from, error);
    if (from && !(text_to_number(from, strlen(from), &flags->from_s) && flags->from_s >= 0))
        options_refuse(flags->command,
                       "--from takes seconds, not \"%s\"; only a recording knows the time of day", from);
    double range[4];
    if (flags->range &&
        (text_to_numbers(flags->range, ", ", range, 4) != 4 || range[0] == range[2] || range[1] == range[3]))
        options_refuse(flags->command, "--range takes two opposite corners, X0,Y0,X1,Y1, not \"%s\"",
                       flags->range);

    struct samples samples;
    if (!feed_flags_read_log(flags, &samples, error)) {
        samples_free(&samples);
        return NULL;
    }
    struct paths paths = samples.paths;
    double length_s = paths.extent_s.max - paths.extent_s.min;
    struct feed *feed =
        feed_from_paths(paths, flags->range ? (struct plane){range[0], range[1], range[2], range[3]}
                                            : plane_around(&paths, stage_px));
    if (isfinite(flags->skip_empty_s)) {
        double skipped_s = feed_skip_empty(feed, flags->skip_empty_s);
        fprintf(stderr, "%s: skipping %.1f empty seconds of %.1f\n", flags->log, skipped_s, length_s);
        length_s -= skipped_s;
    }
    if (flags->from_s <= length_s)
        return feed;
    error_set(error, "%s lasts %g s, so it cannot start from %g s", flags->log, length_s, flags->from_s);
    feed->destroy(feed);
    return NULL;
}

struct feed *feed_flags_open(struct feed_flags *flags, vec2 stage_px, struct error *error)
{
    if (flags->pattern && flags->log)
        options_refuse(flags->command, "give either --fake or --log, not both");
    if (flags->log)
        return open_log(flags, stage_px, error);
    struct feed *feed =
        feed_from_pattern(flags->pattern ? flags->pattern : "still", flags->pattern ? flags->people : 0,
                          (uint64_t)flags->seed, stage_px, error);
    if (!feed)
        options_refuse(flags->command, "%s", error->text);
    return feed;
}

void feed_flags_voice(const struct feed_flags *flags, struct voice *voice, packet_handler *emit,
                      void *context)
{
    struct error error;
    if (!voice_init(voice, flags->format ? flags->format : "tuio", emit, context, &error) ||
        (flags->faults && !faults_choose(&voice->faults, flags->faults, (uint64_t)flags->seed, &error)))
        options_refuse(flags->command, "%s", error.text);
}

bool playing_look(struct playing *playing, double elapsed_s)
{
    const struct feed_flags *flags = playing->flags;
    double duration_s = playing->feed->duration_s;
    double before_s = playing->feed_s;
    playing->feed_s = flags->from_s + elapsed_s * flags->speed;
    playing->positions.count = 0;
    if (playing->feed_s > duration_s && !flags->loops)
        return false;
    if (playing->feed_s > duration_s)
        playing->feed_s = flags->from_s + fmod(elapsed_s * flags->speed, duration_s - flags->from_s);
    /* One empty frame between two rounds, so that nobody is seen to leap back to their start. */
    if (playing->feed_s >= before_s)
        playing->feed->look(playing->feed, playing->feed_s, &playing->positions);
    return true;
}

void playing_free(struct playing *playing)
{
    playing->feed->destroy(playing->feed);
    free(playing->positions.items);
}
