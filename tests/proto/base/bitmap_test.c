#include "proto/base/bitmap.h"
#include "tests/support/check.h"

/* Exif names the sides on which the stored first row and first column belong. */
static void each_exif_orientation_turns_the_picture_upright(void **state)
{
    const char *const upright[] = {"abc/def/",  "abc/def/",  "cba/fed/",  "fed/cba/",  "def/abc/",
                                   "ad/be/cf/", "da/eb/fc/", "fc/eb/da/", "cf/be/ad/", "abc/def/"};
    for (int orientation = 0; orientation <= 9; orientation++) {
        struct bitmap bitmap = bitmap_make(3, 2);
        for (int i = 0; i < 6; i++)
            memset(bitmap_pixel(&bitmap, i % 3, i / 3), 'a' + i, 4);
        bitmap_orient(&bitmap, orientation);
        struct buffer rows = {0};
        for (int y = 0; y < bitmap.height; y++) {
            for (int x = 0; x < bitmap.width; x++)
                buffer_u8(&rows, bitmap_pixel(&bitmap, x, y)[3]);
            buffer_u8(&rows, '/');
        }
        assert_string_equal(buffer_text(&rows), upright[orientation]);
        buffer_free(&rows);
        bitmap_free(&bitmap);
    }
}

static void halving_does_not_darken_an_edge_with_invisible_pixels(void **state)
{
    struct bitmap bitmap = bitmap_make(3, 2);
    bitmap_set(&bitmap, 0, 0, (struct color){1, 0, 0, 1});
    struct bitmap half = bitmap_halved(&bitmap);
    assert_int_equal(half.width, 2);
    assert_int_equal(half.height, 1);
    assert_int_equal(load_u32(half.pixels), 0xff000040);
    bitmap_free(&half);
    bitmap_free(&bitmap);
}

RUN_TESTS(TEST(each_exif_orientation_turns_the_picture_upright),
          TEST(halving_does_not_darken_an_edge_with_invisible_pixels))
