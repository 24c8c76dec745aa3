#include "tools/bench/baselines.h"

#include "server/world/scoot.h"

enum { RANGE_PX = 120, COLUMNS = 1920 / RANGE_PX + 1, ROWS = 1080 / RANGE_PX + 1 };
static const float STRENGTH = -60 * 125;

struct particle {
    vec2 position, velocity, home;
};

struct baseline baseline_make(const struct stage *stage, float spring_per_s2, float damping_per_s)
{
    const struct points *objects = stage_objects(stage);
    struct baseline b = {&stage->visitors, objects->count, spring_per_s2, kept_per_tick(damping_per_s)};
    float **fields[] = {&b.x, &b.y, &b.vx, &b.vy, &b.ax, &b.ay, &b.home_x, &b.home_y};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = arena_array(&b.arena, b.count, sizeof(float));
    b.cell = arena_array(&b.arena, b.count, sizeof *b.cell);
    b.by_cell = arena_array(&b.arena, b.count, sizeof *b.by_cell);
    for (size_t i = 0; i < b.count; i++) {
        b.x[i] = b.home_x[i] = objects->x[i];
        b.y[i] = b.home_y[i] = objects->y[i];
    }
    return b;
}

double baseline_agreement(const struct baseline *b, const struct stage *stage)
{
    const struct points *objects = stage_objects(stage);
    size_t close = 0;
    for (size_t i = 0; i < b->count; i++)
        close += vec2_distance(b->particles ? b->particles[i].position : (vec2){b->x[i], b->y[i]},
                               (vec2){objects->x[i], objects->y[i]}) < 0.1f;
    return (double)close / (double)b->count;
}

static int cell_along(float coordinate, int cells)
{
    return (int)clamp(coordinate / RANGE_PX, 0, (float)cells - 1);
}

/* Objects are counting-sorted into cells, and each node visits the 3×3 round its own. */
static void sum_forces_by_grid(struct baseline *b)
{
    uint32_t starts[COLUMNS * ROWS + 2] = {0};
    for (size_t i = 0; i < b->count; i++) {
        b->cell[i] = (uint32_t)(cell_along(b->y[i], ROWS) * COLUMNS + cell_along(b->x[i], COLUMNS));
        starts[b->cell[i] + 2]++;
        b->ax[i] = b->ay[i] = 0;
    }
    for (size_t cell = 1; cell < COUNT_OF(starts); cell++)
        starts[cell] += starts[cell - 1];
    for (uint32_t i = 0; i < b->count; i++)
        b->by_cell[starts[b->cell[i] + 1]++] = i;

    for (size_t n = 0; n < b->visitors->count; n++) {
        vec2 node = b->visitors->items[n].position_px;
        for (int row = cell_along(node.y - RANGE_PX, ROWS); row <= cell_along(node.y + RANGE_PX, ROWS);
             row++) {
            uint32_t end = starts[row * COLUMNS + cell_along(node.x + RANGE_PX, COLUMNS) + 1];
            for (uint32_t k = starts[row * COLUMNS + cell_along(node.x - RANGE_PX, COLUMNS)]; k < end; k++) {
                uint32_t i = b->by_cell[k];
                vec2 a = scoot((vec2){node.x - b->x[i], node.y - b->y[i]}, STRENGTH, RANGE_PX);
                b->ax[i] += a.x;
                b->ay[i] += a.y;
            }
        }
    }
}

/* The floor of any step, so it too gets the widest vectors. */
#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static void
integrate(size_t count, float *restrict p, float *restrict v, const float *restrict a,
          const float *restrict home, float spring, float kept)
{
    for (size_t i = 0; i < count; i++) {
        float speed = v[i] + ((a ? a[i] : 0) + spring * (home[i] - p[i])) * TICK_S;
        p[i] += speed * TICK_S;
        v[i] = speed * kept;
    }
}

void baseline_integration(void *context)
{
    struct baseline *b = context;
    integrate(b->count, b->x, b->vx, NULL, b->home_x, b->spring_per_s2, b->kept);
    integrate(b->count, b->y, b->vy, NULL, b->home_y, b->spring_per_s2, b->kept);
}

void baseline_grid(void *context)
{
    struct baseline *b = context;
    sum_forces_by_grid(b);
    integrate(b->count, b->x, b->vx, b->ax, b->home_x, b->spring_per_s2, b->kept);
    integrate(b->count, b->y, b->vy, b->ay, b->home_y, b->spring_per_s2, b->kept);
}

void baseline_all_pairs(void *context)
{
    struct baseline *b = context;
    if (!b->particles) {
        b->particles = arena_array(&b->arena, b->count, sizeof *b->particles);
        for (size_t i = 0; i < b->count; i++)
            b->particles[i].position = b->particles[i].home = (vec2){b->x[i], b->y[i]};
    }
    for (struct particle *p = b->particles; p < b->particles + b->count; p++) {
        vec2 a = {0, 0};
        for (size_t n = 0; n < b->visitors->count; n++) {
            vec2 d = vec2_sub(b->visitors->items[n].position_px, p->position);
            if (vec2_dot(d, d) < RANGE_PX * RANGE_PX)
                a = vec2_add(a, scoot(d, STRENGTH, RANGE_PX));
        }
        p->velocity = vec2_add_scaled(
            p->velocity, vec2_add_scaled(a, vec2_sub(p->home, p->position), b->spring_per_s2), TICK_S);
        p->position = vec2_add_scaled(p->position, p->velocity, TICK_S);
        p->velocity = vec2_scale(p->velocity, b->kept);
    }
}

void baseline_free(struct baseline *b)
{
    arena_free(&b->arena);
}
