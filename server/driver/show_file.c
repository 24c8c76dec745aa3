#include "server/driver/show_file.h"

#include "proto/base/embedded.h"
#include "proto/os/file.h"
#include "server/world/layer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const struct embedded_file BUILT_IN_SHOW[];

struct buffer show_file_beside(const char *show_path, const char *path)
{
    const char *slash = show_path ? strrchr(show_path, '/') : NULL;
    struct buffer full_path = {0};
    if (slash && path[0] != '/')
        buffer_bytes(&full_path, show_path, (size_t)(slash + 1 - show_path));
    buffer_printf(&full_path, "%s", path);
    return full_path;
}

static bool load_beside_show(void *context, const char *path, struct buffer *out, struct error *error)
{
    struct buffer full_path = show_file_beside(context, path);
    bool ok = file_read(buffer_text(&full_path), MAX_IMAGE_BYTES, out, error);
    buffer_free(&full_path);
    return ok;
}

static struct show *load(const char *file, const char *path, struct error *error)
{
    struct buffer xml = {0};
    struct show *show = NULL;
    if (file_read(file, MAX_SHOW_BYTES, &xml, error))
        show = show_read(&(struct show_origin){path, xml.data, xml.size, load_beside_show, (void *)path},
                         LAYER_SCHEMAS, error);
    buffer_free(&xml);
    return show;
}

struct show *show_file_load(const char *path, struct error *error)
{
    struct show_origin built_in = {"the built-in show", BUILT_IN_SHOW->data, BUILT_IN_SHOW->size,
                                   load_beside_show, NULL};
    return path ? load(path, path, error) : show_read(&built_in, LAYER_SCHEMAS, error);
}

struct buffer show_file_sibling(const char *path, const char *suffix)
{
    char *target = realpath(path, NULL);
    struct buffer name = {0};
    buffer_printf(&name, "%s%s", target ? target : path, suffix);
    free(target);
    return name;
}

bool show_file_has_last_good(const char *path)
{
    struct buffer name = show_file_sibling(path, LAST_GOOD_SUFFIX);
    bool exists = access(buffer_text(&name), F_OK) == 0;
    buffer_free(&name);
    return exists;
}

struct show *show_file_load_or_last_good(const char *path, struct error *error)
{
    struct show *show = show_file_load(path, error);
    if (show || !path)
        return show;
    struct buffer name = show_file_sibling(path, LAST_GOOD_SUFFIX);
    struct error ignored;
    show = load(buffer_text(&name), path, &ignored);
    buffer_free(&name);
    return show;
}

uint64_t show_file_stamp(const char *path)
{
    struct buffer name = show_file_sibling(path, LAST_GOOD_SUFFIX);
    uint64_t stamp = file_stamp(file_stamp(0, path), buffer_text(&name));
    buffer_free(&name);
    return stamp;
}
