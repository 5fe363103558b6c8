// Art for the editor's tests, and a game that plays what the editor saved.
#ifndef TESTS_EDITOR_FIXTURE_H
#define TESTS_EDITOR_FIXTURE_H

#include "rig.h"
#include "scratch.h"

#include <koma/koma.h>

#define HERO_TAGS                                     \
    "{\"name\": \"pose\", \"from\": 0, \"to\": 1},"   \
    "{\"name\": \"stride\", \"from\": 2, \"to\": 5}," \
    "{\"name\": \"flinch\", \"from\": 6, \"to\": 8}"

// Twelve cells of 16 x 24, in two rows. The last is clear.
static inline koma_path write_picture(const char *name) {
    koma_image image;
    assert_true(koma_image_create(&image, NULL, 96, 48, NULL));
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            if (x % 16 >= 3 && x % 16 < 13 && y % 24 >= 4 && (x < 80 || y < 24))
                memset(koma_image_at(&image, x, y), 160 + x, 4);
    koma_path path = scratch_path(name);
    assert_true(koma_image_save(&image, NULL, path.text, NULL));
    koma_image_free(&image, NULL);
    return path;
}

// `meta` goes after the tags.
static inline koma_path write_art(const char *tags, const char *meta) {
    write_picture("my 絵/hero.png");
    return scratch_write("my 絵/hero.json",
                         koma_path_format("{\"grid\": {\"w\": 16, \"h\": 24, \"duration\": 100},"
                                          "\"meta\": {\"frameTags\": [%s]%s}}",
                                          tags, meta)
                             .text);
}

static inline koma_path set_path(void) { return scratch_path("my 絵/hero.anim.json"); }

// Starts from art alone, whose tags mean nothing to the engine.
static inline koma_path fresh_art(void) {
    assert_true(koma_file_remove(scratch_path("my 絵").text, NULL));
    assert_true(koma_file_remove(scratch_path("user").text, NULL));
    return write_art(HERO_TAGS, "");
}

static inline koma_path user_folder_setting(void) {
    return koma_path_format("game.user_folder=%s", scratch_path("user").text);
}

typedef struct {
    test_rig rig;
    koma_anim set;
    koma_actor actor;
    koma_vec2 velocity;
    const char *plays;
} game;

static inline void game_tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    game *g = user;
    if (!koma_actor_alive(k, g->actor)) g->actor = koma_actor_create(k, g->set, koma_xy(0, 0));
    koma_actor_set_velocity(k, g->actor, g->velocity);
    if (g->plays) assert_true(koma_actor_play(k, g->actor, g->plays));
    g->plays = NULL;
}

static inline void game_start(game *g, const char *path) {
    *g = (game){.plays = NULL};
    koma_engine *k = rig_start(
        &g->rig,
        (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_anim_plugin(), koma_sprite_plugin())});
    g->set = koma_anim_load(k, path);
    assert_string_equal(g->rig.log, "");
    koma_hook_add(k, KOMA_ON_TICK, game_tick, g, 0);
    rig_ticks(&g->rig, 1);
}

// How far a clip moves the actor, which then stands still.
static inline koma_vec2 game_play(game *g, const char *clip) {
    koma_vec2 from = koma_actor_position(g->rig.k, g->actor);
    g->plays = clip;
    g->velocity = koma_xy(0, 0);
    rig_ticks(&g->rig, 600);
    assert_false(koma_actor_playing(g->rig.k, g->actor, NULL));
    return koma_vec2_sub(koma_actor_position(g->rig.k, g->actor), from);
}

#endif
