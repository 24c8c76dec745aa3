#include "proto/stream/supply.h"

#include "proto/base/random.h"

enum { MAX_PART_BYTES = 64 << 10 };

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
        stamp = hash_u64(stamp, frame->repertoire[i]->lineage);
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

void supply_send_list(struct supply *supply, const struct needs *needs, struct sink sink)
{
    if (supply->stamp == needs->stamp)
        return;
    struct supply before = *supply;
    struct chunk *chunk = chunk_begin(STREAM_NEED);
    buffer_u32(&chunk->bytes, (uint32_t)needs->count);
    for (size_t i = 0; i < needs->count; i++) {
        image_write_need(needs->items[i], &chunk->bytes);
        supply->items[i] = (struct delivery){needs->items[i]->id};
        for (size_t j = 0; j < before.count; j++)
            if (before.items[j].id == needs->items[i]->id)
                supply->items[i] = before.items[j];
    }
    supply->count = needs->count;
    supply->stamp = needs->stamp;
    chunk_send(chunk, sink);
}

size_t supply_send_parts(struct supply *supply, const struct needs *needs, size_t allowance, struct sink sink)
{
    size_t left = allowance;
    for (size_t i = 0; i < supply->count && left > 0; i++) {
        const struct image *image = needs->items[i];
        for (uint64_t *sent = &supply->items[i].bytes; *sent < image->size && left > 0;) {
            size_t size = image->size - *sent < left ? image->size - *sent : left;
            size = size < MAX_PART_BYTES ? size : MAX_PART_BYTES;
            struct chunk *chunk = chunk_begin(STREAM_PART);
            buffer_u64(&chunk->bytes, image->id);
            buffer_u64(&chunk->bytes, *sent);
            buffer_bytes(&chunk->bytes, image->data + *sent, size);
            chunk_send(chunk, sink);
            *sent += size;
            left -= size;
        }
    }
    return allowance - left;
}
