#include "proto/base/embedded.h"
#include "proto/os/file.h"
#include "proto/os/options.h"
#include "server/driver/show_file.h"
#include "tools/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

extern const struct embedded_file STARTER_SHOW[];

static bool write_starter(const char *folder, const char *file, struct error *error)
{
    if (access(file, F_OK) == 0)
        return error_set(error, "%s is there already, and was left alone", file);
    mode_t mask = umask(0);
    umask(mask);
    if (!folder_make(folder, 0777, error) ||
        !file_replace(file, STARTER_SHOW->data, STARTER_SHOW->size, 0666 & ~mask, error))
        return false;
    printf("Made %s. Try it with:\n\n  scoot run %s --fake walk\n\nEdit it while it runs: each save shows at "
           "once.\n",
           file, file);
    return true;
}

int command_init(int argc, char **argv)
{
    bool only_if_new = false;
    const struct flag flags[] = {
        {"if-new", NULL, "do nothing if a show is there, or has run from there", .on = &only_if_new}, {0}};
    const struct command command = {
        "scoot init", "DIR", "Starts a commented show, as DIR/show.xml.", {flags}};
    const char *folder = options_parse(&command, argc, argv);
    if (!folder[0])
        options_refuse(command.name, "DIR is empty");
    struct error error;
    struct buffer path = path_in(folder, "show.xml");
    const char *file = buffer_text(&path);
    bool ok = (only_if_new && (access(file, F_OK) == 0 || show_file_has_run(file))) ||
              write_starter(folder, file, &error);
    buffer_free(&path);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
