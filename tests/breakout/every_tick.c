// A save made at every tick of a recording plays on in a new process. CTest runs this twice: first
// to write all the saves to one file, and then with "load" to read them.
#include "rig.h"

#include "simulation/simulation.h"

#include <koma/file.h>
#include <koma/recording.h>
#include <koma/serial.h>

static const char saves_path[] = BUILD_DIR "/tests/breakout/every_tick.bin";

static const breakout *start(test_rig *rig, koma_engine_desc desc) {
    desc.plugins = KOMA_PLUGINS(&breakout_simulation);
    return koma_block_find(rig_start(rig, desc), "breakout")->memory;
}

TEST(a_save_can_be_made_at_every_tick) {
    koma_bytes bytes;
    koma_recording recording;
    assert_true(koma_file_read(NULL, SOURCE_DIR "/examples/breakout/recordings/bot.krec",
                               KOMA_RECORDING_LIMIT, &bytes, NULL));
    assert_true(koma_recording_open(&recording, bytes.data, bytes.size, NULL));
    test_rig rig = {0};
    const breakout *g = start(&rig, (koma_engine_desc){.recorded = recording.settings});
    koma_buffer saves = {0};
    koma_writer out = {koma_engine_allocator(rig.k), &saves, false};
    unsigned phases = 0;
    for (koma_place place = {0}; place.tick < recording.ticks; phases |= 1u << g->match.phase) {
        koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
        size_t at = saves.count;
        if (!koma_recording_play(rig.k, &recording, &place, KOMA_TICK_SILENT, &transfer.error) ||
            !koma_state_export(rig.k, &transfer, &saves))
            fail_msg("%s", transfer.error.message);
        koma_write_size_at(&out, at);
        koma_write_number(&out, g->match.score);
    }
    assert_true(phases >> PHASE_SERVE & 1 && phases >> PHASE_CLEARED & 1);
    assert_true(koma_file_write(saves_path, saves.items, saves.count, NULL));
    koma_free(out.allocator, saves.items);
    koma_free(NULL, bytes.data);
    rig_stop(&rig);
}

TEST(the_bot_scores_again_from_each_of_them) {
    koma_bytes saves;
    assert_true(koma_file_read(NULL, saves_path, 1 << 28, &saves, NULL) && saves.size);
    test_rig rig = {0};
    const breakout *g =
        start(&rig, (koma_engine_desc){.settings = KOMA_NAMES("breakout.autoplay=true")});
    for (koma_reader in = {saves.data, saves.size, false}; in.size;) {
        koma_reader save = koma_read_sized(&in);
        uint64_t score = koma_read_number(&in);
        koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
        assert_true(koma_state_import(rig.k, &transfer, save.data, save.size));
        assert_int_equal(g->match.score, score);
        for (int ticks = 0; g->match.score == score; ticks++) {
            assert_true(ticks < 3000);
            koma_tick(rig.k);
        }
    }
    assert_string_equal(rig.log, "");
    koma_free(NULL, saves.data);
    rig_stop(&rig);
}

int main(int argc, char **argv) {
    const struct CMUnitTest saving[] = {cmocka_unit_test(a_save_can_be_made_at_every_tick)};
    const struct CMUnitTest loading[] = {cmocka_unit_test(the_bot_scores_again_from_each_of_them)};
    if (argc > 1 && strcmp(argv[1], "load") == 0)
        return cmocka_run_group_tests(loading, NULL, NULL);
    return cmocka_run_group_tests(saving, NULL, NULL);
}
