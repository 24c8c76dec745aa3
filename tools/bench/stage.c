#include "proto/os/simd_choice.h"
#include "tools/bench/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *stage_file;

static const struct asset *load_file(void *context, struct assets *assets, const char *name,
                                     enum asset_use use, struct error *error)
{
    struct buffer bytes = {0};
    buffer_printf(&bytes, "%s", stage_file);
    return assets_add(assets, name, &bytes, error);
}

void stage_open(struct stage *stage, size_t people, const char *layer_format, ...)
{
    char layer[400];
    va_list arguments;
    va_start(arguments, layer_format);
    vsnprintf(layer, sizeof layer, layer_format, arguments);
    va_end(arguments);

    struct buffer xml = {0};
    struct error error;
    buffer_printf(&xml, "<show><nodes max='256'/><scene>%s</scene></show>", layer);
    struct show *show = show_read(&(struct show_origin){"the benchmark", xml.data, xml.size, load_file},
                                  LAYER_SCHEMAS, &error);
    must_agree(show != NULL, error.text);
    buffer_free(&xml);
    stage->engine = engine_create(show, (struct engine_config){simd_choose()}, &error);
    stage->visitors.count = 0;
    crowd_init(&stage->crowd, stage->walkers, people, (vec2){16, 9}, 0, 1);
}

void stage_close(struct stage *stage)
{
    engine_destroy(stage->engine);
}

/* Somebody who has walked out stays at the exit, so that the number is steady. */
void stage_move_people(void *context)
{
    struct stage *stage = context;
    crowd_step(&stage->crowd, TICK_S);
    stage->visitors.count = stage->crowd.count;
    for (size_t i = 0; i < stage->crowd.count; i++)
        stage->visitors.items[i] =
            (struct visitor){(int)i, (int64_t)i + 1, vec2_scale(stage->walkers[i].position, 1080),
                             .velocity_px_s = vec2_scale(stage->walkers[i].velocity, 1080)};
}

void stage_step(void *context)
{
    struct stage *stage = context;
    world_step(&stage->engine->world, &stage->visitors, (struct attendance){stage->visitors.count});
}

const struct points *stage_objects(const struct stage *stage)
{
    return &world_scene(&stage->engine->world)->layers[0]->objects;
}

static void move_both(void *context)
{
    const struct contender *contenders = context;
    stage_move_people(contenders[0].context);
    stage_move_people(contenders[1].context);
}

double stage_compare(struct stage *stage, struct stage *other, int settling_ticks, int rounds)
{
    struct contender contenders[] = {{stage_step, stage}, {stage_step, other}};
    race(contenders, 2, settling_ticks, move_both, contenders);
    race(contenders, 2, rounds, move_both, contenders);
    return contenders[1].median_ns / contenders[0].median_ns;
}
