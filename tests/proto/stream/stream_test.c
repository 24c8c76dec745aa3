#include "proto/base/random.h"
#include "proto/stream/decoder.h"
#include "proto/stream/look.h"
#include "tests/support/broadcast.h"
#include "tests/support/check.h"

struct receiver {
    struct peer peer;
    struct decoder decoder;
    size_t bytes; /* in the last delivery */
};

static void expect_motion(const struct motion *motion, float lag, int64_t tick)
{
    for (size_t i = 0; i < BROADCAST_POINTS && i < motion->count; i++) {
        assert_near(column_at(&motion->x, i, lag) / 8, broadcast_point(i, tick).x, 1.0 / 16);
        assert_near(column_at(&motion->y, i, lag) / 8, broadcast_point(i, tick).y, 1.0 / 16);
    }
}

static void expect_frame(const struct decoder *decoder, const struct frame *frame)
{
    assert_int_equal(decoder->frame.tick, frame->tick);
    assert_int_equal(decoder->frame.sheet_count, frame->sheet_count);
    expect_motion(&decoder->nodes, 0, frame->tick);
    for (size_t i = 0; i < frame->sheet_count; i++) {
        const struct held_sheet *held = decoder->shown[i];
        assert_int_equal(held->sheet.id, frame->sheets[i]->id);
        assert_near(decoder->frame.opacity[i], frame->opacity[i], 0);
        assert_int_equal(held->held[0].image_id,
                         frame->sheets[i]->batches[0].image ? frame->sheets[i]->batches[0].image->id : 0);
        assert_memory_equal(&held->batches[0].style, &frame->sheets[i]->batches[0].style,
                            sizeof(struct style));
        assert_int_equal(held->held[0].motion.count, frame->sheets[i]->batches[0].points.count);
        expect_motion(&held->held[0].motion, 0, frame->tick);
    }
}

/* Checks that the receiver has the latest frame. Returns the types that it took, with "key" or "change" for a
 * frame. */
static const char *deliver(struct broadcast *broadcast, struct receiver *receiver)
{
    static struct buffer types;
    types.size = 0;
    struct buffer bytes = {0};
    broadcast_send(broadcast, &receiver->peer, &bytes);
    struct reader in = reader_over(bytes.data, bytes.size);
    for (struct envelope message; envelope_read(&in, &message);) {
        struct error error;
        if (!decoder_take(&receiver->decoder, message, &error))
            fail_msg("%s", error.text);
        if (message.type == STREAM_FRAME)
            buffer_printf(&types, "%s", message.body.at[8] ? "key" : "change");
        else
            buffer_printf(&types, "%.4s ", (const char *)message.body.at - ENVELOPE_BYTES);
    }
    assert_int_equal(in.left, 0);
    expect_frame(&receiver->decoder, &broadcast->frame);
    receiver->bytes = bytes.size;
    buffer_free(&bytes);
    return buffer_text(&types);
}

static const char *show(struct broadcast *broadcast, struct receiver *receiver, size_t sheet_id,
                        size_t upper_id)
{
    broadcast->frame.sheets[0] = &broadcast->sheets[sheet_id - 1];
    broadcast->frame.sheets[1] = upper_id ? &broadcast->sheets[upper_id - 1] : NULL;
    broadcast->frame.sheet_count = upper_id ? 2 : 1;
    broadcast_advance(broadcast, broadcast->frame.tick + 1);
    return deliver(broadcast, receiver);
}

