#include "proto/base/snapshot.h"

#include <inttypes.h>
#include <string.h>

size_t snapshot_begin_section(struct buffer *out, const char *name, uint32_t version)
{
    buffer_name(out, name);
    buffer_u32(out, version);
    buffer_u64(out, 0);
    return out->size;
}

void snapshot_end_section(struct buffer *out, size_t mark)
{
    uint64_t length = out->size - mark;
    store_u32(out->data + mark - 8, (uint32_t)(length >> 32));
    store_u32(out->data + mark - 4, (uint32_t)length);
}

/* Leaves `in` after the section, or at the end. */
static bool search(struct reader *in, const char *name, struct archive *found)
{
    while (in->left > 0 && !in->failed) {
        size_t name_length = reader_u8(in);
        const uint8_t *stored_name = reader_bytes(in, name_length);
        uint32_t version = reader_u32(in);
        size_t length = reader_u64(in);
        const uint8_t *body = reader_bytes(in, length);
        if (!in->failed && name_length == strlen(name) && memcmp(stored_name, name, name_length) == 0) {
            *found = (struct archive){ARCHIVE_LOAD, version, .in = reader_over(body, length)};
            return true;
        }
    }
    return false;
}

/* They are nearly always asked for in the order in which they were written. */
static bool find(struct snapshot *snapshot, const char *name, struct archive *found)
{
    if (search(&snapshot->next, name, found))
        return true;
    snapshot->next = snapshot->in;
    bool is_found = search(&snapshot->next, name, found);
    snapshot->is_damaged |= snapshot->next.failed;
    return is_found;
}

void snapshot_section(struct snapshot *snapshot, const char *name, uint32_t version,
                      section_archiver *archive, void *owner)
{
    struct archive section = {snapshot->mode, version, snapshot->out};
    if (snapshot->mode == ARCHIVE_SAVE) {
        size_t mark = snapshot_begin_section(snapshot->out, name, version);
        archive(owner, &section);
        snapshot_end_section(snapshot->out, mark);
    } else if (snapshot->mode == ARCHIVE_SURVEY) {
        buffer_printf(snapshot->out, "%s %" PRIu32 " =", name, version);
        archive(owner, &section);
        buffer_printf(snapshot->out, "\n");
    } else if (!snapshot->is_damaged && find(snapshot, name, &section)) {
        bool is_used = section.version <= version && archive(owner, &section);
        snapshot->fresh_parts += !is_used;
        snapshot->is_damaged |= is_used && (section.in.failed || section.in.left > 0);
    }
}
