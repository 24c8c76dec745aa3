/* The flock, the water and the smoke. */
#include "server/world/school.h"
#include "tools/bench/bench.h"

#include <stdio.h>

enum { PEOPLE = 40, FISH = 10000, SETTLING_TICKS = 300, ROUNDS = 100 };

/* The default density, near enough. */
#define FLOCK "<flock count='%d' size='%g' speed='%g'/>"
static const struct senses SENSES = {2 * 9.5f, 0.9f * 9.5f};

static struct stage stage, other;
static struct member members[FISH];
static double seen_by_all_pairs;

static double compare_stages(void)
{
    return stage_compare(&stage, &other, SETTLING_TICKS, ROUNDS);
}

/* It only looks, and so has less to do than a step. */
static void look_at_all_pairs(void *context)
{
    seen_by_all_pairs = 0;
    for (size_t i = 0; i < FISH; i++) {
        struct company company = {0};
        for (size_t j = 0; j < FISH; j++)
            company_add(&company, SENSES, members[i].at, &members[j]);
        seen_by_all_pairs += (double)company.count;
    }
}

static double seen_by_the_grid(void)
{
    struct arena arena = {0};
    struct school school = school_make(&arena, (struct rect){0, 0, 1920, 1080}, FISH);
    double seen = 0;
    school_sort(&school, members, SENSES);
    for (size_t i = 0; i < FISH; i++)
        seen += (double)school_company(&school, i, members[i].at).count;
    arena_free(&arena);
    return seen;
}

static void race_flock(void)
{
    stage_open(&stage, 0, FLOCK, FISH, 9.5, 9.5);
    stage_open(&other, 0, FLOCK, 10 * FISH, 3.0, 3.0);
    report("100k fish against 10k, at the same density", compare_stages(), "x the time", AT_MOST, 15);
    for (size_t i = 0; i < FISH; i++)
        members[i].at = (vec2){stage_objects(&stage)->x[i], stage_objects(&stage)->y[i]};
    struct contender contenders[] = {{stage_step, &stage}, {look_at_all_pairs}};
    race(contenders, 2, 9, NULL, NULL);
    must_agree(seen_by_the_grid() == seen_by_all_pairs, "all pairs of fish");
    report("10k fish: against all pairs", contenders[1].median_ns / contenders[0].median_ns, "x as fast",
           AT_LEAST, 20);
    stage_close(&stage);
    stage_close(&other);
}

static void report_on(const char *layer, const char *work, double figure, const char *unit, enum bound bound,
                      double target)
{
    char line[120];
    snprintf(line, sizeof line, "%s: %s", layer, work);
    report(line, figure, unit, bound, target);
}

static void race_fluid(const char *layer)
{
    stage_open(&stage, PEOPLE, "<%s/>", layer);
    stage_open(&other, PEOPLE, "<%s/>", layer);
    other.engine->world.fluids = fluid_kernels_for(SIMD_SCALAR);
    report_on(layer, "against the scalar kernels", compare_stages(), "x as fast", AT_LEAST, 3);
    must_agree(engine_hash(stage.engine) == engine_hash(other.engine), "the scalar kernels");
    stage_close(&other);
    stage_open(&other, PEOPLE, TILES, 1250, 800);
    report_on(layer, "against a million tiles", 1 / compare_stages(), "x the time", AT_MOST, 1);
    double first;
    report_on(layer, "a frame of the stream", stage_bytes_a_frame(&stage, 600, &first) / 1000, "kB", AT_MOST,
              40);
    stage_close(&stage);
    stage_close(&other);
}

void bench_nature(void)
{
    race_flock();
    race_fluid("ripples");
    race_fluid("smoke");
    double first;
    stage_open(&stage, 0, "<ripples/>");
    report("ripples at rest: a frame of the stream", stage_bytes_a_frame(&stage, 60, &first), "bytes",
           AT_MOST, 200);
    stage_close(&stage);
}
