#include "server/record/journal.h"

#include "server/assets/store.h"
#include "server/record/release_1.h"
#include "server/show/edit.h"
#include "server/world/workshop.h"

#include <string.h>

enum { ON_LINE_BIT = 0x80 };

static size_t begin(struct buffer *out, enum record_type type, int64_t tick)
{
    size_t mark = envelope_begin(out, type);
    buffer_u64(out, (uint64_t)tick);
    return mark;
}

static void write_show(struct journal *journal, enum record_type type, int64_t tick, const struct show *show)
{
    struct buffer *out = &journal->records;
    assets_share(&journal->assets, &show->assets);
    size_t mark = begin(out, RECORD_ASSETS, tick);
    store_write_list(&show->assets, out);
    envelope_end(out, mark);

    mark = begin(out, type, tick);
    edit_write_without_secrets(show, out);
    envelope_end(out, mark);
}

static void write_arrival(struct buffer *out, const struct input *input, unsigned kind, const void *data,
                          size_t size)
{
    buffer_bytes(out, input->packet.from.host.bytes, sizeof input->packet.from.host.bytes);
    buffer_u32(out, (uint32_t)input->packet.from.port << 16 | (uint32_t)input->packet.inlet << 8 | kind);
    buffer_u32(out, (uint32_t)input->early_us);
    buffer_bytes(out, data, size);
}

void journal_write_input(struct journal *journal, int64_t tick, const struct input *input)
{
    struct buffer *out = &journal->records;
    static const enum record_type types[] = {[INPUT_PACKET] = RECORD_PACKET,
                                             [INPUT_CONTROL] = RECORD_CONTROL,
                                             [INPUT_FAULT] = RECORD_FAULT,
                                             [INPUT_CLOCK] = RECORD_CLOCK,
                                             [INPUT_HANG_UP] = RECORD_HANG_UP};
    if (input->kind == INPUT_SHOW) {
        write_show(journal, RECORD_SHOW, tick, input->show);
        return;
    }
    if (input->kind == INPUT_STAGE) {
        write_show(journal, RECORD_STAGE, tick, input->workshop->show);
        return;
    }
    size_t mark = begin(out, types[input->kind], tick);
    if (input->kind == INPUT_CLOCK)
        buffer_u32(out, (uint32_t)input->local_minute);
    else if (input->kind == INPUT_FAULT)
        write_arrival(out, input, input->fault->kind, input->fault->cause.text,
                      strlen(input->fault->cause.text));
    else
        write_arrival(out, input, input->packet.format | (input->packet.is_on_line ? ON_LINE_BIT : 0U),
                      input->packet.data, input->packet.size);
    envelope_end(out, mark);
}

void journal_write_stops(struct journal *journal, const struct engine *engine)
{
    struct script_view script;
    for (size_t i = 0; engine_script(engine, i, &script); i++) {
        if (!script.stop_is_news || !script.stop_is_foreign)
            continue;
        size_t mark = begin(&journal->records, RECORD_STOP, engine_now(engine) - 1);
        buffer_printf(&journal->records, "%s%c%s%c%s%c", script.scene, 0, script.name, 0, script.problem, 0);
        envelope_end(&journal->records, mark);
    }
}

bool journal_read_input(struct record record, struct input *input, struct fault *fault)
{
    struct reader *in = &record.body;
    if (record.type == RECORD_CLOCK) {
        *input = (struct input){.kind = INPUT_CLOCK, .local_minute = (int)(reader_u32(in) & INT32_MAX)};
        return !in->failed;
    }
    if (record.type == RECORD_STOP) {
        *input = (struct input){INPUT_STOP, .stop.scene = reader_text(in)};
        input->stop.layer = reader_text(in);
        input->stop.cause = reader_text(in);
        return !in->failed;
    }
    const uint8_t *host = reader_bytes(in, sizeof(struct host));
    uint32_t word = reader_u32(in);
    uint32_t kind = word & (ON_LINE_BIT - 1);
    *input = (struct input){.kind = record.type == RECORD_PACKET ? INPUT_PACKET : INPUT_CONTROL,
                            .early_us = reader_u32(in)};
    if (in->failed || kind >= (record.type == RECORD_FAULT ? FAULT_KIND_COUNT : PACKET_JSON + 1))
        return false;
    input->packet = (struct arrival){kind,     {.port = (uint16_t)(word >> 16)}, in->at,
                                     in->left, (int)(word >> 8 & 0xff),          word & ON_LINE_BIT};
    memcpy(input->packet.from.host.bytes, host, sizeof(struct host));
    if (record.type == RECORD_HANG_UP)
        input->kind = INPUT_HANG_UP;
    if (record.type == RECORD_FAULT) {
        fault_set(fault, kind, "%.*s", (int)in->left, (const char *)in->at);
        input->kind = INPUT_FAULT;
        input->fault = fault;
    }
    return true;
}

void journal_write_time(struct journal *journal, int64_t tick, struct wall_time time)
{
    struct buffer *out = &journal->records;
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

void journal_write_hash(struct journal *journal, const struct engine *engine)
{
    struct buffer *out = &journal->records;
    size_t mark = begin(out, RECORD_HASH, engine_now(engine));
    buffer_u64(out, engine_hash(engine));
    envelope_end(out, mark);
}

void journal_write_head(struct journal *journal, int64_t tick, struct segment_head head)
{
    struct buffer *out = &journal->records;
    size_t mark = begin(out, RECORD_HEAD, tick);
    buffer_u64(out, head.revision);
    buffer_u64(out, head.run);
    buffer_u8(out, head.follows_loss);
    buffer_printf(out, "%s", SCOOT_VERSION);
    envelope_end(out, mark);
}

struct segment_head journal_read_head(struct record record)
{
    struct segment_head head = {reader_u64(&record.body)};
    if (head.revision == RELEASE_1_SIGNATURE)
        head.revision = 1;
    head.run = reader_u64(&record.body);
    head.follows_loss = reader_u8(&record.body);
    return head;
}

void journal_write_state(struct journal *journal, const struct engine *engine)
{
    int64_t tick = engine_now(engine);
    write_show(journal, RECORD_SHOW, tick, engine_show(engine));
    size_t mark = begin(&journal->records, RECORD_SNAPSHOT, tick);
    engine_save(engine, &journal->records);
    envelope_end(&journal->records, mark);
    if (engine_draft(engine) != engine_show(engine))
        write_show(journal, RECORD_SHOW, tick, engine_draft(engine));
}

struct show *journal_read_show(struct record record, const struct assets *assets, struct error *error)
{
    return show_read(
        &(struct show_origin){"the recorded show", record.body.at, record.body.left, .inherited = assets},
        LAYER_SCHEMAS, error);
}

void journal_free(struct journal *journal)
{
    buffer_free(&journal->records);
    assets_free(&journal->assets);
}
