// The scene stack, its transitions, and the tasks that are bound to it.
#include "rig.h"

#include <koma/draw.h>
#include <koma/game.h>
#include <koma/random.h>
#include <koma/scene.h>
#include <koma/serial.h>
#include <koma/state.h>

typedef struct {
    uint32_t entered, left, ticked, counted;
} game;

KOMA_TYPE(game_type, game, KOMA_FIELD(game, entered), KOMA_FIELD(game, left),
          KOMA_FIELD(game, ticked), KOMA_FIELD(game, counted));

static void count(koma_task *t) {
    for (game *g = koma_task_state(t);; koma_wait(t, 1)) g->counted++;
}

static void enter(koma_engine *k, void *state) {
    ((game *)state)->entered++;
    if (koma_scene_is_top(k, "red")) koma_spawn_plain(k, count, .durable = true, KOMA_IN_SCENE(k));
}

static void tick(koma_engine *k, void *state) { (void)k, ((game *)state)->ticked++; }
static void leave(koma_engine *k, void *state) { (void)k, ((game *)state)->left++; }

static void draw_red(koma_engine *k, const void *state) {
    (void)state;
    koma_draw_layer(k, 500);
    koma_draw_rect(k, koma_xywh(0, 0, 320, 240), koma_rgb(0xff0000));
}

static void draw_patch(koma_engine *k, const void *state) {
    (void)state;
    koma_draw_rect(k, koma_xywh(0, 0, 8, 8), koma_rgb(0x00ff00));
}

// A test asks for a change by a post: its verb, and which transition from 1.
static void obey(koma_engine *k, void *state, void *post) {
    (void)state;
    const char *order = (const char *)((const koma_message *)post)->data, *name = order + 2;
    koma_transition kept = {(koma_transition_kind)(order[1] - '1'), 200, koma_rgb(0x0000ff)};
    const koma_transition *transition = order[1] == ' ' ? NULL : &kept;
    if (*order == '+') koma_scene_push(k, name, transition);
    if (*order == '-') koma_scene_pop(k, transition);
    if (*order == '=') koma_scene_replace(k, name, transition);
    if (*order == '!') koma_scene_reset(k, name, transition);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_durable_plain(k, count);
    koma_scene_add(k, &(koma_scene_desc){"red", enter, tick, draw_red, .leave = leave});
    koma_scene_add(k, &(koma_scene_desc){"solid", enter, tick, draw_patch, .leave = leave});
    koma_scene_add(k, &(koma_scene_desc){"glass", enter, .leave = leave, .overlay = true});
    koma_scene_add_view(k, "glass", draw_patch, NULL);
    koma_post_listen(k, "order", obey, NULL);
    koma_scene_reset(k, "red", NULL);
}

static const koma_plugin plugin = {KOMA_ABI,
                                   "game",
                                   .needs = KOMA_NAMES("scene", "task", "draw", "headless"),
                                   .state_size = sizeof(game),
                                   .state_type = &game_type,
                                   .start = start};

static const game *begin(test_rig *rig) {
    *rig = (test_rig){0};
    rig_start(rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&plugin)});
    return koma_block_find(rig->k, "game")->memory;
}

static void order(test_rig *rig, const char *text, int ticks) {
    koma_post(rig->k, "order", text, strlen(text) + 1);
    rig_ticks(rig, ticks);
}

static uint32_t pixel(const test_rig *rig, int x, int y) {
    koma_image image;
    assert_true(koma_draw_capture(rig->k, KOMA_CAPTURE_GAME, &image));
    const uint8_t *rgb = koma_image_at(&image, x, y);
    uint32_t color = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    koma_image_free(&image, koma_engine_allocator(rig->k));
    return color;
}

TEST(a_scenes_task_waits_while_it_is_covered_and_ends_with_it) {
    test_rig rig;
    const game *g = begin(&rig);
    rig_ticks(&rig, 5);
    order(&rig, "+ glass", 10);
    assert_true(g->ticked == 5 && g->counted == 5 && koma_scene_ticks(rig.k) == 9);
    order(&rig, "- ", 4);
    assert_true(g->ticked == 8 && g->counted == 8 && koma_scene_ticks(rig.k) == 8);
    order(&rig, "= solid", 1);
    assert_true(koma_task_count(rig.k) == 0 && !koma_scene_is_open(rig.k, "red"));
    rig_stop(&rig);
}

TEST(an_overlay_is_drawn_over_every_layer_of_the_scene_below) {
    test_rig rig;
    begin(&rig);
    order(&rig, "+ glass", 1);
    assert_true(pixel(&rig, 1, 1) == 0x00ff00 && pixel(&rig, 50, 50) == 0xff0000);
    order(&rig, "+ solid", 1);
    assert_true(pixel(&rig, 1, 1) == 0x00ff00 && pixel(&rig, 50, 50) == 0);
    rig_stop(&rig);
}

