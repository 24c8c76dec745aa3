#include "proto/wire/framer.h"
#include "tests/support/rig.h"
#include "tests/support/transcript.h"

static void augmenta_and_tsps_enter_move_and_leave(void **state)
{
    static const struct {
        const char *update, *leave, *types;
        int id, x;
    } cases[] = {
        {"/au/personUpdated", "/au/personWillLeave/", "iiiffffff", 0, 3},
        {"/object/update", "/object/leave", "iiiffffff", 1, 4},
        {"/TSPS/personUpdated/", "/TSPS/personWillLeave/", "iiiffffff", 0, 3},
        {"TSPS/personMoved/", "TSPS/personWillLeave/", "iifffffff", 0, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_start("<scene/>");
        union osc_value values[9] = {{.i = 7}, {.i = 7}};
        values[cases[i].id].i = 42;
        values[cases[i].x].f = 0.25f;
        values[cases[i].x + 1].f = 0.75f;
        for (int repeat = 0; repeat < 30; repeat++) {
            packet_write(&rig->writer, cases[i].update, cases[i].types, values);
            assert_true(rig_flush(rig));
        }
        rig_osc(rig, "/object/update/extra", "iiiffff", 1, 43, 0, 0.5, 0.5, 0.5, 0.5);
        rig_tick(rig, 1);
        assert_int_equal(rig_visible(rig), 1);
        assert_at(rig_node(rig, 42)->position_px, 480, 810, 0);
        packet_write(&rig->writer, cases[i].leave, cases[i].types, values);
        rig_flush(rig);
        assert_null(rig_node(rig, 42));
    }
}

static bool json(struct rig *rig, const char *text)
{
    bool was_accepted = rig_bytes(rig, PACKET_JSON, text, strlen(text) + 1);
    rig_tick(rig, 1);
    return was_accepted;
}

static void openptrack_moves_by_frames_and_removes_by_heartbeats(void **state)
{
    struct rig *rig = rig_start("<source><range x='-4 4' y='2 -2'/></source><scene/>");
    json(rig, "{\"people_tracks\":[{\"id\":17,\"x\":-2,\"y\":1},{\"id\":18,\"x\":0,\"y\":0}],\"header\":{"
              "\"seq\":910,\"frame_id\":\"world\"}}");
    json(rig,
         "{\"header\":{\"seq\":909,\"frame_id\":\"/world\"},\"tracks\":[{\"id\":17,\"x\":-1.9,\"y\":1}]}");
    json(rig, "{\"header\":{\"seq\":911,\"frame_id\":\"world\"},\"people_tracks\":[]}");
    assert_int_equal(rig_visible(rig), 2);
    assert_at(rig_node(rig, 17)->raw_px, 480, 270, 0);
    json(rig, "{\"header\":{\"seq\":900,\"frame_id\":\"heartbeat\"},\"alive_IDs\":[17,19],\"max_ID\":19}");
    assert_int_equal(rig_visible(rig), 1);
    assert_false(json(rig, "{\"people_tracks\":[{\"id\":1"));
    assert_int_equal(rig->fault.kind, FAULT_MALFORMED_JSON);
}

static void one_id_in_two_tuio_profiles_is_one_node(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    static const char *const profiles[] = {"/tuio/25Dcur", "/tuio/3Dblb"};
    for (int i = 0; i < 2; i++) {
        rig_add(rig, profiles[i], "si", "alive", 5);
        rig_add(rig, profiles[i], "sifff", "set", 5, 0.25 + 0.01 * i, 0.75, 0.0);
        rig_osc(rig, profiles[i], "si", "fseq", 1);
    }
    rig_tick(rig, 1);
    assert_at(rig_node(rig, 5)->raw_px, 480, 810, 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rig_visible(rig), 1);
        rig_add(rig, profiles[i], "s", "alive");
        rig_osc(rig, profiles[i], "si", "fseq", 2);
        rig_tick(rig, 1);
    }
    assert_int_equal(rig_visible(rig), 0);
}

static struct rig *mapped(const char *maps)
{
    return rig_start("<source>%s<range x='0 320' y='0 240'/></source><scene/>", maps);
}

static void assert_two(struct rig *rig, int64_t first, int64_t second)
{
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 2);
    assert_at(rig_node(rig, first)->raw_px, 480, 270, 0);
    assert_at(rig_node(rig, second)->raw_px, 960, 810, 0);
}

static void a_map_takes_every_layout(void **state)
{
    struct rig *rig = mapped("<map address='/points' args='x y ...'/>");
    rig_osc(rig, "/points/", "ffii", 80.0, 60.0, 160, 180);
    assert_two(rig, 0, 1);

    rig = mapped("<map address='/points' args='x... y...' skip='1'/>");
    rig_osc(rig, "points", "iiiii", 2, 80, 160, 60, 180);
    assert_two(rig, 0, 1);

    rig = mapped("<map address='/node' args='id _ y x ...'/>");
    rig_osc(rig, "/node", "fsiiisii", 3.0, "a", 60, 80, 9, "b", 180, 160);
    assert_two(rig, 3, 9);

    rig = mapped("<map address='/*/xy{id}' args='x y'/><map address='/*/xy{id}/z' args='on'/>");
    rig_osc(rig, "/1/xy7", "ii", 80, 60);
    rig_osc(rig, "/1/xy12", "ii", 160, 180);
    assert_two(rig, 7, 12);
    rig_osc(rig, "/1/xy7/z", "f", 0.0);
    assert_null(rig_node(rig, 7));

    rig = mapped("<map element='blob' id='n' x='cx' y='cy'/>");
    rig_xml(rig, "<frame><blob n='4' cx='80' cy='60'/><blob n='5' cx='160' cy='180,0'/></frame>");
    assert_two(rig, 4, 5);
}

