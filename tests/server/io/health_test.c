#include "server/io/health.h"
#include "tests/support/rig.h"

static const char *reasons_after(struct rig *rig, int ticks)
{
    static struct health health;
    static struct buffer text;
    rig_tick(rig, ticks);
    health_assess(&health, rig->engine,
                  &(struct surroundings){3333, 3334, .is_loopback_only = true, .renderers = 1});
    text.size = 0;
    for (size_t i = 0; i < health.reasons.count; i++)
        buffer_printf(&text, "%s\n", health.reasons.items[i].text);
    return buffer_text(&text);
}

static void each_cause_is_named_with_its_cure(void **state)
{
    struct rig *rig = rig_start("<nodes max='1'/><scene/>");
    assert_contains(reasons_after(rig, 1), "loopback, for this machine only; --bind 0.0.0.0");
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    assert_string_equal(reasons_after(rig, 1), "");
    rig_osc(rig, "/scoot/node", "iff", 2, 0.5, 0.5);
    assert_contains(reasons_after(rig, 1), "All 1 slots are full");
    assert_contains(reasons_after(rig, 240), "127.0.0.1 has been silent for 4 s");
    assert_contains(reasons_after(rig, 3600), "127.0.0.1 has been silent for 64 s");

    for (int i = 0; i < 16; i++)
        rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    assert_contains(reasons_after(rig, 1), "repeats=\"off\"");
    rig_osc(rig, "/scoot/nodes", "iiii", 20, 200, 300, 10);
    assert_contains(reasons_after(rig, 1), "<range x=\"0.5 300\" y=\"0.5 200\"/>");
}

static void one_silent_source_among_others_is_named(void **state)
{
    struct rig *rig = rig_start(
        "<source name='north' from='10.0.0.1'/><source name='shy' from='10.0.0.2' silence='off'/><scene/>");
    rig_tick(rig, 600);
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    const char *reasons = reasons_after(rig, 1);
    assert_contains(reasons, "north has been silent");
    assert_null(strstr(reasons, "shy"));
}

static void send_unmapped(struct rig *rig, int kind)
{
    if (kind == 0)
        rig_osc(rig, "/points", "ffff", 0.25, 0.75, 0.5, 0.5);
    else if (kind == 1)
        rig_osc(rig, "/a&\"b", "iff", 3, 0.25, 0.75);
    else if (kind == 2)
        rig_osc(rig, "/cam2/blob/7", "ff", 0.25, 0.75);
    else
        rig_xml(rig, "<frame n='1'><blob trackId='4' area='9' cx='0.25' cy='0.75'/></frame>");
}

static void the_map_that_is_suggested_takes_the_message(void **state)
{
    static const char *const shown[] = {"/points 0.25 0.75 0.5 0.5", "/a&\"b 3 0.25 0.75", "/cam2/blob/{id}",
                                        "blob trackId=4"};
    for (int kind = 0; kind < 4; kind++) {
        struct rig *rig = rig_start("<scene/>");
        send_unmapped(rig, kind);
        const char *reasons = reasons_after(rig, 1);
        assert_contains(reasons, shown[kind]);
        assert_int_equal(rig->engine->tracker.senders[0]->counts.ignored, 1);

        rig = rig_start("%s<scene/>", strstr(reasons, "<source>"));
        send_unmapped(rig, kind);
        rig_tick(rig, 1);
        assert_at(rig->engine->visitors.items[0].position_px, 480, 810, 0);
    }
}

RUN_TESTS(TEST(each_cause_is_named_with_its_cure), TEST(one_silent_source_among_others_is_named),
          TEST(the_map_that_is_suggested_takes_the_message))
