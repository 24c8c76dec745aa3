#include "tests/support/broadcast.h"

static const uint8_t PIXELS[] = {1, 2, 3, 4, 5, 6, 7, 8};
static const struct image IMAGE = {
    .id = 100, .width = 2, .height = 1, .orientation = 1, .data = PIXELS, .size = sizeof PIXELS};
static const float HOME_X[BROADCAST_POINTS] = {10.5f, -3};
static const float HOME_Y[BROADCAST_POINTS] = {20.125f, 4};
static const float SCALE[BROADCAST_POINTS] = {1.5f, 0.25f};
static const uint32_t COLOR[BROADCAST_POINTS] = {0xff8000ff, 0x00000001};

void broadcast_start(struct broadcast *broadcast)
{
    *broadcast = (struct broadcast){
        .encoder = encoder_create(),
        .frame = {.stage_px = {1920, 1080},
                  .brightness = 1,
                  .nodes = {MAX_NODES, broadcast->x, broadcast->y, broadcast->level},
                  .sheets = {broadcast->sheets},
                  .opacity = {1, 0.5f},
                  .sheet_count = 1},
    };
    for (size_t i = 0; i < BROADCAST_SHEETS; i++) {
        broadcast->batches[i] = (struct batch){.points = {BROADCAST_POINTS, broadcast->x, broadcast->y},
                                               .image = i < 2 ? &IMAGE : NULL,
                                               .home_x = HOME_X,
                                               .home_y = HOME_Y,
                                               .scale = SCALE,
                                               .color = COLOR};
        broadcast->sheets[i] = (struct sheet){
            .id = i + 1, .lineage = i + 1, .batches = &broadcast->batches[i], .batch_count = 1};
    }
}

vec2 broadcast_point(size_t i, int64_t tick)
{
    double angle = 0.1 * (double)tick + (double)i;
    return (vec2){(float)(960 + 500 * cos(angle)), (float)(540 + 500 * sin(angle))};
}

bool broadcast_advance(struct broadcast *broadcast, int64_t tick)
{
    for (size_t i = 0; i < BROADCAST_POINTS; i++) {
        broadcast->x[i] = broadcast_point(i, tick).x;
        broadcast->y[i] = broadcast_point(i, tick).y;
    }
    broadcast->frame.tick = tick;
    return encoder_advance(broadcast->encoder, &broadcast->frame);
}

static void append(void *out, struct chunk *chunk)
{
    buffer_bytes(out, chunk->bytes.data, chunk->bytes.size);
}

void broadcast_send(struct broadcast *broadcast, struct peer *peer, struct buffer *out)
{
    encoder_send(broadcast->encoder, peer, (struct sink){append, out});
    encoder_send_assets(broadcast->encoder, peer, broadcast->allowance, (struct sink){append, out});
}
