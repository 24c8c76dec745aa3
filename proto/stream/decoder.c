#include "proto/stream/decoder.h"

#include "proto/limits.h"
#include "proto/stream/look.h"
#include "proto/stream/screens.h"

#include <stdlib.h>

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

static bool is_shown(const struct decoder *decoder, const struct held_sheet *held)
{
    for (size_t i = 0; i < decoder->frame.sheet_count; i++)
        if (decoder->shown[i] == held)
            return true;
    return false;
}

static bool is_in_use(const void *context, uint64_t id)
{
    const struct decoder *decoder = context;
    for (size_t i = 0; i < decoder->sheet_count; i++)
        for (size_t j = 0; j < decoder->sheets[i]->sheet.batch_count; j++)
            if (decoder->sheets[i]->held[j].image_id == id)
                return true;
    for (size_t i = 0; i < decoder->frame.screen_count; i++)
        if (decoder->frame.screens[i].mask && decoder->frame.screens[i].mask->id == id)
            return true;
    return false;
}

static void forget_unshown_sheets(struct decoder *decoder)
{
    for (size_t i = decoder->sheet_count; i-- > 0;) {
        if (!is_shown(decoder, decoder->sheets[i])) {
            held_sheet_destroy(decoder->sheets[i]);
            decoder->sheets[i] = decoder->sheets[--decoder->sheet_count];
        }
    }
}

static void take_sheet(struct decoder *decoder, struct reader *in, struct error *error)
{
    size_t waiting = 0;
    for (size_t i = 0; i < decoder->sheet_count; i++)
        waiting += !is_shown(decoder, decoder->sheets[i]);
    if (waiting == FRAME_MAX_SHEETS)
        in->failed = !error_set(error, "it is one more than the next frame can show");
    struct held_sheet *held = memory_zeroed(1, sizeof *held);
    held->serial = ++decoder->sheets_taken;
    sheet_read(held, in, error);
    in->failed |= find_sheet(decoder, held->sheet.id) != NULL;
    if (in->failed)
        held_sheet_destroy(held);
    else
        decoder->sheets[decoder->sheet_count++] = held;
}

static void take_new_id(struct decoder *decoder, struct reader *in)
{
    struct held_sheet *held = find_sheet(decoder, reader_u64(in));
    uint64_t id = reader_u64(in);
    in->failed |= !held || find_sheet(decoder, id);
    if (held && !in->failed)
        held->sheet.id = id;
}

static struct held_sheet *read_place(const struct decoder *decoder, struct reader *in)
{
    size_t place = reader_u8(in);
    in->failed |= place >= decoder->frame.sheet_count;
    return in->failed ? NULL : decoder->shown[place];
}

static void take_later_motion(struct decoder *decoder, bool is_key, struct reader *in)
{
    struct held_sheet *sheet = read_place(decoder, in);
    size_t i = reader_u32(in);
    uint32_t count = reader_u32(in);
    in->failed |= !sheet || i >= sheet->sheet.batch_count || !sheet->held[i].is_in_trailer ||
                  count > sheet->held[i].motion.capacity;
    if (sheet && !in->failed)
        (is_key ? motion_read_key : motion_read_change)(&sheet->held[i].motion, count, in);
}

static void take_look(struct decoder *decoder, struct reader *in)
{
    struct held_sheet *sheet = read_place(decoder, in);
    if (!sheet)
        return;
    look_read(SHEET_LOOK, &sheet->sheet, in);
    while (in->left > 0 && !in->failed) {
        size_t i = reader_u32(in);
        in->failed |= i >= sheet->sheet.batch_count;
        if (!in->failed)
            look_read(STYLE_LOOK, &sheet->batches[i].style, in);
    }
}

static void take_event(struct decoder *decoder, struct reader *in)
{
    size_t i = decoder->frame.events.count;
    unsigned kind = reader_u8(in);
    if (i == MAX_FRAME_EVENTS || kind >= EVENT_KINDS)
        return;
    reader_name(in, decoder->subjects[i], sizeof decoder->subjects[i]);
    struct event *event = &decoder->events[decoder->frame.events.count++];
    *event = (struct event){kind, decoder->subjects[i][0] ? decoder->subjects[i] : NULL, reader_u8(in)};
    event->visitor = (int64_t)reader_u64(in);
    event->count = (int)(reader_u32(in) & INT32_MAX);
    float *numbers[] = {&event->at_px.x, &event->at_px.y, &event->stay_s, &event->strength};
    for (size_t n = 0; n < COUNT_OF(numbers); n++)
        *numbers[n] = clamp(reader_f32(in), -1e12f, 1e12f);
}

static void take_swap(struct decoder *decoder, struct reader *in)
{
    struct held_sheet *sheet = read_place(decoder, in);
    size_t i = reader_u32(in);
    uint64_t id = reader_u64(in);
    in->failed |= !sheet || i >= sheet->sheet.batch_count;
    if (sheet && !in->failed)
        sheet->held[i].image_id = id;
}

