#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/simd_choice.h"
#include "server/driver/listen_flags.h"
#include "server/driver/show_file.h"
#include "server/web/site.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>

static bool serve(struct engine *engine, const struct daemon_config *config, struct error *error)
{
    struct daemon daemon;
    struct site site = {0};
    bool ok = daemon_open(&daemon, engine, config, error) && site_open(&site, &daemon, error) &&
              daemon_run(&daemon, site_tick, &site, error);
    site_close(&site);
    daemon_close(&daemon);
    site_free(&site);
    daemon_free(&daemon);
    return ok;
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Left to itself, glibc raises both with each large picture, and every worker's heap then keeps that
     * much. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
    const char *scene = NULL;
    const char *record = NULL;
    bool spares_equipment = false;
    const struct flag flags[] = {
        {"scene", "NAME", "hold this scene, in place of the playlist", .text = &scene},
        {"record", "DIR", "keep every input there, for replaying", .text = &record},
        {"no-equipment", NULL, "leave the show's lights and projectors alone", .on = &spares_equipment},
        {0}};
    struct listen_flags listen_flags;
    listen_flags_init(&listen_flags);
    const struct command command = {
        "scootd",
        "[SHOW.xml]",
        "Runs a show: takes people's positions from trackers, and streams frames to renderers.\n"
        "Without a file it runs the built-in show.",
        {flags, listen_flags.table}};
    const char *path = options_parse(&command, argc, argv);

    struct error error;
    bool ok = false;
    struct show *show = show_file_load_or_last_good(path, &error);
    if (show) {
        struct buffer folder =
            show->record.folder ? path_beside(path, show->record.folder) : (struct buffer){0};
        struct daemon_config config = {
            listen_flags_apply(&listen_flags, show, command.name), path,
            record ? record : (const char *)folder.data,           .refusal = error,
            .has_run_before = path && show_file_has_run(path),     spares_equipment};
        /* Under a supervisor nobody is there to mend the command line. */
        size_t index;
        if (scene && config.has_run_before && heartbeat_is_awaited() &&
            !show_find_scene(show, scene, &index, &config.remark)) {
            error_prefix(&config.remark, "The playlist runs in place of --scene, because ");
            scene = NULL;
        } else {
            config.remark = (struct error){""};
        }
        struct engine *engine = engine_create(
            show, (struct engine_config){simd_choose(), scene, .has_builder = true, {clock_thread_us}},
            &error);
        ok = engine && serve(engine, &config, &error);
        if (engine)
            engine_destroy(engine);
        buffer_free(&folder);
    }
    if (!ok)
        log_failure(error.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
