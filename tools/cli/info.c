/* `scoot info`: what a log holds, for a person, a script or the eye. */
#include "proto/image/encode.h"
#include "server/record/replayer.h"
#include "tools/analysis/picture.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"
#include "tools/logs/dates.h"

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
static double length_s(const struct summary *summary)
{
    return round((summary->time_s.max - summary->time_s.min) * 1e6) / 1e6;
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

static void print_summary(const char *format, const struct summary *summary)
{
    const struct occupancy *occupancy = &summary->occupancy;
    printf("Format   %s\n", format);
    print_start(summary->time_s.min);
    printf("Length   %s (%.15g s)\n", as_clock(length_s(summary), true).text, length_s(summary));
    printf("Samples  %zu", summary->samples);
    if (summary->interval_s > 0)
        printf(", about %.3g a second for each person", 1 / summary->interval_s);
    printf("\nIds      %zu", summary->ids);
    if (summary->unnamed_people > 0)
        printf(", and %zu paths found by nearness", summary->unnamed_people);
    printf("\nPeak     %zu at once, first at %s\n", occupancy->peak, as_clock(occupancy->peak_s, true).text);
    printf("Stay     %s (median)\n", as_clock(summary->stay_s, true).text);
    printf("x        %.8g to %.8g\n", summary->x.min, summary->x.max);
    printf("y        %.8g to %.8g\n", summary->y.min, summary->y.max);
    print_occupancy(occupancy);
}

static void print_json(const char *format, const struct summary *summary)
{
    const struct occupancy *occupancy = &summary->occupancy;
    printf("{\"format\": \"%s\", \"samples\": %zu, \"ids\": %zu, \"peak\": %zu, \"seconds\": %.15g, "
           "\"x\": [%.15g, %.15g], \"y\": [%.15g, %.15g]}\n",
           format, summary->samples, summary->ids, occupancy->peak, length_s(summary), summary->x.min,
           summary->x.max, summary->y.min, summary->y.max);
}

static bool save_picture(struct samples *samples, const struct summary *summary, const char *path,
                         struct error *error)
{
    struct bitmap picture = picture_draw(samples, summary);
    bool ok = image_save_png(&picture, path, error);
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
    struct samples samples;
    struct error error;
    bool ok = feed_flags_read_log(&feed, &samples, &error);
    struct summary summary = ok ? summary_of(&samples) : (struct summary){0};
    ok = ok && (!png_path || save_picture(&samples, &summary, png_path, &error));
    if (ok)
        (as_json ? print_json : print_summary)(samples.format, &summary);
    samples_free(&samples);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
