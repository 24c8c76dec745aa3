#include "proto/base/embedded.h"
#include "proto/base/text.h"
#include "proto/os/file.h"
#include "proto/os/options.h"
#include "server/driver/show_file.h"
#include "tools/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each is named PIECE/FILE. */
extern const struct embedded_file PIECES[];

static const struct piece {
    const char *name, *summary, *visitors;
} STARTING_POINTS[] = {
    {"starter", "a first show, with a few of the built-in layers", "walk"},
    {"pond", "a floor of water and koi, for two blended projectors and a lidar", "walk"},
    {"brand", "a wall with a logo, words and a film, a rule, a light, a projector and opening hours", "walk"},
    {"game", "a game for several people, with a score and sound", "walk"},
    {"mirror", "an upright mirror for a webcam, which answers whole bodies", "walk --people 2 --as outline"},
    {"light", "a shader and 400,000 particles, for a GPU", "walk"},
    {"garden", "a drawing that visitors leave behind", "walk"},
    {0},
};

static const struct piece *find_piece(const char *name, const char *command_name)
{
    struct suggestion suggestion = {.wrong = name};
    for (const struct piece *piece = STARTING_POINTS; piece->name; piece++) {
        if (strcmp(piece->name, name) == 0)
            return piece;
        suggestion_offer(&suggestion, piece->name);
    }
    options_refuse(command_name, "--list has no \"%s\"%s", name,
                   suggestion_text(&suggestion, "\"", "\"").text);
}

/* Without `writes`, it only sees that nothing is in the way. */
static bool copy_files(const struct piece *piece, const char *folder, bool writes, struct error *error)
{
    mode_t mask = umask(0);
    umask(mask);
    size_t length = strlen(piece->name);
    bool ok = true;
    for (const struct embedded_file *file = PIECES; file->name && ok; file++) {
        if (strncmp(file->name, piece->name, length) != 0 || file->name[length] != '/')
            continue;
        struct buffer path = path_in(folder, file->name + length + 1);
        ok = writes ? file_replace(buffer_text(&path), file->data, file->size, 0666 & ~mask, error)
                    : access(buffer_text(&path), F_OK) != 0 ||
                          error_set(error, "%s is there already, and was left alone", buffer_text(&path));
        buffer_free(&path);
    }
    return ok;
}

static bool start_piece(const struct piece *piece, const char *folder, const char *show, struct error *error)
{
    if (!copy_files(piece, folder, false, error) || !folder_make(folder, 0777, error) ||
        !copy_files(piece, folder, true, error))
        return false;
    printf("Made %s. Try it with:\n\n  scoot run %s --fake %s\n\nEdit it while it runs: each save shows at "
           "once.\n",
           show, show, piece->visitors);
    return true;
}

int command_init(int argc, char **argv)
{
    bool only_if_new = false;
    bool lists = false;
    const char *name = STARTING_POINTS->name;
    const struct flag flags[] = {
        {"from", "NAME", "copy this piece, with its files", .text = &name},
        {"list", NULL, "print the pieces that there are", .on = &lists},
        {"if-new", NULL, "do nothing if a show is there, or has run from there", .on = &only_if_new},
        {0}};
    const struct command command = {
        "scoot init", "[DIR]", "Starts a commented show, as DIR/show.xml.", {flags}};
    const char *folder = options_parse(&command, argc, argv);
    for (const struct piece *piece = STARTING_POINTS; piece->name && lists; piece++)
        printf("%-8s %s\n", piece->name, piece->summary);
    if (lists)
        return EXIT_SUCCESS;
    if (!folder || !folder[0])
        options_refuse(command.name, folder ? "DIR is empty" : "DIR is missing");
    const struct piece *piece = find_piece(name, command.name);
    struct error error;
    struct buffer path = path_in(folder, "show.xml");
    const char *file = buffer_text(&path);
    bool ok = (only_if_new && (access(file, F_OK) == 0 || show_file_has_run(file))) ||
              start_piece(piece, folder, file, &error);
    buffer_free(&path);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
