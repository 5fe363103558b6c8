#include "speaker.h"

#include <koma/setting.h>
#include <koma/thread.h>

// A tenth of a second at one level: any step in the output is then the mixer's doing.
static koma_sound level(koma_engine *k, const char *name, float value) {
    static float samples[TENTH];
    for (size_t i = 0; i < TENTH; i++) samples[i] = value;
    return koma_sound_create(k, name, samples, TENTH, 1, SECOND);
}

static koma_sound tone(koma_engine *k, int hz, int rate) {
    static float samples[96000];
    for (int i = 0; i < rate; i++) samples[i] = (float)(0.5 * sin(2 * M_PI * hz * i / rate));
    return koma_sound_create(k, "tone", samples, (size_t)rate, 1, rate);
}

static const koma_sound_style looped = {.loop = true, .voice = "hum"};

TEST(a_sound_at_the_mixers_rate_comes_out_exactly_after_its_rise) {
    float samples[1000][2];
    koma_rng rng = koma_rng_seed(1);
    for (size_t i = 0; i < 2000; i++) samples[i / 2][i % 2] = koma_rng_float(&rng, -1, 1);
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound_play(k, koma_sound_create(k, "noise", (float *)samples, 1000, 2, SECOND), 1, NULL);
    listen(TENTH);
    assert_memory_equal(speaker.frames[128], samples[64], sizeof samples - sizeof(float[64][2]));
    assert_true(speaker.latest == 0);
    rig_stop(&rig);
}

TEST(pitch_is_right_at_any_rate_and_across_a_loop) {
    const int rates[] = {22050, 44100, 48000, 96000};
    for (size_t i = 0; i < KOMA_COUNT(rates); i++) {
        test_rig rig = {0};
        koma_engine *k = start_audio(&rig);
        koma_sound_play(k, tone(k, 440, rates[i]), 1,
                        &(koma_sound_style){.pitch = 1.5f, .loop = true});
        listen(TENTH);
        listen(SECOND);
        assert_float_equal(amplitude_at(LEFT, 660), 0.5, 0.001);
        assert_true(speaker.largest_step < 0.5 * 2 * M_PI * 660 / SECOND * 1.1);
        rig_stop(&rig);
    }
}

TEST(volume_pan_buses_and_settings_multiply) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound_play(k, level(k, "one", 1), 0.8f,
                    &(koma_sound_style){.pan = -1, .loop = true, .bus = "speech"});
    assert_float_equal(settled(LEFT), 0.8, 1e-6);
    assert_true(settled(RIGHT) == 0);
    koma_bus_set_volume(k, "speech", 0.5f);
    koma_setting_set(k, "audio.music", "0");
    assert_float_equal(settled(LEFT), 0.4, 1e-6);
    koma_setting_set(k, "audio.volume", "0.5");
    assert_float_equal(settled(LEFT), 0.1, 1e-6);
    koma_setting_set(k, "audio.effects", "0");
    assert_true(settled(LEFT) == 0);
    rig_stop(&rig);
}

TEST(nothing_that_a_game_does_clicks) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound sounds[] = {level(k, "up", 0.2f), level(k, "down", -0.2f), {0}};
    koma_rng rng = koma_rng_seed(2);
    for (int step = 0; step < 2000; step++) {
        float amount = koma_rng_float(&rng, 0, 1);
        koma_sound sound = sounds[koma_rng_int(&rng, 0, 2)];
        switch (koma_rng_int(&rng, 0, 5)) {
        case 0: koma_sound_play(k, sound, amount, &looped); break;
        case 1: koma_sound_play(k, sound, amount, &(koma_sound_style){.voice = "hum"}); break;
        case 2: koma_voice_adjust(k, "hum", amount, amount * 2 - 1, amount); break;
        case 3: koma_voice_stop(k, "hum", 0); break;
        case 4: koma_bus_set_volume(k, "effects", amount); break;
        default: koma_music_play(k, sound, 0);
        }
        listen((size_t)koma_rng_int(&rng, 1, 1500));
    }
    // An abrupt start or stop would be a step of up to 0.2.
    assert_true(speaker.largest_step > 0.001f && speaker.largest_step < 0.02f);
    rig_stop(&rig);
}

TEST(a_loud_mix_is_turned_down_rather_than_clipped) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound sound = tone(k, 1000, SECOND);
    for (int i = 0; i < 8; i++) koma_sound_play(k, sound, 1, NULL);
    listen(TENTH);
    listen(TENTH);
    assert_float_equal(amplitude_at(LEFT, 1000), 1, 0.02);
    assert_true(amplitude_at(LEFT, 3000) < 0.001);
    rig_stop(&rig);
}

