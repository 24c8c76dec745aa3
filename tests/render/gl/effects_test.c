#include "tests/support/studio.h"

/* With `text` as a.fs, on a black stage of 200 by 100. */
static struct studio *start(const char *text, const char *layers, const char *rest)
{
    rig_file("a.fs", text);
    struct studio *studio = studio_open(
        rig_start("<stage width='200' height='100'/><scene name='s' background='#000'>%s</scene>%s", layers,
                  rest),
        BACKEND_GPU);
    studio_tick(studio, 1);
    return studio;
}

static const struct bitmap *draw_after(struct studio *studio, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        studio_tick(studio, 1);
        studio_draw(studio, NULL, 0);
    }
    return ticks ? &studio->picture : studio_draw(studio, NULL, 0);
}

static void a_generator_counts_from_the_bottom_left_of_its_region(void **state)
{
    struct studio *studio =
        start("void main() { gl_FragColor = vec4(isf_FragNormCoord, gl_FragCoord.x / RENDERSIZE.x, 1.0); }",
              "<shader file='a.fs' region='100 0 100 50'/>", "");
    const struct bitmap *picture = draw_after(studio, 0);
    assert_pixel(picture, 125, 10, 255 * 0.255, 255 * 0.79, 255 * 0.255);
    assert_pixel(picture, 99, 10, 0, 0, 0);
    assert_pixel(picture, 125, 50, 0, 0, 0);
}

static void inputs_follow_the_file_edits_and_live_values(void **state)
{
    struct studio *studio = start(
        "/*{\"INPUTS\": [{\"NAME\": \"red\", \"TYPE\": \"float\", \"DEFAULT\": 0.2},"
        "{\"NAME\": \"tint\", \"TYPE\": \"color\", \"DEFAULT\": [0, 0.4, 0, 1]},"
        "{\"NAME\": \"mode\", \"TYPE\": \"long\", \"VALUES\": [10, 70], \"LABELS\": [\"dim\", \"lit\"]}]}*/\n"
        "void main() { gl_FragColor = vec4(red, tint.g, float(mode) / 255.0, 1.0); }",
        "<shader name='a' file='a.fs'><input name='mode' value='lit'/></shader>", "");
    assert_pixel(draw_after(studio, 0), 9, 9, 51, 102, 70);
    assert_true(rig_osc(studio->rig, "/scoot/scenes/s/a/tint", "s", "#00ff00"));
    assert_true(rig_osc(studio->rig, "/scoot/live/scenes/s/a/red", "f", 0.8));
    assert_pixel(draw_after(studio, 1), 9, 9, 204, 255, 70);
}

static void a_filter_takes_what_is_behind_it_and_nothing_in_front(void **state)
{
    struct studio *studio = start(
        "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}]}*/\n"
        "void main() { gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - isf_FragNormCoord).gbra; }",
        "<flinch name='back' palette='#f00'><object at='20 20' size='20'/></flinch><shader file='a.fs'/>"
        "<flinch name='front' palette='#f00'><object at='60 20' size='20'/></flinch>",
        "");
    const struct bitmap *picture = draw_after(studio, 0);
    assert_pixel(picture, 20, 20, 0, 0, 0);
    assert_pixel(picture, 180, 80, 0, 0, 255);
    assert_pixel(picture, 60, 20, 255, 0, 0);
}

static void images_are_imported_upright_and_a_vertex_shader_runs(void **state)
{
    rig_file("b.vs", "out float blue; void main() { isf_vertShaderInit(); blue = 0.4; }");
    rig_file("b.fs", "/*{\"IMPORTED\": {\"four\": {\"PATH\": \"quarters.png\"}}}*/ in float blue;\n"
                     "void main() { gl_FragColor = vec4(IMG_THIS_NORM_PIXEL(four).rg, blue, 1.0); }");
    const struct bitmap *picture = draw_after(start("", "<shader file='b.fs'/>", ""), 0);
    assert_pixel(picture, 5, 5, 255, 0, 102);
    assert_pixel(picture, 195, 5, 0, 255, 102);
}