static void a_sheet_arrives_with_its_style_columns_and_image(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    const struct style style = {SHAPE_STRIPS, BRUSH_PIECE, BLEND_ADD, 4, {1, 2},
                                {3, 4, 5, 6}, 7,           8,         9, {{{1, 0, 0, 1}, {0, 0, 1, 0}}, 2},
                                10,           11,          12,        13};
    broadcast.batches[0].style = style;
    struct receiver receiver = {0};
    show(&broadcast, &receiver, 1, 0);
    const struct batch *batch = receiver.decoder.shown[0]->sheet.batches;
    assert_memory_equal(&batch->style, &style, sizeof style);
    assert_memory_equal(batch->home_x, broadcast.batches[0].home_x, BROADCAST_POINTS * sizeof(float));
    assert_memory_equal(batch->home_y, broadcast.batches[0].home_y, BROADCAST_POINTS * sizeof(float));
    assert_memory_equal(batch->scale, broadcast.batches[0].scale, BROADCAST_POINTS * sizeof(float));
    assert_memory_equal(batch->color, broadcast.batches[0].color, BROADCAST_POINTS * sizeof(uint32_t));
    const struct image *image = broadcast.batches[0].image;
    assert_memory_equal(stock_find(&receiver.decoder.stock, image->id)->image.data, image->data, image->size);
    decoder_free(&receiver.decoder);
    encoder_destroy(broadcast.encoder);
}

static void a_late_or_slow_receiver_gets_a_key_frame_with_velocities(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    struct receiver receiver = {0};
    assert_false(broadcast_advance(&broadcast, 0));
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "SCOT IMAG SHET key");
    expect_motion(&receiver.decoder.shown[0]->held->motion, 1, 0);
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "change");
    assert_true(broadcast_advance(&broadcast, 3));
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "key");
    expect_motion(&receiver.decoder.shown[0]->held->motion, 1, 3);

    /* A tick that does not follow the last says nothing about velocity. */
    assert_false(broadcast_advance(&broadcast, 50));
    assert_string_equal(deliver(&broadcast, &receiver), "key");
    expect_motion(&receiver.decoder.shown[0]->held->motion, 1, 50);
    decoder_free(&receiver.decoder);
    encoder_destroy(broadcast.encoder);
}

static void an_image_is_sent_once_for_as_long_as_any_sheet_shows_it(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    struct receiver receiver = {0};
    assert_string_equal(show(&broadcast, &receiver, 1, 2), "SCOT IMAG SHET SHET key");
    assert_string_equal(show(&broadcast, &receiver, 2, 0), "change");
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "SHET key");
    assert_string_equal(show(&broadcast, &receiver, 3, 0), "SHET key");
    assert_int_equal(receiver.decoder.stock.count, 0);
    assert_string_equal(show(&broadcast, &receiver, 3, 2), "IMAG SHET key");
    decoder_free(&receiver.decoder);
    encoder_destroy(broadcast.encoder);
}

