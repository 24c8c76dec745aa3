#include "proto/wire/sensor_name.h"

#include "proto/base/memory.h"

#include <string.h>

/* What follows `start` in the text, or NULL if it begins otherwise. */
static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

bool sensor_name_lidar(const char *text, struct sensor_name *name, struct error *error)
{
    static const char *const starts[] = {[SENSOR_HOKUYO] = "hokuyo:",
                                         [SENSOR_RPLIDAR] = "rplidar:",
                                         [SENSOR_LDROBOT] = "ldrobot:",
                                         [SENSOR_SCANS] = "file:"};
    for (enum sensor_kind kind = SENSOR_HOKUYO; kind < COUNT_OF(starts); kind++) {
        const char *where = after(text, starts[kind]);
        if (where && *where) {
            *name = (struct sensor_name){kind, where};
            return true;
        }
    }
    return error_set(error,
                     "a lidar is hokuyo:, rplidar: or ldrobot: and then a host or a serial device, or file: "
                     "and a file of scans; not \"%.120s\"",
                     text);
}

/* An address that is mistyped would pass for a file's name, so this asks nothing of the rest. */
static bool holds_password(const char *address)
{
    const char *last_at = strrchr(address, '@');
    for (const char *colon = address; last_at && (colon = strchr(colon, ':')) && colon < last_at; colon++) {
        bool is_before_port = colon[1] != '/' && colon[1 + strspn(colon + 1, "0123456789")] == '/';
        if (!is_before_port)
            return true;
    }
    for (const char *word = address; (word = strcasestr(word, "pass")); word++)
        if (word[strspn(word, "PASWORDpasword")] == '=')
            return true;
    return strcasestr(address, "pwd=") != NULL;
}

bool sensor_name_camera(const char *text, struct sensor_name *name, struct error *error)
{
    const char *authority = after(text, "rtsp://") ? after(text, "rtsp://") : after(text, "rtsps://");
    if (!authority && strstr(text, "://"))
        return error_set(error, "a camera is a device, an rtsp:// address or a video's file");
    if (*text != '/' && *text != '.' && holds_password(authority ? authority : text))
        return error_set(error, "a camera's address must not hold its password. Write rtsp://USER@HOST/PATH, "
                                "and put the password in a file that password-file names");
    bool is_device = after(text, "/dev/") && !after(text, "/dev/shm/");
    *name = (struct sensor_name){authority   ? SENSOR_STREAM
                                 : is_device ? SENSOR_WEBCAM
                                             : SENSOR_FILM,
                                 text, authority ? memrchr(authority, '@', strcspn(authority, "/?")) : NULL};
    return true;
}
