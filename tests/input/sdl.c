// SDL's events and virtual gamepads, through the sdl plugin on SDL's dummy display.
#include "sdl_test.h"
#include "watch.h"

#include <koma/window.h>

typedef struct {
    watch w;
    koma_event last[KOMA_EVENT_QUIT + 1]; // by type
    char text[64];                        // of the last event that had any
} desk;

static void note(koma_engine *k, void *user, void *arg) {
    (void)k;
    desk *d = user;
    const koma_event *event = arg;
    d->last[event->type] = *event;
    if (*event->text) snprintf(d->text, sizeof d->text, "%s", event->text);
}

static void settle(desk *d) { rig_steps(&d->w.rig, 3); }

static koma_engine *start(desk *d) {
    set_video_driver("dummy");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Keeps out any real gamepad: virtual ones have no vendor or product.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    *d = (desk){.text = ""};
    koma_engine *k = watch_start(&d->w, "move");
    koma_hook_add(k, KOMA_ON_EVENT, note, d, 0);
    koma_setting_offer(k, "window.scale", "2", KOMA_FROM_COMMAND);
    koma_setting_offer(k, "window.renderer", "software", KOMA_FROM_COMMAND);
    assert_true(koma_plugin_start(k, koma_sdl_plugin()));
    settle(d);
    return k;
}

static void push(desk *d, SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    settle(d);
}

static SDL_Joystick *plug_in(desk *d) {
    SDL_Joystick *joystick = SDL_JoystickOpen(attach_gamepad());
    assert_non_null(joystick);
    settle(d);
    return joystick;
}

static void unplug(desk *d, SDL_Joystick *joystick) {
    SDL_JoystickID id = 0, device = 0;
    for (int i = 0; sdl_joystick_at(i, &id, &device); i++)
        if (id == SDL_JoystickInstanceID(joystick)) SDL_JoystickDetachVirtual(device);
    SDL_JoystickClose(joystick);
    settle(d);
}

TEST(gamepad_plugged_in_while_running_plays_and_unplugged_lets_go) {
    desk d;
    koma_engine *k = start(&d);
    koma_input_bind(k, "brake", "pad.left_trigger");
    SDL_Joystick *pad = plug_in(&d);
    assert_int_equal(d.last[KOMA_EVENT_PAD_ADDED].type, KOMA_EVENT_PAD_ADDED);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    settle(&d);
    assert_true(d.w.seen.vector.y == -1 && koma_input_axis(k, "brake") == 1);
    assert_true(koma_input_down(k, "confirm"));
    unplug(&d, pad);
    assert_int_equal(koma_block_hash(koma_block_find(k, "input")), 0);
    rig_stop(&d.w.rig);
}

TEST(gamepads_keep_their_numbers_and_a_fifth_takes_the_first_that_is_freed) {
    desk d;
    koma_engine *k = start(&d);
    koma_input_bind(k, "second", "pad2.start");
    koma_input_bind(k, "third", "pad3.start");
    SDL_Joystick *pads[5];
    for (int i = 0; i < 5; i++) pads[i] = plug_in(&d);
    assert_int_equal(d.last[KOMA_EVENT_PAD_ADDED].pad, 3);
    unplug(&d, pads[1]);
    assert_true(d.last[KOMA_EVENT_PAD_REMOVED].pad == 1 && d.last[KOMA_EVENT_PAD_ADDED].pad == 1);
    SDL_JoystickSetVirtualButton(pads[4], SDL_CONTROLLER_BUTTON_START, 1);
    settle(&d);
    assert_true(koma_input_down(k, "second") && !koma_input_down(k, "third"));
    SDL_JoystickSetVirtualButton(pads[2], SDL_CONTROLLER_BUTTON_START, 1);
    settle(&d);
    assert_true(koma_input_down(k, "third"));
    rig_stop(&d.w.rig);
}

TEST(key_keeps_its_position_in_another_layout_and_is_released_with_the_platform) {
    desk d;
    koma_engine *k = start(&d);
    push(&d, (SDL_Event){.key = {.type = SDL_KEYDOWN,
                                 .SDL_MEMBER_SCANCODE = SDL_SCANCODE_W,
                                 .SDL_MEMBER_KEYCODE = SDLK_z,
                                 .SDL_MEMBER_MODIFIERS = KMOD_RCTRL | KMOD_CAPS}});
    koma_event key = d.last[KOMA_EVENT_KEY];
    assert_true(key.key == KOMA_KEY_W && key.symbol == 'z' && key.modifiers == KOMA_CTRL);
    assert_int_equal(d.w.seen.y, -1);
    assert_true(koma_plugin_stop(k, "sdl"));
    assert_true(watch_next(&d.w).released);
    rig_stop(&d.w.rig);
}

TEST(mouse_is_given_in_logical_and_window_pixels) {
    desk d;
    koma_engine *k = start(&d);
    push(&d, (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                    .button = SDL_BUTTON_RIGHT,
                                    .clicks = 2,
                                    .x = 101,
                                    .y = 40}});
    koma_event click = d.last[KOMA_EVENT_MOUSE_BUTTON];
    assert_true(click.button == KOMA_MOUSE_RIGHT && click.down && click.clicks == 2);
    assert_true(click.window_at.x == 101 && click.at.x == 50.5f && koma_input_pointer(k).y == 20);
    push(&d, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .SDL_MEMBER_SCROLL_Y = -0.5f}});
    assert_true(d.last[KOMA_EVENT_WHEEL].scroll.y == -0.5f);
    rig_stop(&d.w.rig);
}

TEST(text_composition_drops_and_quit_come_through) {
    desk d;
    koma_engine *k = start(&d);
    assert_false(is_typing());
    koma_window_text_input(k, &(koma_rect){0, 0, 10, 10});
    push(&d, (SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "こま", .start = 2}});
    assert_true(strcmp(d.text, "こま") == 0 && d.last[KOMA_EVENT_COMPOSE].cursor == 2);
    push(&d, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "齣"}});
    assert_string_equal(d.text, "齣");
    push(&d,
         (SDL_Event){.drop = {.type = SDL_DROPFILE, .SDL_MEMBER_DROPPED = event_text("hero.png")}});
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the plugin has freed the name
    assert_string_equal(d.text, "hero.png");
    push(&d, (SDL_Event){.type = SDL_QUIT});
    assert_false(koma_running(k));
    rig_stop(&d.w.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gamepad_plugged_in_while_running_plays_and_unplugged_lets_go),
        cmocka_unit_test(gamepads_keep_their_numbers_and_a_fifth_takes_the_first_that_is_freed),
        cmocka_unit_test(
            key_keeps_its_position_in_another_layout_and_is_released_with_the_platform),
        cmocka_unit_test(mouse_is_given_in_logical_and_window_pixels),
        cmocka_unit_test(text_composition_drops_and_quit_come_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
