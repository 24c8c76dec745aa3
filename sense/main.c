/* scoot-sense: one sensor in, and people out, as TUIO 2 or as a table. */
#include "proto/base/text.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/log.h"
#include "proto/os/net.h"
#include "proto/os/options.h"
#include "proto/os/stand_in.h"
#include "sense/find/sketch.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATE_US = 200000, RETRY_US = 1000000, LIVE_SKETCH_S = 5 };

struct job {
    struct sensor_name name;
    const char *password_path, *sketch_path;
    bool is_piped;
    struct endpoint to;
    double seconds;

    struct finder finder;
    struct packet_writer writer;
    int socket;
    int32_t round;
    int64_t state_us;
    float rate_hz;
    struct error problem;
};

static volatile sig_atomic_t is_ending, is_to_learn;

static void on_signal(int number)
{
    *(number == SIGUSR1 ? &is_to_learn : &is_ending) = true;
}

static void send_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct job *job = context;
    uint8_t length[4];
    store_u32(length, (uint32_t)size);
    if (job->is_piped)
        is_ending |= !file_write_all(STDOUT_FILENO, length, sizeof length) ||
                     !file_write_all(STDOUT_FILENO, data, size);
    else if (job->socket >= 0)
        send(job->socket, data, size, 0);
}

/* The network may come later than we do. A file's people are not counted as real ones. */
static void connect_if_need_be(struct job *job)
{
    static struct throttle throttle;
    struct error error;
    if (job->is_piped || job->socket >= 0)
        return;
    job->socket = sensor_is_file(job->name.kind) ? net_connect_as(&job->to, SOCK_DGRAM, stand_in_bind, &error)
                                                 : net_connect(&job->to, SOCK_DGRAM, &error);
    if (job->socket < 0)
        log_throttled(&throttle, LOG_LEVEL_WARNING, "%s", error.text);
}

/* `scan` may be NULL. */
static void speak(struct job *job, const struct scan *scan)
{
    bool is_state_due = clock_now_us() >= job->state_us;
    if (is_state_due)
        connect_if_need_be(job);
    job->round = job->round % INT32_MAX + 1;
    sensor_write_people(&job->writer, job->round, job->finder.people.items, job->finder.people.count);
    if (!is_state_due)
        return;
    vec2 points[MAX_SENSOR_POINTS];
    size_t count = 0;
    for (size_t beam = 0; scan && beam < scan->count; beam += 1 + (scan->count - 1) / MAX_SENSOR_POINTS)
        if (scan->ranges[beam] > 0)
            points[count++] = scan_point(scan, beam);
    sensor_write_state(&job->writer, job->problem.text, job->rate_hz, points, count);
    job->state_us = clock_now_us() + STATE_US;
}

static void note_problem(struct job *job, const char *problem)
{
    if (strcmp(problem, job->problem.text) == 0)
        return;
    /* The daemon logs it for itself. */
    if (!job->is_piped)
        log_line(*problem ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO, "%s",
                 *problem ? problem : "the sensor works again");
    error_set(&job->problem, "%s", problem);
    job->state_us = 0;
}

static void find_people(struct job *job, const struct reading *reading)
{
    static struct throttle throttle;
    finder_take(&job->finder, reading);
    if (job->finder.people.count == MAX_PEOPLE)
        log_throttled(&throttle, LOG_LEVEL_WARNING,
                      "a sensor is at its limit of %d people, and passes over any more", MAX_PEOPLE);
}

/* A file is played at its own pace. Returns false after a failure. */
static bool relay(struct job *job, struct sensor *sensor, struct error *error)
{
    struct reading reading;
    int64_t due_us = clock_now_us();
    int64_t count = 0;
    for (; !is_ending && sensor->read(sensor, &reading, error); count++) {
        double gap_s = count ? fmin(fmax(reading.time_s - job->finder.last_s, 1e-3), 1) : 0.1;
        due_us += (int64_t)(gap_s * US_PER_SECOND);
        if (sensor->is_file)
            clock_sleep_until(due_us);
        if (is_to_learn)
            finder_clear(&job->finder);
        is_to_learn = false;
        job->rate_hz = count < 2 ? (float)(1 / gap_s) : 1 / lerp(1 / job->rate_hz, (float)gap_s, 0.1f);
        find_people(job, &reading);
        note_problem(job, "");
        speak(job, reading.scan);
    }
    return is_ending || (!error->text[0] && (count > 0 || error_set(error, "%s is empty", job->name.where)));
}

