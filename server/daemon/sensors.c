#include "server/daemon/sensors.h"

#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/log.h"
#include "proto/os/process.h"
#include "proto/os/stand_in.h"
#include "server/net/handle.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    RESTART_US = 2000000,
    HUNG_US = 20000000,
    ENDING_US = 1000000,
    REMOTE_SILENCE_US = 8000000,
    MOST_ARGUMENTS = 8,
    POLL_US = 10000
};

static void set_problem(struct sensor_post *post, const char *problem)
{
    static struct throttle throttle;
    if (*problem && strcmp(problem, post->problem.text) != 0)
        log_throttled(&throttle, LOG_LEVEL_WARNING, "the sensor %s: %s", post->name.text, problem);
    error_set(&post->problem, "%s", problem);
    post->point_count = 0;
}

static void hang_up(struct sensor_post *post)
{
    if (!post->poll)
        return;
    uv_close((uv_handle_t *)post->poll, handle_free);
    close(post->fd);
    post->poll = NULL;
    framer_free(&post->framer);
    origin_hang_up(&post->origin);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    struct sensor_post *post = poll->data;
    uint8_t bytes[4 * STREAM_READ_BYTES];
    ssize_t size = read(post->fd, bytes, sizeof bytes);
    if (size > 0)
        framer_feed(&post->framer, bytes, (size_t)size, clock_now_us());
    else if (size == 0 || errno != EAGAIN)
        hang_up(post);
}

static void start(struct sensors *all, struct sensor_post *post)
{
    struct buffer path = path_beside_program(SENSOR_NAME);
    struct buffer folder = path_beside(all->show_path, ".");
    const char *arguments[MOST_ARGUMENTS] = {buffer_text(&path)};
    size_t count = 1;
    for (struct reader in = reader_over(post->arguments.data, post->arguments.size); in.left > 0;)
        arguments[count++] = reader_text(&in);
    int ends[2] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) == 0)
        post->pid = process_start(&(struct process_plan){arguments, .folder = buffer_text(&folder),
                                                         .output_fd = ends[1], PROCESS_DIES_WITH_PARENT});
    if (post->pid == 0)
        set_problem(post, access(arguments[0], X_OK) == 0
                              ? SENSOR_NAME " cannot be started in the show's folder"
                              : SENSOR_NAME " is not installed beside scootd. Install its package");
    close(ends[1]);
    post->heard_us = clock_now_us();
    post->due_us = post->heard_us + RESTART_US;
    post->fd = ends[0];
    buffer_free(&path);
    buffer_free(&folder);
    if (post->pid == 0) {
        close(post->fd);
        return;
    }
    post->framer = origin_framer(&post->origin, PACKET_OSC);
    post->poll = memory_zeroed(1, sizeof *post->poll);
    uv_poll_init(all->loop, post->poll, post->fd);
    post->poll->data = post;
    uv_poll_start(post->poll, UV_READABLE, on_readable);
}

static struct buffer arguments_for(const struct show_source *source)
{
    struct buffer list = {0};
    if (strcmp(source_sensor(source), SENSOR_REMOTE) == 0)
        return list;
    buffer_printf(&list, "--pipe%c", 0);
    if (source->takes_touches)
        buffer_printf(&list, "--touch%c", 0);
    if (source->password_file)
        buffer_printf(&list, "--password-file=%s%c", source->password_file, 0);
    buffer_printf(&list, "%s%s%c", source_sensor(source)[0] == '-' ? "./" : "", source_sensor(source), 0);
    return list;
}

/* The one that is doing that already, or a new one. A file's people are not counted as real ones. */
static struct sensor_post *post_for(struct sensors *all, const struct show_source *source)
{
    struct buffer arguments = arguments_for(source);
    for (size_t i = 0; i < all->count; i++) {
        struct sensor_post *post = all->posts[i];
        if (!post || !buffer_equal(&post->arguments, &arguments))
            continue;
        all->posts[i] = NULL;
        buffer_free(&arguments);
        return post;
    }
    struct sensor_post *post = memory_zeroed(1, sizeof *post);
    *post =
        (struct sensor_post){.arguments = arguments,
                             .heard_us = clock_now_us(),
                             .origin = {all->intake,
                                        {HOST_LOOPBACK, source_sensor_file(source) ? FIRST_STAND_IN_PORT : 1},
                                        .is_line = true}};
    return post;
}

static void free_post(struct sensor_post *post)
{
    buffer_free(&post->arguments);
    free(post);
}

/* It is given a moment to stop a lidar's motor. */
static void dismiss(struct sensor_post *post, struct sensor_post **ending, size_t *count)
{
    hang_up(post);
    if (post->pid != 0)
        kill(post->pid, *count < MAX_SENDERS ? SIGTERM : SIGKILL);
    post->ending_us = clock_now_us();
    if (*count < MAX_SENDERS)
        ending[(*count)++] = post;
    else
        free_post(post);
}