static void receivers_of_any_speed_agree_through_changes_of_sheet(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    static struct receiver receivers[4] = {[1].peer.abilities = ABLE_ALL, [2].peer.abilities = ABLE_LOOKS};
    broadcast.allowance = 3;
    broadcast.batches[1].capacity = BROADCAST_POINTS;
    struct random random = {1};
    size_t lower = 1;
    size_t upper = 0;
    for (int round = 0; round < 2000; round++) {
        if (random_chance(&random, 0.2f)) {
            lower = 1 + random_below(&random, BROADCAST_SHEETS);
            upper = random_below(&random, BROADCAST_SHEETS + 1);
        }
        size_t changed = random_below(&random, 8 * BROADCAST_SHEETS);
        if (changed < BROADCAST_SHEETS) {
            broadcast.batches[changed].style.swell = (float)round;
            broadcast.sheets[changed].id += random_chance(&random, 0.5f) ? BROADCAST_SHEETS : 0;
        }
        broadcast.batches[1].points.count = random_below(&random, BROADCAST_POINTS + 1);
        broadcast.frame.tick += random_chance(&random, 0.02f);
        show(&broadcast, &receivers[0], lower, upper == lower ? 0 : upper);
        for (size_t i = 1; i < COUNT_OF(receivers); i++)
            if (random_below(&random, 2 * i * i) == 0)
                deliver(&broadcast, &receivers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(receivers); i++)
        decoder_free(&receivers[i].decoder);
    encoder_destroy(broadcast.encoder);
}

static void a_new_look_costs_a_few_bytes_and_an_edit_of_it_reaches_any_renderer(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    static struct receiver able = {.peer.abilities = ABLE_LOOKS};
    static struct receiver plain;
    static struct receiver unchanged;
    struct broadcast same;
    broadcast_start(&same);
    for (int i = 0; i < 3; i++) {
        broadcast.batches[0].style.glint = (float)i;
        show(&broadcast, &able, 1, 0);
        deliver(&broadcast, &plain);
        show(&same, &unchanged, 1, 0);
    }
    /* The trailer's head, the sheet's place and end, the batch's number, one field, and its end. */
    assert_int_equal(able.bytes - unchanged.bytes, 8 + 2 + 4 + 6 + 1);

    broadcast.batches[0].style.glint = 9;
    broadcast.sheets[0].id = 77;
    assert_string_equal(show(&broadcast, &able, 1, 0), "SAME change");
    assert_string_equal(deliver(&broadcast, &plain), "SHET key");
    decoder_free(&able.decoder);
    decoder_free(&plain.decoder);
    decoder_free(&unchanged.decoder);
    encoder_destroy(broadcast.encoder);
    encoder_destroy(same.encoder);
}

static void more_columns_varying_counts_and_events_arrive(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    static struct receiver receiver;
    static const float values[BROADCAST_POINTS] = {0.25f, 3};
    struct batch *batch = broadcast.batches;
    batch->capacity = BROADCAST_POINTS;
    batch->points = (struct points){
        1, broadcast.x, broadcast.y, .angle = values, .size = values, .green = values, .frame = values};
    show(&broadcast, &receiver, 1, 0);
    show(&broadcast, &receiver, 1, 0);
    batch->points.count = 2;
    const struct event hit = {EVENT_HIT, "tiles", .at_px = {3, 4}, .strength = 0.5f};
    broadcast.frame.events = (struct event_list){&hit, 1};
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "change");

    const struct motion *motion = &receiver.decoder.shown[0]->held->motion;
    assert_int_equal(motion->angle.value[0], 1024);
    assert_int_equal(motion->size.value[1], 768);
    assert_int_equal(motion->green.value[0], 64);
    assert_int_equal(motion->frame.value[1], 3);
    assert_null(motion->red.value);
    /* The newcomer has not flown in from the corner. */
    assert_int_not_equal(motion->x.step[0], 0);
    assert_int_equal(motion->x.step[1], 0);
    assert_int_equal(receiver.decoder.frame.events.count, 1);
    assert_string_equal(receiver.decoder.frame.events.items->subject, "tiles");
    assert_at(receiver.decoder.frame.events.items->at_px, 3, 4, 0);
    assert_near(receiver.decoder.frame.events.items->strength, 0.5, 0);
    decoder_free(&receiver.decoder);
    encoder_destroy(broadcast.encoder);
}

static void assets_go_ahead_in_parts_and_outlast_scenes_and_connections(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    const struct sheet *repertoire[] = {&broadcast.sheets[0], &broadcast.sheets[2]};
    const struct image *image = broadcast.batches[0].image;
    struct screen screen = {"a", {0, 0, 9, 9}, .gamma = 2, .mask = image};
    static struct receiver receiver = {.peer.abilities = ABLE_ALL};
    broadcast.frame.repertoire = repertoire;
    broadcast.frame.repertoire_count = COUNT_OF(repertoire);
    broadcast.allowance = 5;
    assert_string_equal(show(&broadcast, &receiver, 3, 0), "SCOT NEED SHET keyPART ");
    assert_null(stock_find(&receiver.decoder.stock, image->id));
    assert_string_equal(show(&broadcast, &receiver, 3, 0), "changePART ");
    assert_memory_equal(stock_find(&receiver.decoder.stock, image->id)->image.data, image->data, image->size);
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "NEED SHET key");

    broadcast.frame.screens = &screen;
    broadcast.frame.screen_count = 1;
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "NEED SCRI change");
    screen.gamma = 2.4f;
    assert_string_equal(show(&broadcast, &receiver, 1, 0), "SCRI change");
    assert_null(receiver.decoder.frame.screens->mask->data);

    receiver.peer = (struct peer){ABLE_ALL};
    supply_note_held(&receiver.peer.supply, image->id);
    assert_string_equal(show(&broadcast, &receiver, 3, 0), "SCOT NEED SCRI SHET key");
    assert_non_null(stock_find(&receiver.decoder.stock, image->id));

    broadcast.frame.screen_count = broadcast.frame.repertoire_count = 0;
    show(&broadcast, &receiver, 3, 0);
    assert_int_equal(receiver.decoder.stock.count, 0);
    decoder_free(&receiver.decoder);
    encoder_destroy(broadcast.encoder);
}

