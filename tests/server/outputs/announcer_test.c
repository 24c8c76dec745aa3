#include "server/outputs/announcer.h"
#include "tests/support/rig.h"
#include "tools/feed/voice.h"

static struct announcer announcer;
static struct buffer heard; /* a line for each message, with its type tags */
static int balance;         /* enters less leaves */

static void on_announcement(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    static struct packet packet;
    struct fault fault;
    assert_in_range(size, 1, 1472);
    assert_true(packet_decode(&packet, format, data, size, &fault));
    for (const struct message *m = packet.messages; m < packet.messages + packet.count; m++) {
        balance += (strcmp(m->address, "/scoot/visitor/enter") == 0) -
                   (strcmp(m->address, "/scoot/visitor/leave") == 0);
        if (!context)
            continue;
        const char *tags = m->address + (strlen(m->address) + 4) / 4 * 4;
        buffer_printf(&heard, "%s %s", m->address, tags);
        for (size_t i = 0; i < m->count; i++) {
            if (m->arguments[i].text)
                buffer_printf(&heard, " %s", m->arguments[i].text);
            else
                buffer_printf(&heard, " %.3g", m->arguments[i].number);
        }
        buffer_printf(&heard, "\n");
    }
}

static void listen_to(const struct rig *rig, bool keeps_lines)
{
    packet_writer_free(&announcer.writer);
    announcer_init(&announcer, (const struct show_send *)rig->engine->show->sends.items[0]);
    announcer.writer = (struct packet_writer){PACKET_OSC, on_announcement, keeps_lines ? &heard : NULL};
    balance = 0;
}

static const char *after_ticks(struct rig *rig, int ticks)
{
    heard.size = 0;
    for (int i = 0; i < ticks; i++) {
        rig_tick(rig, 1);
        announcer_write(&announcer, rig->engine);
    }
    return buffer_text(&heard);
}

static const char *standing_at(struct rig *rig, double x_px, int ticks)
{
    rig_osc(rig, "/scoot/node", "iff", 7, x_px / 1000, 0.25);
    return after_ticks(rig, ticks);
}

static void a_visit_is_told_with_fixed_types(void **state)
{
    struct rig *rig =
        rig_start("<stage width='1000' height='1000'/><source timeout='3'/><send to='9000'/><scene name='a'/>"
                  "<zone name='door' points='0,0 400,0 400,300 0,300' dwell='1'/>");
    listen_to(rig, true);
    assert_string_equal(
        standing_at(rig, 390, 1),
        "/scoot/scene ,s a\n/scoot/visitor/enter ,iiff 0 1 0.39 0.25\n/scoot/zone/door/enter ,ii 0 1\n"
        "/scoot/count ,i 1\n/scoot/zone/door/count ,i 1\n/scoot/visitor/move ,iiffff 0 1 0.39 0.25 0 0\n");
    const char *on_the_edge = standing_at(rig, 415, 60);
    assert_null(strstr(on_the_edge, "leave"));
    assert_contains(on_the_edge, "/scoot/zone/door/dwell ,iif 0 1 1\n");
    assert_contains(on_the_edge, "/scoot/count ,i 1\n/scoot/zone/door/count ,i 1\n");
    assert_contains(standing_at(rig, 430, 60), "/scoot/zone/door/leave ,iif 0 1 1.");
    assert_contains(after_ticks(rig, 121), "/scoot/visitor/leave ,ii 0 1\n/scoot/count ,i 0\n");
}

static void a_zone_that_is_removed_is_left_by_all(void **state)
{
    struct rig *rig = rig_start("<stage width='1000' height='1000'/><send to='9000'/><scene/>"
                                "<zone name='door' points='0,0 400,0 400,300 0,300'/>");
    listen_to(rig, true);
    standing_at(rig, 100, 30);
    assert_true(rig_osc(rig, "/scoot/remove", "s", "/scoot/zones/door"));
    assert_true(rig_osc(rig, "/scoot/nodes/merge", "i", 9));
    assert_contains(after_ticks(rig, 1),
                    "/scoot/zone/door/leave ,iif 0 1 0.5\n/scoot/zone/door/count ,i 0\n");
    assert_null(strstr(after_ticks(rig, 60), "door"));
}

