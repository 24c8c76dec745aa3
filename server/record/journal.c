#include "server/record/journal.h"

#include <string.h>

static size_t begin(struct buffer *out, enum record_type type, int64_t tick)
{
    size_t mark = envelope_begin(out, type);
    buffer_u64(out, (uint64_t)tick);
    return mark;
}

static void write_show(struct buffer *out, int64_t tick, const struct show *show)
{
    for (size_t i = 0; i < show->assets.count; i++) {
        const struct asset *asset = show->assets.items[i];
        size_t mark = begin(out, RECORD_FILE, tick);
        buffer_bytes(out, asset->path, strlen(asset->path) + 1);
        buffer_bytes(out, asset->image.data, asset->image.size);
        envelope_end(out, mark);
    }
    size_t mark = begin(out, RECORD_SHOW, tick);
    buffer_bytes(out, show->xml.data, show->xml.size);
    envelope_end(out, mark);
}

static void write_arrival(struct buffer *out, const struct input *input, unsigned kind, const void *data,
                          size_t size)
{
    buffer_bytes(out, input->packet.from.host.bytes, sizeof input->packet.from.host.bytes);
    buffer_u32(out, (uint32_t)input->packet.from.port << 16 | (uint32_t)input->packet.door << 8 | kind);
    buffer_u32(out, (uint32_t)input->early_us);
    buffer_bytes(out, data, size);
}

void journal_write_input(struct buffer *out, int64_t tick, const struct input *input)
{
    static const enum record_type types[] = {[INPUT_PACKET] = RECORD_PACKET,
                                             [INPUT_CONTROL] = RECORD_CONTROL,
                                             [INPUT_FAULT] = RECORD_FAULT,
                                             [INPUT_CLOCK] = RECORD_CLOCK};
    if (input->kind == INPUT_SHOW) {
        write_show(out, tick, input->show);
        return;
    }
    size_t mark = begin(out, types[input->kind], tick);
    if (input->kind == INPUT_CLOCK)
        buffer_u32(out, (uint32_t)input->minute_of_week);
    else if (input->kind == INPUT_FAULT)
        write_arrival(out, input, input->fault->kind, input->fault->cause.text,
                      strlen(input->fault->cause.text));
    else
        write_arrival(out, input, input->packet.format, input->packet.data, input->packet.size);
    envelope_end(out, mark);
}

bool journal_read_input(struct record record, struct input *input, struct fault *fault)
{
    struct reader *in = &record.body;
    if (record.type == RECORD_CLOCK) {
        *input =
            (struct input){.kind = INPUT_CLOCK, .minute_of_week = (int)(reader_u32(in) % MINUTES_PER_WEEK)};
        return !in->failed;
    }
    const uint8_t *host = reader_bytes(in, sizeof(struct host));
    uint32_t word = reader_u32(in);
    uint32_t kind = word & 0xff;
    *input = (struct input){.kind = record.type == RECORD_PACKET ? INPUT_PACKET : INPUT_CONTROL,
                            .early_us = reader_u32(in)};
    if (in->failed || kind >= (record.type == RECORD_FAULT ? FAULT_KIND_COUNT : PACKET_JSON + 1))
        return false;
    input->packet =
        (struct arrival){kind, {.port = (uint16_t)(word >> 16)}, in->at, in->left, (int)(word >> 8 & 0xff)};
    memcpy(input->packet.from.host.bytes, host, sizeof(struct host));
    if (record.type == RECORD_FAULT) {
        fault_set(fault, kind, "%.*s", (int)in->left, (const char *)in->at);
        input->kind = INPUT_FAULT;
        input->fault = fault;
    }
    return true;
}

void journal_write_time(struct buffer *out, int64_t tick, struct wall_time time)
{
    size_t mark = begin(out, RECORD_TIME, tick);
    buffer_u64(out, (uint64_t)time.utc_us);
    buffer_u32(out, (uint32_t)time.offset_s);
    envelope_end(out, mark);
}

struct wall_time journal_read_time(struct record record)
{
    int64_t utc_us = (int64_t)(reader_u64(&record.body) & (UINT64_MAX >> 8));
    return (struct wall_time){utc_us, (int32_t)reader_u32(&record.body)};
}

void journal_write_hash(struct buffer *out, const struct engine *engine)
{
    size_t mark = begin(out, RECORD_HASH, engine->tick);
    buffer_u64(out, engine_hash(engine));
    envelope_end(out, mark);
}

void journal_write_head(struct buffer *out, int64_t tick, struct segment_head head)
{
    size_t mark = begin(out, RECORD_HEAD, tick);
    buffer_u64(out, head.signature);
    buffer_u64(out, head.run);
    buffer_u8(out, head.follows_loss);
    buffer_printf(out, "%s", SCOOT_VERSION);
    envelope_end(out, mark);
}

struct segment_head journal_read_head(struct record record)
{
    struct segment_head head = {reader_u64(&record.body)};
    head.run = reader_u64(&record.body);
    head.follows_loss = reader_u8(&record.body);
    return head;
}

void journal_write_state(struct buffer *out, struct engine *engine)
{
    const struct staging *staging = &engine->world.staging;
    write_show(out, engine->tick, engine->show);

    size_t mark = begin(out, RECORD_DESK, engine->tick);
    buffer_u32(out, (uint32_t)staging->director.minute_of_week);
    buffer_u32(out, (uint32_t)staging->director.held_scene);
    buffer_u32(out, (uint32_t)staging->director.play);
    buffer_u64(out, (uint64_t)staging->director.play_ticks);
    buffer_u8(out, staging->is_blacked_out);
    envelope_end(out, mark);

    mark = begin(out, RECORD_SNAPSHOT, engine->tick);
    engine_archive(engine, &(struct archive){out});
    envelope_end(out, mark);
}

void journal_read_desk(struct record record, struct engine *engine)
{
    struct staging *staging = &engine->world.staging;
    uint32_t minute = reader_u32(&record.body);
    uint32_t held = reader_u32(&record.body);
    staging->director.minute_of_week = minute < MINUTES_PER_WEEK ? (int)minute : MINUTE_UNKNOWN;
    staging->director.held_scene = held < engine->show->scenes.count ? (int)held : NO_SCENE;
    staging->director.play = reader_u32(&record.body) % engine->show->playlist.plays.count;
    staging->director.play_ticks = (int64_t)(reader_u64(&record.body) & UINT32_MAX);
    staging->is_blacked_out = reader_u8(&record.body);
}

static bool load_recorded(void *context, const char *path, struct buffer *out, struct error *error)
{
    const struct buffer *files = context;
    struct reader in = reader_over(files->data, files->size);
    size_t length = strlen(path) + 1;
    for (struct envelope file; envelope_read(&in, &file);) {
        const uint8_t *name = reader_bytes(&file.body, length);
        if (name && memcmp(name, path, length) == 0) {
            buffer_bytes(out, file.body.at, file.body.left);
            return true;
        }
    }
    return error_set(error, "the recording lacks this image");
}

struct show *journal_read_show(struct record record, const struct buffer *files, struct error *error)
{
    return show_read(&(struct show_origin){"the recorded show", record.body.at, record.body.left,
                                           load_recorded, (void *)files},
                     LAYER_SCHEMAS, error);
}