static bool may_be_needed(enum image_encoding encoding, size_t size)
{
    static struct stock stock;
    struct buffer list = {0};
    buffer_u32(&list, 1);
    image_write_need(&(struct image){1, encoding, 1, 1, 1, .size = size}, &list);
    struct reader in = reader_over(list.data, list.size);
    stock_take_needs(&stock, &in);
    stock_free(&stock);
    buffer_free(&list);
    return !in.failed;
}

static void a_renderer_takes_the_largest_files_that_a_show_can_name(void **state)
{
    assert_true(may_be_needed(IMAGE_FILM, (size_t)64 << 30));
    assert_false(may_be_needed(IMAGE_FILM, ((size_t)64 << 30) + 1));
    assert_true(may_be_needed(IMAGE_FILE, 256 << 20));
    assert_false(may_be_needed(IMAGE_FILE, (256 << 20) + 1));
}

static void a_renderer_that_gets_masks_whole_gets_them_seldom(void **state)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    struct screen screen = {"a", {0, 0, 9, 9}, .gamma = 2, .mask = broadcast.batches[0].image};
    broadcast.frame.screens = &screen;
    broadcast.frame.screen_count = 1;
    static struct receiver plain;
    static struct receiver able = {.peer.abilities = ABLE_LOOKS};
    int wholes[2] = {0};
    for (int i = 0; i < 120; i++) {
        screen.gamma += i < 45 ? 0.01f : 0;
        wholes[0] += strstr(show(&broadcast, &plain, 3, 0), "SCRN") != NULL;
        wholes[1] += strstr(deliver(&broadcast, &able), "SCRN") != NULL;
        assert_near(plain.decoder.frame.screens->gamma, screen.gamma, 0);
        assert_non_null(stock_find(&able.decoder.stock, screen.mask->id));
    }
    /* At first, after half a second, and once more for where the fade ended. */
    assert_int_equal(wholes[0], 3);
    assert_int_equal(wholes[1], 1);
    decoder_free(&plain.decoder);
    decoder_free(&able.decoder);
    encoder_destroy(broadcast.encoder);
}

static void a_field_or_a_brush_from_a_later_release_is_passed_over(void **state)
{
    static const uint8_t fields[] = {200, 3, 1, 2, 3, 2, 1, 99, 10, 4, 0x40, 0, 0, 0, 0};
    struct batch batch = {0};
    struct reader in = reader_over(fields, sizeof fields);
    look_read(STYLE_LOOK, &batch.style, &in);
    assert_false(in.failed);
    assert_near(batch.style.swell, 2, 0);
    uint32_t zero = 0;
    const struct motion motion = {.x = {&zero}, .y = {&zero}};
    assert_false(batch_can_be_drawn(&batch, &motion));
    batch.style.brush = BRUSH_GLOW;
    assert_true(batch_can_be_drawn(&batch, &motion));
}

/* SCOT, IMAG, SHET, a key frame and a change. */
static struct buffer two_frames(void)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    struct peer peer = {0};
    struct buffer bytes = {0};
    for (int tick = 0; tick < 2; tick++) {
        broadcast_advance(&broadcast, tick);
        broadcast_send(&broadcast, &peer, &bytes);
    }
    encoder_destroy(broadcast.encoder);
    return bytes;
}

