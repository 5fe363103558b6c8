// Aseprite files that are damaged or too large, and memory that runs out.
#include "support.h"

static void *note_largest(void *largest, size_t size) {
    if (size > *(size_t *)largest) *(size_t *)largest = size;
    return calloc(1, size);
}

static void plain_free(void *user, void *memory) {
    (void)user;
    free(memory);
}

// It must be refused with no large allocation on the way.
static void assert_refused(ase_writer *file, const char *message) {
    koma_sheet sheet;
    koma_error error;
    size_t largest = 0;
    assert_false(
        decode_bytes(&sheet, &(koma_allocator){note_largest, plain_free, &largest}, file, &error));
    assert_contains(error.message, "a.ase: byte ");
    assert_contains(error.message, message);
    assert_in_range(largest, 0, 1 << 20);
    koma_free(NULL, file->bytes.items);
}

static ase_writer one_layer(int side) {
    ase_writer out = ase_begin(side, side, 32, ASE_LAYER_OPACITY, 0);
    ase_layer(&out, (ase_layer_desc){0});
    return out;
}

static ase_writer with_every_chunk(void) {
    ase_writer out = ase_begin(4, 4, 8, ASE_LAYER_OPACITY | ASE_GROUP_BLENDING, 0);
    ase_palette(&out, 0, 3, PIXELS(0, RED, GREEN));
    ase_tileset(&out, 2, "\0\0\0\0\1\2\2\1");
    ase_layer(&out, (ase_layer_desc){.type = ASE_GROUP, .clearness = 9});
    ase_layer(&out, (ase_layer_desc){.type = ASE_TILEMAP, .level = 1});
    ase_layer(&out, (ase_layer_desc){.mode = 12});
    ase_tags(&out, 1);
    ase_tag(&out, "walk", 0, 1, 2, 3);
    ase_slice(&out, "feet", 2, 1, (int32_t[]){0, 1, 1, 2, 2, 1, 1});
    ase_cel(&out, (ase_cel_desc){
                      .layer = 1, .width = 2, .height = 1, .pixels = PIXELS(1, 1), .tiles = true});
    ase_cel(&out, (ase_cel_desc){.layer = 2, .width = 2, .height = 2, .pixels = "\1\2\0\1"});
    ase_frame(&out, 100);
    ase_cel(&out, (ase_cel_desc){.layer = 2, .link = 0, .x = 1});
    return out;
}

TEST(a_file_cut_anywhere_says_so) {
    ase_writer out = with_every_chunk();
    while (--out.bytes.count >= 6) {
        koma_sheet sheet;
        koma_error error;
        assert_false(decode_bytes(&sheet, NULL, &out, &error));
        assert_contains(error.message, "a.ase: byte ");
        assert_contains(error.message, "cut short");
    }
    koma_free(NULL, out.bytes.items);
}

TEST(any_changed_byte_gives_a_sheet_or_a_message_and_no_leak) {
    ase_writer out = with_every_chunk();
    test_rig rig = {0};
    const uint8_t changes[] = {1, 2, 0x80, 0xFF};
    for (size_t i = 0; i < out.bytes.count * sizeof changes; i++) {
        out.bytes.items[i / sizeof changes] ^= changes[i % sizeof changes];
        koma_sheet sheet;
        koma_error error;
        if (!decode_bytes(&sheet, &(koma_allocator){rig_alloc, rig_free, &rig}, &out, &error))
            assert_contains(error.message, "a.ase: ");
        koma_sheet_free(&sheet);
        assert_int_equal(rig.live, 0);
        out.bytes.items[i / sizeof changes] ^= changes[i % sizeof changes];
    }
    koma_free(NULL, out.bytes.items);
}

