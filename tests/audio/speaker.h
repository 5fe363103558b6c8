// An audio output that a test pulls samples from, and measures of those samples.
#ifndef TESTS_AUDIO_SPEAKER_H
#define TESTS_AUDIO_SPEAKER_H

#include "rig.h"

#include <koma/audio.h>
#include <koma/math.h>

enum { LEFT, RIGHT, SECOND = KOMA_AUDIO_RATE, TENTH = SECOND / 10 };

static struct {
    koma_audio_render_fn render;
    void *mixer;
    bool unplugged;
    float frames[SECOND][2];
    size_t count;
    float latest, largest_step; // on the left, over all that was heard
} speaker;

static bool speaker_open(koma_engine *k, koma_audio_render_fn render, void *mixer) {
    (void)k;
    speaker.render = speaker.unplugged ? NULL : render;
    speaker.mixer = mixer;
    return !speaker.unplugged;
}

static bool speaker_is_alive(koma_engine *k) {
    (void)k;
    return !speaker.unplugged;
}

static void speaker_close(koma_engine *k) {
    (void)k;
    speaker.render = NULL;
}

static inline koma_engine *start_audio(test_rig *rig) {
    static const koma_audio_output output = {KOMA_PROVIDES(koma_audio_output), speaker_open,
                                             speaker_is_alive, speaker_close};
    memset(&speaker, 0, sizeof speaker);
    rig_start(rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_audio_plugin())});
    koma_service_add(rig->k, &output.service);
    return rig->k;
}

// Renders up to a second, which the measures below then describe.
static inline void listen(size_t count) {
    speaker.render(speaker.mixer, (float *)speaker.frames, count);
    speaker.count = count;
    for (size_t i = 0; i < count; i++) {
        float sample = speaker.frames[i][LEFT];
        assert_true(fabsf(sample) <= 1);
        speaker.largest_step = koma_max(speaker.largest_step, fabsf(sample - speaker.latest));
        speaker.latest = sample;
    }
}

// The amplitude of the sine at `hz` in what was last heard.
static inline double amplitude_at(int side, double hz) {
    double along = 0, across = 0;
    for (size_t i = 0; i < speaker.count; i++) {
        double angle = 2 * M_PI * hz * (double)i / SECOND;
        along += speaker.frames[i][side] * cos(angle);
        across += speaker.frames[i][side] * sin(angle);
    }
    return 2 * hypot(along, across) / (double)speaker.count;
}

// Where the output stands once every glide is over.
static inline float settled(int side) {
    listen(TENTH);
    return speaker.frames[TENTH - 1][side];
}

#endif
