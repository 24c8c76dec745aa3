/* One text, as each of these: an artist's shader, a driver's complaint of it, a wording, a sensor's name, and
 * a picture on its way to a loader. */
#include "proto/wire/sensor_name.h"
#include "render/gl/isf_text.h"
#include "server/assets/convert.h"
#include "server/assets/wording.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void as_shader(const char *text)
{
    const struct shader shader = {"a.fs", text, "a.vs", text, .is_shadertoy = *text & 1};
    struct buffer stages[] = {isf_text_vertex(&shader, false), isf_text_fragment(&shader, true)};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        assert(strstr(buffer_text(&stages[i]), "#line 1\n"));
        buffer_free(&stages[i]);
    }
    struct error log;
    error_set(&log, "%s", text);
    isf_text_name_mistake(&log, shader.name, text);
    assert(strncmp(log.text, "a.fs:", strlen("a.fs:")) == 0);
}

static void as_picture(const uint8_t *data, size_t size)
{
    struct buffer file = {.data = fuzz_exact_copy(data, size), .size = size};
    struct error error = {""};
    bool is_passed = convert_vet("a.svg", &file, &error);
    assert(is_passed == !error.text[0]);
    assert(is_passed || memmem(data, size, "RIFF", 4) || memmem(data, size, "href", 4));
    buffer_free(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memory_zeroed(size + 1, 1);
    memcpy(text, data, size);
    as_shader(text);
    as_picture(data, size);
    struct sensor_name name;
    if (sensor_name_lidar(text, &name, NULL) || sensor_name_camera(text, &name, NULL))
        assert(name.kind != SENSOR_NONE && (!name.user_end || *name.user_end == '@'));
    if (*text == ASSET_WORDING) {
        struct wording wording = wording_read(text);
        assert(strlen(wording.text) + strlen(wording.font) <= size);
    }
    free(text);
    return 0;
}