static void visitors_come_oldest_first_and_a_shadertoy_has_the_oldest_as_its_mouse(void **state)
{
    struct studio *studio =
        start("void mainImage(out vec4 c, in vec2 p) {\n"
              "    c.rg = p.x < 100.0 ? iMouse.xy / iResolution.xy : scoot_visitors[1].xy;\n"
              "    c.b = float(scoot_count) / 10.0;\n}",
              "<shader file='a.fs'/>", "");
    rig_osc(studio->rig, "/scoot/node", "iff", 7, 0.2, 0.2);
    studio_tick(studio, 10);
    rig_osc(studio->rig, "/scoot/node", "iff", 1, 0.8, 0.6);
    studio_tick(studio, 10);
    assert_pixel(draw_after(studio, 0), 5, 5, 51, 204, 51);
    assert_pixel(&studio->picture, 195, 5, 204, 102, 51);
}

static void memory_advances_once_a_tick_at_any_rate_of_display(void **state)
{
    static const char counter[] =
        "/*{\"PASSES\": [{\"TARGET\": \"sum\", \"PERSISTENT\": true, \"FLOAT\": true}]}*/\n"
        "void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(sum).rgb + 4.0 / 255.0, 1.0); }";
    static const int ticks_and_pictures[][2] = {{1, 1}, {1, 3}, {4, 1}};
    for (size_t i = 0; i < COUNT_OF(ticks_and_pictures); i++) {
        struct studio *studio = start(counter, "<shader file='a.fs'/>", "");
        studio_draw(studio, NULL, 0);
        for (int tick = 0; tick < 24; tick += ticks_and_pictures[i][0]) {
            studio_tick(studio, ticks_and_pictures[i][0]);
            for (int left = ticks_and_pictures[i][1]; left > 0; left--)
                studio_draw(studio, NULL, 0.3f * (float)(left - 1));
        }
        assert_pixel(&studio->picture, 9, 9, 100, 100, 100);
    }
}

static void time_is_as_fine_after_six_months(void **state)
{
    struct studio *studio = start("void main() { gl_FragColor = vec4(vec3(fract(TIME * 30.0)), 1.0); }",
                                  "<shader file='a.fs'/>", "");
    /* Near the end of an hour, where it is coarsest. The frame is then at an odd tick. */
    int64_t tick = (183 * 24 * 60 + 59) * (int64_t)TICKS_PER_MINUTE;
    engine_input(studio->rig->engine, &(struct input){INPUT_LEAP, .tick = tick}, &(struct fault){0});
    do
        studio_tick(studio, 1);
    while (studio->playback.decoder.frame.tick % 2 == 0);
    for (int tenths = 0; tenths < 10; tenths++)
        assert_near(bitmap_pixel(studio_draw(studio, NULL, (float)tenths / 10), 9, 9)[0],
                    255 * (1 - tenths / 10.0) / 2, 3);
}

static void two_screens_show_one_picture(void **state)
{
    static const char *const layers[] = {
        "<shader file='a.fs'/>",
        "<swarm count='300' size='9' current='200'/><trails/><bloom strength='2'/>",
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        struct bitmap pictures[2];
        for (int j = 0; j < 2; j++) {
            struct studio *studio = start("void main() { gl_FragColor = vec4(sin(gl_FragCoord.xy * 0.3 + "
                                          "TIME), isf_FragNormCoord.x, 1.0); }",
                                          layers[i], "<screen name='right' region='83 0 117 100'/>");
            for (int tick = 0; tick < 40; tick++) {
                studio_tick(studio, 1);
                studio_draw(studio, j ? "right" : NULL, 0);
            }
            pictures[j] = studio_keep(studio);
        }
        assert_near(mean_difference(&pictures[1], &pictures[0], 83), 0, 0.5);
        assert_true(mean_difference(&pictures[1], &pictures[0], 80) > 2);
        bitmap_free(&pictures[0]);
        bitmap_free(&pictures[1]);
    }
}

