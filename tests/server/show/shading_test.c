#include "server/show/shading.h"
#include "tests/support/rig.h"

#define BODY " void main() {}"

static const char *refusal_with(const char *text, const char *children)
{
    char body[400];
    rig_file("a.fs", text);
    snprintf(body, sizeof body, "<scene><shader file='a.fs'>%s</shader></scene>", children);
    return refusal_of(body);
}

static void a_shadertoy_may_have_a_function_whose_name_ends_in_main(void **state)
{
    rig_file("a.fs", "float domain(float x) { return x; } void mainImage(out vec4 c, vec2 p) {}");
    /* Only a Shadertoy has this input. */
    assert_true(
        engine_frame(
            rig_start("<scene><shader file='a.fs'><input name='iChannel0' value='bar.png'/></shader></scene>")
                ->engine)
            .sheet_count > 0);
}

static void mistakes_name_their_file_and_line(void **state)
{
    static const char speed[] =
        "/*{\"INPUTS\": [{\"NAME\": \"speed\", \"TYPE\": \"float\", \"MIN\": 0, \"MAX\": 2}]}*/" BODY;
    assert_contains(refusal_with("\n/*{\n\"INPUTS\": [,]}*/" BODY, ""), "a.fs:3: its header is not JSON");
    assert_contains(refusal_of("<scene><image file='*.mp4'/></scene>"), "a pattern takes pictures");
    assert_contains(refusal_with("hello", ""), "a.fs has neither a main nor a mainImage");
    assert_contains(refusal_with("/*{\"PASSES\": [{\"TARGET\": \"t\", \"WIDTH\": \"$NONE/2\"}]}*/" BODY, ""),
                    "a pass's WIDTH, \"$NONE/2\", cannot be worked out");
    assert_contains(refusal_with(speed, "<input name='sped' value='1'/>"), "a.fs has no input \"sped\"");
    assert_contains(refusal_with(speed, "<input name='speed' value='3'/>"), "from 0 to 2");
    assert_contains(refusal_of("<scene><shader file='quarters.png'/></scene>"),
                    "is not text, and so is no shader");
    assert_contains(refusal_of("<scene><tiles image='plain.fs'/></scene>"), "plain.fs");
}

static struct shader shader_on_stage(const struct rig *rig)
{
    struct layer_view layer;
    struct shader shader;
    assert_true(engine_layer(rig->engine, 0, &layer));
    assert_true(shader_read(&shader, layer.batches[layer.batch_count - 1].image));
    return shader;
}

static void version_1_lists_its_persistent_buffers_apart(void **state)
{
    rig_file("a.fs", "/*{\"PERSISTENT_BUFFERS\": [\"kept\"], \"PASSES\": [{\"TARGET\": \"kept\"}, "
                     "{\"TARGET\": \"not\"}]}*/" BODY);
    struct shader shader = shader_on_stage(rig_start("<scene><shader file='a.fs'/></scene>"));
    assert_true(shader.passes[0].is_persistent);
    assert_false(shader.passes[1].is_persistent);
}

static void an_input_does_not_hide_a_parameter_of_the_layer(void **state)
{
    rig_file("a.fs", "/*{\"INPUTS\": [{\"NAME\": \"opacity\", \"TYPE\": \"float\", \"MAX\": 9}]}*/" BODY);
    struct rig *rig = rig_start("<scene name='s'><shader name='a' file='a.fs'/></scene>");
    assert_false(rig_osc(rig, "/scoot/scenes/s/a/opacity", "f", 7.0));
    assert_true(rig_osc(rig, "/scoot/scenes/s/a/input-opacity", "f", 7.0));
    struct layer_view layer;
    engine_layer(rig->engine, 0, &layer);
    assert_near(layer.batches[0].style.inputs[0], 7, 0);
}

static void a_pass_is_sized_by_its_formula(void **state)
{
    const struct shader shader = {.uniforms = {{"at", UNIFORM_POINT}, {"blur", UNIFORM_FLOAT}},
                                  .uniform_count = 2};
    static const struct {
        const char *formula;
        float size;
    } cases[] = {{"floor($WIDTH / 3.0)", 33},    {"max($HEIGHT*0.01, 1)", 1}, {"2 + 3 * $blur", 14},
                 {"(2 + 3) * -(1 - $blur)", 15}, {"min(ceil(7/2), 9)", 4},    {"8 / 2 / 2 - 1", 1}};
    static const float inputs[] = {9, 9, 4};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(shader_size(&shader, cases[i].formula, (vec2){100, 50}, inputs), cases[i].size, 0);
    static const char *const nonsense[] = {"", "2 +", "(2", "2 2", "$blu", "sin(2)", "min(2)"};
    for (size_t i = 0; i < COUNT_OF(nonsense); i++)
        assert_true(isnan(shader_size(&shader, nonsense[i], (vec2){100, 50}, inputs)));
}

RUN_TESTS(TEST(a_shadertoy_may_have_a_function_whose_name_ends_in_main),
          TEST(mistakes_name_their_file_and_line), TEST(version_1_lists_its_persistent_buffers_apart),
          TEST(an_input_does_not_hide_a_parameter_of_the_layer), TEST(a_pass_is_sized_by_its_formula))