static void a_struck_sphere_is_told(void **state)
{
    struct rig *rig = rig_start("<stage width='1000' height='1000'/><send to='9000'/><scene><wells "
                                "name='bell'><object at='500 250'/></wells></scene>");
    listen_to(rig, true);
    standing_at(rig, 400, 1);
    assert_contains(standing_at(rig, 600, 30), "/scoot/hit ,sfff bell 0.5 0.25 ");
}

static void the_most_visitors_fit_packets_of_one_mtu_in_both_formats(void **state)
{
    static const char *const expected[][2] = {{"events", "/scoot/visitor/move ,iiffff 255 256 0.5 0.25 0 0"},
                                              {"tuio", "/tuio/2Dcur ,sifffff set 256 0.5 0.25 0 0 0"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        struct rig *rig = rig_start("<nodes max='256'/><send to='9000' as='%s'/><scene/>", expected[i][0]);
        listen_to(rig, true);
        for (int id = 0; id < 256; id++)
            rig_osc(rig, "/scoot/node", "iff", id, 0.5, 0.25);
        assert_contains(after_ticks(rig, 1), expected[i][1]);
    }
}

static void on_tracker_packet(void *rig, enum packet_format format, const uint8_t *data, size_t size)
{
    rig_bytes(rig, format, data, size);
}

static void under_every_fault_enters_less_leaves_is_who_is_visible(void **state)
{
    static const char *const formats[] = {"tuio",    "tuio2",    "osc",       "xml",  "flosc",     "ccv",
                                          "eyesweb", "augmenta", "augmenta2", "tsps", "openptrack"};
    static const char *const sources[] = {"", "confirm='0.1' coast='0.4' predict='0.05'",
                                          "match='150' coast='0.2'"};
    for (uint64_t seed = 0; seed < COUNT_OF(formats) * COUNT_OF(sources); seed++) {
        struct rig *rig =
            rig_start("<nodes max='12' merge='%d'/><source %s/><send to='9000' rate='1'/><scene/>",
                      seed % 2 ? 60 : 0, sources[seed % COUNT_OF(sources)]);
        listen_to(rig, false);
        struct error error;
        struct voice voices[2];
        struct positions positions = {0};
        struct feed *feed = feed_from_pattern("walk", 8, seed, (vec2){1920, 1080}, &error);
        for (int i = 0; i < 2; i++) {
            assert_true(voice_init(&voices[i], formats[(seed + 4 * (uint64_t)i) % COUNT_OF(formats)],
                                   on_tracker_packet, rig, &error));
            assert_true(faults_choose(&voices[i].faults, "all", 2 * seed + (uint64_t)i, &error));
        }
        for (int tick = 0; tick < 1800; tick++) {
            positions.count = 0;
            feed->look(feed, tick / 60.0, &positions);
            rig->from.host.bytes[15] = 1 + tick % 2;
            voice_say(&voices[tick % 2], &positions);
            after_ticks(rig, 1);
            const struct nodes *nodes = &rig->engine->tracker.nodes;
            assert_int_equal(balance, rig_visible(rig));
            assert_int_equal(nodes->entered - nodes->left, rig_visible(rig));
            for (int i = 0; i < rig_visible(rig); i++)
                assert_at(rig->engine->visitors.items[i].position_px, 960, 540, 2e4);
        }
        assert_true(rig->engine->tracker.nodes.entered >= 8 && rig->engine->tracker.rejected > 0);

        /* The trackers die without a word. */
        after_ticks(rig, 6 * 60);
        assert_int_equal(balance, 0);
        assert_int_equal(rig->engine->tracker.nodes.waiting, 0);
        after_ticks(rig, 30 * 60);
        assert_int_equal(rig->engine->tracker.roster.count, 0);
        voice_free(&voices[0]);
        voice_free(&voices[1]);
        feed->destroy(feed);
        free(positions.items);
    }
}

RUN_TESTS(TEST(a_visit_is_told_with_fixed_types), TEST(a_zone_that_is_removed_is_left_by_all),
          TEST(a_struck_sphere_is_told), TEST(the_most_visitors_fit_packets_of_one_mtu_in_both_formats),
          TEST(under_every_fault_enters_less_leaves_is_who_is_visible))
