// Audio: one synthesised note, played at eight pitches across the stereo field. Keys A to K.
#include <koma/koma.h>

enum { KEYS = 8 };
static const char *const names[KEYS] = {"A", "S", "D", "F", "G", "H", "J", "K"};
static const float semitones[KEYS] = {0, 2, 4, 5, 7, 9, 11, 12};

typedef struct {
    koma_sound note;
} piano;

static void start(koma_engine *k, piano *g) {
    // koma_sound_load(k, "note.wav") would take it from a file instead.
    enum { RATE = 8000, FRAMES = RATE };
    float samples[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        float seconds = (float)i / RATE;
        samples[i] = koma_sin(KOMA_TAU * 261.63f * seconds) * koma_exp2(-8 * seconds);
    }
    g->note = koma_sound_create(k, "note", samples, FRAMES, 1, RATE);
    for (int i = 0; i < KEYS; i++) koma_input_bind(k, names[i], names[i]);
}

static void tick(koma_engine *k, piano *g) {
    for (int i = 0; i < KEYS; i++) {
        koma_sound_style style = {.pitch = koma_exp2(semitones[i] / 12),
                                  .pan = koma_lerp(-0.6f, 0.6f, (float)i / (KEYS - 1)),
                                  .voice = names[i]};
        if (koma_input_pressed(k, names[i])) koma_sound_play(k, g->note, 0.5f, &style);
        if (koma_input_released(k, names[i])) koma_voice_stop(k, names[i], 0.3f);
    }
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const piano *g) {
    (void)g;
    for (int i = 0; i < KEYS; i++) {
        koma_rect key = koma_xywh(2 + 40 * (float)i, 8, 36, 104);
        koma_draw_rect(k, key, koma_rgb(koma_input_down(k, names[i]) ? 0xffc857 : 0xf4f1ea));
        koma_draw_text_styled(k, koma_xy(key.x + 15, 96),
                              &(koma_text_style){.color = koma_rgb(0x202030)}, "%s", names[i]);
    }
}

KOMA_GAME(piano, tick, draw, .start = start, .title = "Piano", .width = 320, .height = 120)