void sensors_follow(struct sensors *all, const struct show *show)
{
    struct sensor_post *kept[MAX_SENDERS];
    struct sensor_post *ending[MAX_SENDERS];
    size_t count = 0;
    size_t ending_count = all->ending_count;
    memcpy(ending, all->posts + all->count, ending_count * sizeof(struct sensor_post *));
    for (size_t i = 0; show && i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (!source_sensor(source))
            continue;
        struct sensor_post *post = kept[count++] = post_for(all, source);
        post->number = source->number;
        post->origin.inlet = source->inlet;
        post->from = source->from;
        error_set(&post->name, "%s", source->name ? source->name : source_sensor(source));
    }
    for (size_t i = 0; i < all->count; i++)
        if (all->posts[i])
            dismiss(all->posts[i], ending, &ending_count);
    memcpy(all->posts, kept, count * sizeof(struct sensor_post *));
    memcpy(all->posts + count, ending, ending_count * sizeof(struct sensor_post *));
    all->count = count;
    all->ending_count = ending_count;
}

static bool has_ended(struct sensor_post *post)
{
    if (post->pid != 0 && waitpid(post->pid, NULL, WNOHANG) != 0)
        post->pid = 0;
    return post->pid == 0;
}

static void attend(struct sensors *all, struct sensor_post *post, int64_t now_us)
{
    if (post->arguments.size == 0) {
        if (now_us - post->heard_us > REMOTE_SILENCE_US)
            set_problem(
                post,
                "nothing comes from it. Start scoot-sense on its machine, with --to and this source's port");
    } else if (post->pid == 0) {
        if (now_us >= post->due_us && all->ending_count == 0)
            start(all, post);
    } else if (has_ended(post)) {
        hang_up(post);
        set_problem(post, SENSOR_NAME " has ended, and is being started again");
    } else if (now_us - post->heard_us > HUNG_US) {
        kill(post->pid, SIGKILL);
    }
}

void sensors_poll(struct sensors *all)
{
    int64_t now_us = clock_now_us();
    for (size_t i = all->count + all->ending_count; i-- > all->count;) {
        struct sensor_post *post = all->posts[i];
        if (has_ended(post)) {
            all->posts[i] = all->posts[all->count + --all->ending_count];
            free_post(post);
        } else if (now_us - post->ending_us > ENDING_US) {
            kill(post->pid, SIGKILL);
        }
    }
    for (size_t i = 0; i < all->count; i++)
        attend(all, all->posts[i], now_us);
}

static float bounded(const struct argument *argument)
{
    return fabs(argument->number) < 1e6 ? (float)argument->number : 0;
}

static void take_state(struct sensor_post *post, const struct message *message)
{
    const struct argument *arguments = message->arguments;
    if (message->count < 2 || !arguments[0].text)
        return;
    set_problem(post, arguments[0].text);
    post->heard_us = clock_now_us();
    post->rate_hz = bounded(&arguments[1]);
    for (size_t i = 2; i + 1 < message->count && post->point_count < MAX_SENSOR_POINTS; i += 2)
        post->points[post->point_count++] = (vec2){bounded(&arguments[i]), bounded(&arguments[i + 1])};
}

bool sensors_hear(struct sensors *all, const struct input *input)
{
    const struct arrival *arrival = &input->packet;
    if (input->kind != INPUT_PACKET || arrival->size < sizeof SENSOR_ADDRESS ||
        memcmp(arrival->data, SENSOR_ADDRESS, sizeof SENSOR_ADDRESS) != 0)
        return false;
    for (size_t i = 0; i < all->count; i++) {
        struct sensor_post *post = all->posts[i];
        bool is_its = post->origin.inlet == arrival->inlet &&
                      (!post->from.is_set || host_equal(post->from.host, arrival->from.host));
        if (is_its &&
            packet_decode(&all->packet, arrival->format, arrival->data, arrival->size, &(struct fault){0}))
            take_state(post, all->packet.messages);
    }
    return true;
}

bool sensors_relearn(const struct sensors *all, int number)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->posts[i]->number == number && all->posts[i]->pid != 0)
            return kill(all->posts[i]->pid, SIGUSR1) == 0;
    return false;
}

void sensors_close(struct sensors *all)
{
    sensors_follow(all, NULL);
    for (int64_t until_us = clock_now_us() + 2L * ENDING_US;
         all->ending_count > 0 && clock_now_us() < until_us; sensors_poll(all))
        clock_sleep_until(clock_now_us() + POLL_US);
    packet_free(&all->packet);
}
