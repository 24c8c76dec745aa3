#include "tests/support/rig.h"

/* The context is the file, in hexadecimal. */
static const struct asset *load_hex(void *context, struct assets *assets, const char *name,
                                    enum asset_use use, struct error *error)
{
    struct buffer file = {0};
    assert_true(next_hex_packet(&(const char *){context}, &file));
    return assets_add(assets, name, &file, error);
}

static struct rig *start(const char *xml, char *png)
{
    struct error error;
    struct show *show =
        show_read(&(struct show_origin){"show.xml", (const uint8_t *)xml, strlen(xml), load_hex, png},
                  LAYER_SCHEMAS, &error);
    assert_non_null(show);
    return rig_start_show(show, NULL, simd_widest());
}

static const struct batch *batches_of(const struct rig *rig)
{
    return world_scene(&rig->engine->world)->sheet.batches;
}

static void a_shape_of_sixteen_bits_keeps_its_colours(void **state)
{
    /* One pixel, 4040 8080 c0c0, and no word about gamma. */
    static char png[] = "89504e470d0a1a0a0000000d4948445200000001000000011002000000c0e78f9d0000000f49"
                        "444154789c63707068683870000008870301b371bdd30000000049454e44ae426082";
    struct rig *rig = start("<show><scene><flinch count='1' shape='a.png'/></scene></show>", png);
    assert_int_equal(batches_of(rig)->color[0], 0x4080c0ff);
}

/* A renderer refuses a style with a number past a million. */
static void a_sliver_of_an_image_is_not_drawn_larger_than_the_stream_allows(void **state)
{
    /* 1x1024, as gradients are often saved. */
    static char png[] = "89504e470d0a1a0a0000000d4948445200000001000004000800000000056d6ce3000000184944415478"
                        "da6368601885a370148ec251380a47e10883008000001f3304208f0000000049454e44ae426082";
    struct rig *rig = start(
        "<show><scene><tiles image='a.png'/><flinch count='1' size='2000' sprite='a.png'/></scene></show>",
        png);
    struct rect picture = batches_of(rig)[0].style.picture;
    assert_at(rect_centre(picture), 960, 540, 0);
    assert_near(picture.width, 1920, 0);
    assert_near(picture.height, 1e6, 0);
    assert_at(batches_of(rig)[1].style.size_px, 2000, 1e6, 0);
}

static void defaults_follow_the_region_and_the_colours_that_are_given(void **state)
{
    struct rig *rig =
        rig_start("<scene><swarm region='0 0 960 540'/><swarm region='0 0 960 540' count='32000'/>"
                  "<flinch><object at='9 9' color='#f80'/></flinch>"
                  "<flinch palette='#00f'><object at='9 9' color='#f80'/></flinch></scene>");
    assert_int_equal(rig_objects(rig, 0)->count, 32000 / 4);
    assert_int_equal(rig_objects(rig, 1)->count, 32000);
    assert_int_equal(batches_of(rig)[2].color[0], 0xff8800ff);
    assert_int_equal(color_pack(batches_of(rig)[2].style.ramp.colors[0]), 0xffffffff);
    assert_int_equal(color_pack(batches_of(rig)[3].style.ramp.colors[0]), 0x0000ffff);
}

static void generated_pictures_are_one_if_and_only_if_they_are_equal(void **state)
{
    struct rig *rig =
        rig_start("<stage width='64' height='64'/><scene><tiles/></scene><scene><tiles columns='9'/></scene>"
                  "<scene><tiles palette='#f00'/></scene><scene><tiles name='other'/></scene>"
                  "<scene><tiles region='0 0 32 64'/></scene>");
    struct scene *const *scenes = rig->engine->world.scenes;
    assert_ptr_equal(scenes[1]->batches[0].image, scenes[0]->batches[0].image);
    for (size_t i = 2; i < 5; i++)
        assert_int_not_equal(scenes[i]->batches[0].image->id, scenes[0]->batches[0].image->id);
}

RUN_TESTS(TEST(generated_pictures_are_one_if_and_only_if_they_are_equal),
          TEST(defaults_follow_the_region_and_the_colours_that_are_given),
          TEST(a_shape_of_sixteen_bits_keeps_its_colours),
          TEST(a_sliver_of_an_image_is_not_drawn_larger_than_the_stream_allows))
