/* A lidar's bytes or a file of scans, as the first byte chooses, and on into the finder. It may choose the
 * greeting too, in which each part is an answer. */
#include "sense/find/finder.h"
#include "sense/lidar/lidar.h"
#include "tests/fuzz/fuzz.h"

static struct finder finder;
static struct reader arriving;

/* These are linked in place of the real line, which would wait. */

bool line_open(struct line *line, const char *where, uint16_t usual_port, struct error *error)
{
    return false;
}

void line_close(struct line *line)
{
}
void line_set_speed(const struct line *line, unsigned baud)
{
}
void line_set_ready(const struct line *line, bool is_ready)
{
}
void line_write(const struct line *line, const void *data, size_t size)
{
}

bool line_wait(struct line *line, int64_t until_us, struct error *error)
{
    struct reader part;
    if (!fuzz_next_part(&arriving, &part))
        return error_set(error, "it has gone");
    buffer_bytes(&line->in, part.at, part.left);
    return true;
}

bool line_drain(struct line *line, int64_t duration_us, struct error *error)
{
    line->in.size = 0;
    return true;
}

static void take(const struct reading *reading)
{
    finder_take(&finder, reading);
    for (size_t i = 0; i < finder.people.count; i++)
        assert(isfinite(finder.people.items[i].at.x + finder.people.items[i].at.y));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct lidar_driver *const drivers[] = {NULL, &HOKUYO, &RPLIDAR, &LDROBOT};
    static struct lidar lidar;
    if (size == 0)
        return 0;
    finder.takes_touches = data[0] & 4;
    lidar = (struct lidar){.driver = drivers[data[0] % 4],
                           .turn = {0, 0.01f, data[0] % 4 == 1 ? 3 : 0},
                           .most_mm = 9000,
                           .line.name = "it"};
    struct error error;
    arriving = reader_over(data + 1, size - 1);
    if (lidar.driver && data[0] & 8 && !lidar.driver->start(&lidar, &error))
        lidar.driver = NULL;
    buffer_bytes(&lidar.line.in, arriving.at, arriving.left);
    for (int scan = 0; lidar.driver && lidar_digest(&lidar); scan++)
        take(&(struct reading){scan * 0.1, &lidar.scan});
    struct sensor *file = data[0] % 4 ? NULL : scan_file_open(fuzz_file(data + 1, size - 1), &error);
    for (struct reading reading; file && file->read(file, &reading, &error);)
        take(&reading);
    if (file)
        file->close(file);
    buffer_free(&lidar.line.in);
    finder_clear(&finder);
    return 0;
}
