#include "server/record/shelf.h"

#include "proto/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zstd.h>

struct shelf shelf_make(const char *folder, uint64_t max_bytes, uint64_t max_asset_bytes)
{
    char *copy = memory_text(folder);
    return (struct shelf){copy, max_bytes, {copy, max_asset_bytes}, .fd = -1};
}

static void end_segment(struct shelf *shelf)
{
    if (shelf->fd >= 0)
        close(shelf->fd);
    shelf->fd = -1;
}

/* Keeps the newest segments that fit beside the open one. Returns the highest number that there was. */
static unsigned long prune(struct shelf *shelf)
{
    struct dirent **entries;
    int count = segment_list(shelf->folder, &entries);
    unsigned long highest = 0;
    uint64_t total = shelf->segment_bytes;
    struct buffer path = {0};
    shelf->older_bytes = 0;
    for (int i = count; i-- > 0;) {
        unsigned long number = segment_number(entries[i]);
        highest = number > highest ? number : highest;
        struct stat status;
        path.size = 0;
        buffer_printf(&path, "%s/%s", shelf->folder, entries[i]->d_name);
        if (stat(buffer_text(&path), &status) != 0 ||
            (shelf->fd >= 0 && strcmp(buffer_text(&path), buffer_text(&shelf->path)) == 0))
            continue;
        total += (uint64_t)status.st_size;
        if (total > shelf->max_bytes) {
            unlink(buffer_text(&path));
            continue;
        }
        shelf->older_bytes += (uint64_t)status.st_size;
        /* It may have been copied here, or written by a release that left it open to all. */
        if (status.st_mode & S_IRWXO)
            chmod(buffer_text(&path), status.st_mode & file_private_mode(buffer_text(&path)));
    }
    shelf->annex.settled = 0;
    buffer_free(&path);
    segment_list_free(entries, count);
    return highest;
}

/* The number comes first, because clocks go back. */
bool shelf_begin(struct shelf *shelf, int64_t local_s, struct error *error)
{
    end_segment(shelf);
    shelf->segment_bytes = 0;
    if (!folder_make_private(shelf->folder, error))
        return false;
    char date[32];
    struct tm parts;
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", gmtime_r(&(time_t){local_s}, &parts));
    shelf->number = prune(shelf);
    do {
        shelf->path.size = 0;
        buffer_printf(&shelf->path, "%s/%08lu-%s" SEGMENT_SUFFIX, shelf->folder, ++shelf->number, date);
        shelf->fd = open(buffer_text(&shelf->path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                         file_private_mode(buffer_text(&shelf->path)));
    } while (shelf->fd < 0 && errno == EEXIST);
    return shelf->fd >= 0 || error_set(error, "cannot write in %s: %s", shelf->folder, strerror(errno));
}

static void pack(struct shelf *shelf, const struct buffer *records)
{
    if (!shelf->compressor) {
        shelf->compressor = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(shelf->compressor, ZSTD_c_checksumFlag, 1);
    }
    shelf->packed.size = 0;
    if (shelf->segment_bytes == 0)
        segment_write_signature(&shelf->packed);
    size_t room = ZSTD_compressBound(records->size);
    size_t size = ZSTD_compress2(shelf->compressor, buffer_extend(&shelf->packed, room), room, records->data,
                                 records->size);
    shelf->packed.size -= room - (ZSTD_isError(size) ? 0 : size);
}

/* Writing to a file that has been deleted goes on working, and keeps nothing. */
static bool is_still_there(struct shelf *shelf, struct error *error)
{
    if (access(buffer_text(&shelf->path), F_OK) == 0 || errno != ENOENT)
        return true;
    shelf->deletions++;
    return error_set(error, "%s was deleted or moved", buffer_text(&shelf->path));
}

static bool write_packed(const struct shelf *shelf, struct error *error)
{
    return (file_write_all(shelf->fd, shelf->packed.data, shelf->packed.size) && fdatasync(shelf->fd) == 0) ||
           error_set(error, "cannot write in %s: %s", shelf->folder, strerror(errno));
}

bool shelf_append(struct shelf *shelf, const struct journal *block, struct error *error)
{
    pack(shelf, &block->records);
    uint64_t whole_bytes = shelf->segment_bytes;
    shelf->segment_bytes += shelf->packed.size;
    if (shelf->older_bytes > 0 && shelf->older_bytes + shelf->segment_bytes > shelf->max_bytes)
        prune(shelf);
    bool ok = is_still_there(shelf, error) &&
              annex_keep(&shelf->annex, &block->assets, shelf->number, error) && write_packed(shelf, error);
    buffer_free(&shelf->packed);
    if (ok)
        return true;
    /* A full disk must not collect scraps. */
    if (whole_bytes == 0)
        unlink(buffer_text(&shelf->path));
    end_segment(shelf);
    return false;
}

void shelf_free(struct shelf *shelf)
{
    end_segment(shelf);
    ZSTD_freeCCtx(shelf->compressor);
    buffer_free(&shelf->path);
    free(shelf->folder);
}