static void a_transition_takes_the_place_of_the_fade(void **state)
{
    struct studio *studio =
        start("/*{\"INPUTS\": [{\"NAME\": \"startImage\", \"TYPE\": \"image\"}, {\"NAME\": \"endImage\", "
              "\"TYPE\": \"image\"},"
              "{\"NAME\": \"progress\", \"TYPE\": \"float\"}]}*/\n"
              "void main() { gl_FragColor = isf_FragNormCoord.x < progress ? IMG_THIS_PIXEL(endImage) : "
              "IMG_THIS_PIXEL(startImage); }",
              "", "<scene name='t' background='#fff'/><playlist fade='1' transition='a.fs'/>");
    rig_osc(studio->rig, "/scoot/scene", "s", "t");
    assert_pixel(draw_after(studio, 30), 80, 50, 255, 255, 255);
    assert_pixel(&studio->picture, 120, 50, 0, 0, 0);
    assert_pixel(draw_after(studio, 32), 199, 50, 255, 255, 255);
}

static void a_trail_fades_to_a_hundredth_in_its_time(void **state)
{
    struct studio *studio = start("",
                                  "<flinch name='dot' brush='square' palette='#fff'><object at='50 50' "
                                  "size='40' color='#fff'/></flinch>"
                                  "<trails seconds='1' strength='1'/>",
                                  "");
    assert_pixel(draw_after(studio, 2), 50, 50, 255, 255, 255);
    rig_osc(studio->rig, "/scoot/live/scenes/s/dot/opacity", "f", 0.0);
    assert_near(bitmap_pixel(draw_after(studio, 30), 50, 50)[0], 25.5, 3);
}

static void bloom_spills_and_keeps_the_hue_of_piled_light(void **state)
{
    struct studio *studio = start("void main() { gl_FragColor = vec4(3.0, 1.5, 0.0, 1.0); }",
                                  "<shader file='a.fs' region='60 20 80 60'/><bloom/>", "");
    const struct bitmap *picture = draw_after(studio, 0);
    const uint8_t *middle = bitmap_pixel(picture, 100, 50);
    assert_true(middle[0] > 200);
    assert_near((double)middle[1] / middle[0], 0.5, 0.08);
    assert_true(bitmap_pixel(picture, 55, 50)[0] > bitmap_pixel(picture, 25, 50)[0] + 10);
}

static void a_mistake_is_named_and_the_last_good_shader_goes_on(void **state)
{
    struct studio *studio =
        start("void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }", "<shader file='a.fs'/>", "");
    assert_pixel(draw_after(studio, 0), 9, 9, 0, 255, 0);
    rig_file("a.fs", "/*{\r\n}*/\r\nvoid main() {\r\n    gl_FragColor = nonsense;\r\n}");
    struct show *show =
        show_from("<stage width='200' height='100'/><scene name='s'><shader file='a.fs'/></scene>",
                  &(struct error){""});
    assert_true(
        engine_input(studio->rig->engine, &(struct input){INPUT_SHOW, .show = show}, &(struct fault){0}));
    assert_pixel(draw_after(studio, 3), 9, 9, 0, 255, 0);
    assert_true(studio->remarks.items[0].is_fault);
    assert_contains(studio->remarks.items[0].text, "the last good one goes on: a.fs:4: ");
}

RUN_TESTS(TEST(a_generator_counts_from_the_bottom_left_of_its_region),
          TEST(inputs_follow_the_file_edits_and_live_values),
          TEST(a_filter_takes_what_is_behind_it_and_nothing_in_front),
          TEST(images_are_imported_upright_and_a_vertex_shader_runs),
          TEST(visitors_come_oldest_first_and_a_shadertoy_has_the_oldest_as_its_mouse),
          TEST(memory_advances_once_a_tick_at_any_rate_of_display), TEST(time_is_as_fine_after_six_months),
          TEST(two_screens_show_one_picture), TEST(a_transition_takes_the_place_of_the_fade),
          TEST(a_trail_fades_to_a_hundredth_in_its_time), TEST(bloom_spills_and_keeps_the_hue_of_piled_light),
          TEST(a_mistake_is_named_and_the_last_good_shader_goes_on))
