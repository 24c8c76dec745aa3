#include "proto/base/archive.h"

#include "proto/base/memory.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(size_t) == 8,
               "numbers are stored as they lie in memory");

enum { MAX_TEXT_BYTES = 1 << 20 };

static const struct {
    const char *name;
    size_t size;
} KINDS[] = {[AS_BYTE] = {"byte", 1},   [AS_FLAG] = {"flag", 1},   [AS_TEXT] = {"text", 1},
             [AS_INT16] = {"int16", 2}, [AS_INT32] = {"int32", 4}, [AS_INT64] = {"int64", 8},
             [AS_TICKS] = {"ticks", 8}, [AS_FLOAT] = {"float", 4}, [AS_DOUBLE] = {"double", 8}};

static bool is_sound(enum stored_as kind, const uint8_t *bytes, size_t size)
{
    bool ok = true;
    for (size_t at = 0; at < size && (kind == AS_FLAG || kind == AS_TICKS); at += KINDS[kind].size) {
        int64_t number = 0;
        memcpy(&number, bytes + at, KINDS[kind].size);
        ok &= kind == AS_FLAG ? number <= 1 : number >= -(INT64_C(1) << 60) && number <= INT64_C(1) << 60;
    }
    return ok;
}

static void load(struct archive *archive, enum stored_as kind, const uint8_t *stored, void *data, size_t size)
{
    archive->in.failed |= !stored || !is_sound(kind, stored, size);
    if (archive->in.failed)
        return;
    memcpy(data, stored, size);
    if (kind == AS_TEXT)
        ((char *)data)[size - 1] = '\0';
}

static void describe(const struct archive *archive, const char *name, enum stored_as kind, size_t size)
{
    if (archive->out)
        buffer_printf(archive->out, " %s:%s*%zu", name, KINDS[kind].name, size / KINDS[kind].size);
}

void archive_values(struct archive *archive, const char *name, enum stored_as kind, void *data, size_t size)
{
    archive->size += size;
    if (archive->mode == ARCHIVE_SURVEY)
        describe(archive, name, kind, size);
    else if (archive->mode == ARCHIVE_SAVE)
        buffer_bytes(archive->out, data, size);
    else if (size > 0)
        load(archive, kind, reader_bytes(&archive->in, size), data, size);
}

static size_t aligned(size_t at, size_t unit)
{
    return (at + unit - 1) & ~(unit - 1);
}

static size_t stored_size(const struct layout *layout)
{
    size_t size = 0;
    size_t widest = 1;
    for (const struct layout_field *field = layout->fields; field->name; field++) {
        size = aligned(size, KINDS[field->kind].size) + field->size;
        widest = KINDS[field->kind].size > widest ? KINDS[field->kind].size : widest;
    }
    return aligned(size, widest);
}

/* The struct's size is no part of what is stored, but it betrays a field that the layout has forgotten. */
static void describe_records(const struct archive *archive, const struct layout *layout, size_t count)
{
    buffer_printf(archive->out, " %s(%zu){", layout->name, layout->struct_size);
    for (const struct layout_field *field = layout->fields; field->name; field++)
        describe(archive, field->name, field->kind, field->size);
    buffer_printf(archive->out, " }*%zu", count);
}

static void archive_record(struct archive *archive, const struct layout *layout, uint8_t *item, size_t size)
{
    uint8_t *out = archive_is_loading(archive) ? NULL : memset(buffer_extend(archive->out, size), 0, size);
    const uint8_t *in = out ? NULL : reader_bytes(&archive->in, size);
    size_t at = 0;
    for (const struct layout_field *field = layout->fields; field->name && (out || in); at += field++->size) {
        at = aligned(at, KINDS[field->kind].size);
        if (out)
            memcpy(out + at, item + field->offset, field->size);
        else
            load(archive, field->kind, in + at, item + field->offset, field->size);
    }
}

void archive_records(struct archive *archive, const struct layout *layout, void *items, size_t count)
{
    size_t size = stored_size(layout);
    archive->size += count * size;
    if (archive->mode == ARCHIVE_SURVEY && archive->out)
        describe_records(archive, layout, count);
    for (size_t i = 0; i < count && archive->mode != ARCHIVE_SURVEY; i++)
        archive_record(archive, layout, (uint8_t *)items + i * layout->struct_size, size);
}

size_t archive_index(struct archive *archive, size_t index, size_t limit)
{
    uint32_t number = (uint32_t)index;
    archive_value(archive, number);
    archive->in.failed |= number >= limit;
    return archive->in.failed ? 0 : number;
}

void archive_text(struct archive *archive, char **text)
{
    size_t size = archive_index(archive, *text ? strlen(*text) : 0, MAX_TEXT_BYTES) + 1;
    if (archive_is_loading(archive)) {
        free(*text);
        *text = memory_zeroed(size, 1);
    }
    archive_values(archive, "text", AS_TEXT, *text ? *text : (char[]){""}, size);
}
