#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/options.h"
#include "proto/stream/envelope.h"
#include "proto/stream/stock.h"
#include "server/driver/show_file.h"
#include "tools/cli/commands.h"
#include "tools/cli/program.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_US = 5000 };

static void describe(const char *path, const struct show *show)
{
    printf("%s is a good show: a %dx%d stage, %d nodes\n", path, show->stage.width_px, show->stage.height_px,
           show->nodes.max);
    for (size_t i = 0; i < show->scenes.count; i++) {
        const struct show_scene *scene = show_scene_at(show, i);
        printf("  scene %s:%s", scene->name, scene->layers.count ? "" : " empty");
        for (size_t j = 0; j < scene->layers.count; j++) {
            const struct show_layer *layer = show_layer_at(scene, j);
            printf(layer->object_count ? "%s %s (%zu)" : "%s %s", j ? "," : "", layer->name,
                   layer->object_count);
        }
        putchar('\n');
    }
    const struct list *lists[] = {&show->variables, &show->rules, &show->lights, &show->projectors};
    const char *nouns[] = {"variable", "rule", "light", "projector"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (lists[i]->count > 0)
            printf("  %zu %s%s\n", lists[i]->count, nouns[i], lists[i]->count > 1 ? "s" : "");
}

/* Those of the artist's own, as the messages of a frame stream. */
static void write_shaders(const struct assets *prepared, struct buffer *out)
{
    for (size_t i = 0; prepared && i < prepared->count; i++) {
        struct shader shader;
        if (!shader_read(&shader, &prepared->items[i]->image) || shader.is_built_in)
            continue;
        size_t mark = envelope_begin(out, STREAM_SHADER);
        image_write(&prepared->items[i]->image, out);
        envelope_end(out, mark);
    }
}

/* Returns false if it finds a mistake, which it prints. `lack` says what is not done without it. */
static bool ask_renderer(const char *flag, const char *path, const char *lack)
{
    struct program renderer = {"scoot-render"};
    struct error error;
    program_add_argument(&renderer, "--%s=%s", flag, path);
    bool is_started = program_start(&renderer, STDERR_FILENO, &error);
    while (is_started && !program_has_ended(&renderer))
        clock_sleep_until(clock_now_us() + POLL_US);
    if (!is_started)
        fprintf(stderr, "scoot: %s, because %s\n", lack, error.text);
    else if (WIFSIGNALED(renderer.status) && !program_succeeded(&renderer, &error))
        fprintf(stderr, "scoot: %s: %s\n", path, error.text);
    bool ok = !is_started || (WIFEXITED(renderer.status) && WEXITSTATUS(renderer.status) != EXIT_FAILURE);
    program_free(&renderer);
    return ok;
}

static bool exists(const char *show_path, const struct element *element, const char *name)
{
    struct buffer path = path_beside(show_path, name ? name : ".");
    bool is_there = access(buffer_text(&path), F_OK) == 0 || errno != ENOENT;
    if (!is_there)
        fprintf(stderr, "scoot: %s:%d: <%s>: there is no such file as %s\n", show_path, element->line,
                element->schema->name, name);
    buffer_free(&path);
    return is_there;
}

/* Passwords and a camera's pictures must not become assets, so reading the show has not looked for them. */
static bool check_other_files(const char *show_path, const struct show *show)
{
    bool ok = true;
    for (size_t i = 0; i < show->projectors.count; i++)
        ok &= exists(show_path, show->projectors.items[i],
                     ((const struct show_projector *)show->projectors.items[i])->password_file);
    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        ok &= exists(show_path, &source->element, source->password_file) &&
              exists(show_path, &source->element, source_sensor_file(source));
    }
    return ok;
}

static bool check_shaders(const struct show *show)
{
    struct buffer shaders = {0};
    write_shaders(show->assets.prepared, &shaders);
    if (shaders.size == 0)
        return true;
    int fd = memfd_create("shaders", 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)getpid(), fd);
    bool ok = file_write_all(fd, shaders.data, shaders.size) &&
              ask_renderer("compile", path, "the shaders were not compiled");
    close(fd);
    buffer_free(&shaders);
    return ok;
}

/* A folder's files come and go, so what it passes over is only told. */
static bool check_assets(const char *show_path, const struct assets *assets)
{
    bool ok = true;
    for (size_t i = 0; i < assets->count; i++) {
        const struct asset *asset = assets->items[i];
        struct buffer path = path_beside(show_path, asset->name);
        if (asset->image.encoding == IMAGE_FILM)
            ok &= ask_renderer(image_is_sound(&asset->image) ? "probe-sound" : "probe", buffer_text(&path),
                               "a film or a sound was not tried");
        buffer_free(&path);
        if (assets_has_new_caveat(assets, i)) {
            fprintf(stderr, "scoot: %s: %s\n", show_path, asset->caveat.text);
            ok &= asset_is_list(asset);
        }
    }
    return ok;
}

int command_check(int argc, char **argv)
{
    const struct command command = {
        "scoot check", "SHOW.xml",
        "Reads a show and its files as the daemon would, runs its scripts, has scoot-render "
        "try its shaders, films and sounds, and names the first mistake."};
    const char *path = options_parse(&command, argc, argv);
    struct error error;
    struct show *show = show_file_load(path, &error);
    if (!show)
        return command_fail(&error);
    bool ok = check_assets(path, &show->assets) && check_other_files(path, show) && check_shaders(show) &&
              check_scripts(show);
    if (ok)
        describe(path, show);
    show_release(show);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
