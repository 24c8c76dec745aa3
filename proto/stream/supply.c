#include "proto/stream/supply.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/stream/ability.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PART_BYTES = 64 << 10, READ_AHEAD_BYTES = 16 << 20 };

static void add(struct needs *needs, const struct image *image)
{
    for (size_t i = 0; image && i < needs->count; i++)
        if (needs->items[i]->id == image->id)
            return;
    if (image && needs->count < MAX_NEEDED_ASSETS)
        needs->items[needs->count++] = image;
}

static void add_sheet(struct needs *needs, const struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->batch_count && needs->count < MAX_NEEDED_ASSETS; i++)
        add(needs, sheet->batches[i].image);
}

static uint64_t stamp_of(const struct frame *frame)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i < frame->screen_count; i++)
        if (frame->screens[i].mask)
            stamp = hash_u64(hash_u64(stamp, frame->screens[i].mask->id), (uintptr_t)frame->screens[i].mask);
    for (size_t i = 0; i < frame->sheet_count; i++)
        stamp = hash_u64(stamp, frame->sheets[i]->lineage);
    for (size_t i = 0; i < frame->repertoire_count; i++)
        stamp = hash_u64(hash_u64(stamp, frame->repertoire[i]->lineage), frame->repertoire[i]->swaps);
    for (size_t i = 0; i < frame->sound.repertoire_count; i++)
        stamp =
            hash_u64(hash_u64(stamp, frame->sound.repertoire[i]->id), (uintptr_t)frame->sound.repertoire[i]);
    return stamp | 1;
}

void needs_follow(struct needs *needs, const struct frame *frame)
{
    uint64_t stamp = stamp_of(frame);
    if (stamp == needs->stamp)
        return;
    needs->stamp = stamp;
    needs->count = 0;
    for (size_t i = 0; i < frame->screen_count; i++)
        add(needs, frame->screens[i].mask);
    for (size_t i = 0; i < frame->sheet_count; i++)
        add_sheet(needs, frame->sheets[i]);
    for (size_t i = 0; i < frame->sound.repertoire_count; i++)
        add(needs, frame->sound.repertoire[i]);
    needs->shown = needs->count;

    /* Scenes mostly play in the order of the file. */
    size_t shown = 0;
    for (size_t i = 0; i < frame->repertoire_count && frame->sheet_count > 0; i++)
        shown = frame->repertoire[i] == frame->sheets[frame->sheet_count - 1] ? i : shown;
    for (size_t i = 0; i < frame->repertoire_count; i++)
        add_sheet(needs, frame->repertoire[(shown + i) % frame->repertoire_count]);
}

void supply_note_held(struct supply *supply, uint64_t id)
{
    if (supply->count < MAX_NEEDED_ASSETS)
        supply->items[supply->count++] = (struct delivery){id, UINT64_MAX};
}

static bool is_taken(const struct image *image, unsigned abilities)
{
    return abilities & (image->encoding == IMAGE_FILM ? ABLE_FILMS : ABLE_ASSETS);
}

void supply_send_list(struct supply *supply, const struct needs *needs, unsigned abilities, struct sink sink)
{
    if (supply->stamp == needs->stamp)
        return;
    struct supply before = *supply;
    struct chunk *chunk = chunk_begin(STREAM_NEED);
    uint32_t count = 0;
    for (size_t i = 0; i < needs->count; i++)
        count += is_taken(needs->items[i], abilities);
    buffer_u32(&chunk->bytes, count);
    for (size_t i = 0; i < needs->count; i++) {
        supply->items[i] = (struct delivery){0, UINT64_MAX};
        if (!is_taken(needs->items[i], abilities))
            continue;
        image_write_need(needs->items[i], &chunk->bytes);
        supply->items[i] = (struct delivery){needs->items[i]->id};
        for (size_t j = 0; j < before.count; j++)
            if (before.items[j].id == needs->items[i]->id)
                supply->items[i] = before.items[j];
    }
    supply->count = needs->count;
    supply->stamp = needs->stamp;
    if (count > 0 || abilities & ABLE_ASSETS)
        chunk_send(chunk, sink);
    else
        chunk_release(chunk);
}

bool supply_lacks_shown(const struct supply *supply, const struct needs *needs)
{
    for (size_t i = 0; i < needs->shown; i++)
        if (supply->items[i].bytes < needs->items[i]->size)
            return true;
    return false;
}

/* What can no longer be read of a film goes as zeros, which its hash then gives away. */
static void write_part(const struct image *image, uint64_t offset, size_t size, struct buffer *out)
{
    if (image->encoding != IMAGE_FILM) {
        buffer_bytes(out, image->data + offset, size);
        return;
    }
    uint8_t part[MAX_PART_BYTES];
    if (offset % (READ_AHEAD_BYTES / 4) < size)
        posix_fadvise(image->file, (off_t)offset, READ_AHEAD_BYTES, POSIX_FADV_WILLNEED);
    if (pread(image->file, part, size, (off_t)offset) != (ssize_t)size)
        memset(part, 0, size);
    buffer_bytes(out, part, size);
}

size_t supply_send_parts(struct supply *supply, const struct needs *needs, size_t count, size_t allowance,
                         struct sink sink)
{
    size_t left = allowance;
    for (size_t i = 0; i < count && left > 0; i++) {
        const struct image *image = needs->items[i];
        /* A film goes in whole words, so that the receiver can hash them as they come. */
        size_t unit = image->encoding == IMAGE_FILM ? sizeof(uint64_t) : 1;
        for (uint64_t *sent = &supply->items[i].bytes; *sent < image->size && left > 0;) {
            size_t size =
                smaller(image->size - *sent, (smaller(left, MAX_PART_BYTES) + unit - 1) / unit * unit);
            struct chunk *chunk = chunk_begin(STREAM_PART);
            buffer_u64(&chunk->bytes, image->id);
            buffer_u64(&chunk->bytes, *sent);
            write_part(image, *sent, size, &chunk->bytes);
            chunk_send(chunk, sink);
            *sent += size;
            left -= smaller(size, left);
        }
    }
    return allowance - left;
}
