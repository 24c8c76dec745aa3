#include "proto/os/file.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".scoot-draft"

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

bool folder_make(const char *path, unsigned mode, struct error *error)
{
    struct buffer part = {0};
    int cause = 0;
    for (size_t end = 1; end <= strlen(path) && cause == 0; end++) {
        part.size = 0;
        buffer_bytes(&part, path, end);
        if ((path[end] == '/' || path[end] == '\0') &&
            mkdir(buffer_text(&part), path[end + strspn(path + end, "/")] ? 0777 : mode) != 0 &&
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

unsigned file_private_mode(const char *path)
{
    char *copy = memory_text(path);
    struct stat status = {0};
    stat(dirname(copy), &status);
    free(copy);
    return status.st_mode & S_ISGID ? 0660 : 0600;
}

bool folder_make_private(const char *path, struct error *error)
{
    unsigned mode = file_private_mode(path);
    return folder_make(path, mode | (mode & 0444) >> 2, error);
}

static bool fill(int fd, const char *path, const void *data, size_t size, unsigned mode)
{
    /* Only root can give a file away, so failing to is no failure. */
    struct stat old;
    if (stat(path, &old) == 0 && fchown(fd, old.st_uid, old.st_gid) != 0)
        errno = 0;
    return fchmod(fd, mode) == 0 && file_write_all(fd, data, size) && fsync(fd) == 0;
}

/* Where the file system can, the draft has no name until it is whole, so a kill leaves nothing behind. */
static bool write_draft(int folder, const char *draft, const char *path, const void *data, size_t size,
                        unsigned mode)
{
    unlink(draft);
    int nameless = openat(folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    int fd = nameless >= 0 ? nameless : open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fd);
    bool ok = fill(fd, path, data, size, mode) &&
              (nameless < 0 || linkat(AT_FDCWD, self, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0);
    close(fd);
    return ok;
}

bool file_replace(const char *path, const void *data, size_t size, unsigned mode, struct error *error)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    struct buffer folder = path_beside(path, ".");
    struct buffer draft = path_beside(path, ".");
    buffer_printf(&draft, "%016" PRIx64 DRAFT_SUFFIX, hash_bytes(0, name, strlen(name)));
    int fd = open(buffer_text(&folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = (fd >= 0 && write_draft(fd, buffer_text(&draft), path, data, size, mode) &&
               rename(buffer_text(&draft), path) == 0) ||
              error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (!ok)
        unlink(buffer_text(&draft));
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    buffer_free(&folder);
    buffer_free(&draft);
    return ok;
}

void folder_sweep(const char *path)
{
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (fnmatch(".*" DRAFT_SUFFIX, entry->d_name, 0) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
    if (folder)
        closedir(folder);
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