TEST(too_many_sounds_push_out_the_oldest_but_not_a_loop) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound_play(k, level(k, "hum", 0.25f), 1, &looped);
    koma_sound_play(k, level(k, "oldest", 0.5f), 1, NULL);
    koma_sound quiet = level(k, "quiet", 0);
    for (int i = 0; i < 500; i++) koma_sound_play(k, quiet, 1, NULL);
    listen(TENTH / 2);
    assert_float_equal(speaker.latest, 0.25, 1e-6);
    rig_stop(&rig);
}

TEST(music_crossfades_and_is_not_restarted) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound calm = level(k, "calm", 0.2f), battle = level(k, "battle", 0.6f);
    koma_music_play(k, calm, 0);
    listen(TENTH);
    for (int i = 0; i < 5; i++) {
        koma_music_play(k, battle, 1);
        listen(TENTH);
    }
    assert_float_equal(speaker.latest, 0.4, 0.01);
    koma_music_play(k, (koma_sound){0}, 0);
    listen(SECOND);
    assert_true(speaker.latest == 0);
    rig_stop(&rig);
}

static void beep(koma_engine *k, void *sound, void *arg) {
    (void)arg;
    koma_sound_play(k, *(koma_sound *)sound, 1, &looped);
}

TEST(a_ticks_sound_is_heard_in_playback_but_not_in_a_seek) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound sound = level(k, "beep", 0.5f);
    koma_hook_add(k, KOMA_ON_TICK, beep, &sound, 0);
    koma_tick_with(k, (koma_tick_input){.mode = KOMA_TICK_SILENT});
    assert_true(settled(LEFT) == 0);
    koma_tick_with(k, (koma_tick_input){.mode = KOMA_TICK_PLAYBACK});
    assert_true(settled(LEFT) == 0.5f);
    rig_stop(&rig);
}

TEST(without_its_device_the_game_is_silent_and_the_music_returns_with_one) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound effect = level(k, "effect", 0.5f);
    koma_music_play(k, level(k, "music", 0.25f), 0);
    speaker.unplugged = true;
    for (int i = 0; i < 300; i++) {
        rig_steps(&rig, 1);
        koma_sound_play(k, effect, 1, NULL);
    }
    assert_null(speaker.render);
    assert_string_equal(rig.log, "the audio device is gone; looking for another\n");
    speaker.unplugged = false;
    rig_steps(&rig, 130);
    listen(TENTH / 2);
    assert_true(speaker.latest == 0.25f);
    rig_stop(&rig);
}

TEST(values_that_are_not_numbers_do_not_reach_the_speaker) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_sound sound = level(k, "half", 0.5f);
    koma_sound_play(k, level(k, "broken", NAN), 1, &(koma_sound_style){.loop = true});
    koma_sound_play(k, sound, NAN, &(koma_sound_style){.pitch = INFINITY, .loop = true});
    koma_sound_play(k, sound, 1, &(koma_sound_style){NAN, NAN, NAN, .loop = true});
    assert_true(settled(LEFT) == 0.5f);
    rig_stop(&rig);
}

static void render_two_seconds(void *user) {
    float(*frames)[2] = user;
    for (int i = 0; i < 200; i++) speaker.render(speaker.mixer, (float *)frames, SECOND / 100);
}

// Under the sanitizers, this finds a race, or a clip that is freed while it plays.
TEST(sounds_are_replaced_and_played_while_another_thread_renders) {
    test_rig rig = {0};
    koma_engine *k = start_audio(&rig);
    koma_thread thread = {0};
    koma_sound_play(k, level(k, "live", 0.5f), 1, &looped);
    koma_thread_start(&thread, render_two_seconds, speaker.frames);
    while (koma_thread_busy(&thread)) {
        koma_sound_play(k, level(k, "live", 0.5f), 1, &looped);
        koma_voice_adjust(k, "hum", 1, 0, 2);
        koma_bus_set_volume(k, "effects", 1);
    }
    koma_thread_join(&thread);
    listen(SECOND); // for the limiter to let go
    koma_sound_play(k, level(k, "live", 0.25f), 1, &looped);
    assert_true(settled(LEFT) == 0.25f);
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_at_the_mixers_rate_comes_out_exactly_after_its_rise),
        cmocka_unit_test(pitch_is_right_at_any_rate_and_across_a_loop),
        cmocka_unit_test(volume_pan_buses_and_settings_multiply),
        cmocka_unit_test(nothing_that_a_game_does_clicks),
        cmocka_unit_test(a_loud_mix_is_turned_down_rather_than_clipped),
        cmocka_unit_test(too_many_sounds_push_out_the_oldest_but_not_a_loop),
        cmocka_unit_test(music_crossfades_and_is_not_restarted),
        cmocka_unit_test(a_ticks_sound_is_heard_in_playback_but_not_in_a_seek),
        cmocka_unit_test(without_its_device_the_game_is_silent_and_the_music_returns_with_one),
        cmocka_unit_test(values_that_are_not_numbers_do_not_reach_the_speaker),
        cmocka_unit_test(sounds_are_replaced_and_played_while_another_thread_renders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
