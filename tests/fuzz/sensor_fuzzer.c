/* A lidar's bytes or a file of scans, as the first byte chooses, and on into the finder. */
#include "sense/find/finder.h"
#include "sense/lidar/lidar.h"
#include "tests/fuzz/fuzz.h"

static struct finder finder;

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
    lidar = (struct lidar){
        .driver = drivers[data[0] % 4], .turn = {0, 0.01f, data[0] % 4 == 1 ? 3 : 0}, .most_mm = 9000};
    buffer_bytes(&lidar.line.in, data + 1, size - 1);
    for (int scan = 0; lidar.driver && lidar_digest(&lidar); scan++)
        take(&(struct reading){scan * 0.1, &lidar.scan});
    struct error error;
    struct sensor *file = lidar.driver ? NULL : scan_file_open(fuzz_file(data + 1, size - 1), &error);
    for (struct reading reading; file && file->read(file, &reading, &error);)
        take(&reading);
    if (file)
        file->close(file);
    buffer_free(&lidar.line.in);
    finder_clear(&finder);
    return 0;
}
