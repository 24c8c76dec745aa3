/* Tiles under whole bodies, against the same people as points. */
#include "tools/bench/bench.h"
#include "tools/feed/figure.h"

enum { PEOPLE = 10, TALL_PX = 360, SETTLING_TICKS = 200, ROUNDS = 400 };

static struct stage points, outlines;
static struct body bodies[PEOPLE];

static void move_both(void *context)
{
    int *tick = context;
    stage_move_people(&points);
    stage_move_people(&outlines);
    for (size_t i = 0; i < PEOPLE; i++) {
        struct visitor *visitor = &outlines.visitors.items[i];
        struct body now = figure_make((int32_t)i, visitor->position_px, (vec2){TALL_PX, TALL_PX},
                                      (double)*tick / TICKS_PER_SECOND);
        for (size_t j = 0; j<BODY_POINTS && * tick> 0; j++)
            now.velocities[j] = vec2_scale(vec2_sub(now.points[j], bodies[i].points[j]), TICKS_PER_SECOND);
        bodies[i] = now;
        visitor->body = &bodies[i];
    }
    ++*tick;
}

void bench_bodies(void)
{
    int tick = 0;
    stage_open(&points, PEOPLE, TILES, 400, 250);
    stage_open(&outlines, PEOPLE, TILES, 400, 250);
    struct contender contenders[] = {{stage_step, &points}, {stage_step, &outlines}};
    race(contenders, 2, SETTLING_TICKS, move_both, &tick);
    race(contenders, 2, ROUNDS, move_both, &tick);
    report("100k tiles under ten outlines, against ten points",
           contenders[1].median_ns / contenders[0].median_ns, "x the time", AT_MOST, 3);
    stage_close(&points);
    stage_close(&outlines);
}