TEST(each_failed_allocation_is_an_error_and_no_leak) {
    ase_writer out = with_every_chunk();
    for (test_rig rig = {.fail_at = 1};; rig.allocations = 0, rig.fail_at++) {
        koma_sheet sheet;
        koma_error error;
        bool done =
            decode_bytes(&sheet, &(koma_allocator){rig_alloc, rig_free, &rig}, &out, &error);
        koma_sheet_free(&sheet);
        assert_int_equal(rig.live, 0);
        assert_true(done == (rig.allocations < rig.fail_at));
        if (done) break;
        assert_contains(error.message, "out of memory");
    }
    koma_free(NULL, out.bytes.items);
}

TEST(faults_name_their_place_and_cause) {
    ase_writer out = one_layer(1);
    ase_dot(&out, 0, 0, 0, RED);
    out.bytes.items[out.bytes.count - 1] ^= 1;
    assert_refused(&out, "byte 199, frame 0: the compressed pixels are damaged");

    out = one_layer(1);
    ase_dot(&out, 5, 0, 0, RED);
    assert_refused(&out, "byte 173, frame 0: cel chunk: its layer 5 is missing");

    out = one_layer(1);
    ase_frame(&out, 100);
    ase_cel(&out, (ase_cel_desc){.link = 1});
    assert_refused(&out, "frame 1: a cel links to frame 1");

    out = one_layer(1);
    ase_tags(&out, 1);
    ase_tag(&out, "gone", 4, 5, 0, 0);
    assert_refused(&out, "\"gone\" runs from frame 4 to 5");

    out = one_layer(2);
    ase_tileset(&out, 2, NULL);
    ase_layer(&out, (ase_layer_desc){.type = ASE_TILEMAP});
    ase_cel(&out, (ase_cel_desc){
                      .layer = 1, .width = 1, .height = 1, .pixels = PIXELS(1), .tiles = true});
    assert_refused(&out, "in another file");
}

TEST(a_huge_canvas_or_cel_is_refused_before_allocating) {
    ase_writer out = one_layer(65535);
    assert_refused(&out, "65535x65535 is past the limit");

    out = one_layer(8000);
    size_t pixels = ase_cel(&out, (ase_cel_desc){.width = 1, .height = 1, .pixels = PIXELS(RED)});
    ase_patch(&out, pixels - 4, 8000 << 16 | 8000, 4);
    assert_refused(&out, "cannot hold its 64000000 pixels");
}

TEST(a_small_file_of_many_huge_frames_is_refused_before_allocating) {
    ase_writer out = one_layer(8000);
    ase_layer(&out, (ase_layer_desc){0});
    for (int frame = 0; frame < 5; frame++) {
        if (frame) ase_frame(&out, 100);
        ase_dot(&out, 0, 0, 0, RED);
        ase_cel(
            &out,
            (ase_cel_desc){
                .layer = 1, .x = 7999, .y = 7999, .width = 1, .height = 1, .pixels = PIXELS(RED)});
    }
    assert_refused(&out, "frame 4: the frames are past the limit of 268435456 pixels");
}

TEST(endless_repeats_and_nesting_are_refused) {
    ase_writer out = one_layer(1);
    ase_tags(&out, 1);
    ase_tag(&out, "long", 0, 99, 0, 65535);
    for (int frame = 1; frame < 100; frame++) ase_frame(&out, 100);
    assert_refused(&out, "the clips are past the limit");

    out = one_layer(1);
    for (int level = 0; level <= KOMA_SHEET_MAX_GROUP_DEPTH; level++)
        ase_layer(&out, (ase_layer_desc){.type = ASE_GROUP, .level = level});
    assert_refused(&out, "nested past the limit of 64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(any_changed_byte_gives_a_sheet_or_a_message_and_no_leak),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_no_leak),
        cmocka_unit_test(faults_name_their_place_and_cause),
        cmocka_unit_test(a_huge_canvas_or_cel_is_refused_before_allocating),
        cmocka_unit_test(a_small_file_of_many_huge_frames_is_refused_before_allocating),
        cmocka_unit_test(endless_repeats_and_nesting_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
