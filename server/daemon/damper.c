#include "server/daemon/damper.h"

#include "proto/base/random.h"
#include "server/engine/control.h"

#include <string.h>

enum { SLOW_EDIT_US = 3000, REST_PER_WORK = 3 };

void damper_note_edit(struct damper *damper, int64_t began_us, int64_t ended_us)
{
    if (ended_us - began_us > SLOW_EDIT_US)
        damper->quiet_until_us = ended_us + REST_PER_WORK * (ended_us - began_us);
}

static struct damped take_out(struct damper *damper, size_t i)
{
    struct damped taken = damper->waiting[i];
    memmove(damper->waiting + i, damper->waiting + i + 1, (--damper->count - i) * sizeof taken);
    return taken;
}

static void pass_on_the_oldest(struct damper *damper)
{
    struct damped oldest = take_out(damper, 0);
    damper->on_input(damper->context, &oldest.input);
    buffer_free(&oldest.bytes);
}

static void hold(struct damper *damper, const struct input *input, uint64_t key)
{
    for (size_t i = damper->count; i-- > 0;) {
        if (damper->waiting[i].key == key) {
            struct damped overtaken = take_out(damper, i);
            buffer_free(&overtaken.bytes);
        }
    }
    if (damper->count == MAX_DAMPED_PACKETS)
        pass_on_the_oldest(damper);
    struct damped *damped = &damper->waiting[damper->count++];
    *damped = (struct damped){key, *input};
    buffer_bytes(&damped->bytes, input->packet.data, input->packet.size);
    damped->input.packet.data = damped->bytes.data;
}

void damper_take(struct damper *damper, struct input *input, int64_t now_us)
{
    const struct arrival *arrival = &input->packet;
    const struct packet *packet = &damper->packet;
    struct fault ignored;
    size_t controls = 0;
    size_t settings = 0;
    uint64_t key = hash_bytes(input->kind, &arrival->from.host, sizeof arrival->from.host);
    if ((input->kind == INPUT_PACKET || input->kind == INPUT_CONTROL) &&
        (damper->count > 0 || now_us < damper->quiet_until_us) &&
        packet_decode(&damper->packet, arrival->format, arrival->data, arrival->size, &ignored)) {
        for (const struct message *message = packet->messages; message < packet->messages + packet->count;
             message++) {
            controls += control_claims(message);
            settings += control_only_sets(message);
            key = hash_bytes(key, message->address, strlen(message->address));
            /* A fader that overshoots must end at its last good value. */
            key += control_only_sets(message) && edit_is_plausible(engine_draft(damper->engine), message);
        }
    }
    if (settings > 0 && settings == packet->count) {
        hold(damper, input, key);
        return;
    }
    if (controls > 0)
        damper_flush(damper);
    damper->on_input(damper->context, input);
}

void damper_poll(struct damper *damper, int64_t now_us)
{
    while (damper->count > 0 && now_us >= damper->quiet_until_us)
        pass_on_the_oldest(damper);
}

void damper_flush(struct damper *damper)
{
    while (damper->count > 0)
        pass_on_the_oldest(damper);
}

void damper_free(struct damper *damper)
{
    while (damper->count > 0)
        buffer_free(&damper->waiting[--damper->count].bytes);
    packet_free(&damper->packet);
}
