#include "proto/base/embedded.h"
#include "proto/os/file.h"
#include "proto/os/options.h"
#include "tools/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

extern const struct embedded_file STARTER_SHOW[];

int command_init(int argc, char **argv)
{
    const struct command command = {"scoot init", "DIR", "Starts a commented show, as DIR/show.xml."};
    const char *folder = options_parse(&command, argc, argv);
    if (!folder[0])
        options_refuse(command.name, "DIR is empty");
    struct error error;
    struct buffer path = {0};
    buffer_printf(&path, "%s/show.xml", folder);
    const char *file = buffer_text(&path);
    bool ok =
        (access(file, F_OK) != 0 || error_set(&error, "%s is there already, and was left alone", file)) &&
        folder_make(folder, &error) &&
        file_replace(file, &(struct buffer){(uint8_t *)STARTER_SHOW->data, STARTER_SHOW->size}, 0644, &error);
    if (ok)
        printf("Made %s. Try it with:\n\n  scoot run %s --fake walk\n\nEdit it while it runs: each save "
               "shows at once.\n",
               file, file);
    buffer_free(&path);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
