#include "tools/logs/capture.h"

#include "proto/base/text.h"
#include "tools/logs/capture_rounds.h"
#include "tools/logs/guess.h"

#include <stdlib.h>

struct capture {
    struct log_reading *reading;
    const struct show_source *mapped[2];
    struct reports reports;
    struct capture_rounds rounds;
    double time_s; /* of the last packet that had one */

    /* From the head of the file. */
    struct guesses guesses;
    size_t known_positions, refused, timed, untimed;

    size_t ignored;
    char first_ignored[MAX_GUESS_BYTES];
};

double capture_time_of_tag(uint64_t tag)
{
    const double from_1900_to_1970_s = 2208988800;
    return tag <= 1 ? (double)NAN
                    : (double)(tag >> 32) - from_1900_to_1970_s + (double)(tag & UINT32_MAX) * 0x1p-32;
}

static size_t count_reports(const struct reports *reports, enum report_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < reports->count; i++)
        count += reports->items[i].kind == kind;
    return count;
}

static void preview(struct capture *capture, const struct packet *packet, double time_s)
{
    struct fault fault;
    const struct reports *reports = &capture->reports;
    bool is_accepted = dialect_translate(packet, capture->mapped, &capture->reports, &fault);
    capture->refused += !is_accepted;
    if (is_accepted)
        capture->known_positions +=
            count_reports(reports, REPORT_POSITION) + count_reports(reports, REPORT_STAGED);
    /* A dialect's other messages, such as the size of its scene, are no candidates. */
    bool is_open_to_guess = !is_accepted || reports->count == 0 || capture->reading->options->address ||
                            count_reports(reports, REPORT_POSITION) > 0;
    for (size_t i = 0; i < packet->count && is_open_to_guess; i++)
        guesses_add(&capture->guesses, &packet->messages[i]);
    if (isnan(time_s))
        capture->untimed++;
    else if (capture->timed++ == 0)
        capture->time_s = time_s;
}

static bool can_hold(const struct reports *reports, struct fault *fault)
{
    for (const struct report *report = reports->items; report < reports->items + reports->count; report++)
        if (!paths_can_hold(report->x) || !paths_can_hold(report->y))
            return fault_set(fault, FAULT_NOT_FINITE, "%g, %g is too far off to be a position", report->x,
                             report->y);
    return true;
}

bool capture_add(struct capture *capture, const struct packet *packet, double time_s, struct fault *fault)
{
    const struct reports *reports = &capture->reports;
    if (packet->count == 0)
        return true;
    if (capture->reading->lines.is_previewing) {
        preview(capture, packet, time_s);
        return true;
    }
    if (!dialect_translate(packet, capture->mapped, &capture->reports, fault))
        return false;
    if (reports->count == 0) {
        if (capture->ignored++ == 0)
            text_copy(capture->first_ignored, sizeof capture->first_ignored, packet->messages[0].address);
        return true;
    }
    if (!can_hold(reports, fault))
        return false;
    capture->time_s = isnan(time_s) ? capture->time_s : time_s;
    bool is_list = packet->messages[0].address[0] == '/' && count_reports(reports, REPORT_EVERYBODY) > 0;
    capture_rounds_add(&capture->rounds, reports, capture->time_s, is_list);
    return true;
}

static bool settle(struct capture *capture, struct error *error)
{
    const struct log_reading *reading = capture->reading;
    bool needs_map = capture->known_positions <= capture->refused || reading->options->address ||
                     reading->options->columns;
    if (needs_map && !guesses_settle(&capture->guesses, reading, error))
        return false;
    if (capture->guesses.source.maps.count > 0)
        capture->mapped[0] = &capture->guesses.source;
    capture->rounds.paths = reading->paths;
    if (capture->timed <= capture->untimed) {
        reading_remark(reading, "it has no times, so its frames are counted");
        capture->rounds.rounds_per_s = reading_round_rate(reading, 0);
    }
    return true;
}

static void remark_on_outcome(const struct capture *capture)
{
    const struct log_reading *reading = capture->reading;
    if (capture->rounds.held > 0)
        reading_remark(reading,
                       "assuming that whoever is alive but not placed stands still; samples added: %zu",
                       capture->rounds.held);
    if (capture->rounds.frozen > 0)
        reading_remark(
            reading,
            "assuming that a slot is empty while it stays at 0, 0 or keeps repeating; samples left out: %zu",
            capture->rounds.frozen);
    if (capture->ignored > 0)
        reading_remark(
            reading,
            "passing over packets such as %s, %zu in all; --address and --columns say where positions are",
            capture->first_ignored, capture->ignored);
}

bool capture_read(struct log_reading *reading, capture_scanner *scan, struct error *error)
{
    struct capture *capture = memory_zeroed(1, sizeof *capture);
    capture->reading = reading;
    lines_begin_preview(&reading->lines);
    scan(reading, capture);
    lines_end_preview(&reading->lines);
    bool ok = settle(capture, error);
    if (ok)
        scan(reading, capture);
    capture_rounds_finish(&capture->rounds);
    remark_on_outcome(capture);
    guesses_free(&capture->guesses);
    reports_free(&capture->reports);
    free(capture);
    return ok;
}
