#include "rig.h"
#include "scratch.h"

#include <koma/image.h>

#include <zlib.h>

static koma_image patterned(int width, int height) {
    koma_image image;
    assert_true(koma_image_create(&image, NULL, width, height, NULL));
    for (int i = 0; i < width * height * 4; i++) image.pixels[i] = (uint8_t)(i * i / 3 + i);
    return image;
}

static koma_bytes encode(koma_image image) {
    koma_path path = scratch_path("encoded.png");
    koma_bytes bytes;
    assert_true(koma_image_save(&image, NULL, path.text, NULL));
    assert_true(koma_file_read(NULL, path.text, SIZE_MAX - 1, &bytes, NULL));
    koma_image_free(&image, NULL);
    return bytes;
}

static void put_big_endian(uint8_t *at, uLong value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void restate_size(koma_bytes png, uLong width, uLong height) {
    put_big_endian(png.data + 16, width);
    put_big_endian(png.data + 20, height);
    put_big_endian(png.data + 29, crc32(0, png.data + 12, 17));
}

TEST(a_saved_image_loads_the_same_whichever_allocation_failed_before) {
    koma_path path = scratch_path("絵 1.PNG");
    koma_image image = patterned(13, 7), loaded = {0};
    for (test_rig rig = {.fail_at = 1};; rig.allocations = 0, rig.fail_at++) {
        koma_allocator allocator = {rig_alloc, rig_free, &rig};
        koma_error error;
        bool done = koma_image_save(&image, &allocator, path.text, &error) &&
                    koma_image_load(&loaded, &allocator, path.text, &error);
        if (done) {
            assert_true(loaded.width == 13 && loaded.height == 7);
            assert_memory_equal(loaded.pixels, image.pixels, 13 * 7 * 4);
        }
        koma_image_free(&loaded, &allocator);
        assert_int_equal(rig.live, 0);
        if (done) break;
        assert_contains(error.message, "memory");
    }
    koma_image_free(&image, NULL);
}

TEST(a_huge_image_is_refused_before_allocating) {
    koma_bytes png = encode(patterned(2, 2));
    restate_size(png, 16000, 16000);
    test_rig rig = {0};
    koma_image image;
    koma_error error;
    assert_false(koma_image_decode(&image, &(koma_allocator){rig_alloc, rig_free, &rig}, png.data,
                                   png.size, &error));
    assert_contains(error.message, "16000x16000 is past the limit");
    assert_int_equal(rig.allocations, 0);
    koma_free(NULL, png.data);
}

TEST(a_small_image_cannot_inflate_to_a_large_one) {
    koma_image image;
    assert_true(koma_image_create(&image, NULL, 256, 256, NULL));
    koma_bytes png = encode(image);
    restate_size(png, 1, 1);
    assert_false(koma_image_decode(&image, NULL, png.data, png.size, NULL));
    koma_free(NULL, png.data);
}

TEST(a_cut_or_damaged_png_never_gives_wrong_pixels) {
    koma_bytes png = encode(patterned(5, 5));
    koma_image image;
    for (size_t at = 0; at < png.size; at++) {
        assert_false(koma_image_decode(&image, NULL, png.data, at, NULL));
        png.data[at] ^= 4;
        if (at < png.size - 4) // the last sum covers nothing
            assert_false(koma_image_decode(&image, NULL, png.data, png.size, NULL));
        png.data[at] ^= 4;
    }
    koma_free(NULL, png.data);
}

TEST(a_copy_leaves_out_what_is_outside_either_image) {
    koma_image from = patterned(3, 3), to;
    assert_true(koma_image_create(&to, NULL, 4, 4, NULL));
    koma_image_copy(&to, -2, 2, &from, (koma_area){-1, -1, 9, 9});
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            assert_memory_equal(koma_image_at(&to, x, y),
                                y == 3 && x < 2 ? koma_image_at(&from, x + 1, 0) : (uint8_t[4]){0},
                                4);
    koma_image_free(&from, NULL);
    koma_image_free(&to, NULL);
}

TEST(bounds_enclose_just_the_pixels_that_show) {
    koma_image image;
    assert_true(koma_image_create(&image, NULL, 8, 8, NULL));
    koma_area all = {0, 0, 8, 8};
    koma_image_at(&image, 0, 0)[0] = 255;
    assert_int_equal(koma_image_bounds(&image, all).width, 0);
    koma_image_at(&image, 5, 1)[3] = koma_image_at(&image, 2, 4)[3] = 1;
    koma_area bounds = koma_image_bounds(&image, all), expected = {2, 1, 4, 4};
    assert_memory_equal(&bounds, &expected, sizeof bounds);
    koma_image_free(&image, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_image_loads_the_same_whichever_allocation_failed_before),
        cmocka_unit_test(a_huge_image_is_refused_before_allocating),
        cmocka_unit_test(a_small_image_cannot_inflate_to_a_large_one),
        cmocka_unit_test(a_cut_or_damaged_png_never_gives_wrong_pixels),
        cmocka_unit_test(a_copy_leaves_out_what_is_outside_either_image),
        cmocka_unit_test(bounds_enclose_just_the_pixels_that_show),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
