#include "render/gl/library.h"

#include "render/gl/guard.h"
#include "render/gl/isf_text.h"

#include <stdlib.h>
#include <string.h>

/* Of those that have left the show, and may come back with a mistake. */
enum { MAX_RETIRED = 32 };

static GLuint build(const struct device *device, const struct shader *shader, bool renames,
                    struct error *mistake)
{
    struct buffer vertex = isf_text_vertex(shader, renames);
    struct buffer fragment = isf_text_fragment(shader, renames);
    GLenum stage;
    GLuint program = program_build(device, buffer_text(&vertex), buffer_text(&fragment), mistake, &stage);
    bool is_in_vertex = stage == GL_VERTEX_SHADER && *shader->vertex;
    isf_text_name_mistake(mistake, is_in_vertex ? shader->vertex_name : shader->name,
                          is_in_vertex ? shader->vertex : shader->fragment);
    buffer_free(&vertex);
    buffer_free(&fragment);
    return program;
}

const struct compiled *library_find(const struct library *library, uint64_t id)
{
    const struct compiled *compiled = library->first;
    while (compiled && compiled->id != id)
        compiled = compiled->next;
    return compiled;
}

const struct compiled *library_get(struct library *library, const struct device *device,
                                   const struct image *asset)
{
    const struct compiled *known = library_find(library, asset->id);
    struct shader shader;
    if (known || !shader_read(&shader, asset))
        return known;
    struct compiled *compiled = memory_zeroed(1, sizeof *compiled);
    *compiled = (struct compiled){asset->id, .next = library->first};
    buffer_bytes(&compiled->bytes, asset->data, asset->size);
    shader_read(&compiled->shader,
                &(struct image){.encoding = IMAGE_SHADER, .data = compiled->bytes.data, .size = asset->size});
    library->first = compiled;
    if (guard_has_hung(asset->id))
        return compiled;
    if (!shader.is_built_in)
        guard_try(asset->id);
    compiled->program = build(device, &shader, false, &compiled->mistake);
    if (!compiled->program)
        compiled->program = build(device, &shader, true, &compiled->mistake);
    guard_pass();
    return compiled;
}

static bool can_run(const struct compiled *compiled)
{
    return compiled->program && !guard_has_hung(compiled->id);
}

const struct compiled *library_runnable(const struct library *library, const struct compiled *wanted)
{
    const struct compiled *found = can_run(wanted) ? wanted : library->first;
    while (found && !(can_run(found) && strcmp(found->shader.name, wanted->shader.name) == 0))
        found = found->next;
    return found;
}

static void remark_on(const struct library *library, const struct compiled *compiled, struct remarks *remarks)
{
    const char *meanwhile =
        library_runnable(library, compiled) ? "the last good one goes on" : "it is left out";
    struct error sentence;
    if (guard_has_hung(compiled->id))
        error_set(&sentence, "The shader %s hung the GPU, and %s until its file changes.",
                  compiled->shader.name, meanwhile);
    else
        error_set(&sentence, "A shader has a mistake, and %s: %s", meanwhile, compiled->mistake.text);
    remarks_add(remarks, true, sentence.text);
}

static void forget(struct compiled **link)
{
    struct compiled *compiled = *link;
    *link = compiled->next;
    glDeleteProgram(compiled->program);
    buffer_free(&compiled->bytes);
    free(compiled);
}

static bool is_superseded(const struct library *library, const struct compiled *compiled)
{
    for (const struct compiled *newer = library->first; newer != compiled; newer = newer->next)
        if (can_run(newer) && strcmp(newer->shader.name, compiled->shader.name) == 0)
            return true;
    return false;
}

void library_follow(struct library *library, const struct device *device, const struct stock *stock,
                    struct remarks *remarks)
{
    for (size_t i = 0; i < stock->count; i++) {
        const struct image *asset = &stock->items[i]->image;
        const struct compiled *compiled =
            asset->encoding == IMAGE_SHADER ? library_get(library, device, asset) : NULL;
        if (compiled && !can_run(compiled))
            remark_on(library, compiled, remarks);
    }
    size_t retired = 0;
    for (struct compiled **link = &library->first; *link;) {
        if (stock_find(stock, (*link)->id) ||
            (can_run(*link) && !is_superseded(library, *link) && retired++ < MAX_RETIRED))
            link = &(*link)->next;
        else
            forget(link);
    }
}

void library_free(struct library *library)
{
    while (library->first)
        forget(&library->first);
}
