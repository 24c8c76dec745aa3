#include "tools/bench/baselines.h"

#include <string.h>

enum { PEOPLE = 40, WARM_UP_TICKS = 120 };

/* Tiles that reach a wall are stopped only by ours. */
static const double ENOUGH_AGREEMENT = 0.97;

static struct stage stage, other;

/* Each races ours alone, since a third would push their arrays out of the cache. */
static double times_as_fast(void (*step)(void *context), const char *name, double *our_ns)
{
    stage_open(&stage, PEOPLE, TILES, 400, 250);
    struct baseline baseline = baseline_make(&stage, 20, 4);
    struct contender contenders[] = {{stage_step, &stage}, {step, &baseline}};
    race(contenders, 2, 30, stage_move_people, &stage);
    must_agree(step == baseline_integration || baseline_agreement(&baseline, &stage) > ENOUGH_AGREEMENT,
               name);
    race(contenders, 2, 200, stage_move_people, &stage);
    *our_ns = contenders[0].median_ns / (double)baseline.count;
    baseline_free(&baseline);
    stage_close(&stage);
    return contenders[1].median_ns / contenders[0].median_ns;
}

static void race_tiles(void)
{
    double ns = 0;
    report("100k tiles: against the scalar grid", times_as_fast(baseline_grid, "the grid", &ns), "x as fast",
           AT_LEAST, 8);
    report("100k tiles: one object's step", ns, "ns", NO_TARGET, 0);
    report("100k tiles: against all pairs", times_as_fast(baseline_all_pairs, "all pairs", &ns), "x as fast",
           AT_LEAST, 40);
    report("100k tiles: against integration alone", 1 / times_as_fast(baseline_integration, "", &ns),
           "x the time", AT_MOST, 2);
}

static void run_for(struct stage *which, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        stage_move_people(which);
        stage_step(which);
    }
}

/* The baseline has no current, so it is given our positions before each step, and has less to do. */
static void mix_baseline(void *context)
{
    struct baseline *baseline = context;
    stage_move_people(&stage);
    memcpy(baseline->x, stage_objects(&stage)->x, baseline->count * sizeof(float));
    memcpy(baseline->y, stage_objects(&stage)->y, baseline->count * sizeof(float));
}

static void race_swarm(void)
{
    stage_open(&stage, PEOPLE, "<swarm count='100000' current='0' life='0' drag='2' " CLASSIC "/>");
    struct baseline baseline = baseline_make(&stage, 0, 2);
    struct contender contenders[] = {{stage_step, &stage}, {baseline_grid, &baseline}};
    race(contenders, 2, 30, stage_move_people, &stage);
    must_agree(baseline_agreement(&baseline, &stage) > ENOUGH_AGREEMENT, "the swarm");

    for (int is_immortal = 0; is_immortal < 2; is_immortal++) {
        stage_close(&stage);
        stage_open(&stage, PEOPLE, "<swarm count='100000' %s " CLASSIC "/>", is_immortal ? "life='0'" : "");
        run_for(&stage, TICKS_PER_MINUTE);
        race(contenders, 2, 600, mix_baseline, &baseline);
        report(is_immortal ? "100k swarm, mixed, with life=0: against the scalar grid"
                           : "100k swarm, mixed for a minute: against the scalar grid",
               contenders[1].median_ns / contenders[0].median_ns, "x as fast", AT_LEAST, 4);
    }
    baseline_free(&baseline);
    stage_close(&stage);
}

/* Each step counts by the best of several identical runs, so that a spike is the engine's and not the
 * machine's. */
static void look_for_spikes(void)
{
    enum { RUNS = 3, STEPS = 600 };
    double best_ns[STEPS];
    for (int run = 0; run < RUNS; run++) {
        stage_open(&stage, PEOPLE, "<swarm count='100000' " CLASSIC "/>");
        run_for(&stage, TICKS_PER_MINUTE);
        for (size_t i = 0; i < STEPS; i++) {
            struct contender ours = {stage_step, &stage};
            race(&ours, 1, 1, stage_move_people, &stage);
            best_ns[i] = run == 0 ? ours.median_ns : fmin(best_ns[i], ours.median_ns);
        }
        stage_close(&stage);
    }
    report("100k swarm: the worst step against the median",
           percentile(best_ns, STEPS, 1) / percentile(best_ns, STEPS, 0.5), "x the time", AT_MOST, 3);
}

static double compare_stages(void)
{
    return stage_compare(&stage, &other, WARM_UP_TICKS, 200);
}

static double pairs_in_range(const struct stage *which)
{
    const struct points *objects = stage_objects(which);
    double pairs = 0;
    for (size_t n = 0; n < which->visitors.count; n++)
        for (size_t i = 0; i < objects->count; i++)
            pairs += vec2_distance(which->visitors.items[n].position_px,
                                   (vec2){objects->x[i], objects->y[i]}) < 120;
    return pairs;
}

static void scale(void)
{
    stage_open(&stage, PEOPLE, TILES, 125, 80);
    stage_open(&other, PEOPLE, TILES, 1250, 800);
    double ratio = compare_stages() / 100;
    report("10k to 1M tiles: the cost of one object", ratio > 1 ? ratio : 1 / ratio, "x apart", AT_MOST, 2);
    stage_close(&stage);
    stage_close(&other);

    stage_open(&stage, PEOPLE, TILES, 400, 250);
    stage_open(&other, MAX_NODES, TILES, 400, 250);
    ratio = compare_stages();
    report("256 nodes against 40 (the target is the pairs' growth)", ratio, "x the time", AT_MOST,
           round(10 * pairs_in_range(&other) / pairs_in_range(&stage)) / 10);

    other.crowd.count = 0;
    run_for(&other, 2000);
    report("100k tiles that have come to rest, against stirred ones", compare_stages(), "x the time",
           NO_TARGET, 0);
    stage_close(&stage);
    stage_close(&other);
}

void bench_step(void)
{
    race_tiles();
    race_swarm();
    look_for_spikes();
    scale();
}
