/* A show file, and in a second part its images. A show that is accepted must run, and a renderer must accept
 * its frames. */
#include "proto/stream/decoder.h"
#include "proto/stream/encoder.h"
#include "tests/fuzz/fuzz.h"

enum { TICKS = 4 };

static void decode(void *context, struct chunk *chunk)
{
    struct reader in = reader_over(chunk->bytes.data, chunk->bytes.size);
    struct envelope envelope;
    struct error error;
    bool is_accepted = envelope_read(&in, &envelope) && decoder_take(context, envelope, &error);
    assert(is_accepted);
}

static void visit(struct engine *engine)
{
    char text[80];
    int size =
        snprintf(text, sizeof text, "<frame><node id='1' x='0.5%d' y='0.5'/></frame>", (int)engine->tick);
    struct input input = {.packet = {PACKET_XML, {HOST_LOOPBACK}, (const uint8_t *)text, (size_t)size}};
    engine_input(engine, &input, &(struct fault){0});
}

static void run(struct engine *engine)
{
    static struct decoder decoder;
    struct encoder *encoder = encoder_create();
    struct peer peer = {0};
    while (engine->tick < TICKS) {
        visit(engine);
        engine_tick(engine);
        fuzz_check_nodes(engine);
        struct frame frame = engine_frame(engine);
        encoder_advance(encoder, &frame);
        encoder_send(encoder, &peer, (struct sink){decode, &decoder});
    }
    encoder_destroy(encoder);
    decoder_free(&decoder);
    engine_destroy(engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct reader in = reader_over(data, size);
    struct reader xml = in;
    fuzz_next_part(&in, &xml);
    struct show *show = fuzz_read_show(xml, in);
    struct error error;
    if (show && fuzz_is_small(show))
        run(engine_create(show, (struct engine_config){simd_widest()}, &error));
    else if (show)
        show_release(show);
    return 0;
}
