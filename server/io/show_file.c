#include "server/io/show_file.h"

#include "proto/base/embedded.h"
#include "proto/os/file.h"
#include "server/world/layer.h"

#include <string.h>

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

struct show *show_file_load(const char *path, struct error *error)
{
    struct show_origin origin = {"the built-in show", BUILT_IN_SHOW->data, BUILT_IN_SHOW->size,
                                 load_beside_show, NULL};
    if (!path)
        return show_read(&origin, LAYER_SCHEMAS, error);

    struct buffer xml = {0};
    struct show *show = NULL;
    if (file_read(path, MAX_SHOW_BYTES, &xml, error)) {
        origin = (struct show_origin){path, xml.data, xml.size, load_beside_show, (void *)path};
        show = show_read(&origin, LAYER_SCHEMAS, error);
    }
    buffer_free(&xml);
    return show;
}