TEST(each_curtain_hides_the_whole_screen_when_the_scenes_change) {
    for (const char *kind = "1234"; *kind; kind++) {
        test_rig rig;
        const game *g = begin(&rig);
        order(&rig, (char[]){'=', *kind, 's', 'o', 'l', 'i', 'd', 0}, 6);
        assert_true(koma_scene_is_top(rig.k, "red") && !g->ticked && !g->counted);
        rig_ticks(&rig, 1);
        assert_string_equal(koma_scene_top(rig.k), "solid");
        assert_true(pixel(&rig, 0, 0) == 0xff && pixel(&rig, 160, 90) == 0xff);
        assert_int_equal(pixel(&rig, 319, 179), 0xff);
        rig_ticks(&rig, 6);
        assert_true(g->ticked == 6 && pixel(&rig, 0, 0) == 0x00ff00 && pixel(&rig, 160, 90) == 0);
        rig_stop(&rig);
    }
}

TEST(mistakes_are_named_and_change_nothing) {
    test_rig rig;
    begin(&rig);
    order(&rig, "+ glas", 1);
    assert_contains(rig.log, "did you mean \"glass\"");
    assert_false(koma_scene_pop(rig.k, NULL));
    for (int i = 0; i < KOMA_MAX_SCENE_DEPTH; i++) order(&rig, "+ glass", 1);
    assert_contains(rig.log, "8 scenes are open already");
    for (int i = 0; i <= KOMA_MAX_SCENE_DEPTH; i++) order(&rig, "- ", 1);
    assert_contains(rig.log, "no scene is open");
    assert_false(koma_scene_add(rig.k, &(koma_scene_desc){.name = "red"}));
    rig_stop(&rig);
}

TEST(a_stopped_plugins_scenes_are_not_called_and_come_back_with_it) {
    test_rig rig;
    begin(&rig);
    assert_true(koma_plugin_stop(rig.k, "game"));
    rig_steps(&rig, 3);
    assert_true(koma_plugin_start(rig.k, &plugin));
    assert_true(koma_scene_depth(rig.k) == 1 && pixel(&rig, 9, 9) == 0xff0000);
    rig_stop(&rig);
}

TEST(any_changes_keep_enter_and_leave_paired_and_survive_a_save_at_any_tick) {
    static const char *const orders[] = {"+ glass", "+1red",   "- ",   "-2",
                                         "= red",   "=3solid", "!4red"};
    test_rig rig, copy;
    const game *g = begin(&rig), *loaded = begin(&copy);
    koma_rng rng = koma_rng_seed(1);
    koma_buffer save = {0};
    for (int round = 0; round < 500; round++) {
        koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
        save.count = 0;
        assert_true(koma_state_export(rig.k, &transfer, &save));
        assert_true(koma_state_import(copy.k, &transfer, save.items, save.count));
        const char *text = orders[koma_rng_next(&rng) % KOMA_COUNT(orders)];
        int ticks = koma_rng_int(&rng, 1, 9);
        order(&rig, text, ticks);
        order(&copy, text, ticks);
        assert_int_equal(g->entered - g->left, koma_scene_depth(rig.k));
        assert_memory_equal(g, loaded, sizeof *g);
        assert_int_equal(koma_task_count(copy.k), koma_task_count(rig.k));
        assert_string_equal(koma_scene_top(copy.k), koma_scene_top(rig.k));
    }
    koma_free(koma_engine_allocator(rig.k), save.items);
    rig_stop(&rig);
    rig_stop(&copy);
}

TEST(a_game_with_no_scenes_keeps_its_hashes) {
    test_rig rig = {0};
    rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_scene_plugin())});
    rig_steps(&rig, 10);
    assert_int_equal(koma_block_hash(koma_block_find(rig.k, "scene")), 0);
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenes_task_waits_while_it_is_covered_and_ends_with_it),
        cmocka_unit_test(an_overlay_is_drawn_over_every_layer_of_the_scene_below),
        cmocka_unit_test(each_curtain_hides_the_whole_screen_when_the_scenes_change),
        cmocka_unit_test(mistakes_are_named_and_change_nothing),
        cmocka_unit_test(a_stopped_plugins_scenes_are_not_called_and_come_back_with_it),
        cmocka_unit_test(any_changes_keep_enter_and_leave_paired_and_survive_a_save_at_any_tick),
        cmocka_unit_test(a_game_with_no_scenes_keeps_its_hashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
