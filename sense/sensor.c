#include "sense/sensor.h"

#include "proto/base/memory.h"
#include "sense/lidar/lidar.h"

#include <errno.h>
#include <string.h>

struct sensor *sensor_open(const struct sensor_name *name, const char *password_path, struct error *error)
{
    static const struct lidar_driver *const drivers[] = {
        [SENSOR_HOKUYO] = &HOKUYO, [SENSOR_RPLIDAR] = &RPLIDAR, [SENSOR_LDROBOT] = &LDROBOT};
    if (name->kind < COUNT_OF(drivers))
        return lidar_open(drivers[name->kind], name->where, error);
    return name->kind == SENSOR_SCANS ? scan_file_open(name->where, error)
                                      : camera_open(name, password_path, error);
}

bool sensor_refuse_device(const char *path, const char *group, struct error *error)
{
    if (errno == ENOENT || errno == ENODEV || errno == ENXIO)
        return error_set(error,
                         "%s is not there. Plug it in, and check its name: /dev/%s/by-id has names that last",
                         path, strcmp(group, "video") == 0 ? "v4l" : "serial");
    if (errno == EACCES || errno == EPERM)
        return error_set(error, "%s may not be opened. Add the user to the group %s, and log in again", path,
                         group);
    if (errno == EBUSY || errno == EWOULDBLOCK)
        return error_set(error, "%s is busy. End the other program that uses it", path);
    return error_set(error, "%s cannot be used: %s. Check that it is the right device", path,
                     strerror(errno));
}
