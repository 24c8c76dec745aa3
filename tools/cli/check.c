#include "proto/os/options.h"
#include "server/driver/show_file.h"
#include "tools/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

static void describe(const char *path, const struct show *show)
{
    printf("%s is a good show: a %dx%d stage, %d nodes\n", path, show->stage.width_px, show->stage.height_px,
           show->nodes.max);
    for (size_t i = 0; i < show->scenes.count; i++) {
        const struct show_scene *scene = show_scene_at(show, i);
        printf("  scene %s:%s", scene->name, scene->layers.count ? "" : " empty");
        for (size_t j = 0; j < scene->layers.count; j++)
            printf("%s %s (%zu)", j ? "," : "", show_layer_at(scene, j)->name,
                   show_layer_at(scene, j)->object_count);
        putchar('\n');
    }
}

int command_check(int argc, char **argv)
{
    const struct command command = {
        "scoot check", "SHOW.xml",
        "Reads a show and its images as the daemon would, and names the first mistake."};
    const char *path = options_parse(&command, argc, argv);
    struct error error;
    struct show *show = show_file_load(path, &error);
    if (!show)
        return command_fail(&error);
    describe(path, show);
    show_release(show);
    return EXIT_SUCCESS;
}
