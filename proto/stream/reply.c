#include "proto/stream/reply.h"

#include "proto/base/text.h"

#include <string.h>

enum { PARTS_OF_A_TICK = 1000, MAX_FRAMES_PER_S = 1000000 };

static void write_report(const struct renderer_report *report, struct buffer *out)
{
    buffer_u32(out, (uint32_t)report->width);
    buffer_u32(out, (uint32_t)report->height);
    buffer_f32(out, report->frames_per_s);
    buffer_u64(out, (uint64_t)fmax(report->shown_tick * PARTS_OF_A_TICK, 0));
    buffer_name(out, report->screen);
    buffer_name(out, report->display);
    size_t mark = envelope_begin(out, STREAM_PACE);
    buffer_f32(out, report->due_per_s);
    buffer_name(out, report->backend);
    envelope_end(out, mark);
    if (!report->place[0] && !report->wanted[0])
        return;
    mark = envelope_begin(out, STREAM_DISPLAY);
    buffer_name(out, report->connector);
    buffer_name(out, report->place);
    buffer_name(out, report->wanted);
    buffer_u8(out, report->is_fullscreen);
    envelope_end(out, mark);
}

static void read_report(struct renderer_report *report, struct reader *in)
{
    report->width = (int)(reader_u32(in) & INT32_MAX);
    report->height = (int)(reader_u32(in) & INT32_MAX);
    report->frames_per_s = reader_f32_in(in, 0, MAX_FRAMES_PER_S);
    report->shown_tick = (double)(reader_u64(in) & INT64_MAX) / PARTS_OF_A_TICK;
    reader_name(in, report->screen, sizeof report->screen);
    reader_name(in, report->display, sizeof report->display);
    for (struct envelope trailer; envelope_read(in, &trailer);) {
        if (trailer.type == STREAM_PACE) {
            report->due_per_s = reader_f32_in(&trailer.body, 0, MAX_FRAMES_PER_S);
            reader_name(&trailer.body, report->backend, sizeof report->backend);
        }
        if (trailer.type != STREAM_DISPLAY)
            continue;
        reader_name(&trailer.body, report->connector, sizeof report->connector);
        reader_name(&trailer.body, report->place, sizeof report->place);
        reader_name(&trailer.body, report->wanted, sizeof report->wanted);
        report->is_fullscreen = reader_u8(&trailer.body);
    }
}

static void read_remark(struct reply *reply, struct reader *in)
{
    reply->says.place = reader_u8(in);
    reply->says.remark.is_fault = reader_u8(in);
    const char *text = reader_text(in);
    in->failed |= reply->says.place >= MAX_REMARKS;
    text_copy(reply->says.remark.text, sizeof reply->says.remark.text, in->failed ? "" : text);
}

void reply_write(const struct reply *reply, struct buffer *out)
{
    size_t mark = envelope_begin(out, reply->type);
    if (reply->type == STREAM_SEEN) {
        buffer_u64(out, reply->frames_seen);
    } else if (reply->type == STREAM_REPORT) {
        write_report(&reply->report, out);
    } else if (reply->type == STREAM_ABLE) {
        abilities_write(reply->abilities, out);
    } else if (reply->type == STREAM_HAVE) {
        for (size_t i = 0; i < reply->assets.count; i++)
            buffer_u64(out, reply->assets.ids[i]);
    } else if (reply->type == STREAM_REMARK) {
        buffer_u8(out, (uint8_t)reply->says.place);
        buffer_u8(out, reply->says.remark.is_fault);
        buffer_bytes(out, reply->says.remark.text, strlen(reply->says.remark.text) + 1);
    } else if (reply->type == STREAM_SHOT) {
        buffer_u32(out, reply->shot.offset);
        buffer_u32(out, reply->shot.total);
        buffer_bytes(out, reply->shot.bytes.at, reply->shot.bytes.left);
    } else if (reply->type == STREAM_POINTER && reply->pointer.is_in) {
        buffer_f32(out, reply->pointer.at.x);
        buffer_f32(out, reply->pointer.at.y);
    }
    envelope_end(out, mark);
}

bool reply_read(struct reply *reply, struct envelope message)
{
    struct reader *in = &message.body;
    *reply = (struct reply){.type = message.type};
    switch (message.type) {
    case STREAM_SEEN:
        reply->frames_seen = reader_u64(in);
        break;
    case STREAM_REPORT:
        read_report(&reply->report, in);
        break;
    case STREAM_POINTER:
        reply->pointer.is_in = in->left > 0;
        if (reply->pointer.is_in) {
            reply->pointer.at.x = reader_f32(in);
            reply->pointer.at.y = reader_f32(in);
        }
        break;
    case STREAM_ABLE:
        reply->abilities = abilities_read(in);
        break;
    case STREAM_HAVE:
        for (reply->assets.count = 0; in->left >= sizeof(uint64_t) && reply->assets.count < MAX_IDS_IN_REPLY;)
            reply->assets.ids[reply->assets.count++] = reader_u64(in);
        break;
    case STREAM_REMARK:
        read_remark(reply, in);
        break;
    case STREAM_SHOT:
        reply->shot.offset = reader_u32(in);
        reply->shot.total = reader_u32(in);
        reply->shot.bytes = *in;
        break;
    case STREAM_GOODBYE:
        break;
    default:
        return false;
    }
    return !in->failed;
}
