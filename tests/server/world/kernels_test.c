#include "server/world/kernels.h"
#include "tests/support/rig.h"
static uint64_t hash_after_random_crowds(const char *layer, enum simd simd, uint64_t seed)
{
    struct rig *rig = rig_start("<stage width='400' height='300'/><scene>%s</scene>", layer);
    rig->engine->world.kernels = kernels_for(simd);
    struct random random = {seed};
    uint64_t hash = 0;
    for (int round = 0; round < 20; round++) {
        struct visitor crowd[40] = {0};
        for (size_t i = 0; i < COUNT_OF(crowd); i++)
            crowd[i].position_px = random_point(&random, (struct rect){0, 0, 400, 300});
        /* The last rounds leave time to settle. */
        rig_step_world(rig, crowd, round < 16 ? random_below(&random, 41) : 0, round < 16 ? 5 : 60);
        hash = scene_hash(world_scene(&rig->engine->world), hash);
    }
    return hash;
}

static void every_vector_width_gives_the_same_bits(void **state)
{
    static const char *const layers[] = {
        "<tiles columns='37' rows='29' force='3000' max-speed='400'/>",
        "<tiles columns='37' rows='29' spring='0'/>",
        "<swarm count='1001' force='3000' life='2'/>",
        "<swarm count='1001' walls='wrap' drift='90 -40' spring='2' life='0'/>",
        "<flinch count='1001'/>",
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        uint64_t scalar = hash_after_random_crowds(layers[i], SIMD_SCALAR, i);
        assert_int_not_equal(hash_after_random_crowds(layers[i], SIMD_SCALAR, i + 100), scalar);
        for (enum simd simd = SIMD_SCALAR + 1; simd <= simd_widest(); simd++)
            assert_int_equal(hash_after_random_crowds(layers[i], simd, i), scalar);
    }
}

RUN_TESTS(TEST(every_vector_width_gives_the_same_bits))
