#include "server/world/surface.h"
#include "tests/support/rig.h"

enum { SIDE = 160, MIDDLE = SIDE / 2 };

static struct arena arena;

static struct water still_water(float speed, float kept)
{
    struct lattice lattice = lattice_of(SIDE, SIDE);
    return (struct water){lattice,
                          lattice_plane(lattice, &arena),
                          lattice_plane(lattice, &arena),
                          lattice_plane(lattice, &arena),
                          speed,
                          .kept = kept};
}

static void flow_for(struct water *water, int ticks)
{
    while (ticks-- > 0)
        fluid_kernels_for(simd_widest())->step_water(water);
}

/* How far from the middle the crest is, going this way. */
static double crest_along(const struct water *water, int across, int down)
{
    int best = 0;
    const float *middle = water->height + MIDDLE * water->lattice.stride + MIDDLE;
    for (int i = 0; i < MIDDLE; i++)
        if (middle[i * (across + down * water->lattice.stride)] >
            middle[best * (across + down * water->lattice.stride)])
            best = i;
    return best * hypot(across, down);
}

static void a_ring_spreads_at_its_speed_in_every_direction(void **state)
{
    struct water water = still_water(0.5f, 1);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            water.height[y * water.lattice.stride + x] = water.before[y * water.lattice.stride + x] =
                expf(-(float)((x - MIDDLE) * (x - MIDDLE) + (y - MIDDLE) * (y - MIDDLE)) / 25);
    flow_for(&water, 40);
    double start = crest_along(&water, 1, 0);
    flow_for(&water, 100);
    assert_near(crest_along(&water, 1, 0) - start, 0.5 * 100, 1.5);
    assert_near(crest_along(&water, 0, -1), crest_along(&water, 1, 0), 0);
    assert_near(crest_along(&water, -1, 1), crest_along(&water, 1, 0), 1.5);
}

/* Between walls, cos(kx) is a mode: it swings at ω² = (speed k)² + spring, and decays at half the damping. */
static void a_standing_wave_has_the_period_and_the_decay_of_its_equation(void **state)
{
    const double k = 4 * M_PI / SIDE;
    const double damping = 0.004;
    struct water water = still_water(0.4f, (float)exp(-damping));
    water.spring = 0.002f;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            water.height[y * water.lattice.stride + x] = water.before[y * water.lattice.stride + x] =
                (float)cos(k * (x + 0.5));
    double omega = sqrt(0.4 * k * 0.4 * k + 0.002);
    for (int tick = 1; tick <= 400; tick++) {
        flow_for(&water, 1);
        assert_near(water.height[0], exp(-damping * tick / 2) * cos(omega * (tick + 0.5)), 0.05);
    }
}

/* A layer's state begins with its surface, and then has its fluid. */
static struct air *air_of(struct rig *rig)
{
    struct smoke {
        struct surface surface;
        struct air air;
    } *smoke = world_scene(&rig->engine->world)->layers[0]->state;
    return &smoke->air;
}

struct flow_sums {
    double divergence, shear, energy, dye;
};

static struct flow_sums sum_flow(const struct air *air)
{
    struct flow_sums sums = {0};
    ptrdiff_t stride = air->lattice.stride;
    for (int y = 0; y < air->lattice.height; y++) {
        for (ptrdiff_t i = y * stride; i < y * stride + air->lattice.width; i++) {
            double stretch = air->across[i + 1] - air->across[i];
            sums.divergence += pow(stretch + air->down[i + stride] - air->down[i], 2);
            sums.shear += stretch * stretch;
            sums.energy += air->across[i] * air->across[i] + air->down[i] * air->down[i];
            sums.dye += air->dye[i];
        }
    }
    return sums;
}

static void walk(struct rig *rig, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        struct visitor visitor = visitor_at(400 + 5 * (float)tick, 540);
        visitor.velocity_px_s.x = 300;
        rig_step_world(rig, &visitor, 1, 1);
    }
}

static void stirred_smoke_neither_gathers_nor_thins(void **state)
{
    struct rig *rig = rig_start("<scene><smoke/></scene>");
    walk(rig, 120);
    struct flow_sums sums = sum_flow(air_of(rig));
    assert_true(sums.shear > 0.1);
    assert_near(sqrt(sums.divergence / sums.shear), 0, 0.02);
}

static void ink_is_carried_without_loss_and_fades_at_its_rate(void **state)
{
    struct rig *rig = rig_start("<scene><smoke blend='add' breeze='0' close='2'/></scene>");
    walk(rig, 60);
    double before = sum_flow(air_of(rig)).dye;
    rig_step_world(rig, NULL, 0, 120);
    assert_near(sum_flow(air_of(rig)).dye / before, exp(-1), 0.02);
}