static void x_and_y_may_come_apart_and_count_as_one_sample(void **state)
{
    struct rig *rig =
        mapped("<map address='/p{id}/hand:tx' args='x'/><map address='/p{id}/hand:ty' args='y'/>");
    rig_osc(rig, "/p1/hand:tx", "ii", 5, 80);
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
    /* Were each half a sample, y would be a repeat each time, and there would be twice as many. */
    for (int sample = 0; sample < 15; sample++) {
        rig_osc(rig, "/p1/hand:ty", "i", 60);
        rig_osc(rig, "/p1/hand:tx", "i", 80);
        rig_tick(rig, 1);
    }
    assert_at(rig_node(rig, 1)->raw_px, 480, 270, 0);
}

static void points_without_ids_keep_their_visitors_as_they_cross(void **state)
{
    struct rig *rig =
        rig_start("<source match='100'><map address='/blobs' args='x y ...'/></source><scene/>");
    for (int frame = 0; frame <= 40; frame++) {
        double a = 0.3 + 0.01 * frame;
        double b = 0.705 - 0.01 * frame;
        rig_osc(rig, "/blobs", "ffff", frame % 2 ? b : a, frame % 2 ? 0.505 : 0.5, frame % 2 ? a : b,
                frame % 2 ? 0.5 : 0.505);
        rig_tick(rig, 2);
    }
    assert_int_equal(rig->engine->tracker.nodes.entered, 2);
    assert_at(rig_node(rig, 1)->raw_px, 0.7 * 1920, 540, 1e-3);
    rig_osc(rig, "/blobs", "");
    assert_null(rig_node(rig, 1));
}

static void a_mistaken_map_is_refused(void **state)
{
    assert_contains(refusal_of("<source><map address='/a' args='x z'/></source><scene/>"), "not \"z\"");
    assert_contains(refusal_of("<source><map address='/a' args='x ...'/></source><scene/>"), "both x and y");
    assert_contains(refusal_of("<source><map/></source><scene/>"), "either an address");
}

static void a_mapped_message_that_ends_before_its_position_is_an_empty_room(void **state)
{
    static const char *const maps[] = {"args='on x y'", "args='x y' skip='1'", "args='x y ...' skip='1'",
                                       "args='_ x y'"};
    for (size_t i = 0; i < 2 * COUNT_OF(maps); i++) {
        struct rig *rig = rig_start("<source><map address='/pose' %s/></source><scene/>", maps[i / 2]);
        assert_true(rig_osc(rig, "/pose", "iff", 1, 0.5, 0.5));
        assert_int_equal(engine_census(rig->engine).visible, 1);
        assert_true(rig_osc(rig, "/pose", i % 2 ? "i" : "", 0));
        assert_int_equal(engine_census(rig->engine).visible, 0);
        assert_false(rig_osc(rig, "/pose", "if", 1, 0.5));
    }
    struct rig *rig = rig_start("<source><map address='/blob' args='id x y'/></source><scene/>");
    for (int id = 1; id <= 3; id++)
        rig_osc(rig, "/blob", "iff", id, 0.25 * id, 0.5);
    assert_true(rig_osc(rig, "/blob", "i", 2));
    assert_int_equal(engine_census(rig->engine).visible, 2);
    assert_true(rig_osc(rig, "/blob", ""));
    assert_int_equal(engine_census(rig->engine).visible, 0);
}

static void on_json(void *rig, enum packet_format format, const uint8_t *data, size_t size)
{
    assert_true(rig_bytes(rig, format, data, size));
}

static void send_datagram(struct rig *rig, const char *text)
{
    framer_datagram(&(struct framer){PACKET_OSC, on_json, NULL, rig}, (const uint8_t *)text, strlen(text));
    rig_tick(rig, 1);
}

static void json_may_be_nested_and_followed_by_more(void **state)
{
    struct rig *rig = rig_start("<source><map element='touch'/></source><scene/>");
    send_datagram(rig, "{\"sensordata\":{\"touch\":[{\"x\":0.25,\"y\":0.75}]}}\r\n;junk");
    assert_at(rig->engine->visitors.items[0].position_px, 480, 810, 0);
    send_datagram(rig, "{\"sensordata\":{\"touch\":[]}}");
    assert_int_equal(rig_visible(rig), 0);
    send_datagram(rig, "{\"touch\":{\"id\":7,\"x\":0,\"y\":0}}\n{\"touch\":{\"id\":8,\"x\":1,\"y\":1}}");
    assert_at(rig_node(rig, 7)->raw_px, 0, 0, 0);
    assert_at(rig_node(rig, 8)->raw_px, 1920, 1080, 0);
}

static void an_unknown_type_tag_costs_only_its_message(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    assert_true(rig_bytes(rig, PACKET_OSC,
                          BYTES("#bundle\0\0\0\0\0\0\0\0\1"
                                "\0\0\0\x10/a\0\0,iZ\0\0\0\0\7????"
                                "\0\0\0\x20/scoot/node\0,iii\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1")));
    assert_at(rig_node(rig, 3)->raw_px, 1920, 1080, 0);
}

RUN_TESTS(TEST(a_mapped_message_that_ends_before_its_position_is_an_empty_room),
          TEST(json_may_be_nested_and_followed_by_more), TEST(an_unknown_type_tag_costs_only_its_message),
          TEST(augmenta_and_tsps_enter_move_and_leave),
          TEST(openptrack_moves_by_frames_and_removes_by_heartbeats),
          TEST(one_id_in_two_tuio_profiles_is_one_node), TEST(a_map_takes_every_layout),
          TEST(x_and_y_may_come_apart_and_count_as_one_sample),
          TEST(points_without_ids_keep_their_visitors_as_they_cross), TEST(a_mistaken_map_is_refused))
