/* fuzz_seeds FOLDER: writes each fuzzer's first inputs in FOLDER/NAME, from the fixtures and with the
 * product's own writers, so that they follow the formats as those change. */
#include "proto/os/file.h"
#include "tests/fuzz/seeds/seeds.h"

#include <glob.h>

static const char *folder;

void save(const char *fuzzer, struct buffer *bytes)
{
    static int number;
    struct buffer path = {0};
    struct error error;
    buffer_printf(&path, "%s/%s", folder, fuzzer);
    bool ok = folder_make(buffer_text(&path), 0777, &error);
    buffer_printf(&path, "/%03d", number++);
    FILE *file = fopen(buffer_text(&path), "we");
    ok = ok && file && fwrite(bytes->data, 1, bytes->size, file) == bytes->size;
    ok = file && fclose(file) == 0 && ok;
    assert(ok);
    buffer_free(&path);
    buffer_free(bytes);
}

void copy_files(const char *fuzzer, const char *pattern, const char *prefix)
{
    glob_t found;
    int status = glob(pattern, 0, NULL, &found);
    assert(status == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct buffer bytes = {0};
        struct error error;
        buffer_printf(&bytes, "%s", prefix);
        bool is_read = file_read(found.gl_pathv[i], MAX_SHOW_BYTES, &bytes, &error);
        assert(is_read);
        save(fuzzer, &bytes);
    }
    globfree(&found);
}

void save_text(const char *fuzzer, const char *text)
{
    struct buffer bytes = {0};
    buffer_printf(&bytes, "%s", text);
    save(fuzzer, &bytes);
}

int main(int argc, char **argv)
{
    assert(argc == 2);
    folder = argv[1];
    seed_later_batches();
    seed_dialects();
    seed_maps_and_control();
    seed_shows();
    seed_script_state();
    copy_files("script", SCOOT_SOURCE_DIR "/server/shows/*/*.lua", "");
    seed_sensors();
    seed_equipment();
    seed_state();
    seed_texts();
    seed_bodies();
    seed_release_1();
    seed_replies();
    seed_web();
    copy_files("show", SCOOT_SOURCE_DIR "/server/shows/*.xml", "");
    copy_files("show", SCOOT_SOURCE_DIR "/server/shows/*/show.xml", "");
    copy_files("show", FIXTURES "/*.[pj][np]g",
               "<show><scene><tiles image='a' columns='2'/></scene></show>" FUZZ_DIVIDER);
    copy_files("show", SCOOT_SOURCE_DIR "/server/*/*/*.fs",
               "<show><scene><shader file='a'/></scene></show>" FUZZ_DIVIDER);
    copy_files("stream", FIXTURES "/stream-*.bin", "");
    copy_files("recording", FIXTURES "/recording-*.scoot", "");
    /* The first byte chooses no flags. */
    copy_files("logs", FIXTURES "/logs/*", " ");
    save_text("logs", " \x85\x85\x85");
    struct buffer wide = {0};
    buffer_bytes(&wide, " \xff\xfex\0,\0y\0\n\0001\0,\0002\0", 17);
    save("logs", &wide);
    return EXIT_SUCCESS;
}
