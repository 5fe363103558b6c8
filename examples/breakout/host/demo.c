// Plays a recording in a second engine, whose state the view draws behind the title. That engine
// has the compiled-in levels and no add-ons, so nothing that a player changes can spoil it.
#include "host.h"

#include <koma/assets.h>

static const char file_name[] = "recordings/demo.krec";

static void close_engine(demo_player *demo) {
    if (!demo->stage) return;
    koma_engine_destroy(demo->stage->engine);
    demo->stage->engine = NULL;
}

static bool play_tick(demo_player *demo, koma_error *error) {
    return koma_recording_play(demo->stage->engine, &demo->recording, &demo->place,
                               KOMA_TICK_PLAYBACK, error);
}

// Runs on through the recording's own title, to its first serve.
static bool open_engine(koma_engine *k, demo_player *demo, koma_error *error) {
    close_engine(demo);
    koma_engine *engine = koma_engine_create(
        &(koma_engine_desc){KOMA_PLUGINS(&breakout_simulation), koma_builtin_find,
                            .recorded = demo->recording.settings,
                            .allocator = *koma_engine_allocator(k)},
        error);
    if (!engine) return false;
    const match *m = &breakout_setup_of(engine)->game->match;
    *demo->stage = (stage){.engine = engine, .match = m};
    effects_listen(demo->stage);
    for (demo->place = (koma_place){0};
         m->phase == PHASE_INTRO && demo->place.tick < demo->recording.ticks;)
        if (!play_tick(demo, error)) return false;
    return true;
}

static void advance(koma_engine *k, void *user, void *input) {
    demo_player *demo = user;
    if (((const koma_tick_input *)input)->mode == KOMA_TICK_SILENT || koma_scene_is_open(k, "play"))
        return;
    koma_error error;
    bool is_over = !demo->stage->engine || demo->place.tick == demo->recording.ticks;
    if (is_over ? open_engine(k, demo, &error) : play_tick(demo, &error)) return;
    koma_log(k, KOMA_LOG_WARNING, "%s: %s; the `recordings` target makes it afresh", file_name,
             error.message);
    close_engine(demo);
    koma_hook_remove(k, KOMA_ON_TICKED, advance, demo);
}

// It is not read as an asset, because no recording of the game depends on it.
void demo_start(koma_engine *k, demo_player *demo, stage *s) {
    demo->stage = s;
    koma_error error;
    if (koma_file_read(koma_engine_allocator(k), koma_asset_path(k, file_name).text,
                       KOMA_RECORDING_LIMIT, &demo->bytes, &error) &&
        koma_recording_open(&demo->recording, demo->bytes.data, demo->bytes.size, &error))
        koma_hook_add(k, KOMA_ON_TICKED, advance, demo, 0);
    else
        koma_log(k, KOMA_LOG_WARNING, "there will be no demonstration: %s", error.message);
}

void demo_stop(koma_engine *k, demo_player *demo) {
    close_engine(demo);
    koma_free(koma_engine_allocator(k), demo->bytes.data);
}
