#include "proto/os/file.h"

#include "proto/base/random.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    uint8_t block[1 << 16];
    size_t total = 0;
    size_t size;
    while (total <= max_bytes && (size = fread(block, 1, sizeof block, file)) > 0) {
        buffer_bytes(out, block, size);
        total += size;
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return error_set(error, "cannot read %s: %s", path, strerror(cause));
    if (total > max_bytes)
        return error_set(error, "%s is larger than the limit of %zu MiB", path, max_bytes >> 20);
    return true;
}

bool folder_make(const char *path, struct error *error)
{
    struct buffer part = {0};
    int cause = 0;
    for (size_t end = 1; end <= strlen(path) && cause == 0; end++) {
        part.size = 0;
        buffer_bytes(&part, path, end);
        if ((path[end] == '/' || path[end] == '\0') && mkdir(buffer_text(&part), 0777) != 0 &&
            errno != EEXIST)
            cause = errno;
    }
    buffer_free(&part);
    return cause == 0 || error_set(error, "cannot make the folder %s: %s", path, strerror(cause));
}

bool file_write_all(int fd, const void *data, size_t size)
{
    for (const char *rest = data; size > 0;) {
        ssize_t written = write(fd, rest, size);
        if (written < 0 && errno != EINTR)
            return false;
        rest += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool file_replace(const char *path, const struct buffer *contents, unsigned mode, struct error *error)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.XXXXXX", path);
    int fd = mkostemp(buffer_text(&draft), O_CLOEXEC);
    /* Only root can give a file away, so failing to is no failure. */
    struct stat old;
    if (fd >= 0 && stat(path, &old) == 0 && fchown(fd, old.st_uid, old.st_gid) != 0)
        errno = 0;
    bool ok = (fd >= 0 && fchmod(fd, mode) == 0 && file_write_all(fd, contents->data, contents->size) &&
               fsync(fd) == 0 && rename(buffer_text(&draft), path) == 0) ||
              error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    if (fd >= 0 && !ok)
        unlink(buffer_text(&draft));
    buffer_free(&draft);
    return ok;
}

uint64_t file_stamp(uint64_t stamp, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    return hash_bytes(stamp, facts, sizeof facts);
}

struct buffer state_path(const char *name)
{
    static const char *const places[][2] = {
        {"STATE_DIRECTORY", ""}, {"XDG_STATE_HOME", "/scoot"}, {"HOME", "/.local/state/scoot"}};
    struct buffer path = {0};
    for (size_t i = 0; i < sizeof places / sizeof *places && path.size == 0; i++) {
        const char *base = getenv(places[i][0]);
        if (base && base[0] == '/')
            buffer_printf(&path, "%s%s/%s", base, places[i][1], name);
    }
    if (path.size == 0)
        buffer_printf(&path, ".scoot/%s", name);
    return path;
}
