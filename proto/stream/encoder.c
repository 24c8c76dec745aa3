#include "proto/stream/encoder.h"

#include "proto/base/random.h"
#include "proto/limits.h"
#include "proto/stream/envelope.h"
#include "proto/stream/screens.h"
#include "proto/stream/sheet.h"

#include <assert.h>
#include <stdlib.h>

/* A message that is encoded when the first receiver needs it. */
struct definition {
    uint64_t id;
    const struct image *image; /* NULL for the sheet's own */
    struct chunk *chunk;
};

struct sent_sheet {
    const struct sheet *sheet;
    struct motion *motions;
    struct definition definitions[SHEET_MAX_IMAGES + 1]; /* the images, then the sheet */
    size_t definition_count;
    struct arena arena;
};

struct encoder {
    struct frame frame;
    uint64_t serial;
    struct sent_sheet *sheets[FRAME_MAX_SHEETS];
    struct motion nodes;
    struct chunk *hello, *change, *key, *screens;
    uint64_t screens_hash, screens_serial; /* the serial is 0 until there is something to tell */
    struct buffer scratch;
    struct arena arena;
};

static struct chunk *chunk_begin(enum stream_type type)
{
    struct chunk *chunk = chunk_hold(memory_zeroed(1, sizeof *chunk));
    envelope_begin(&chunk->bytes, type);
    return chunk;
}

static struct chunk *chunk_end(struct chunk *chunk)
{
    envelope_end(&chunk->bytes, ENVELOPE_BYTES);
    return chunk;
}

struct chunk *chunk_hold(struct chunk *chunk)
{
    chunk->holders++;
    return chunk;
}

void chunk_release(struct chunk *chunk)
{
    if (!chunk || --chunk->holders > 0)
        return;
    buffer_free(&chunk->bytes);
    free(chunk);
}

static void define(struct sent_sheet *sent, uint64_t id, const struct image *image)
{
    for (size_t i = 0; i < sent->definition_count; i++)
        if (sent->definitions[i].id == id)
            return;
    assert(sent->definition_count < COUNT_OF(sent->definitions));
    sent->definitions[sent->definition_count++] = (struct definition){.id = id, .image = image};
}

static struct sent_sheet *sent_sheet_create(const struct sheet *sheet)
{
    struct sent_sheet *sent = memory_zeroed(1, sizeof *sent);
    sent->sheet = sheet;
    sent->motions = arena_array(&sent->arena, sheet->batch_count, sizeof *sent->motions);
    for (size_t i = 0; i < sheet->batch_count; i++) {
        const struct batch *batch = &sheet->batches[i];
        sent->motions[i] = motion_make(&sent->arena, batch->points.count, batch->points.level != NULL);
        motion_restart(&sent->motions[i], &batch->points);
        if (batch->image)
            define(sent, batch->image->id, batch->image);
    }
    define(sent, sheet->id, NULL);
    return sent;
}

static void sent_sheet_destroy(struct sent_sheet *sent)
{
    if (!sent)
        return;
    for (size_t i = 0; i < sent->definition_count; i++)
        chunk_release(sent->definitions[i].chunk);
    arena_free(&sent->arena);
    free(sent);
}

struct encoder *encoder_create(void)
{
    struct encoder *encoder = memory_zeroed(1, sizeof *encoder);
    encoder->nodes = motion_make(&encoder->arena, MAX_NODES, true);
    encoder->hello = chunk_begin(STREAM_HELLO);
    buffer_u32(&encoder->hello->bytes, STREAM_VERSION);
    chunk_end(encoder->hello);
    return encoder;
}

void encoder_destroy(struct encoder *encoder)
{
    for (size_t i = 0; i < FRAME_MAX_SHEETS; i++)
        sent_sheet_destroy(encoder->sheets[i]);
    chunk_release(encoder->hello);
    chunk_release(encoder->screens);
    buffer_free(&encoder->scratch);
    chunk_release(encoder->change);
    chunk_release(encoder->key);
    arena_free(&encoder->arena);
    free(encoder);
}

/* Takes the state of a sheet out of `sheets`, if it is there. The sheet that it pointed to may be gone. */
static struct sent_sheet *take_sheet(struct sent_sheet **sheets, const struct sheet *sheet)
{
    for (size_t i = 0; i < FRAME_MAX_SHEETS; i++) {
        struct sent_sheet *sent = sheets[i];
        if (sent && sent->sheet == sheet && sent->definitions[sent->definition_count - 1].id == sheet->id) {
            sheets[i] = NULL;
            return sent;
        }
    }
    return NULL;
}

/* Returns false if any sheet is new, so that there is no change to send. */
static bool follow_sheets(struct encoder *encoder, bool keep_motion)
{
    struct sent_sheet *now[FRAME_MAX_SHEETS] = {0};
    bool all_kept = keep_motion;
    for (size_t i = 0; i < encoder->frame.sheet_count; i++) {
        now[i] = keep_motion ? take_sheet(encoder->sheets, encoder->frame.sheets[i]) : NULL;
        if (!now[i]) {
            now[i] = sent_sheet_create(encoder->frame.sheets[i]);
            all_kept = false;
        }
    }
    for (size_t i = 0; i < FRAME_MAX_SHEETS; i++) {
        sent_sheet_destroy(encoder->sheets[i]);
        encoder->sheets[i] = now[i];
    }
    return all_kept;
}

