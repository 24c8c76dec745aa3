#include "proto/os/paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct buffer path_beside(const char *file, const char *path)
{
    const char *slash = file ? strrchr(file, '/') : NULL;
    struct buffer full_path = {0};
    if (slash && path[0] != '/')
        buffer_bytes(&full_path, file, (size_t)(slash + 1 - file));
    buffer_printf(&full_path, "%s", path);
    return full_path;
}

struct buffer path_in(const char *folder, const char *name)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    return path;
}

static struct buffer user_path(const char *const places[3][2], const char *name)
{
    struct buffer path = {0};
    for (size_t i = 0; i < 3 && path.size == 0; i++) {
        const char *base = getenv(places[i][0]);
        if (base && base[0] == '/')
            buffer_printf(&path, "%s%s/%s", base, places[i][1], name);
    }
    if (path.size == 0)
        buffer_printf(&path, ".scoot/%s", name);
    return path;
}

struct buffer state_path(const char *name)
{
    static const char *const places[][2] = {
        {"STATE_DIRECTORY", ""}, {"XDG_STATE_HOME", "/scoot"}, {"HOME", "/.local/state/scoot"}};
    return user_path(places, name);
}

struct buffer cache_path(const char *name)
{
    static const char *const places[][2] = {
        {"CACHE_DIRECTORY", ""}, {"XDG_CACHE_HOME", "/scoot"}, {"HOME", "/.cache/scoot"}};
    return user_path(places, name);
}

struct buffer path_beside_program(const char *name)
{
    char self[PATH_MAX] = "";
    return path_beside(readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? self : NULL, name);
}

struct buffer path_absolute(const char *path)
{
    char *here = get_current_dir_name();
    struct buffer whole = path_in(path[0] != '/' && here ? here : "", path);
    struct buffer plain = {0};
    for (char *rest = buffer_text(&whole), *part; (part = strsep(&rest, "/"));) {
        const char *slash = strrchr(buffer_text(&plain), '/');
        if (strcmp(part, "..") == 0)
            plain.size = slash ? (size_t)(slash - (char *)plain.data) : 0;
        else if (part[0] && strcmp(part, ".") != 0)
            buffer_printf(&plain, "/%s", part);
    }
    buffer_free(&whole);
    free(here);
    return plain;
}
