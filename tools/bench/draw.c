/* 100,000 four-pixel sprites at 1080p, from a decoded frame to the last pixel. */
#include "proto/stream/encoder.h"
#include "render/cpu/painter.h"
#include "render/player/composer.h"
#include "render/player/playback.h"
#include "tools/bench/bench.h"

#include <stdio.h>

enum { WIDTH = 1920, HEIGHT = 1080, SIDE = 4 };

struct easel {
    struct stage stage;
    struct playback playback;
    struct composer composer;
    struct backend *backend;
    SDL_Renderer *bare, *ours; /* ours is NULL on the processor */
    SDL_Texture *sprite;
};

static void receive(void *playback, struct chunk *chunk)
{
    struct error error;
    playback_receive(playback, chunk->bytes.data, chunk->bytes.size, 0, &error);
}

/* Reading a pixel waits for all that was drawn. */
static uint8_t finish(SDL_Renderer *renderer, const struct points *objects)
{
    uint8_t pixel[4] = {0};
    SDL_RenderReadPixels(renderer, &(SDL_Rect){(int)objects->x[777], (int)objects->y[777], 1, 1},
                         SDL_PIXELFORMAT_RGBA32, pixel, sizeof pixel);
    return pixel[0];
}

static void draw_ours(void *context)
{
    struct easel *e = context;
    composer_paint(&e->composer, e->backend, (struct size){WIDTH, HEIGHT}, &e->playback.decoder,
                   (struct instant){.brightness = 1}, NULL);
    if (e->ours)
        must_agree(finish(e->ours, stage_objects(&e->stage)) > 128, "drawing");
}

static void draw_bare(void *context)
{
    struct easel *e = context;
    const struct points *objects = stage_objects(&e->stage);
    SDL_RenderClear(e->bare);
    for (size_t i = 0; i < objects->count; i++)
        SDL_RenderCopy(e->bare, e->sprite, NULL,
                       &(SDL_Rect){(int)objects->x[i] - SIDE / 2, (int)objects->y[i] - SIDE / 2, SIDE, SIDE});
    must_agree(finish(e->bare, objects) > 128, "drawing");
}

static void race_drawing(struct easel *e, int rounds, const char *work)
{
    uint8_t disc[SIDE][SIDE][4];
    memset(disc, 255, sizeof disc);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            disc[y][x][3] = (uint8_t)color_byte(2.5f - vec2_length((vec2){(float)x - 1.5f, (float)y - 1.5f}));
    e->sprite = SDL_CreateTexture(e->bare, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    SDL_UpdateTexture(e->sprite, NULL, disc, sizeof *disc);
    SDL_SetTextureBlendMode(e->sprite, SDL_BLENDMODE_BLEND);

    struct contender contenders[] = {{draw_ours, e}, {draw_bare, e}};
    race(contenders, 2, rounds, NULL, NULL);
    report(work, contenders[1].median_ns / contenders[0].median_ns, "x as fast", AT_LEAST, 1);
    report("That frame", contenders[0].median_ns / 1e6, "ms", NO_TARGET, 0);
    SDL_DestroyTexture(e->sprite);
}

void bench_draw(void)
{
    static struct easel e;
    struct error error;
    stage_open(&e.stage, 0, "<flinch count='100000' size='%d' vary='0' palette='#fff'/>", SIDE);
    struct encoder *encoder = encoder_create();
    struct frame frame = engine_frame(e.stage.engine);
    encoder_advance(encoder, &frame);
    encoder_send(encoder, &(struct peer){0}, (struct sink){receive, &e.playback});
    must_agree(playback_next(&e.playback, &error), error.text);
    encoder_destroy(encoder);

    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    e.bare = SDL_CreateSoftwareRenderer(surface);
    e.backend = painter_create(canvas_create_in_memory(NULL));
    race_drawing(&e, 41, "100k sprites, no GPU: against SDL_RenderCopy");
    e.backend->destroy(e.backend);
    SDL_DestroyRenderer(e.bare);
    SDL_FreeSurface(surface);

    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) == 0
                             ? SDL_CreateWindow("scoot-bench", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL)
                             : NULL;
    e.bare = e.ours = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (e.ours) {
        e.backend = painter_create(canvas_create_on_sdl(e.ours));
        race_drawing(&e, 11, "100k sprites, OpenGL: against SDL_RenderCopy");
        e.backend->destroy(e.backend);
    } else {
        fprintf(stderr, "scoot-bench: OpenGL is left out: %s\n", SDL_GetError());
    }
    SDL_Quit();
    composer_free(&e.composer);
    playback_free(&e.playback);
    stage_close(&e.stage);
}
