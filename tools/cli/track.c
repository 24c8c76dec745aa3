/* `scoot track` is scoot-sense, which has the libraries for it and a package of its own. */
#include "proto/os/file.h"
#include "proto/os/options.h"
#include "proto/wire/sensor.h"
#include "tools/cli/commands.h"

#include <string.h>
#include <unistd.h>

int command_track(int argc, char **argv)
{
    struct buffer path = path_beside_program(SENSOR_NAME);
    struct error error;
    execv(buffer_text(&path), argv);
    if (argc == 2 && strcmp(argv[1], "--help") == 0)
        options_parse(
            &(struct command){"scoot track", "SENSOR",
                              "Finds people with a lidar or a camera. It needs the package scoot-sense."},
            argc, argv);
    error_set(&error, SENSOR_NAME " is not installed: there is no program %s", buffer_text(&path));
    buffer_free(&path);
    return command_fail(&error);
}
