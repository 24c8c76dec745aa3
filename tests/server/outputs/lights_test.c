#include "tests/support/rig.h"

#include "proto/os/net.h"
#include "server/outputs/lights.h"

#include <unistd.h>

static void each_layout_has_its_levels(void **state)
{
    static const struct {
        const char *attributes;
        uint8_t levels[8];
    } cases[] = {{"color='#ff8000'", {0, 255, 128, 0}},
                 {"layout='dimmer' level='0.2'", {0, 51}},
                 {"layout='dimmer' color='#004080'", {0, 128}},
                 {"layout='rgbw' color='#ff8040'", {0, 191, 64, 0, 64}},
                 {"layout='df0grb' color='#ff8000' level='0.2'", {0, 51, 255, 0, 128, 255, 0}},
                 {"color='#0a141e' count='2'", {0, 10, 20, 30, 10, 20, 30}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig =
            rig_start("<light name='a' to='sacn:localhost' channel='2' %s/><scene/>", cases[i].attributes);
        uint8_t levels[DMX_CHANNELS] = {0};
        light_paint((const struct show_light *)engine_show(rig->engine)->lights.items[0], 1, levels);
        assert_memory_equal(levels, cases[i].levels, sizeof cases[i].levels);
    }
    assert_contains(refusal_of("<light name='a' to='sacn:localhost' channel='511'/><scene/>"),
                    "end at channel 513");
    assert_contains(refusal_of("<light name='a' to='sacn:localhost' universe='0'/><scene/>"),
                    "from 1 to 63999");
    assert_contains(refusal_of("<light name='a' to='localhost'/><scene/>"), "expected artnet:HOST");
    assert_contains(refusal_of("<light name='a' to='artnet:localhost'/><light name='b' to='artnet:localhost' "
                               "channel='3'/><scene/>"),
                    "which a has");
}

struct receiver {
    int fd;
    struct lights lights;
    int64_t now_us;
    uint8_t last[700];
    int terminations;
};

/* Returns how many packets came in so many ticks. */
static int run(struct receiver *r, struct rig *rig, int ticks)
{
    int packets = 0;
    while (ticks-- > 0) {
        rig_tick(rig, 1);
        lights_send(&r->lights, rig->engine, NULL, r->now_us += 16667);
        for (; recv(r->fd, r->last, sizeof r->last, MSG_DONTWAIT) == 638; packets++)
            r->terminations += r->last[112] == 0x40;
    }
    return packets;
}

static void it_sends_at_the_rate_of_dmx_keeps_alive_and_leaves_black(void **state)
{
    struct receiver r = {socket(AF_INET, SOCK_DGRAM, 0), .now_us = 1000000};
    union socket_address address = net_from_address((struct address){HOST_LOOPBACK});
    assert_int_equal(bind(r.fd, &address.any, sizeof address), 0);
    getsockname(r.fd, &address.any, &(socklen_t){sizeof address});
    lights_init(&r.lights, NULL);
    struct rig *rig =
        rig_start("<light name='a' to='sacn:127.0.0.1:%d'/><scene/>", net_to_address(&address.any).port);
    assert_int_equal(run(&r, rig, 30), 4);
    assert_int_equal(run(&r, rig, 480), 10);
    assert_true(rig_osc(rig, "/scoot/live/lights/a/color", "sf", "#000", 1.0));
    assert_int_equal(run(&r, rig, 30), 15);
    assert_near(r.last[126], 128, 5);

    assert_true(rig_osc(rig, "/scoot/remove", "s", "/scoot/lights/a"));
    assert_int_equal(run(&r, rig, 120), 7);
    assert_int_equal(r.last[126], 0);
    assert_int_equal(r.terminations, 3);
    assert_null(r.lights.first);
    close(r.fd);
}

RUN_TESTS(TEST(each_layout_has_its_levels), TEST(it_sends_at_the_rate_of_dmx_keeps_alive_and_leaves_black))