static void write_motion(struct motion *motion, const struct points *points, bool is_key, struct buffer *out)
{
    if (is_key)
        motion_write_key(motion, out);
    else
        motion_write_change(motion, points, out);
}

/* Writing the change is what moves the motions on, so it is done exactly once for each frame, and first. */
static struct chunk *write_frame(struct encoder *encoder, bool is_key)
{
    const struct frame *frame = &encoder->frame;
    struct chunk *chunk = chunk_begin(STREAM_FRAME);
    struct buffer *out = &chunk->bytes;
    buffer_u64(out, (uint64_t)frame->tick);
    buffer_u8(out, is_key);
    buffer_f32(out, frame->stage_px.x);
    buffer_f32(out, frame->stage_px.y);
    buffer_f32(out, frame->brightness);
    buffer_f32(out, frame->step_us);
    write_motion(&encoder->nodes, &frame->nodes, is_key, out);
    buffer_u8(out, (uint8_t)frame->sheet_count);
    for (size_t i = 0; i < frame->sheet_count; i++) {
        const struct sheet *sheet = frame->sheets[i];
        buffer_u64(out, sheet->id);
        buffer_f32(out, frame->opacity[i]);
        for (size_t j = 0; j < sheet->batch_count; j++)
            write_motion(&encoder->sheets[i]->motions[j], &sheet->batches[j].points, is_key, out);
    }
    return chunk_end(chunk);
}

static void follow_screens(struct encoder *encoder)
{
    const struct frame *frame = &encoder->frame;
    if (encoder->screens_serial == 0 && frame->screen_count == 0 && !frame->aids.shows_test_card &&
        !frame->aids.shows_target)
        return;
    encoder->scratch.size = 0;
    screens_write(frame, false, &encoder->scratch);
    uint64_t hash = hash_bytes(0, encoder->scratch.data, encoder->scratch.size);
    if (hash == encoder->screens_hash)
        return;
    encoder->screens_hash = hash;
    encoder->screens_serial++;
    chunk_release(encoder->screens);
    encoder->screens = chunk_begin(STREAM_SCREENS);
    screens_write(frame, true, &encoder->screens->bytes);
    chunk_end(encoder->screens);
}

bool encoder_advance(struct encoder *encoder, const struct frame *frame)
{
    assert(frame->nodes.count == MAX_NODES && frame->sheet_count <= FRAME_MAX_SHEETS);
    bool follows = encoder->serial > 0 && frame->tick == encoder->frame.tick + 1;
    encoder->frame = *frame;
    follow_screens(encoder);
    if (!follows)
        motion_restart(&encoder->nodes, &frame->nodes);
    /* Skipping a number leaves every peer behind, so that each gets a key frame. */
    encoder->serial += follow_sheets(encoder, follows) ? 1 : 2;

    chunk_release(encoder->change);
    chunk_release(encoder->key);
    encoder->change = write_frame(encoder, false);
    encoder->key = NULL;
    return follows;
}

static struct chunk *definition_chunk(struct definition *definition, const struct sheet *sheet)
{
    if (definition->chunk)
        return definition->chunk;
    definition->chunk = chunk_begin(definition->image ? STREAM_IMAGE : STREAM_SHEET);
    if (definition->image)
        image_write(definition->image, &definition->chunk->bytes);
    else
        sheet_write(sheet, &definition->chunk->bytes);
    return chunk_end(definition->chunk);
}

static bool holds(const struct holdings *holdings, uint64_t id)
{
    for (size_t i = 0; i < holdings->count; i++)
        if (holdings->ids[i] == id)
            return true;
    return false;
}

void encoder_send(struct encoder *encoder, struct peer *peer,
                  void (*write)(void *context, struct chunk *chunk), void *context)
{
    assert(peer->frame_serial < encoder->serial);
    if (peer->frame_serial == 0)
        write(context, encoder->hello);
    if (peer->screens_serial != encoder->screens_serial)
        write(context, encoder->screens);
    peer->screens_serial = encoder->screens_serial;

    /* After each frame a receiver holds what that frame needs, and nothing else. */
    struct holdings needed = {.count = 0};
    for (size_t i = 0; i < encoder->frame.sheet_count; i++) {
        struct sent_sheet *sent = encoder->sheets[i];
        for (size_t j = 0; j < sent->definition_count; j++) {
            struct definition *definition = &sent->definitions[j];
            if (!holds(&peer->holdings, definition->id) && !holds(&needed, definition->id))
                write(context, definition_chunk(definition, sent->sheet));
            needed.ids[needed.count++] = definition->id;
        }
    }
    peer->holdings = needed;

    bool is_current = peer->frame_serial + 1 == encoder->serial;
    if (!is_current && !encoder->key)
        encoder->key = write_frame(encoder, true);
    write(context, is_current ? encoder->change : encoder->key);
    peer->frame_serial = encoder->serial;
}
