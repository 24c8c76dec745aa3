#include "proto/record/record.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>
#include <zstd_errors.h>

/* A skippable frame's magic number and length, both little-endian, and our name. */
static const char SIGNATURE[] = "\x50\x2a\x4d\x18\x0c\0\0\0SCOOTREC";
static const char FRAME_MAGIC[] = "\x28\xb5\x2f\xfd";

enum { FRAME_MAGIC_BYTES = 4, HAS_CHECKSUM = 0x04, TICK_BITS = 40, FORGET_BYTES = 1 << 20 };

void segment_write_signature(struct buffer *out)
{
    buffer_bytes(out, SIGNATURE, sizeof SIGNATURE - 1);
    buffer_u32(out, RECORD_VERSION);
}

uint32_t segment_read_signature(const uint8_t *data, size_t size)
{
    return size >= SIGNATURE_BYTES && memcmp(data, SIGNATURE, sizeof SIGNATURE - 1) == 0
               ? load_u32(data + sizeof SIGNATURE - 1)
               : 0;
}

static int is_segment(const struct dirent *entry)
{
    const char *suffix = strrchr(entry->d_name, '.');
    return suffix && strcmp(suffix, SEGMENT_SUFFIX) == 0 && isdigit((unsigned char)entry->d_name[0]);
}

int segment_list(const char *folder, struct dirent ***entries)
{
    *entries = NULL;
    return scandir(folder, entries, is_segment, alphasort);
}

unsigned long segment_number(const struct dirent *entry)
{
    return strtoul(entry->d_name, NULL, 10);
}

void segment_list_free(struct dirent **entries, int count)
{
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
}

/* Returns how many bytes the block at `offset` takes, or 0 if there is no good one. */
static size_t unpack_block(struct segment_reader *reader, size_t offset)
{
    const uint8_t *frame = reader->data + offset;
    size_t size = ZSTD_findFrameCompressedSize(frame, reader->size - offset);
    if (ZSTD_isError(size) || memcmp(frame, FRAME_MAGIC, FRAME_MAGIC_BYTES) != 0 ||
        !(frame[FRAME_MAGIC_BYTES] & HAS_CHECKSUM))
        return 0;
    /* No frame unpacks to more than this, so a wrong length cannot ask for memory that it does not fill. */
    unsigned long long length = ZSTD_getFrameContentSize(frame, size);
    if (length > STREAM_MAX_BODY_BYTES || length > size * (ZSTD_BLOCKSIZE_MAX / 4ULL))
        return 0;
    reader->block.size = 0;
    if (ZSTD_decompress(buffer_extend(&reader->block, length), length, frame, size) != length)
        return 0;
    reader->records = reader_over(reader->block.data, reader->block.size);
    return size;
}

/* A crash leaves the last block cut short, and a power cut may leave zeros in its place. */
static bool looks_torn(const struct segment_reader *reader)
{
    size_t left = reader->size - reader->bad_offset;
    return left < 4 ||
           ZSTD_getErrorCode(ZSTD_findFrameCompressedSize(reader->data + reader->bad_offset, left)) ==
               ZSTD_error_srcSize_wrong ||
           load_u32(reader->data + reader->size - 4) == 0;
}

static enum segment_news find_next_block(struct segment_reader *reader)
{
    reader->bad_offset = reader->offset;
    for (const uint8_t *found;
         (found = memmem(reader->data + reader->offset + 1, reader->size - reader->offset - 1, FRAME_MAGIC,
                         FRAME_MAGIC_BYTES));) {
        reader->offset = (size_t)(found - reader->data);
        size_t size = unpack_block(reader, reader->offset);
        reader->offset += size;
        if (size > 0)
            return SEGMENT_DAMAGE;
    }
    reader->offset = reader->size;
    return looks_torn(reader) ? SEGMENT_TORN : SEGMENT_DAMAGE;
}

bool segment_open(struct segment_reader *reader, const char *path, struct error *error)
{
    segment_reader_free(reader);
    struct stat status;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = fd >= 0 && fstat(fd, &status) == 0;
    void *data =
        ok && status.st_size > 0 ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0) : NULL;
    ok = (ok && data != MAP_FAILED) || error_set(error, "cannot open %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    if (ok && data) {
        uint32_t version = segment_read_signature(data, (size_t)status.st_size);
        *reader =
            (struct segment_reader){version, data, (size_t)status.st_size, version ? SIGNATURE_BYTES : 0};
    }
    return ok;
}

enum segment_news segment_next(struct segment_reader *reader, struct record *record)
{
    while (reader->records.left == 0) {
        if (reader->offset == reader->size)
            return SEGMENT_END;
        size_t size = unpack_block(reader, reader->offset);
        if (size == 0)
            return find_next_block(reader);
        reader->bad_offset = reader->offset;
        reader->offset += size;
        /* What has been read would otherwise count as our memory until the segment is closed. */
        if (reader->offset / FORGET_BYTES != reader->bad_offset / FORGET_BYTES)
            madvise((void *)reader->data, reader->offset, MADV_DONTNEED);
    }

    struct envelope envelope;
    bool is_whole = envelope_read(&reader->records, &envelope);
    uint64_t tick = is_whole ? reader_u64(&envelope.body) : 0;
    if (!is_whole || envelope.body.failed || tick >> TICK_BITS) {
        reader->records.left = 0;
        return SEGMENT_DAMAGE;
    }
    *record = (struct record){envelope.type, (int64_t)tick, envelope.body};
    return SEGMENT_RECORD;
}

void segment_reader_free(struct segment_reader *reader)
{
    if (reader->data)
        munmap((void *)reader->data, reader->size);
    buffer_free(&reader->block);
    *reader = (struct segment_reader){0};
}
