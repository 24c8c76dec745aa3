#include "render/media/textures.h"
#include "tests/support/check.h"

#include <sched.h>

static struct stock stock;

static void stock_square(uint64_t id, int side)
{
    struct bitmap pixels = bitmap_make(side, side);
    struct buffer message = {0};
    image_write(&(struct image){id, IMAGE_RGBA, side, side, 1, pixels.pixels, bitmap_size(&pixels)},
                &message);
    stock_take_image(&stock, &(struct reader){message.data, message.size});
    buffer_free(&message);
    bitmap_free(&pixels);
}

static const vec2 STAGE = {200, 100};

static void an_image_is_prepared_ahead_at_the_stages_size_and_larger_on_demand(void **state)
{
    struct textures textures = {.works_ahead = true};
    stock_square(1, 1024);
    textures_follow(&textures, &stock, STAGE);
    assert_null(textures_get(&textures, 1));
    while (textures.job) {
        sched_yield();
        textures_follow(&textures, &stock, STAGE);
    }
    assert_int_equal(texture_near(textures_get(&textures, 1), 1000)->bitmap.width, 256);
    /* Each picture gets the best that there is so far. */
    while (texture_exact(textures_get(&textures, 1), (vec2){900, 700})->bitmap.height != 700) {
        sched_yield();
        textures_follow(&textures, &stock, STAGE);
    }
    assert_int_equal(texture_near(textures_get(&textures, 1), 1000)->bitmap.width, 1024);
    textures_free(&textures);
    stock_free(&stock);
}

static void an_image_that_has_left_the_stock_lasts_as_long_as_it_is_drawn(void **state)
{
    struct textures textures = {0};
    stock_square(1, 1024);
    textures_follow(&textures, &stock, STAGE);
    assert_non_null(textures_get(&textures, 1));
    stock_free(&stock);
    textures_follow(&textures, &stock, STAGE);
    assert_non_null(textures_get(&textures, 1));
    textures_follow(&textures, &stock, STAGE);
    textures_follow(&textures, &stock, STAGE);
    assert_null(textures_get(&textures, 1));
}

RUN_TESTS(TEST(an_image_is_prepared_ahead_at_the_stages_size_and_larger_on_demand),
          TEST(an_image_that_has_left_the_stock_lasts_as_long_as_it_is_drawn))
