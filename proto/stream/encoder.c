#include "proto/stream/encoder.h"

#include "proto/base/random.h"
#include "proto/stream/look.h"
#include "proto/stream/screens.h"
#include "proto/stream/sheet.h"

#include <assert.h>
#include <stdlib.h>

enum { MASK_REST_FRAMES = 30 };

/* Each chunk in here is encoded when the first receiver needs it. */
struct sent_sheet {
    const struct sheet *sheet;
    struct sheet last; /* as it was in the last frame, with `styles` */
    struct style *styles;
    struct motion *motions;
    struct chunk *chunk;
    struct sent_image {
        const struct image *image;
        struct chunk *chunk;
    } images[SHEET_MAX_IMAGES];
    size_t image_count;
    struct arena arena;
};

struct encoder {
    struct frame frame;
    uint64_t serial;
    struct sent_sheet *sheets[FRAME_MAX_SHEETS];
    struct motion nodes;
    struct needs needs;
    struct chunk *change, *key;
    struct chunk *screens, *screens_with_masks;
    uint64_t screens_serial; /* 0 until there is something to tell */
    struct arena arena;
};

static void add_image(struct sent_sheet *sent, const struct image *image)
{
    for (size_t i = 0; i < sent->image_count; i++)
        if (sent->images[i].image->id == image->id)
            return;
    assert(sent->image_count < COUNT_OF(sent->images));
    sent->images[sent->image_count++] = (struct sent_image){image};
}

static void forget_images(struct sent_sheet *sent)
{
    while (sent->image_count > 0)
        chunk_release(sent->images[--sent->image_count].chunk);
}

static void gather_images(struct sent_sheet *sent)
{
    forget_images(sent);
    for (const struct batch *b = sent->sheet->batches; b < sent->sheet->batches + sent->sheet->batch_count;
         b++)
        if (b->image && b->image->encoding != IMAGE_FILM)
            add_image(sent, b->image);
}

static struct sent_sheet *sent_sheet_create(const struct sheet *sheet)
{
    struct sent_sheet *sent = memory_zeroed(1, sizeof *sent);
    sent->sheet = sheet;
    sent->last = *sheet;
    sent->styles = arena_array(&sent->arena, sheet->batch_count, sizeof *sent->styles);
    sent->motions = arena_array(&sent->arena, sheet->batch_count, sizeof *sent->motions);
    for (size_t i = 0; i < sheet->batch_count; i++) {
        const struct batch *batch = &sheet->batches[i];
        sent->motions[i] = motion_make(&sent->arena, batch_capacity(batch), points_columns(&batch->points));
        motion_restart(&sent->motions[i], &batch->points);
    }
    gather_images(sent);
    return sent;
}

static void sent_sheet_destroy(struct sent_sheet *sent)
{
    if (!sent)
        return;
    forget_images(sent);
    chunk_release(sent->chunk);
    arena_free(&sent->arena);
    free(sent);
}

struct encoder *encoder_create(void)
{
    struct encoder *encoder = memory_zeroed(1, sizeof *encoder);
    encoder->nodes = motion_make(&encoder->arena, MAX_NODES, COLUMNS_XY | COLUMN_LEVEL);
    return encoder;
}

