// A sound for each moment, and the music that the scene calls for.
#include "view.h"

#include <koma/file.h>

// clang-format off
static const struct { const char *name; float volume; } sounds[BREAKOUT_MOMENT_KINDS] = {
    [BREAKOUT_WALL] = {"wall", 0.3f},    [BREAKOUT_PADDLE] = {"paddle", 0.5f},
    [BREAKOUT_CLANG] = {"clang", 0.3f},  [BREAKOUT_CRACK] = {"crack", 0.45f},
    [BREAKOUT_BREAK] = {"break", 0.4f},  [BREAKOUT_BLAST] = {"blast", 0.6f},
    [BREAKOUT_SHOT] = {"shot", 0.18f},   [BREAKOUT_CATCH] = {"catch", 0.35f},
    [BREAKOUT_POP] = {"pop", 0.4f},      [BREAKOUT_MISS] = {"miss", 0.6f},
    [BREAKOUT_INTRO] = {"intro", 0.35f}, [BREAKOUT_CLEARED] = {"cleared", 0.55f},
    [BREAKOUT_LOST] = {"lost", 0.5f},    [BREAKOUT_WON] = {"won", 0.6f},
};
// clang-format on

// A streak climbs a pentatonic scale, whose notes suit all three tunes.
static float pitch_of(const breakout_moment *moment) {
    static const float semitones[] = {0, 0, 3, 5, 7, 10, 12, 15, 17};
    if (moment->kind != BREAKOUT_BREAK) return 1;
    return koma_exp2(semitones[moment->streak % KOMA_COUNT(semitones)] / 12);
}

// Each kind has one voice, so a blast that breaks eight bricks is not eight times as loud.
static void on_moment(koma_engine *k, void *user, void *cue) {
    const view *v = user;
    breakout_moment moment;
    if (!koma_message_read(cue, &moment, sizeof moment) || moment.kind >= BREAKOUT_MOMENT_KINDS)
        return;
    float pan = moment.kind < BREAKOUT_INTRO ? (moment.at.x - FIELD_MIDDLE) / FIELD_RIGHT : 0;
    koma_sound_play(k, v->effects[moment.kind], sounds[moment.kind].volume,
                    &(koma_sound_style){pan, pitch_of(&moment), .voice = sounds[moment.kind].name});
}

static void on_menu(koma_engine *k, void *user, void *cue) {
    static const float pitches[] = {[KOMA_MENU_MOVED] = 1,
                                    [KOMA_MENU_CHANGED] = 4 / 3.0f,
                                    [KOMA_MENU_PRESSED] = 2,
                                    [KOMA_MENU_CANCELLED] = 2 / 3.0f};
    uint8_t event;
    if (koma_message_read(cue, &event, sizeof event) && event < KOMA_COUNT(pitches))
        koma_sound_play(k, ((const view *)user)->blip, 0.3f,
                        &(koma_sound_style){.pitch = pitches[event]});
}

// As this follows the state, the music is right after a load or a rewind too.
static void choose_music(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const view *v = user;
    const match *m = &v->game->match;
    bool is_playing = koma_scene_is_open(k, "play");
    bool is_late = 2 * m->level >= breakout_setup_of(k)->level_count;
    koma_sound tune = v->tunes[!is_playing ? TUNE_TITLE : is_late ? TUNE_LATE : TUNE_EARLY];
    koma_music_play(k, is_playing && m->phase == PHASE_OVER ? (koma_sound){0} : tune, 0.5f);
    koma_bus_set_volume(k, "music", is_playing && m->phase == PHASE_CLEARED ? 0.1f : 0.42f);
}

static koma_sound load(koma_engine *k, const char *name) {
    return koma_sound_load(k, koma_path_format("sound/%s.ogg", name).text);
}

void sound_start(koma_engine *k, view *v) {
    if (!koma_plugin_find(k, "audio")) return;
    for (size_t i = 0; i < BREAKOUT_MOMENT_KINDS; i++) v->effects[i] = load(k, sounds[i].name);
    v->blip = load(k, "blip");
    v->tunes[TUNE_TITLE] = load(k, "title");
    v->tunes[TUNE_EARLY] = load(k, "early");
    v->tunes[TUNE_LATE] = load(k, "late");
    koma_cue_listen(k, BREAKOUT_ON_MOMENT, on_moment, v);
    koma_cue_listen(k, KOMA_MENU_CUE, on_menu, v);
    koma_hook_add(k, KOMA_ON_HOST, choose_music, v, 0);
}