static void take_sound(struct decoder *decoder, struct reader *in)
{
    struct sound *sound = &decoder->frame.sound;
    sound->volume = reader_f32_in(in, 0, SANE_LIMIT);
    sound->once_gain = reader_f32_in(in, 0, 1);
    reader_name(in, decoder->sound_device, sizeof decoder->sound_device);
    while (in->left > 0 && !in->failed && sound->cue_count < MAX_CUES) {
        struct cue cue = {.kind = reader_u8(in)};
        cue.asset = reader_u64(in);
        cue.tick = (int64_t)(reader_u64(in) & TICK_MASK);
        cue.number = reader_u32(in);
        cue.gain = reader_f32_in(in, 0, SANE_LIMIT);
        cue.pan = reader_f32_in(in, -1, 1);
        if (cue.kind <= CUE_FILM)
            sound->cues[sound->cue_count++] = cue;
    }
}

static void take_trailers(struct decoder *decoder, bool is_key, struct reader *in)
{
    decoder->frame.events = (struct event_list){decoder->events};
    decoder->frame.sound.device = decoder->sound_device;
    decoder->frame.sound.cue_count = 0;
    for (struct envelope trailer; !in->failed && envelope_read(in, &trailer);) {
        if (trailer.type == STREAM_MOVE || trailer.type == STREAM_MOVE_KEY)
            take_later_motion(decoder, is_key || trailer.type == STREAM_MOVE_KEY, &trailer.body);
        else if (trailer.type == STREAM_LOOK)
            take_look(decoder, &trailer.body);
        else if (trailer.type == STREAM_EVENT)
            take_event(decoder, &trailer.body);
        else if (trailer.type == STREAM_SWAP)
            take_swap(decoder, &trailer.body);
        else if (trailer.type == STREAM_SOUND)
            take_sound(decoder, &trailer.body);
        in->failed |= trailer.body.failed;
    }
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
    void (*read_motion)(struct motion *, uint32_t, struct reader *) =
        is_key ? motion_read_key : motion_read_change;
    read_motion(&decoder->nodes, MAX_NODES, in);

    size_t sheet_count = reader_u8(in);
    in->failed |= sheet_count > FRAME_MAX_SHEETS || (!is_key && decoder->frames == 0);
    for (frame->sheet_count = 0; frame->sheet_count < sheet_count && !in->failed; frame->sheet_count++) {
        struct held_sheet *sheet = find_sheet(decoder, reader_u64(in));
        if (!sheet) {
            in->failed = true;
            break;
        }
        decoder->shown[frame->sheet_count] = sheet;
        frame->sheets[frame->sheet_count] = &sheet->sheet;
        frame->opacity[frame->sheet_count] = reader_f32_in(in, 0, 1);
        for (struct held_batch *held = sheet->held; held < sheet->held + sheet->sheet.batch_count; held++)
            if (!held->is_in_trailer)
                read_motion(&held->motion, held->motion.capacity, in);
    }
    take_trailers(decoder, is_key, in);
    forget_unshown_sheets(decoder);
    stock_sift(&decoder->stock, is_in_use, decoder);
    decoder->frames++;
}

static void take_screens(struct decoder *decoder, struct reader *in)
{
    arena_free(&decoder->screens_arena);
    screens_read(&decoder->frame, &decoder->screens_arena, &decoder->stock, in);
}

static bool take_hello(struct decoder *decoder, struct reader *in, struct error *error)
{
    uint32_t version = reader_u32(in);
    if (version != STREAM_VERSION)
        return error_set(error, "the stream has version %u, and this program reads version %d", version,
                         STREAM_VERSION);
    decoder_reset(decoder);
    decoder->greeted = true;
    decoder->nodes = motion_make(&decoder->arena, MAX_NODES, COLUMNS_XY | COLUMN_LEVEL);
    return true;
}

bool decoder_take(struct decoder *decoder, struct envelope envelope, struct error *error)
{
    if (!envelope_check(&envelope, !decoder->greeted, error))
        return false;
    if (envelope.type == STREAM_HELLO)
        return take_hello(decoder, &envelope.body, error);
    error->text[0] = '\0';
    decoder->is_peeked_at |= envelope.type == STREAM_PEEK;
    if (envelope.type == STREAM_IMAGE || envelope.type == STREAM_SHADER)
        stock_take_image(&decoder->stock, &envelope.body);
    else if (envelope.type == STREAM_NEED)
        stock_take_needs(&decoder->stock, &envelope.body);
    else if (envelope.type == STREAM_PART)
        stock_take_part(&decoder->stock, &envelope.body);
    else if (envelope.type == STREAM_AUDIBLE)
        decoder->is_audible = reader_u8(&envelope.body);
    else if (envelope.type == STREAM_SAME)
        take_new_id(decoder, &envelope.body);
    else if (envelope.type == STREAM_SHEET)
        take_sheet(decoder, &envelope.body, error);
    else if (envelope.type == STREAM_SCREENS || envelope.type == STREAM_SCREENS_BY_ID)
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
    forget_unshown_sheets(decoder);
    stock_unlist(&decoder->stock);
    arena_free(&decoder->arena);
    arena_free(&decoder->screens_arena);
    decoder->frame = (struct frame){0};
    decoder->frames = 0;
    decoder->greeted = decoder->is_audible = false;
}

void decoder_free(struct decoder *decoder)
{
    decoder_reset(decoder);
    stock_free(&decoder->stock);
}

int64_t decoder_peek_tick(struct envelope frame)
{
    return (int64_t)(reader_u64(&frame.body) & TICK_MASK);
}