void encoder_destroy(struct encoder *encoder)
{
    for (size_t i = 0; i < FRAME_MAX_SHEETS; i++)
        sent_sheet_destroy(encoder->sheets[i]);
    chunk_release(encoder->screens);
    chunk_release(encoder->screens_with_masks);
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
        if (!sent || sent->sheet != sheet || sent->last.lineage != sheet->lineage)
            continue;
        if (sent->last.id != sheet->id) {
            chunk_release(sent->chunk);
            sent->chunk = NULL;
        }
        if (sent->last.swaps != sheet->swaps)
            gather_images(sent);
        sheets[i] = NULL;
        return sent;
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

static void write_later_motions(struct sent_sheet *sent, size_t place, bool is_key, struct buffer *out)
{
    for (size_t i = 0; i < sent->sheet->batch_count; i++) {
        const struct batch *batch = &sent->sheet->batches[i];
        if (!batch_demands(batch))
            continue;
        bool is_shuffled =
            !is_key && batch->is_loose && motion_follow_shuffle(&sent->motions[i], &batch->points);
        size_t mark = envelope_begin(out, is_shuffled ? STREAM_MOVE_KEY : STREAM_MOVE);
        buffer_u8(out, (uint8_t)place);
        buffer_u32(out, (uint32_t)i);
        buffer_u32(out, batch->points.count);
        write_motion(&sent->motions[i], &batch->points, is_key || is_shuffled, out);
        envelope_end(out, mark);
        if (!batch->swaps_image)
            continue;
        mark = envelope_begin(out, STREAM_SWAP);
        buffer_u8(out, (uint8_t)place);
        buffer_u32(out, (uint32_t)i);
        buffer_u64(out, batch->image ? batch->image->id : 0);
        envelope_end(out, mark);
    }
}

/* All of it in a key frame, and otherwise what has changed, if anything has. */
static void write_look(struct sent_sheet *sent, size_t place, bool is_key, struct buffer *out)
{
    const struct sheet *sheet = sent->sheet;
    size_t mark = envelope_begin(out, STREAM_LOOK);
    buffer_u8(out, (uint8_t)place);
    bool has_news = look_write(SHEET_LOOK, sheet, is_key ? NULL : &sent->last, out);
    sent->last = *sheet;
    for (size_t i = 0; i < sheet->batch_count; i++) {
        size_t start = out->size;
        buffer_u32(out, (uint32_t)i);
        if (look_write(STYLE_LOOK, &sheet->batches[i].style, is_key ? NULL : &sent->styles[i], out))
            has_news = true;
        else
            out->size = start;
        sent->styles[i] = sheet->batches[i].style;
    }
    envelope_end(out, mark);
    if (!has_news)
        out->size = mark - ENVELOPE_BYTES;
}

static void write_event(const struct event *event, struct buffer *out)
{
    size_t mark = envelope_begin(out, STREAM_EVENT);
    buffer_u8(out, (uint8_t)event->kind);
    buffer_name(out, event->subject ? event->subject : "");
    buffer_u8(out, (uint8_t)event->slot);
    buffer_u64(out, (uint64_t)event->visitor);
    buffer_u32(out, (uint32_t)event->count);
    const float numbers[] = {event->at_px.x, event->at_px.y, event->stay_s, event->strength};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_f32(out, numbers[i]);
    envelope_end(out, mark);
}

static void write_sound(const struct sound *sound, struct buffer *out)
{
    size_t mark = envelope_begin(out, STREAM_SOUND);
    buffer_f32(out, sound->volume);
    buffer_f32(out, sound->once_gain);
    buffer_name(out, sound->device ? sound->device : "");
    for (const struct cue *cue = sound->cues; cue < sound->cues + sound->cue_count; cue++) {
        buffer_u8(out, (uint8_t)cue->kind);
        buffer_u64(out, cue->asset);
        buffer_u64(out, (uint64_t)cue->tick);
        buffer_u32(out, cue->number);
        buffer_f32(out, cue->gain);
        buffer_f32(out, cue->pan);
    }
    envelope_end(out, mark);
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
            if (!batch_demands(&sheet->batches[j]))
                write_motion(&encoder->sheets[i]->motions[j], &sheet->batches[j].points, is_key, out);
    }
    for (size_t i = 0; i < frame->sheet_count; i++) {
        write_later_motions(encoder->sheets[i], i, is_key, out);
        write_look(encoder->sheets[i], i, is_key, out);
    }
    for (size_t i = 0; i < frame->events.count; i++)
        write_event(&frame->events.items[i], out);
    if (frame->sound.repertoire_count + frame->sound.cue_count > 0)
        write_sound(&frame->sound, out);
    return chunk_end(chunk);
}

static struct chunk *write_screens(const struct frame *frame, bool with_masks)
{
    struct chunk *chunk = chunk_begin(with_masks ? STREAM_SCREENS : STREAM_SCREENS_BY_ID);
    screens_write(frame, with_masks, &chunk->bytes);
    return chunk_end(chunk);
}

static void follow_screens(struct encoder *encoder)
{
    const struct frame *frame = &encoder->frame;
    if (!encoder->screens && frame->screen_count == 0 && !frame->aids.shows_test_card &&
        !frame->aids.shows_target)
        return;
    struct chunk *before = encoder->screens;
    encoder->screens = write_screens(frame, false);
    if (!before || !buffer_equal(&before->bytes, &encoder->screens->bytes)) {
        encoder->screens_serial++;
        chunk_release(encoder->screens_with_masks);
        encoder->screens_with_masks = NULL;
    }
    chunk_release(before);
}

bool encoder_advance(struct encoder *encoder, const struct frame *frame)
{
    assert(frame->nodes.count == MAX_NODES && frame->sheet_count <= FRAME_MAX_SHEETS);
    bool follows = encoder->serial > 0 && frame->tick == encoder->frame.tick + 1;
    encoder->frame = *frame;
    follow_screens(encoder);
    needs_follow(&encoder->needs, frame);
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

static uint64_t stamp_of_masks(const struct frame *frame)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i < frame->screen_count; i++)
        stamp = frame->screens[i].mask ? hash_u64(stamp, frame->screens[i].mask->id) : stamp;
    return stamp;
}

/* A renderer of the first release knows only the message that has the masks in it. So while the screens keep
 * changing, it gets that now and then. */
static bool needs_whole_screens(const struct encoder *encoder, const struct peer *peer, uint64_t stamp)
{
    return !(peer->abilities & ABLE_ASSETS) && peer->masks.screens_serial != encoder->screens_serial &&
           (stamp == 0 || stamp != peer->masks.stamp ||
            (!(peer->abilities & ABLE_LOOKS) &&
             encoder->serial - peer->masks.frame_serial >= MASK_REST_FRAMES));
}

