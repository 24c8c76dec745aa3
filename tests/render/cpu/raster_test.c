#include "proto/base/random.h"
#include "proto/os/simd_choice.h"
#include "render/cpu/cpu.h"
#include "tests/support/check.h"

/* No multiple of any vector width. */
enum { SIDE_PX = 75 };

static const struct rect WHOLE = {0, 0, 1, 1};
static const struct rect AREA = {0, 0, SIDE_PX, SIDE_PX};

static struct backend *start(struct color background)
{
    struct backend *backend = cpu_backend_create(NULL);
    backend->begin(backend, mounting_plain((SDL_Rect){0, 0, SIDE_PX, SIDE_PX}));
    backend->open_sheet(backend, background, 1, AREA);
    return backend;
}

static struct bitmap finish(struct backend *backend)
{
    backend->close_sheet(backend);
    struct bitmap picture = backend->capture(backend, 1);
    backend->destroy(backend);
    return picture;
}

static struct quad turned(vec2 centre, vec2 half_size, float angle, struct color color)
{
    vec2 axis = {cosf(angle), sinf(angle)};
    return (struct quad){centre, vec2_scale(axis, half_size.x),
                         vec2_scale(vec2_perpendicular(axis), half_size.y), WHOLE, color};
}

struct ink {
    float area;
    vec2 centre;
};

static struct ink ink_of(enum mask mask, vec2 centre, float radius, float angle)
{
    struct backend *backend = start(COLOR_BLACK);
    struct quad quad = turned(centre, (vec2){radius, radius}, angle, COLOR_WHITE);
    canvas_quads(cpu_backend_canvas(backend), (struct paint){mask}, &quad, 1);
    struct bitmap picture = finish(backend);
    struct ink ink = {0};
    for (int y = 0; y < SIDE_PX; y++) {
        for (int x = 0; x < SIDE_PX; x++) {
            float cover = bitmap_get(&picture, x, y).r;
            ink.area += cover;
            ink.centre = vec2_add_scaled(ink.centre, (vec2){(float)x + 0.5f, (float)y + 0.5f}, cover);
        }
    }
    bitmap_free(&picture);
    ink.centre = vec2_scale(ink.centre, 1 / ink.area);
    return ink;
}

static void a_disc_and_a_square_cover_their_area_and_move_by_fractions_of_a_pixel(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 50; round++) {
        vec2 centre = random_point(&random, (struct rect){35, 35, 5, 5});
        float radius = random_between(&random, 4, 20);
        float angle = round % 2 ? random_between(&random, 0, TAU) : 0;
        struct ink disc = ink_of(MASK_DISC, centre, radius, angle);
        struct ink square = ink_of(MASK_SQUARE, centre, radius, angle);
        assert_near(disc.area, M_PI * radius * radius, 1);
        assert_near(square.area, 4 * radius * radius, 1);
        assert_at(disc.centre, centre.x, centre.y, 0.05);
        assert_at(square.centre, centre.x, centre.y, 0.05);
    }
}

static void a_shape_is_clipped_at_the_sides_and_does_not_wrap_around(void **state)
{
    for (int corner = 0; corner < 4; corner++) {
        vec2 centre = {corner & 1 ? SIDE_PX : 0, corner & 2 ? SIDE_PX : 0};
        assert_near(ink_of(MASK_SQUARE, centre, 10, 0).area, 100, 0.1);
    }
    assert_near(ink_of(MASK_SQUARE, (vec2){0, 0}, 1e6f, 1).area, SIDE_PX * SIDE_PX, 0.1);
    assert_near(ink_of(MASK_DISC, (vec2){-1e9f, 1e9f}, 10, 0).area, 0, 0);
}

