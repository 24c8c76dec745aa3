#include "proto/stream/decoder.h"

#include "proto/limits.h"
#include "proto/stream/screens.h"

#include <stdlib.h>
#include <string.h>

/* Five hundred years of ticks, and few enough that their microseconds fit 64 bits. */
#define TICK_MASK ((UINT64_C(1) << 40) - 1)

static void held_sheet_destroy(struct held_sheet *held)
{
    arena_free(&held->arena);
    free(held);
}

static struct held_sheet *find_sheet(const struct decoder *decoder, uint64_t id)
{
    for (size_t i = 0; i < decoder->sheet_count; i++)
        if (decoder->sheets[i]->sheet.id == id)
            return decoder->sheets[i];
    return NULL;
}

const struct image *decoder_image(const struct decoder *decoder, uint64_t id)
{
    for (size_t i = 0; i < decoder->image_count; i++)
        if (decoder->images[i].id == id)
            return &decoder->images[i];
    return NULL;
}

static bool is_shown(const struct decoder *decoder, const struct held_sheet *held)
{
    for (size_t i = 0; i < decoder->frame.sheet_count; i++)
        if (decoder->shown[i] == held)
            return true;
    return false;
}

static bool is_used(const struct decoder *decoder, uint64_t image_id)
{
    for (size_t i = 0; i < decoder->sheet_count; i++)
        for (size_t j = 0; j < decoder->sheets[i]->sheet.batch_count; j++)
            if (decoder->sheets[i]->image_ids[j] == image_id)
                return true;
    return false;
}

static void forget_unused(struct decoder *decoder)
{
    for (size_t i = decoder->sheet_count; i-- > 0;) {
        if (!is_shown(decoder, decoder->sheets[i])) {
            held_sheet_destroy(decoder->sheets[i]);
            decoder->sheets[i] = decoder->sheets[--decoder->sheet_count];
        }
    }
    for (size_t i = decoder->image_count; i-- > 0;) {
        if (!is_used(decoder, decoder->images[i].id)) {
            free((void *)decoder->images[i].data);
            decoder->images[i] = decoder->images[--decoder->image_count];
        }
    }
}

static void take_image(struct decoder *decoder, struct reader *in)
{
    struct image image;
    image_read(&image, in);
    in->failed |= decoder->image_count == COUNT_OF(decoder->images) || decoder_image(decoder, image.id);
    if (in->failed)
        return;
    image.data = memcpy(memory_zeroed(image.size, 1), image.data, image.size);
    decoder->images[decoder->image_count++] = image;
}

static void take_sheet(struct decoder *decoder, struct reader *in, struct error *error)
{
    size_t waiting = 0;
    for (size_t i = 0; i < decoder->sheet_count; i++)
        waiting += !is_shown(decoder, decoder->sheets[i]);
    if (waiting == FRAME_MAX_SHEETS)
        in->failed = !error_set(error, "it is one more than the next frame can show");
    struct held_sheet *held = memory_zeroed(1, sizeof *held);
    sheet_read(held, in, error);
    in->failed |= find_sheet(decoder, held->sheet.id) != NULL;
    if (in->failed)
        held_sheet_destroy(held);
    else
        decoder->sheets[decoder->sheet_count++] = held;
}

static void take_frame(struct decoder *decoder, struct reader *in)
{
    struct frame *frame = &decoder->frame;
    frame->tick = (int64_t)(reader_u64(in) & TICK_MASK);
    bool is_key = reader_u8(in);
    frame->stage_px.x = reader_f32_in(in, 1, MAX_STAGE_SIDE_PX);
    frame->stage_px.y = reader_f32_in(in, 1, MAX_STAGE_SIDE_PX);
    frame->brightness = reader_f32_in(in, 0, 1);
    frame->step_us = reader_f32_in(in, 0, 1e12f);
    void (*read_motion)(struct motion *, struct reader *) = is_key ? motion_read_key : motion_read_change;
    read_motion(&decoder->nodes, in);

    size_t sheet_count = reader_u8(in);
    in->failed |= sheet_count > FRAME_MAX_SHEETS || (!is_key && decoder->frames == 0);
    for (frame->sheet_count = 0; frame->sheet_count < sheet_count && !in->failed; frame->sheet_count++) {
        struct held_sheet *held = find_sheet(decoder, reader_u64(in));
        if (!held) {
            in->failed = true;
            break;
        }
        decoder->shown[frame->sheet_count] = held;
        frame->sheets[frame->sheet_count] = &held->sheet;
        frame->opacity[frame->sheet_count] = reader_f32_in(in, 0, 1);
        for (size_t i = 0; i < held->sheet.batch_count; i++)
            read_motion(&held->motions[i], in);
    }
    forget_unused(decoder);
    decoder->frames++;
}

static void take_screens(struct decoder *decoder, struct reader *in)
{
    arena_free(&decoder->screens_arena);
    screens_read(&decoder->frame, &decoder->screens_arena, in);
    decoder->screen_changes++;
}

static bool take_hello(struct decoder *decoder, struct reader *in, struct error *error)
{
    uint32_t version = reader_u32(in);
    if (version != STREAM_VERSION)
        return error_set(error, "the stream has version %u, and this program reads version %d", version,
                         STREAM_VERSION);
    decoder_reset(decoder);
    decoder->greeted = true;
    decoder->nodes = motion_make(&decoder->arena, MAX_NODES, true);
    return true;
}

bool decoder_take(struct decoder *decoder, struct envelope envelope, struct error *error)
{
    if (!envelope_check(&envelope, !decoder->greeted, error))
        return false;
    if (envelope.type == STREAM_HELLO)
        return take_hello(decoder, &envelope.body, error);
    error->text[0] = '\0';
    if (envelope.type == STREAM_IMAGE)
        take_image(decoder, &envelope.body);
    else if (envelope.type == STREAM_SHEET)
        take_sheet(decoder, &envelope.body, error);
    else if (envelope.type == STREAM_SCREENS)
        take_screens(decoder, &envelope.body);
    else if (envelope.type == STREAM_FRAME)
        take_frame(decoder, &envelope.body);
    if (!envelope.body.failed)
        return true;
    uint8_t name[4];
    store_u32(name, envelope.type);
    return error_prefix(error, "a %.4s message is damaged, after %llu frames%s", (const char *)name,
                        (unsigned long long)decoder->frames, error->text[0] ? ": " : "");
}

void decoder_reset(struct decoder *decoder)
{
    decoder->frame.sheet_count = 0;
    forget_unused(decoder);
    arena_free(&decoder->arena);
    arena_free(&decoder->screens_arena);
    *decoder = (struct decoder){0};
}

int64_t decoder_peek_tick(struct envelope frame)
{
    return (int64_t)(reader_u64(&frame.body) & TICK_MASK);
}