static void send_screens(struct encoder *encoder, struct peer *peer, struct sink sink)
{
    uint64_t stamp = stamp_of_masks(&encoder->frame);
    if (needs_whole_screens(encoder, peer, stamp)) {
        if (!encoder->screens_with_masks)
            encoder->screens_with_masks = write_screens(&encoder->frame, true);
        sink.write(sink.context, encoder->screens_with_masks);
        peer->masks.frame_serial = encoder->serial;
        peer->masks.screens_serial = encoder->screens_serial;
        peer->masks.stamp = stamp;
    } else if (peer->screens_serial != encoder->screens_serial) {
        sink.write(sink.context, encoder->screens);
    }
    peer->screens_serial = encoder->screens_serial;
}

static bool holds_image(const struct holdings *holdings, uint64_t id)
{
    for (size_t i = 0; i < holdings->image_count; i++)
        if (holdings->image_ids[i] == id)
            return true;
    return false;
}

static void send_images(struct sent_sheet *sent, const struct holdings *before, struct holdings *after,
                        struct sink sink)
{
    for (struct sent_image *image = sent->images; image < sent->images + sent->image_count; image++) {
        uint64_t id = image->image->id;
        bool is_held = holds_image(before, id) || holds_image(after, id);
        after->image_ids[after->image_count++] = id;
        if (!is_held && !image->chunk) {
            image->chunk = chunk_begin(image->image->encoding == IMAGE_SHADER ? STREAM_SHADER : STREAM_IMAGE);
            image_write(image->image, &image->chunk->bytes);
            chunk_end(image->chunk);
        }
        if (!is_held)
            sink.write(sink.context, image->chunk);
    }
}

/* Returns whether the peer had the sheet already, if only by another id. */
static bool send_sheet(struct sent_sheet *sent, const struct peer *peer, struct sink sink)
{
    const struct sheet *sheet = sent->sheet;
    for (size_t i = 0; i < FRAME_MAX_SHEETS; i++) {
        if (peer->holdings.sheets[i].id == sheet->id)
            return true;
        if (peer->holdings.sheets[i].lineage != sheet->lineage || !(peer->abilities & ABLE_LOOKS))
            continue;
        struct chunk *same = chunk_begin(STREAM_SAME);
        buffer_u64(&same->bytes, peer->holdings.sheets[i].id);
        buffer_u64(&same->bytes, sheet->id);
        chunk_send(same, sink);
        return true;
    }
    if (!sent->chunk) {
        sent->chunk = chunk_begin(STREAM_SHEET);
        sheet_write(sheet, &sent->chunk->bytes);
        chunk_end(sent->chunk);
    }
    sink.write(sink.context, sent->chunk);
    return false;
}

static void send_opening(struct encoder *encoder, struct peer *peer, struct sink sink)
{
    if (!peer->is_greeted) {
        struct chunk *hello = chunk_begin(STREAM_HELLO);
        buffer_u32(&hello->bytes, STREAM_VERSION);
        chunk_send(hello, sink);
    }
    peer->is_greeted = true;
    if (peer->abilities & (ABLE_ASSETS | ABLE_FILMS))
        supply_send_list(&peer->supply, &encoder->needs, peer->abilities, sink);
}

bool encoder_send_films(struct encoder *encoder, struct peer *peer, size_t allowance, struct sink sink)
{
    if (peer->abilities & ABLE_ASSETS || !(peer->abilities & ABLE_FILMS))
        return true;
    send_opening(encoder, peer, sink);
    supply_send_parts(&peer->supply, &encoder->needs, encoder->needs.shown, allowance, sink);
    return !supply_lacks_shown(&peer->supply, &encoder->needs);
}

void encoder_send(struct encoder *encoder, struct peer *peer, struct sink sink)
{
    assert(peer->frame_serial < encoder->serial);
    send_opening(encoder, peer, sink);
    send_screens(encoder, peer, sink);

    /* After each frame a receiver holds what that frame needs, and what is on its list. */
    struct holdings after = {.image_count = 0};
    bool is_current = peer->frame_serial + 1 == encoder->serial;
    for (size_t i = 0; i < encoder->frame.sheet_count; i++) {
        struct sent_sheet *sent = encoder->sheets[i];
        if (!(peer->abilities & ABLE_ASSETS))
            send_images(sent, &peer->holdings, &after, sink);
        is_current &= send_sheet(sent, peer, sink);
        after.sheets[i].id = sent->sheet->id;
        after.sheets[i].lineage = sent->sheet->lineage;
    }
    peer->holdings = after;

    if (!is_current && !encoder->key)
        encoder->key = write_frame(encoder, true);
    sink.write(sink.context, is_current ? encoder->change : encoder->key);
    peer->frame_serial = encoder->serial;
}

size_t encoder_send_assets(struct encoder *encoder, struct peer *peer, size_t allowance, struct sink sink)
{
    return peer->abilities & ABLE_ASSETS
               ? supply_send_parts(&peer->supply, &encoder->needs, encoder->needs.count, allowance, sink)
               : 0;
}
