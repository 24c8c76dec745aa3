/* Packets from several trackers and controllers into a small engine. Each part is one packet. */
#include "tests/fuzz/fuzz.h"

enum { MAX_PACKETS = 64, MAX_TICKS = 400 };

static const char SHOW[] =
    "<show><stage width='320' height='180'/><nodes max='4' merge='40'/>"
    "<source name='maps' from='127.0.0.2' repeats='3' coast='0.2' predict='0.05'>"
    "<map address='/points' args='x y ...'/><map address='/planar' args='x... y...' skip='1'/>"
    "<map address='/blob/{id}' args='x _ y on'/><map address='/*/x{id}' args='x'/>"
    "<map address='/*/y{id}' args='y'/><map element='blob'/><range x='1 0' swap='yes'/></source>"
    "<source name='camera' from='127.0.0.3' match='60' confirm='0.05' coast='0.1'>"
    "<point from='0 0' to='0 0'/><point from='1 0' to='320 20'/><point from='1 1' to='280 180'/>"
    "<point from='0 1' to='30 160'/><exclude points='0,0 40,0 40,40'/></source>"
    "<zone name='door' points='0,0 160,0 160,180 0,180' dwell='0.1'/>"
    "<source from='127.0.0.1' bodies='yes'/><variable name='v'/>"
    "<on event='trigger' name='t'><add variable='v'/><next/></on>"
    "<scene name='a'><flinch count='4'/><bodies/></scene><scene name='b'/></show>";

static void deliver(struct engine *engine, uint8_t choice, struct reader bytes)
{
    const uint8_t host[] = {127, 0, 0, (uint8_t)(1 + (choice >> FUZZ_HOST_SHIFT & 3))};
    uint8_t *copy = fuzz_exact_copy(bytes.at, bytes.left);
    struct input input = {.kind = INPUT_PACKET,
                          .early_us = choice * INT64_C(60),
                          .packet = {(choice & FUZZ_FORMAT_MASK) % (PACKET_JSON + 1),
                                     {host_from_ipv4(host), choice >> FUZZ_PORT_SHIFT},
                                     copy,
                                     bytes.left}};
    struct fault fault = {0};
    bool is_explained = !fuzz_stays_small(engine, &input.packet) || engine_input(engine, &input, &fault) ||
                        fault.cause.text[0];
    assert(is_explained);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct show *show = fuzz_read_show(reader_over(SHOW, sizeof SHOW - 1), (struct reader){0});
    assert(show);
    struct engine *engine = engine_create(show, (struct engine_config){simd_widest()}, &error);
    struct reader in = reader_over(data, size);
    struct reader part;
    for (int packets = 0; packets < MAX_PACKETS && fuzz_next_part(&in, &part); packets++) {
        uint8_t choice = reader_u8(&part);
        int ticks = reader_u8(&part);
        deliver(engine, choice, part);
        for (; ticks > 0 && engine->tick < MAX_TICKS; ticks--) {
            engine_tick(engine);
            fuzz_check_nodes(engine);
        }
    }
    engine_destroy(engine);
    return 0;
}
