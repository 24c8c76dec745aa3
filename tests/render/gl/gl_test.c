#include "tests/support/studio.h"

#include <epoxy/gl.h>

static const char SCREEN[] =
    "<screen name='one' region='200 100 960 540' corners='0.05,0.1 0.97,0 1,1 0,0.9' blend='0 40 200 0' "
    "mask='quarters.png'><cover points='500,300 700,300 600,500'/></screen>";

static struct bitmap built_in_scene(const char *scene, const char *screen, enum backend_choice backend)
{
    struct studio *studio = studio_open(rig_start_built_in(scene, SCREEN), backend);
    for (int i = 0; i < 60; i++) {
        rig_osc(studio->rig, "/scoot/node", "iff", 1, 0.2 + 0.004 * i, 0.3);
        rig_osc(studio->rig, "/scoot/node", "iff", 2, 0.5, 0.6 - 0.004 * i);
        studio_tick(studio, 1);
    }
    studio_draw(studio, screen, 0.3f);
    return studio_keep(studio);
}

static void assert_agreement(const char *scene, const char *screen)
{
    struct bitmap cpu = built_in_scene(scene, screen, BACKEND_CPU);
    struct bitmap gpu = built_in_scene(scene, screen, BACKEND_GPU);
    struct bitmap black = bitmap_make(cpu.width, cpu.height);
    /* The mask darkens much, so the difference must also be small beside what there is to see. */
    double difference = mean_difference(&gpu, &cpu, 0);
    assert_near(difference, 0, 2);
    assert_true(difference < mean_difference(&cpu, &black, 0) / 5);
    bitmap_free(&cpu);
    bitmap_free(&gpu);
    bitmap_free(&black);
}

static void the_back_ends_agree_on_every_scene_with_a_pin_a_blend_and_a_mask(void **state)
{
    static const char *const scenes[] = {"tiles",  "swarm",   "flinch", "eye",     "wave",  "wells",
                                         "orbits", "ragdoll", "flock",  "ripples", "smoke", "links"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        assert_agreement(scenes[i], "one");
    assert_agreement("tiles", NULL);
}

static void faint_light_adds_up(void **state)
{
    /* Each is 0.4 of a step, which eight bits would round away. */
    struct buffer show = {0};
    buffer_printf(&show, "<stage width='64' height='64'/><scene background='#000'>"
                         "<flinch blend='add' brush='square' palette='#fff' opacity='0.4'>");
    for (int i = 0; i < 60; i++)
        buffer_printf(&show, "<object at='32 32' size='40' color='#ffffff01'/>");
    struct studio *studio = studio_open(rig_start("%s</flinch></scene>", buffer_text(&show)), BACKEND_GPU);
    studio_tick(studio, 1);
    assert_pixel(studio_draw(studio, NULL, 0), 32, 32, 24, 24, 24);
    buffer_free(&show);
}

static void a_blend_has_no_bands(void **state)
{
    struct studio *studio =
        studio_open(rig_start("<stage width='1000' height='256'/><scene background='#101010'/>"
                              "<screen name='one' blend='1000 0 0 0' gamma='1'/>"),
                    BACKEND_GPU);
    studio_tick(studio, 1);
    const struct bitmap *picture = studio_draw(studio, "one", 0);
    for (int x = 0; x < 500; x++) {
        double mean = 0;
        for (int y = 0; y < 256; y++)
            mean += bitmap_pixel(picture, x, y)[1] / 256.0;
        assert_near(mean, 16 * 2 * pow((x + 0.5) / 1000, 2), 0.15);
    }
}

static PFNGLGETINTEGERVPROC real_get_integers;

static void get_small_limit(GLenum name, GLint *value)
{
    real_get_integers(name, value);
    if (name == GL_MAX_TEXTURE_SIZE)
        *value = 2048;
}

static void a_picture_beyond_the_devices_limit_is_drawn(void **state)
{
    const char *show = "<stage width='5760' height='200'/><scene><tiles columns='96' rows='4' "
                       "image='quarters.png'/></scene>";
    struct studio *studio = studio_open(rig_start("%s", show), BACKEND_GPU);
    studio_tick(studio, 1);
    studio_draw(studio, NULL, 0);
    struct bitmap whole = studio_keep(studio);

    real_get_integers = epoxy_glGetIntegerv;
    epoxy_glGetIntegerv = get_small_limit;
    studio = studio_open(rig_start("%s", show), BACKEND_GPU);
    epoxy_glGetIntegerv = real_get_integers;
    studio_tick(studio, 1);
    /* It is softer, so only the tiles' middles are compared. */
    const struct bitmap *limited = studio_draw(studio, NULL, 0);
    assert_true(mean_difference(limited, &whole, 0) > 0);
    for (int x = 30; x < 5760; x += 60)
        for (int channel = 0; channel < 3; channel++)
            assert_near(bitmap_pixel(limited, x, 75)[channel], bitmap_pixel(&whole, x, 75)[channel], 24);
    bitmap_free(&whole);
}

static GLenum report_reset(void)
{
    return GL_INNOCENT_CONTEXT_RESET;
}

static void a_lost_context_is_given_up_for_a_new_one(void **state)
{
    const struct window_config config = {.backend = BACKEND_GPU};
    struct studio *studio =
        studio_open(rig_start("<stage width='320' height='180'/><scene><tiles/></scene>"), BACKEND_GPU);
    studio_tick(studio, 1);
    studio_draw(studio, NULL, 0);
    struct bitmap before = studio_keep(studio);
    assert_true(window_suits(&studio->window, &config, false));

    PFNGLGETGRAPHICSRESETSTATUSARBPROC real = epoxy_glGetGraphicsResetStatusARB;
    epoxy_glGetGraphicsResetStatusARB = report_reset;
    studio_draw(studio, NULL, 0);
    epoxy_glGetGraphicsResetStatusARB = real;
    assert_false(window_suits(&studio->window, &config, false));

    window_close(&studio->window);
    assert_true(window_open_headless(&studio->window, &config, &(struct error){""}));
    assert_near(mean_difference(studio_draw(studio, NULL, 0), &before, 0), 0, 0);
    bitmap_free(&before);
}

RUN_TESTS(TEST(the_back_ends_agree_on_every_scene_with_a_pin_a_blend_and_a_mask), TEST(faint_light_adds_up),
          TEST(a_blend_has_no_bands), TEST(a_picture_beyond_the_devices_limit_is_drawn),
          TEST(a_lost_context_is_given_up_for_a_new_one))
