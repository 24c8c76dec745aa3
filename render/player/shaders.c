#include "render/player/shaders.h"

#include "proto/os/file.h"
#include "render/player/window.h"

#include <stdio.h>
#include <string.h>

enum { EXIT_NOT_COMPILED = 3 };

struct shader_needs shaders_survey(const struct stock *stock)
{
    struct shader_needs needs = {0};
    for (size_t i = 0; i < stock->count; i++) {
        struct shader shader;
        if (!shader_read(&shader, &stock->items[i]->image))
            continue;
        *(shader.is_built_in ? &needs.built_in : &needs.own) = shader.name;
        needs.has_memory |= shader_has_memory(&shader);
    }
    return needs;
}

static void remark_on_lack(const struct stock *stock, struct remarks *remarks)
{
    struct shader_needs needs = shaders_survey(stock);
    struct error sentence;
    error_set(&sentence,
              "It draws without OpenGL, and so leaves out the shader %s. Install Mesa, or give it a GPU; and "
              "do not start it with --backend cpu.",
              needs.own ? needs.own : "");
    if (needs.own)
        remarks_add(remarks, true, sentence.text);
    if (needs.built_in)
        remarks_add(remarks, false,
                    "It draws on the processor, and so passes over <bloom> and <trails>, which need a GPU.");
}

void shaders_review(struct backend *backend, const struct stock *stock, struct remarks *remarks)
{
    if (backend->prepare_shaders)
        backend->prepare_shaders(backend, stock, remarks);
    else
        remark_on_lack(stock, remarks);
}

/* Each by itself, so that none stands in for another and no mistake is crowded out. */
static bool compile_each(struct backend *backend, struct reader in)
{
    static struct stock stock;
    bool ok = true;
    for (struct envelope message; envelope_read(&in, &message); stock_free(&stock)) {
        struct remarks remarks = {.count = 0};
        stock_take_image(&stock, &message.body);
        backend->prepare_shaders(backend, &stock, &remarks);
        const char *place = strstr(remarks.items[0].text, ": ");
        if (remarks.count > 0)
            fprintf(stderr, "%s\n", place ? place + 2 : remarks.items[0].text);
        ok &= remarks.count == 0;
    }
    return ok;
}

int shaders_compile_file(const char *path)
{
    struct buffer file = {0};
    struct window window = {0};
    struct error error;
    int status = EXIT_NOT_COMPILED;
    if (file_read(path, STREAM_MAX_BODY_BYTES, &file, &error) &&
        window_open_headless(&window, &(struct window_config){.backend = BACKEND_GPU}, &error))
        status =
            compile_each(window.backend, reader_over(file.data, file.size)) ? EXIT_SUCCESS : EXIT_FAILURE;
    else
        fprintf(stderr, "scoot-render: the shaders were not compiled, because %s\n", error.text);
    window_close(&window);
    buffer_free(&file);
    return status;
}