/* Takes `missing` bytes off the end of one message's body. Returns the refusal, or "". */
static struct error decode(struct buffer bytes, int cut_message, size_t missing)
{
    struct decoder decoder = {0};
    struct error error = {""};
    struct reader in = reader_over(bytes.data, bytes.size);
    for (struct envelope message; !error.text[0] && envelope_read(&in, &message);) {
        message.body.left -= cut_message-- == 0 ? missing : 0;
        decoder_take(&decoder, message, &error);
    }
    decoder_free(&decoder);
    return error;
}

/* A reader cannot tell a trailer that is cut from bytes that it does not know. */
static size_t trailer_bytes(struct envelope message)
{
    const uint8_t *trailer = memmem(message.body.at, message.length, "LOOK", 4);
    return trailer ? (size_t)(message.body.at + message.length - trailer) : 0;
}

static void a_message_that_is_cut_anywhere_is_refused(void **state)
{
    struct buffer bytes = two_frames();
    assert_string_equal(decode(bytes, 0, 0).text, "");
    struct reader in = reader_over(bytes.data, bytes.size);
    struct envelope message;
    for (int i = 0; envelope_read(&in, &message); i++)
        for (size_t missing = trailer_bytes(message) + 1; missing <= message.length; missing++)
            assert_contains(decode(bytes, i, missing).text, i == 0 ? "version" : "is damaged");
    buffer_free(&bytes);
}

static void another_protocol_or_version_is_named_and_an_unknown_message_is_skipped(void **state)
{
    struct buffer bytes = two_frames();
    envelope_end(&bytes, envelope_begin(&bytes, load_u32((const uint8_t *)"NEWS")));
    assert_string_equal(decode(bytes, 0, 0).text, "");
    bytes.data[11] = 2;
    assert_contains(decode(bytes, 0, 0).text, "version 2");
    bytes.data[0] = 'X';
    assert_contains(decode(bytes, 0, 0).text, "not a Scoot frame stream");
    buffer_free(&bytes);
}

/* Most bytes are positions, whose damage cannot be seen. The sanitizers watch over those. */
static void a_flipped_bit_is_survived_and_refused_wherever_it_breaks_the_structure(void **state)
{
    struct buffer bytes = two_frames();
    const size_t image_width = 12 + 8 + 10;
    for (size_t i = 0; i < bytes.size; i++) {
        for (int bit = 0; bit < 8; bit += 3) {
            bytes.data[i] ^= 1 << bit;
            struct error error = decode(bytes, 0, 0);
            bytes.data[i] ^= 1 << bit;
            if (i < 4 || (i >= 8 && i < 12) || (i >= image_width && i < image_width + 8))
                assert_string_not_equal(error.text, "");
        }
    }
    buffer_free(&bytes);
}

RUN_TESTS(TEST(a_sheet_arrives_with_its_style_columns_and_image),
          TEST(a_late_or_slow_receiver_gets_a_key_frame_with_velocities),
          TEST(an_image_is_sent_once_for_as_long_as_any_sheet_shows_it),
          TEST(receivers_of_any_speed_agree_through_changes_of_sheet),
          TEST(a_new_look_costs_a_few_bytes_and_an_edit_of_it_reaches_any_renderer),
          TEST(more_columns_varying_counts_and_events_arrive),
          TEST(assets_go_ahead_in_parts_and_outlast_scenes_and_connections),
          TEST(a_renderer_takes_the_largest_files_that_a_show_can_name),
          TEST(a_renderer_that_gets_masks_whole_gets_them_seldom),
          TEST(a_field_or_a_brush_from_a_later_release_is_passed_over),
          TEST(a_message_that_is_cut_anywhere_is_refused),
          TEST(another_protocol_or_version_is_named_and_an_unknown_message_is_skipped),
          TEST(a_flipped_bit_is_survived_and_refused_wherever_it_breaks_the_structure))
