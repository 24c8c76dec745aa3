/* Each driver against a mock on a pseudo-terminal, whose room is 1 m away ahead, 2 m to the left and 3 m
 * elsewhere. */
#include "proto/base/random.h"
#include "proto/os/file.h"
#include "proto/os/process.h"
#include "sense/sensor.h"
#include "tests/support/check.h"

#include <fcntl.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

enum { TURNS = 9, DAMAGED_TURN = 3 };

struct mock {
    const char *kind;
    void (*greet)(int fd);
    void (*write_turn)(struct buffer *out);
    int fd;
};

static unsigned mm_at(double degrees_left)
{
    return fabs(remainder(degrees_left, 360)) < 20        ? 1000
           : fabs(remainder(degrees_left - 90, 360)) < 20 ? 2000
                                                          : 3000;
}

static void await(int fd, const char *wanted)
{
    char byte;
    for (size_t matched = 0; wanted[matched] && read(fd, &byte, 1) == 1;)
        matched = byte == wanted[matched] ? matched + 1 : byte == wanted[0];
}

static void say(int fd, const char *text)
{
    file_write_all(fd, text, strlen(text));
}

static void add_line(struct buffer *out, const char *text, size_t length, const char *before_check)
{
    unsigned sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += (unsigned char)text[i];
    buffer_printf(out, "%.*s%s%c\n", (int)length, text, before_check, (char)(sum % 64 + 48));
}

static void greet_hokuyo(int fd)
{
    static const char *const facts[] = {"DMIN:20", "DMAX:5600", "ARES:1024",
                                        "AMIN:44", "AMAX:725",  "AFRT:384"};
    struct buffer reply = {0};
    await(fd, "QT\n");
    say(fd, "QT\nE\n\n");
    await(fd, "SCIP2.0\n");
    say(fd, "SCIP2.0\n0\n\n");
    await(fd, "PP\n");
    buffer_printf(&reply, "PP\n00P\n");
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        add_line(&reply, facts[i], strlen(facts[i]), ";");
    buffer_printf(&reply, "\n");
    say(fd, buffer_text(&reply));
    await(fd, "MD0044072501000\n");
    say(fd, "MD0044072501000\n00P\n\n");
    buffer_free(&reply);
}

static void write_hokuyo(struct buffer *out)
{
    char digits[3 * 682];
    for (size_t i = 0; i < sizeof digits; i++) {
        size_t step = 44 + i / 3;
        digits[i] = (char)(48 + (mm_at(((double)step - 384) * 360 / 1024) >> (12 - i % 3 * 6) & 63));
    }
    buffer_printf(out, "MD0044072501000\n99b\n00000\n");
    for (size_t i = 0; i < sizeof digits; i += 64)
        add_line(out, digits + i, smaller(64, sizeof digits - i), "");
    buffer_printf(out, "\n");
}

static void add_little(struct buffer *out, unsigned number)
{
    buffer_u8(out, (uint8_t)number);
    buffer_u8(out, (uint8_t)(number >> 8));
}

static void greet_rplidar(int fd)
{
    await(fd, "\xa5\x52");
    file_write_all(fd, "\xa5\x5a\x03\0\0\0\x06\0\0\0", 10);
    await(fd, "\xa5\x20");
    file_write_all(fd, "\xa5\x5a\x05\0\0\x40\x81", 7);
}

static void write_rplidar(struct buffer *out)
{
    for (unsigned degrees = 0; degrees < 360; degrees++) {
        buffer_u8(out, degrees ? 0x3e : 0x3d);
        add_little(out, degrees * 128 + 1);
        add_little(out, 4 * mm_at(-(double)degrees));
    }
}

static void write_ldrobot(struct buffer *out)
{
    for (unsigned first = 5; first < 360; first += 12) {
        size_t start = out->size;
        add_little(out, 0x2c54);
        add_little(out, 3600);
        add_little(out, 100 * first);
        for (unsigned i = 0; i < 12; i++) {
            add_little(out, mm_at(-(double)(first + i)));
            buffer_u8(out, 200);
        }
        add_little(out, (first + 11) % 360 * 100);
        add_little(out, 0);
        unsigned crc = 0;
        for (size_t bit = 0; bit < 8 * (out->size - start); bit++)
            crc = (crc << 1 & 0xff) ^
                  ((crc >> 7 ^ (unsigned)out->data[start + bit / 8] >> (7 - bit % 8)) & 1 ? 0x4d : 0);
        buffer_u8(out, (uint8_t)crc);
    }
}