static void an_edge_pixel_is_as_bright_as_it_is_covered(void **state)
{
    struct backend *backend = start(COLOR_BLACK);
    struct quad quad = turned((vec2){20.25f, 20}, (vec2){10, 10}, 0, COLOR_WHITE);
    canvas_quads(cpu_backend_canvas(backend), (struct paint){MASK_SQUARE}, &quad, 1);
    struct bitmap picture = finish(backend);
    const double covers[][2] = {{9, 0}, {10, 0.75}, {11, 1}, {29, 1}, {30, 0.25}, {31, 0}};
    for (size_t i = 0; i < COUNT_OF(covers); i++)
        assert_near(bitmap_pixel(&picture, (int)covers[i][0], 20)[0], 255 * covers[i][1], 1);
    bitmap_free(&picture);
}

static void expect_everywhere(struct bitmap picture, struct color expected)
{
    for (size_t i = 0; i < bitmap_size(&picture); i += 4) {
        assert_near(picture.pixels[i], 255 * expected.r, 1);
        assert_near(picture.pixels[i + 1], 255 * expected.g, 1);
        assert_near(picture.pixels[i + 2], 255 * expected.b, 1);
    }
    bitmap_free(&picture);
}

static void normal_blending_mixes_and_additive_blending_adds_up_to_white(void **state)
{
    const struct color under = {0.2f, 0.4f, 0.8f, 1};
    const struct color expected[] = {[BLEND_NORMAL] = {0.6f, 0.2f, 0.9f}, [BLEND_ADD] = {0.7f, 0.4f, 1}};
    struct quad quad = turned((vec2){0, 0}, (vec2){100, 100}, 0, (struct color){1, 0, 1, 0.5f});
    for (enum blend blend = BLEND_NORMAL; blend < BLEND_COUNT; blend++) {
        struct backend *backend = start(under);
        canvas_quads(cpu_backend_canvas(backend), (struct paint){MASK_SQUARE, blend}, &quad, 1);
        expect_everywhere(finish(backend), expected[blend]);
    }
    struct backend *backend = start(under);
    backend->close_sheet(backend);
    backend->open_sheet(backend, (struct color){1, 0, 1, 1}, 0.5f, AREA);
    expect_everywhere(finish(backend), expected[BLEND_NORMAL]);
}

/* Added up, a crack is black and an overlap twice as bright. */
static void triangles_that_share_edges_cover_each_pixel_once(void **state)
{
    enum { CORNERS = 7 };
    const struct color grey = {0.4f, 0.4f, 0.4f, 1};
    struct random random = {1};
    for (int round = 0; round < 20; round++) {
        struct vertex grid[CORNERS][CORNERS];
        for (int y = 0; y < CORNERS; y++) {
            for (int x = 0; x < CORNERS; x++) {
                /* The first round has its edges exactly through the centres of pixels. */
                float slack = round ? 4 : 0;
                struct rect cell = {15 * (float)x - 7.5f, 15 * (float)y - 7.5f, slack, slack};
                grid[y][x] = (struct vertex){random_point(&random, cell), grey};
            }
        }
        struct backend *backend = start(COLOR_BLACK);
        for (int y = 1; y < CORNERS; y++) {
            for (int x = 1; x < CORNERS; x++) {
                const struct vertex pair[] = {grid[y - 1][x - 1], grid[y - 1][x], grid[y][x - 1],
                                              grid[y - 1][x],     grid[y][x],     grid[y][x - 1]};
                canvas_triangles(cpu_backend_canvas(backend), BLEND_ADD, pair, COUNT_OF(pair));
            }
        }
        expect_everywhere(finish(backend), grey);
    }
}

static void a_flat_top_just_below_the_middle_of_a_row_stays_within_its_corners(void **state)
{
    float top = nextafterf(2.5f, 3);
    const struct vertex corners[] = {
        {{30, top}, COLOR_WHITE}, {{40, top}, COLOR_WHITE}, {{35, 9}, COLOR_WHITE}};
    struct backend *backend = start(COLOR_BLACK);
    canvas_triangles(cpu_backend_canvas(backend), BLEND_ADD, corners, COUNT_OF(corners));
    struct bitmap picture = finish(backend);
    for (int x = 0; x < SIDE_PX; x++)
        assert_int_equal(*bitmap_pixel(&picture, x, 2), x >= 30 && x < 40 ? 255 : 0);
    bitmap_free(&picture);
}