static void serve(struct job *job)
{
    job->writer = (struct packet_writer){PACKET_OSC, send_packet, job};
    while (!is_ending) {
        struct error error = {""};
        struct sensor *sensor = sensor_open(&job->name, job->password_path, &error);
        bool ok = sensor && relay(job, sensor, &error);
        if (sensor)
            sensor->close(sensor);
        if (ok && !is_ending)
            continue;
        /* It may come back pointing elsewhere. */
        finder_clear(&job->finder);
        job->rate_hz = 0;
        if (!is_ending)
            note_problem(job, error.text);
        speak(job, NULL);
        if (!is_ending)
            clock_sleep_until(clock_now_us() + RETRY_US);
    }
    packet_writer_free(&job->writer);
}

static bool print_people(struct job *job, struct sensor *sensor, struct error *error)
{
    struct reading reading = {0};
    double seconds = job->seconds > 0                       ? job->seconds
                     : job->sketch_path && !sensor->is_file ? LIVE_SKETCH_S
                                                            : HUGE_VAL;
    double first_s = (double)NAN;
    puts("time,id,x,y");
    for (bool is_over = false; !is_over && !is_ending && sensor->read(sensor, &reading, error);) {
        first_s = isnan(first_s) ? reading.time_s : first_s;
        find_people(job, &reading);
        for (const struct somebody *p = job->finder.people.items;
             p < job->finder.people.items + job->finder.people.count; p++)
            printf("%.3f,%d,%.4f,%.4f\n", reading.time_s - (sensor->is_file ? 0 : first_s), p->id,
                   (double)p->at.x, (double)p->at.y);
        is_over = (!sensor->is_file && fflush(stdout) != 0) || reading.time_s - first_s >= seconds;
    }
    if (error->text[0] || isnan(first_s))
        return error->text[0] ? false : error_set(error, "%s is empty", job->name.where);
    return (fflush(stdout) == 0 || error_set(error, "the table cannot be written")) &&
           (!job->sketch_path || sketch_save(&reading, &job->finder.people, job->sketch_path, error));
}

static bool track(struct job *job)
{
    struct error error = {""};
    struct sensor *sensor = sensor_open(&job->name, job->password_path, &error);
    bool ok = sensor && print_people(job, sensor, &error);
    if (sensor)
        sensor->close(sensor);
    finder_clear(&job->finder);
    if (!ok)
        log_failure(error.text);
    return ok;
}

int main(int argc, char **argv)
{
    static struct job job = {.socket = -1};
    const struct flag flags[] = {
        {"to", "HOST[:PORT]", "send the people to a daemon as TUIO 2, for as long as it runs (port 3333)",
         .endpoint = &job.to},
        {"pipe", NULL, "write that to the standard output instead, as the daemon has it do",
         .on = &job.is_piped},
        {"touch", NULL, "the lidar lies along a wall, and each blob is a touch",
         .on = &job.finder.takes_touches},
        {"password-file", "FILE", "holds the password of the user in an rtsp:// address",
         .text = &job.password_path},
        {"png", "FILE", "at the end, save what it sees and whom it finds", .text = &job.sketch_path},
        {"seconds", "N", "end after so long (5 for a picture of a live sensor)", .number = &job.seconds,
         .max = 1e9},
        {0},
    };
    const struct command command = {
        strcmp(argv[0], "track") == 0 ? "scoot track" : "scoot-sense",
        "SENSOR",
        "Finds people with a sensor, and prints them as CSV: time,id,x,y. SENSOR is a video, a file of "
        "scans, a\n"
        "camera's device or rtsp:// address; or hokuyo:, rplidar: or ldrobot: and a host or a serial device.",
        {flags}};
    const char *name = options_parse(&command, argc, argv);
    struct error error;
    job.name = (struct sensor_name){SENSOR_SCANS, name};
    if (!sensor_name_lidar(name, &job.name, NULL) && !text_has_ending(name, ".csv|.tsv|.txt") &&
        !sensor_name_camera(name, &job.name, &error))
        options_refuse(command.name, "%s", error.text);
    bool serves = job.is_piped || job.to.host[0] || job.to.port;
    if (!job.to.host[0])
        text_copy(job.to.host, sizeof job.to.host, "127.0.0.1");
    if (!job.to.port)
        job.to.port = DEFAULT_OSC_PORT;
    if (serves && (job.sketch_path || job.seconds > 0))
        options_refuse(command.name, "--png and --seconds go with neither --to nor --pipe");

    static const int signals[] = {SIGINT, SIGTERM, SIGUSR1};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    signal(SIGPIPE, SIG_IGN);
    if (!serves)
        return track(&job) ? EXIT_SUCCESS : EXIT_FAILURE;
    serve(&job);
    return EXIT_SUCCESS;
}
