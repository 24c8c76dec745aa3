/* A log of any format, after a byte that chooses the user's flags. What is accepted must play. */
#include "tests/fuzz/fuzz.h"
#include "tools/feed/feed.h"
#include "tools/logs/reading.h"

static const struct log_options OPTIONS[] = {
    {0},
    {.columns = "frame,id,-,x,y", .rounds_per_s = 30},
    {.columns = "x=3,y=y", .decimal = ",", .dates = "dmy"},
    {.address = "/blob/{id}", .decimal = ".", .dates = "mdy"},
};

static void check(const struct paths *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        assert(isfinite(paths->time_s[i]) && isfinite(paths->x[i]) && isfinite(paths->y[i]));
        assert(paths->person[i] < paths->person_count);
        assert(i == 0 || paths_time_at(paths, i - 1) <= paths_time_at(paths, i));
    }
}

static void play(struct feed *feed)
{
    struct positions positions = {0};
    feed_skip_empty(feed, 1);
    for (int i = 0; i <= 4; i++)
        feed->look(feed, feed->duration_s * i / 4, &positions);
    free(positions.items);
    feed->destroy(feed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct reader in = reader_over(data, size);
    struct log_options options = OPTIONS[reader_u8(&in) % COUNT_OF(OPTIONS)];
    options.remarks = fuzz_silence();
    struct paths paths = {0};
    struct error error = {""};
    if (log_read(fuzz_file(in.at, in.left), &options, &paths, &error)) {
        check(&paths);
        play(feed_from_paths(paths, plane_around(&paths, (vec2){1920, 1080})));
    } else {
        assert(error.text[0]);
        paths_free(&paths);
    }
    return 0;
}
