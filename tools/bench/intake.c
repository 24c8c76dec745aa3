/* Each receiver drains a socket that has been filled, since no one sender could keep it busy. */
#include "server/inputs/intake.h"

#include "proto/os/net.h"
#include "proto/wire/packet_writer.h"
#include "tools/bench/bench.h"

#include <lo/lo.h>
#include <string.h>
#include <unistd.h>

enum { NODES = 40 };

struct receivers {
    struct stage stage;
    uv_loop_t loop;
    lo_server server;
    int sockets[2];
    size_t per_packet, packets;
    uint64_t our_packets, their_messages;
    float their_nodes[NODES][2];
    struct random random;
};

static void on_input(void *context, struct input *input)
{
    struct receivers *r = context;
    struct fault fault;
    r->our_packets += engine_input(r->stage.engine, input, &fault);
}

static int on_message(const char *path, const char *types, lo_arg **values, int count, lo_message message,
                      void *context)
{
    struct receivers *r = context;
    int32_t id;
    memcpy(&id, values[0], sizeof id);
    memcpy(&r->their_nodes[id % NODES][0], values[1], sizeof(float));
    memcpy(&r->their_nodes[id % NODES][1], values[2], sizeof(float));
    r->their_messages++;
    return 0;
}

static void send_to_both(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    const struct receivers *r = context;
    for (size_t i = 0; i < COUNT_OF(r->sockets); i++)
        send(r->sockets[i], data, size, 0);
}

static void fill(void *context)
{
    struct receivers *r = context;
    struct packet_writer writer = {PACKET_OSC, send_to_both, r};
    for (size_t i = 0; i < r->packets * r->per_packet; i++) {
        vec2 at = random_point(&r->random, (struct rect){0.02f * (float)(i % NODES), 0.5f, 0.01f, 0.01f});
        packet_write(&writer, "/scoot/node", "iff",
                     (union osc_value[]){{.i = (int32_t)(i % NODES)}, {.f = at.x}, {.f = at.y}});
        if (writer.count == r->per_packet)
            packet_flush(&writer);
    }
    packet_writer_free(&writer);
    r->our_packets = r->their_messages = 0;
}

static void drain_ours(void *context)
{
    struct receivers *r = context;
    for (size_t turn = 0; r->our_packets < r->packets && turn < r->packets; turn++)
        uv_run(&r->loop, UV_RUN_NOWAIT);
}

static void drain_theirs(void *context)
{
    struct receivers *r = context;
    for (size_t i = 0; i < r->packets; i++)
        lo_server_recv_noblock(r->server, 0);
}

static void check_nodes(struct receivers *r, const char *work)
{
    engine_tick(r->stage.engine);
    const struct nodes *nodes = &r->stage.engine->tracker.nodes;
    must_agree(nodes->visible == NODES, work);
    for (const struct node *node = nodes->slots; node < nodes->slots + NODES; node++)
        must_agree(vec2_distance(node->raw_px, (vec2){1920 * r->their_nodes[node->id][0],
                                                      1080 * r->their_nodes[node->id][1]}) < 0.01f,
                   work);
}

static void race_osc(struct receivers *r, size_t per_packet, size_t packets, const char *work)
{
    r->per_packet = per_packet;
    r->packets = packets;
    struct contender contenders[] = {{drain_ours, r}, {drain_theirs, r}};
    race(contenders, 2, 500, fill, r);
    must_agree(r->our_packets == packets && r->their_messages == packets * per_packet, work);
    check_nodes(r, work);
    report(work, contenders[1].median_ns / contenders[0].median_ns, "x as fast", AT_LEAST, 1.5);
}

void bench_intake(void)
{
    static struct receivers r;
    struct error error;
    struct port port;
    stage_open(&r.stage, 0, " ");
    uv_loop_init(&r.loop);
    struct intake *intake = intake_create(&r.loop, on_input, &r);
    must_agree(port_bind(&port, "OSC", (struct optional_host){0}, 0, true, &error), error.text);
    intake_listen(intake, &port, PACKET_OSC, 0);
    r.server = lo_server_new(NULL, NULL);
    lo_server_add_method(r.server, "/scoot/node", "iff", on_message, &r);
    r.sockets[0] = net_connect(&(struct endpoint){"127.0.0.1", port.number}, SOCK_DGRAM, &error);
    r.sockets[1] = net_connect(&(struct endpoint){"127.0.0.1", (uint16_t)lo_server_get_port(r.server)},
                               SOCK_DGRAM, &error);

    race_osc(&r, 1, 200, "OSC, socket to node table: against lo_server");
    race_osc(&r, NODES, 40, "The same in bundles of 40");

    close(r.sockets[0]);
    close(r.sockets[1]);
    lo_server_free(r.server);
    port_close(&port);
    intake_destroy(intake);
    uv_run(&r.loop, UV_RUN_DEFAULT);
    uv_loop_close(&r.loop);
    stage_close(&r.stage);
}
