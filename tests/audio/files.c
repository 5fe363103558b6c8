#include "speaker.h"

#include <koma/assets.h>

static const char long_ogg[] = SOURCE_DIR "/tests/audio/long.ogg";
static const char short_ogg[] = SOURCE_DIR "/tests/audio/short.ogg";

typedef struct {
    uint8_t data[8192];
    size_t size;
} file_bytes;

static void put(file_bytes *file, const void *data, size_t size) {
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

static void put_number(file_bytes *file, uint64_t value, size_t size) { put(file, &value, size); }

// 500 frames of mono at a level of 0.5, after a chunk of odd length.
static file_bytes make_wav(unsigned encoding, unsigned bits, uint64_t half, bool extensible) {
    file_bytes file = {.size = 0};
    put(&file, "RIFF\0\0\0\0WAVELIST\3\0\0\0abc\0fmt ", 28);
    put_number(&file, extensible ? 40 : 16, 4);
    put_number(&file, extensible ? 0xfffe : encoding, 2);
    put_number(&file, 1, 2);
    put_number(&file, SECOND, 8);
    put_number(&file, bits / 8, 2);
    put_number(&file, bits, 2);
    for (int i = 0; extensible && i < 3; i++) put_number(&file, i == 1 ? encoding : 0, 8);
    put(&file, "data", 4);
    put_number(&file, 500 * bits / 8, 4);
    for (int i = 0; i < 500; i++) put_number(&file, half, bits / 8);
    return file;
}

static koma_sound load_bytes(koma_engine *k, const char *name, const void *data, size_t size) {
    koma_path path;
    assert_true(koma_user_path(k, name, &path, NULL));
    assert_true(koma_file_write(path.text, data, size, NULL));
    return koma_sound_load(k, path.text);
}

TEST(every_kind_of_wav_gives_the_same_level) {
    file_bytes piped = make_wav(1, 16, 0x4000, false);
    memset(piped.data + piped.size - 1004, 0xff, 4);
    const file_bytes files[] = {
        make_wav(1, 8, 0xc0, false),
        make_wav(1, 16, 0x4000, false),
        make_wav(1, 24, 0x400000, true),
        make_wav(1, 32, 0x40000000, false),
        make_wav(3, 32, 0x3f000000, true),
        make_wav(3, 64, UINT64_C(0x3fe) << 52, false),
        piped,
    };
    for (size_t i = 0; i < KOMA_COUNT(files); i++) {
        test_rig rig = {0};
        koma_engine *k = start_audio(&rig);
        koma_sound_play(k, load_bytes(k, "音.WAV", files[i].data, files[i].size), 1, NULL);
        listen(500);
        assert_true(speaker.latest == 0.5f);
        rig_stop(&rig);
    }
}

TEST(a_short_ogg_keeps_its_two_channels_apart) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound_play(k, koma_sound_load(k, short_ogg), 1, NULL);
    listen(TENTH);
    listen(TENTH);
    assert_float_equal(amplitude_at(LEFT, 400), 0.5, 0.03);
    assert_float_equal(amplitude_at(RIGHT, 1000), 0.5, 0.03);
    assert_true(amplitude_at(RIGHT, 400) < 0.03);
    rig_stop(&rig);
}

TEST(streamed_music_loops_with_no_gap_and_no_allocation) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_music_play(k, koma_sound_load(k, long_ogg), 0);
    size_t allocations = rig.allocations;
    listen(SECOND / 2);
    // A frame lost or added at a seam would put the two halves of that second out of phase.
    for (int second = 0; second < 23; second++) {
        listen(SECOND);
        assert_float_equal(amplitude_at(LEFT, 400), 0.5, 0.02);
    }
    assert_true(speaker.largest_step < 0.04f);
    assert_int_equal(rig.allocations, allocations);
    rig_stop(&rig);
}

TEST(a_bad_file_is_named_with_its_fault) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    file_bytes wav = make_wav(1, 16, 0, false), adpcm = make_wav(2, 16, 0, false);
    koma_bytes ogg;
    assert_true(koma_file_read(NULL, short_ogg, 1 << 20, &ogg, NULL));
    assert_int_equal(load_bytes(k, "a.mp3", "ID3", 3).key, 0);
    assert_contains(koma_last_error(k), "a.mp3: not a WAV or Ogg Vorbis file");
    load_bytes(k, "b.wav", wav.data, wav.size - 10);
    assert_contains(koma_last_error(k), "b.wav: the WAV file is cut short");
    load_bytes(k, "c.wav", adpcm.data, adpcm.size);
    assert_contains(koma_last_error(k), "c.wav: WAV encoding 2 of 16 bits is not supported");
    load_bytes(k, "d.ogg", ogg.data, ogg.size - 1);
    assert_contains(koma_last_error(k), "d.ogg: the Ogg file is cut short");
    ogg.data[200] ^= 1;
    load_bytes(k, "e.ogg", ogg.data, ogg.size);
    assert_contains(koma_last_error(k), "e.ogg: the Ogg page at byte 58 is damaged");
    koma_free(NULL, ogg.data);
    rig_stop(&rig);
}

TEST(a_changed_file_is_heard_and_a_broken_one_keeps_the_old_sound) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    file_bytes half = make_wav(1, 16, 0x4000, false), quarter = make_wav(1, 8, 0xa0, false);
    koma_sound sound = load_bytes(k, "a.wav", half.data, half.size);
    load_bytes(k, "a.wav", quarter.data, quarter.size);
    koma_assets_poll(k);
    load_bytes(k, "a.wav", "oops", 4);
    koma_assets_poll(k);
    koma_music_play(k, sound, 0);
    assert_true(settled(LEFT) == 0.25f);
    rig_stop(&rig);
}

TEST(each_allocation_of_loading_and_playing_may_fail) {
    for (size_t nth = 1, used = 1; nth <= used; nth++) {
        test_rig rig = {0};
        koma_engine *k = start_audio(&rig);
        size_t before = rig.allocations;
        rig.fail_at = before + nth;
        koma_music_play(k, koma_sound_load(k, long_ogg), 0);
        koma_sound_play(k, koma_sound_load(k, short_ogg), 1, NULL);
        if (rig.allocations - before > used) used = rig.allocations - before;
        if (rig.log[0]) assert_contains(rig.log, "out of memory");
        rig_stop(&rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_wav_gives_the_same_level),
        cmocka_unit_test(a_short_ogg_keeps_its_two_channels_apart),
        cmocka_unit_test(streamed_music_loops_with_no_gap_and_no_allocation),
        cmocka_unit_test(a_bad_file_is_named_with_its_fault),
        cmocka_unit_test(a_changed_file_is_heard_and_a_broken_one_keeps_the_old_sound),
        cmocka_unit_test(each_allocation_of_loading_and_playing_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
