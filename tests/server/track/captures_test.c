#include "proto/base/text.h"
#include "proto/wire/framer.h"
#include "tests/support/rig.h"
#include "tests/support/websocket_server.h"

#include <unistd.h>

/* The fullest moment of a capture: how many nodes there were, and where each id last was. */
static struct {
    int most;
    vec2 last[40];
} seen;

static void on_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct rig *rig = context;
    rig_bytes(rig, format, data, size);
    rig_tick(rig, 1);
    seen.most = rig_visible(rig) > seen.most ? rig_visible(rig) : seen.most;
    for (int id = 0; id < 40; id++)
        if (rig_node(rig, id))
            seen.last[id] = rig_node(rig, id)->raw_px;
}

static void on_fault(void *context, const struct fault *fault)
{
    fail_msg("%s", fault->cause.text);
}

static void on_input(void *context, struct input *input)
{
    if (input->kind == INPUT_HANG_UP)
        return;
    assert_int_equal(input->kind, INPUT_PACKET);
    on_packet(context, input->packet.format, input->packet.data, input->packet.size);
}

/* The capture's own greeting answers another key. */
static void serve_as_websocket(struct rig *rig, const struct buffer *capture)
{
    const uint8_t *messages = (const uint8_t *)memmem(capture->data, capture->size, "\r\n\r\n", 4) + 4;
    const struct dialer *dialer = websocket_server_start(60, on_input, rig);
    int fd = websocket_server_answer(NULL);
    websocket_server_send(fd, messages, (size_t)(capture->data + capture->size - messages));
    close(fd);
    while (!dialer->problem.text[0])
        websocket_server_turn();
    websocket_server_stop();
}

static struct rig *play(const char *name, const char *source)
{
    struct buffer file = read_whole_file(sample_path(name));
    struct rig *rig = rig_start("<stage width='1000' height='1000'/><source>%s</source><scene/>", source);
    struct framer framer = {PACKET_OSC, on_packet, on_fault, rig};
    struct buffer packet = {0};
    memset(&seen, 0, sizeof seen);
    if (strstr(name, "websocket"))
        serve_as_websocket(rig, &file);
    else if (strstr(name, ".bin"))
        framer_feed(&framer, file.data, file.size, 0);
    else
        for (const char *text = buffer_text(&file); next_hex_packet(&text, &packet);)
            on_packet(rig, PACKET_OSC, packet.data, packet.size);
    framer_free(&framer);
    buffer_free(&packet);
    buffer_free(&file);
    return rig;
}

static void assert_all_came_and_went(const struct rig *rig, int count)
{
    assert_int_equal(seen.most, count);
    assert_int_equal(rig->engine->tracker.nodes.entered, count);
    assert_int_equal(rig->engine->tracker.nodes.left, count);
    assert_int_equal(rig->engine->tracker.rejected + rig->engine->tracker.ignored, 0);
}

static void the_small_tuio_scene_is_the_same_on_every_transport(void **state)
{
    static const char *const names[] = {"wire/tuio11_ref_small.hex", "wire/tuio11_ref_tcp_stream.bin",
                                        "wire/tuio11_ref_websocket_stream.bin",
                                        "wire/flosc_tuio11_stream.bin"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_all_came_and_went(play(names[i], ""), 4);
        assert_at(seen.last[0], 300, 500, 1e-3);
        assert_at(seen.last[1], 700, 200, 1e-3);
        assert_at(seen.last[2], 550, 250, 1e-3);
        assert_at(seen.last[3], 600, 700, 1e-3);
    }
}

static void tuio2_tokens_and_their_bounds_are_one_node(void **state)
{
    assert_all_came_and_went(play("wire/tuio20_ref_small.hex", ""), 3);
    assert_at(seen.last[0], 300, 500, 1e-3);
    assert_at(seen.last[1], 500, 250, 1e-3);
    assert_at(seen.last[2], 625, 750, 1e-3);
}

static void frames_split_over_packets_give_forty_nodes(void **state)
{
    assert_all_came_and_went(play("wire/tuio11_ref_40cursors_mtu1500.hex", ""), 40);
    assert_all_came_and_went(play("wire/tuio20_ref_40pointers_mtu1500.hex", ""), 40);
    assert_at(seen.last[1], 200, 100, 1e-3);
}

static void mapped_captures_give_their_nodes(void **state)
{
    static const char slot[] = "<map address='/node' args='id x y'/><range x='0 320' y='0 241'/>";
    play("wire/flosc_80floats_stream.bin",
         "<map address='/points' args='x y ...'/><range x='0 320' y='0 240'/>");
    assert_int_equal(seen.most, 40);
    assert_at(seen.last[1], 55000.0 / 320, 20000.0 / 240, 1e-3);

    static const char *const names[] = {"wire/flosc_plain_stream.bin", "wire/flosc_timetag_stream.bin",
                                        "wire/liblo_oscsend_udp.hex", "wire/liblo_oscsend_tcp_stream.bin"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        play(names[i], slot);
        assert_int_equal(seen.most, 1);
        assert_at(seen.last[3], 500, 500, 1e-3);
    }
    play("wire/puredata_oscformat_udp.hex", "<map address='/node' args='id x y'/>");
    assert_int_equal(seen.most, 1);
    assert_at(seen.last[3], 250, 750, 0);
}

static void the_one_euro_filter_matches_its_authors_ground_truth(void **state)
{
    struct buffer file = read_whole_file(sample_path("filter/one_euro_ground_truth.csv"));
    struct one_euro filter = {0};
    int rows = 0;
    double last_s = 0;
    for (char *rest = strchr(buffer_text(&file), '\n') + 1; rest && *rest; rows++) {
        double row[4];
        assert_int_equal(text_to_numbers(strsep(&rest, "\n"), ",\r", row, 4), 4);
        if (rows == 0)
            filter.value.x = (float)row[2];
        else
            one_euro_step(&filter, (vec2){(float)row[2], 0}, (float)(row[0] - last_s), 1, 0.1f);
        assert_near(filter.value.x, row[3], 1e-4);
        last_s = row[0];
    }
    assert_true(rows > 1000);
    buffer_free(&file);
}

RUN_TESTS(TEST(the_small_tuio_scene_is_the_same_on_every_transport),
          TEST(tuio2_tokens_and_their_bounds_are_one_node), TEST(frames_split_over_packets_give_forty_nodes),
          TEST(mapped_captures_give_their_nodes), TEST(the_one_euro_filter_matches_its_authors_ground_truth))