/* In pieces of any size, with bytes lost and changed in one turn. Then it stalls. */
static void *play(void *context)
{
    const struct mock *mock = context;
    struct random random = {1};
    if (mock->greet)
        mock->greet(mock->fd);
    for (int turn = 0; turn < TURNS; turn++) {
        struct buffer bytes = {0};
        mock->write_turn(&bytes);
        for (size_t at = 0, size; at < bytes.size; at += size) {
            size = smaller(1 + random_below(&random, 200), bytes.size - at);
            if (turn == DAMAGED_TURN && at > 300 && at < 700)
                bytes.data[at] ^= 0x15;
            file_write_all(mock->fd, bytes.data + at, size - (turn == DAMAGED_TURN && at > 700 && at < 900));
        }
        buffer_free(&bytes);
    }
    return NULL;
}

static size_t count_wrong(const struct scan *scan)
{
    size_t wrong = 0;
    size_t known = 0;
    for (size_t beam = 0; beam < scan->count; beam++) {
        double degrees = (double)(scan->first + scan->step * (float)beam) * 180 / M_PI;
        known += !isnan(scan->ranges[beam]);
        wrong += mm_at(degrees - 1) == mm_at(degrees + 1) &&
                 fabs(1000 * (double)scan->ranges[beam] - mm_at(degrees)) > 0.5;
    }
    return known > 0 ? wrong : scan->count;
}

static void *try_driver(void *context)
{
    struct mock *mock = context;
    struct termios raw;
    struct error *error = calloc(1, sizeof *error);
    char path[64];
    struct error name;
    mock->fd = posix_openpt(O_RDWR | O_NOCTTY);
    unlockpt(mock->fd);
    ptsname_r(mock->fd, path, sizeof path);
    int held = open(path, O_RDWR | O_NOCTTY);
    tcgetattr(held, &raw);
    cfmakeraw(&raw);
    tcsetattr(held, TCSANOW, &raw);
    pthread_t player = thread_start(play, mock);
    error_set(&name, "%s:%s", mock->kind, path);
    struct sensor_name lidar;
    sensor_name_lidar(name.text, &lidar, NULL);
    struct sensor *sensor = sensor_open(&lidar, NULL, error);
    size_t scans = 0;
    size_t wrong = 0;
    for (struct reading reading; sensor && sensor->read(sensor, &reading, error); scans++)
        wrong += count_wrong(reading.scan);
    if (sensor)
        sensor->close(sensor);
    close(held);
    pthread_join(player, NULL);
    close(mock->fd);
    error_prefix(error, "%zu scans, %s wrong: ", scans, wrong == 0 ? "none" : wrong < 4 ? "few" : "many");
    return error;
}

/* Side by side, since each has to wait for the stall. */
static void each_reads_split_data_passes_over_damage_and_names_a_stall(void **state)
{
    struct mock mocks[] = {{"hokuyo", greet_hokuyo, write_hokuyo},
                           {"rplidar", greet_rplidar, write_rplidar},
                           {"ldrobot", NULL, write_ldrobot}};
    pthread_t threads[COUNT_OF(mocks)];
    for (size_t i = 0; i < COUNT_OF(mocks); i++)
        threads[i] = thread_start(try_driver, &mocks[i]);
    for (size_t i = 0; i < COUNT_OF(mocks); i++) {
        struct error *outcome;
        pthread_join(threads[i], (void **)&outcome);
        /* An RPLIDAR's ranges have no check. */
        assert_contains(outcome->text, i == 0 ? "8 scans, none" : i == 1 ? "8 scans, " : "9 scans, none");
        assert_null(strstr(outcome->text, "many"));
        assert_contains(outcome->text, "sends nothing");
        free(outcome);
    }
}

static void a_device_that_is_missing_or_is_no_serial_port_is_named(void **state)
{
    struct error error;
    assert_null(sensor_open(&(struct sensor_name){SENSOR_RPLIDAR, "/dev/serial/none"}, NULL, &error));
    assert_contains(error.text, "Plug it in");
    assert_null(sensor_open(&(struct sensor_name){SENSOR_LDROBOT, "/dev/null"}, NULL, &error));
    assert_contains(error.text, "the right device");
    assert_null(sensor_open(&(struct sensor_name){SENSOR_WEBCAM, "/dev/null"}, NULL, &error));
    assert_contains(error.text, "the right device");
}

RUN_TESTS(TEST(each_reads_split_data_passes_over_damage_and_names_a_stall),
          TEST(a_device_that_is_missing_or_is_no_serial_port_is_named))