static void a_broad_eddy_decays_at_the_rate_of_drag_and_vorticity_keeps_small_ones(void **state)
{
    struct rig *rig = rig_start("<scene><smoke breeze='0' vorticity='0' drag='1'/></scene>");
    struct air *air = air_of(rig);
    double across = M_PI / air->lattice.width;
    double down = M_PI / air->lattice.height;
    for (int y = 0; y < air->lattice.height; y++) {
        for (int x = 0; x < air->lattice.width; x++) {
            air->across[y * air->lattice.stride + x] =
                (float)(4 * down * sin(across * x) * cos(down * (y + 0.5)));
            air->down[y * air->lattice.stride + x] =
                (float)(-4 * across * cos(across * (x + 0.5)) * sin(down * y));
        }
    }
    double before = sum_flow(air).energy;
    rig_step_world(rig, NULL, 0, 60);
    assert_near(sqrt(sum_flow(air).energy / before), exp(-1), 0.005);

    double shear[2];
    for (int vorticity = 0; vorticity < 2; vorticity++) {
        rig = rig_start("<scene><smoke breeze='0' vorticity='%d'/></scene>", vorticity);
        walk(rig, 60);
        rig_step_world(rig, NULL, 0, 120);
        shear[vorticity] = sum_flow(air_of(rig)).shear;
    }
    assert_true(shear[1] > 1.5 * shear[0]);
}

static const struct points *values_of(const struct rig *rig)
{
    const struct sheet *sheet = &world_scene(&rig->engine->world)->sheet;
    return &sheet->batches[sheet->batch_count - 1].points;
}

static float greatest_value(const struct rig *rig)
{
    float greatest = 0;
    for (size_t i = 0; i < values_of(rig)->count; i++) {
        assert_true(isfinite(values_of(rig)->value[i]));
        greatest = greater(greatest, fabsf(values_of(rig)->value[i]));
    }
    return greatest;
}

static void water_comes_to_exact_rest(void **state)
{
    struct rig *rig = rig_start("<scene><ripples bed='none' cells='4000' damping='2'/></scene>");
    walk(rig, 30);
    assert_true(greatest_value(rig) > 0.01f);
    rig_step_world(rig, NULL, 0, 600);
    assert_near(greatest_value(rig), 0, 0);
}

static void both_stay_finite_in_a_throng_at_their_wildest_and_the_same_at_every_width(void **state)
{
    static const char *const layers[] = {
        "<ripples bed='none' cells='2000' speed='10000' damping='0' spring='900' force='10' stride='10' "
        "size='300' rain='60'/>",
        "<ripples bed='none' cells='1000' region='0 0 1920 1' speed='10000' damping='0' spring='0' "
        "force='10'/>",
        "<smoke cells='2500' force='10' drag='0' vorticity='10' breeze='10' size='500' clear='60'/>",
        "<smoke cells='1000' region='0 0 30 1080' blend='add' force='10' drag='0' vorticity='10' "
        "breeze='10'/>"};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        uint64_t hashes[2];
        for (int is_wide = 0; is_wide < 2; is_wide++) {
            struct rig *rig = rig_start("<scene>%s</scene>", layers[i]);
            struct random chance = {1};
            struct visitor throng[MAX_NODES];
            rig->engine->world.fluids = fluid_kernels_for(is_wide ? simd_widest() : SIMD_SCALAR);
            for (int tick = 0; tick < 200; tick++) {
                for (int slot = 0; slot < MAX_NODES; slot++) {
                    throng[slot] = (struct visitor){
                        slot, slot + 1, random_point(&chance, (struct rect){-200, -200, 2320, 1480})};
                    throng[slot].velocity_px_s =
                        random_point(&chance, (struct rect){-1e5f, -1e5f, 2e5f, 2e5f});
                }
                rig_step_world(rig, throng, MAX_NODES, 1);
            }
            assert_true(greatest_value(rig) <= 0.25f);
            hashes[is_wide] = engine_hash(rig->engine);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
}

RUN_TESTS(TEST(a_ring_spreads_at_its_speed_in_every_direction),
          TEST(a_standing_wave_has_the_period_and_the_decay_of_its_equation),
          TEST(stirred_smoke_neither_gathers_nor_thins),
          TEST(ink_is_carried_without_loss_and_fades_at_its_rate),
          TEST(a_broad_eddy_decays_at_the_rate_of_drag_and_vorticity_keeps_small_ones),
          TEST(water_comes_to_exact_rest),
          TEST(both_stay_finite_in_a_throng_at_their_wildest_and_the_same_at_every_width))
