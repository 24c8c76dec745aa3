#include "proto/os/file.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/base/text.h"
#include "proto/limits.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".scoot-draft"

bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    uint8_t block[1 << 16];
    struct stat status = {0};
    fstat(fileno(file), &status);
    /* One that says it is too large is not read at all. */
    size_t total = (uint64_t)status.st_size > max_bytes && S_ISREG(status.st_mode) ? SIZE_MAX : 0;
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
        return error_set(error, "%s is larger than the limit of %zu %s", path,
                         max_bytes >> (max_bytes >> 20 ? 20 : 10), max_bytes >> 20 ? "MiB" : "KiB");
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

char *file_read_password(const char *path, struct error *error)
{
    struct buffer file = {0};
    struct arena arena = {0};
    char *password = file_read(path, MAX_PASSWORD_FILE_BYTES, &file, error)
                         ? memory_text(text_from_file(file.data, file.size, &arena))
                         : NULL;
    if (password)
        password[strcspn(password, "\n")] = '\0';
    arena_free(&arena);
    buffer_free(&file);
    return password;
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

/* In memory, or else in a file. */
struct contents {
    const void *data;
    size_t size;
    int file;
};

static bool write_contents(int fd, struct contents contents)
{
    if (contents.file < 0)
        return file_write_all(fd, contents.data, contents.size);
    for (off_t done = 0; (size_t)done < contents.size;) {
        errno = ENODATA;
        if (sendfile(fd, contents.file, &done, contents.size - (size_t)done) <= 0 && errno != EINTR)
            return false;
    }
    return true;
}

static bool fill(int fd, const char *path, struct contents contents, unsigned mode)
{
    /* Only root can give a file away, so failing to is no failure. */
    struct stat old;
    if (stat(path, &old) == 0 && fchown(fd, old.st_uid, old.st_gid) != 0)
        errno = 0;
    return fchmod(fd, mode) == 0 && write_contents(fd, contents) && fsync(fd) == 0;
}

/* Where the file system can, the draft has no name until it is whole, so a kill leaves nothing behind. */
static bool write_draft(int folder, const char *draft, const char *path, struct contents contents,
                        unsigned mode)
{
    unlink(draft);
    int nameless = openat(folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    int fd = nameless >= 0 ? nameless : open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fd);
    bool ok = fill(fd, path, contents, mode) &&
              (nameless < 0 || linkat(AT_FDCWD, self, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0);
    close(fd);
    return ok;
}

static bool replace(const char *path, struct contents contents, unsigned mode, struct error *error)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    struct buffer folder = path_beside(path, ".");
    struct buffer draft = path_beside(path, ".");
    buffer_printf(&draft, "%016" PRIx64 DRAFT_SUFFIX, hash_bytes(0, name, strlen(name)));
    int fd = open(buffer_text(&folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = (fd >= 0 && write_draft(fd, buffer_text(&draft), path, contents, mode) &&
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

bool file_replace(const char *path, const void *data, size_t size, unsigned mode, struct error *error)
{
    return replace(path, (struct contents){data, size, -1}, mode, error);
}

bool file_replace_by_copy(const char *path, int source, size_t size, unsigned mode, struct error *error)
{
    return replace(path, (struct contents){NULL, size, source}, mode, error);
}

int file_open(const char *path, size_t *size, struct error *error)
{
    /* Opening a pipe would wait for ever. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (fd < 0) {
        error_set(error, "cannot open %s: %s", path, strerror(errno));
    } else if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        error_set(error, "%s is empty, or is no file", path);
        close(fd);
    } else {
        *size = (size_t)status.st_size;
        return fd;
    }
    return -1;
}

bool file_hash(int fd, size_t size, uint64_t *hash)
{
    uint8_t block[1 << 16];
    *hash = 0;
    for (size_t done = 0; done < size; done += sizeof block) {
        size_t wanted = smaller(size - done, sizeof block);
        if (pread(fd, block, wanted, (off_t)done) != (ssize_t)wanted)
            return false;
        *hash = hash_piece(*hash, block, wanted);
    }
    *hash = hash_u64(*hash, size);
    return true;
}

bool folder_claim(const char *path, int *fd)
{
    *fd = open(path, O_RDONLY | O_CLOEXEC);
    if (*fd < 0 || flock(*fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    close(*fd);
    *fd = -1;
    return false;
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
