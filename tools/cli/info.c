/* `scoot info`: what a log holds, for a person, a script or the eye. */
#include "server/record/replayer.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"
#include "tools/logs/dates.h"
#include "tools/logs/median.h"
#include "tools/logs/occupancy.h"
#include "tools/logs/picture.h"

#include <stdlib.h>
#include <time.h>

enum { BAR_WIDTH = 50 };

struct clock_text {
    char text[64];
};

/* "1:05.5", "2:00:00" or "3d 04:00:00". */
static struct clock_text as_clock(double seconds, bool has_tenths)
{
    struct clock_text out;
    seconds = has_tenths ? round(10 * seconds) / 10 : round(seconds);
    double days = floor(seconds / SECONDS_PER_DAY);
    int minutes = (int)(fmod(seconds, SECONDS_PER_DAY) / 60);
    double rest_s = fmod(seconds, 60);
    if (days > 0)
        snprintf(out.text, sizeof out.text, "%gd %02d:%02d:%02d", days, minutes / 60, minutes % 60,
                 (int)rest_s);
    else if (minutes >= 60)
        snprintf(out.text, sizeof out.text, "%d:%02d:%02d", minutes / 60, minutes % 60, (int)rest_s);
    else
        snprintf(out.text, sizeof out.text, "%d:%0*.*f", minutes, has_tenths ? 4 : 2, has_tenths, rest_s);
    return out;
}

/* To the microsecond, since the difference of two Unix times is noise beyond that. */
static double length_s(const struct paths *paths)
{
    return round((paths->extent_s.max - paths->extent_s.min) * 1e6) / 1e6;
}

static double usual_stay_s(const struct paths *paths)
{
    struct median stays = {0};
    for (size_t i = 0; i < paths->person_count; i += median_stride(paths->person_count)) {
        const uint32_t *samples = paths->order + paths->people[i].first;
        median_add(&stays, paths->time_s[samples[paths->people[i].count - 1]] - paths->time_s[samples[0]]);
    }
    return median_of(&stays);
}

/* Only if the times can be dates: from 1990 to 2100. */
static void print_start(double time_s)
{
    if (time_s < 631152000 || time_s > 4102444800)
        return;
    time_t start = (time_t)time_s;
    struct tm parts;
    char text[64];
    strftime(text, sizeof text, "%a %Y-%m-%d %H:%M:%S UTC", gmtime_r(&start, &parts));
    printf("Start    %s\n", text);
}

static void print_occupancy(const struct occupancy *occupancy)
{
    bool has_tenths = occupancy->period_s < 1;
    printf("\nThe most people at once, in each %s\n", as_clock(occupancy->period_s, has_tenths).text);
    for (size_t i = 0; i < occupancy->period_count; i++) {
        size_t people = occupancy->peaks[i];
        printf("%12s %5zu%s", as_clock((double)i * occupancy->period_s, has_tenths).text, people,
               people ? "  " : "");
        for (size_t mark = 0; mark * occupancy->peak < people * BAR_WIDTH; mark++)
            putchar('#');
        putchar('\n');
    }
}

static void print_summary(const char *format, const struct paths *paths, const struct occupancy *occupancy)
{
    printf("Format   %s\n", format);
    print_start(paths->extent_s.min);
    printf("Length   %s (%.15g s)\n", as_clock(length_s(paths), true).text, length_s(paths));
    printf("Samples  %zu", paths->count);
    if (paths->interval_s > 0)
        printf(", about %.3g a second for each person", 1 / paths->interval_s);
    printf("\nIds      %zu", paths->id_count);
    if (paths->person_count > paths->id_count)
        printf(", and %zu paths found by nearness", paths->person_count - paths->id_count);
    printf("\nPeak     %zu at once, first at %s\n", occupancy->peak, as_clock(occupancy->peak_s, true).text);
    printf("Stay     %s (median)\n", as_clock(usual_stay_s(paths), true).text);
    printf("x        %.8g to %.8g\n", paths->extent_x.min, paths->extent_x.max);
    printf("y        %.8g to %.8g\n", paths->extent_y.min, paths->extent_y.max);
    print_occupancy(occupancy);
}

static void print_json(const char *format, const struct paths *paths, const struct occupancy *occupancy)
{
    printf("{\"format\": \"%s\", \"samples\": %zu, \"ids\": %zu, \"peak\": %zu, \"seconds\": %.15g, "
           "\"x\": [%.15g, %.15g], \"y\": [%.15g, %.15g]}\n",
           format, paths->count, paths->id_count, occupancy->peak, length_s(paths), paths->extent_x.min,
           paths->extent_x.max, paths->extent_y.min, paths->extent_y.max);
}

static bool save_picture(const struct paths *paths, const char *path, struct error *error)
{
    struct bitmap picture = picture_draw(paths);
    bool ok = picture_save(&picture, path, error);
    bitmap_free(&picture);
    return ok;
}

int command_info(int argc, char **argv)
{
    struct feed_flags feed;
    feed_flags_init(&feed, "scoot info");
    bool as_json = false;
    const char *png_path = NULL;
    const struct flag flags[] = {
        {"json", NULL, "print the figures as JSON", .on = &as_json},
        {"png", "FILE", "save a picture of the paths over a heat map", .text = &png_path},
        FROM_FLAG(&feed),
        {0},
    };
    const struct command command = {feed.command,
                                    "LOG",
                                    "Sums up a log, in its own units. Its format is told from its content.",
                                    {flags, feed.log_table}};
    feed.log = options_parse(&command, argc, argv);

    if (feed.log_options.from && !is_recording(feed.log))
        options_refuse(command.name, "--from is for recordings");
    struct paths paths = {0};
    struct error error;
    const char *format = feed_flags_read_log(&feed, &paths, &error);
    bool ok = format && (!png_path || save_picture(&paths, png_path, &error));
    if (ok) {
        struct occupancy occupancy = occupancy_of(&paths);
        (as_json ? print_json : print_summary)(format, &paths, &occupancy);
    }
    paths_free(&paths);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