static struct texture noise(void)
{
    struct random random = {1};
    struct texture texture = {1, bitmap_make(SIDE_PX, SIDE_PX)};
    for (size_t i = 0; i < bitmap_size(&texture.bitmap); i += 4)
        store_u32(texture.bitmap.pixels + i, (uint32_t)random_next(&random) | 0xff);
    return texture;
}

static void pieces_at_rest_reproduce_their_picture_exactly(void **state)
{
    struct texture texture = noise();
    struct backend *backend = start(COLOR_BLACK);
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 5; x++) {
            struct rect uv = {(float)x / 5, (float)y / 5, 0.2f, 0.2f};
            struct quad piece = {vec2_scale(rect_centre(uv), SIDE_PX), {7.5f, 0}, {0, 7.5f}, uv, COLOR_WHITE};
            canvas_quads(cpu_backend_canvas(backend), (struct paint){MASK_SQUARE, BLEND_NORMAL, &texture},
                         &piece, 1);
        }
    }
    struct bitmap picture = finish(backend);
    assert_memory_equal(picture.pixels, texture.bitmap.pixels, bitmap_size(&picture));
    bitmap_free(&picture);
    bitmap_free(&texture.bitmap);
}

static struct bitmap draw_one_shape(enum simd simd, int seed, const struct texture *texture)
{
    setenv("SCOOT_SIMD", simd_name(simd), true);
    struct backend *backend = start((struct color){0.1f, 0.2f, 0.3f, 1});
    unsetenv("SCOOT_SIMD");
    struct random random = {seed};
    struct vertex corners[3];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i].at = random_point(&random, (struct rect){0, 0, SIDE_PX, SIDE_PX});
        corners[i].color = color_unpack(random_next(&random));
    }
    vec2 half_size = random_point(&random, (struct rect){0.5f, 0.5f, 20, 20});
    const struct paint paints[] = {
        {MASK_DISC}, {MASK_GLOW, BLEND_ADD}, {MASK_SQUARE}, {MASK_SQUARE, BLEND_NORMAL, texture}};
    size_t kind = seed % (COUNT_OF(paints) + 1);
    struct quad quad = turned(corners[0].at, half_size, random_between(&random, 0, TAU), corners[0].color);
    if (kind < COUNT_OF(paints))
        canvas_quads(cpu_backend_canvas(backend), paints[kind], &quad, 1);
    else
        canvas_triangles(cpu_backend_canvas(backend), BLEND_NORMAL, corners, COUNT_OF(corners));
    return finish(backend);
}

static void every_vector_width_draws_the_same_picture(void **state)
{
    struct texture texture = noise();
    for (int seed = 0; seed < 100; seed++) {
        struct bitmap reference = draw_one_shape(SIMD_SCALAR, seed, &texture);
        for (enum simd simd = SIMD_128; simd <= simd_widest(); simd++) {
            struct bitmap picture = draw_one_shape(simd, seed, &texture);
            for (size_t i = 0; i < bitmap_size(&picture); i++)
                assert_near(picture.pixels[i], reference.pixels[i], 1);
            bitmap_free(&picture);
        }
        bitmap_free(&reference);
    }
    bitmap_free(&texture.bitmap);
}

RUN_TESTS(TEST(a_disc_and_a_square_cover_their_area_and_move_by_fractions_of_a_pixel),
          TEST(a_shape_is_clipped_at_the_sides_and_does_not_wrap_around),
          TEST(an_edge_pixel_is_as_bright_as_it_is_covered),
          TEST(normal_blending_mixes_and_additive_blending_adds_up_to_white),
          TEST(a_flat_top_just_below_the_middle_of_a_row_stays_within_its_corners),
          TEST(triangles_that_share_edges_cover_each_pixel_once),
          TEST(pieces_at_rest_reproduce_their_picture_exactly),
          TEST(every_vector_width_draws_the_same_picture))
