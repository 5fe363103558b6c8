// The editor in a real window on a private X server, worked by xdotool. It runs in this process, so
// that the test can ask where its widgets are.
#include "editor.h"
#include "fixture.h"
#include "hands.h"

#include <koma/process.h>

#include <unistd.h>

static koma_process server;
static koma_engine *k;
static char window[32];
static bool marked;

// Xlib keeps memory to the end. The other tests of the editor find its own leaks.
KOMA_EXPORT const char *__asan_default_options(void); // NOLINT: the sanitizer's name for it
const char *__asan_default_options(void) { return "detect_leaks=0"; } // NOLINT

// Each command ends with the Pause key, so that the test knows when all of it has arrived.
static void see_mark(koma_engine *engine, void *user, void *arg) {
    (void)engine, (void)user;
    koma_event *event = arg;
    if (event->type != KOMA_EVENT_KEY || event->key != KOMA_KEY_PAUSE) return;
    event->consumed = true;
    marked = !event->down;
}

// The limit only matters to a test that is failing.
static void step(int64_t began_ns) {
    assert_true(koma_system_now_ns() - began_ns < 30000 * KOMA_MS);
    if (k) koma_step(k);
    usleep(2000);
}

static void xdotool(const char *format, ...) KOMA_PRINTF(1, 2);

static void xdotool(const char *format, ...) {
    char line[512];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    const char *argv[64] = {"xdotool"};
    size_t count = 1;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) argv[count++] = word;
    argv[count] = "key";
    argv[count + 1] = "Pause";

    koma_process process = {0};
    marked = false;
    assert_true(koma_process_start(&process, argv, NULL));
    for (int64_t began_ns = koma_system_now_ns(); koma_process_poll(&process, false) || !marked;)
        step(began_ns);
    assert_int_equal(process.status, 0);
    koma_process_close(&process);
}

static void click(const char *name) {
    koma_vec2 at = hands_find(k, name);
    xdotool("mousemove --window %s %.0f %.0f click 1", window, at.x, at.y);
}

static void drag(koma_vec2 from, koma_vec2 to) {
    koma_vec2 half = koma_vec2_lerp(from, to, 0.5f);
    xdotool("mousemove --window %s %.0f %.0f mousedown 1 mousemove --window %s %.0f %.0f "
            "mousemove --window %s %.0f %.0f mouseup 1",
            window, from.x, from.y, window, half.x, half.y, window, to.x, to.y);
}

static void find_window(void) {
    koma_path pid = koma_path_format("%ld", (long)getpid());
    for (int64_t began_ns = koma_system_now_ns(); !*window; step(began_ns)) {
        koma_process search = {0};
        if (!koma_process_start(
                &search, KOMA_NAMES("xdotool", "search", "--onlyvisible", "--pid", pid.text), NULL))
            skip();
        koma_process_poll(&search, true);
        sscanf(koma_process_output(&search), "%31[0-9]", window);
        koma_process_close(&search);
    }
}

static editor *open_editor(koma_path file) {
    if (!koma_process_start(&server,
                            KOMA_NAMES("Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24",
                                       "-nolisten", "tcp", "-noreset"),
                            NULL))
        skip();
    char number[16] = "";
    for (int64_t began_ns = koma_system_now_ns(); !*number; step(began_ns)) {
        assert_true(koma_process_poll(&server, false));
        const char *line = koma_process_output(&server);
        for (; *line && !*number; line += strcspn(line, "\n"), line += *line == '\n')
            if (line[strspn(line, "0123456789")] == '\n') sscanf(line, "%15[0-9]", number);
    }
    setenv("DISPLAY", koma_path_format(":%s", number).text, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    koma_error error;
    k = koma_engine_create(
        &(koma_engine_desc){
            .plugins = KOMA_PLUGINS(editor_plugin(), koma_builtin_find("sdl")),
            .find = koma_builtin_find,
            .settings = KOMA_NAMES(koma_path_format("editor.file=%s", file.text).text,
                                   "window.renderer=software"),
        },
        &error);
    if (!k) fail_msg("%s", error.message);
    koma_hook_add(k, KOMA_ON_EVENT, see_mark, NULL, KOMA_EVENT_PRIORITY_TOOL - 1);
    find_window();
    xdotool("windowfocus --sync %s", window);
    return koma_plugin_data(k, editor_plugin(), KOMA_HOST, __func__);
}

static void set_up_walking(editor *e) {
    xdotool("key Delete");
    click("pose");
    click("Passive");
    click("stride");
    click("Passive");
    koma_rect space = hands_rect(k, "velocity space");
    koma_vec2 middle = koma_rect_center(space);
    drag(hands_find(k, "pose"), koma_xy(middle.x + space.h * 0.1f, middle.y + 10));
    drag(hands_find(k, "stride"), koma_xy(middle.x + space.h * 0.35f, middle.y + 10));
    xdotool("keydown d");
    for (int64_t began_ns = koma_system_now_ns(); e->trial.seen_clip != koma_name_key("stride");)
        step(began_ns);
    xdotool("keyup d");
}

TEST(a_game_walks_and_is_knocked_back_as_far_as_the_editor_showed) {
    editor *e = open_editor(fresh_art());
    set_up_walking(e);
    click("flinch");
    xdotool("key F2 k n o c k b a c k Return");
    koma_vec2 end = hands_find(k, "path end");
    drag(end, koma_xy(end.x - 36 * e->preview.unit, end.y));
    click("Ease out");
    assert_true(hands_see(k, "36 px back") && e->lap[0].velocity.x < e->lap[2].velocity.x);
    xdotool("key ctrl+z ctrl+z");
    assert_true(hands_see(k, "Drag to travel"));
    xdotool("key ctrl+y ctrl+shift+z ctrl+s");
    assert_true(hands_see(k, "36 px back") && !document_modified(&e->doc));

    game g;
    game_start(&g, set_path().text);
    assert_true(koma_actor_playing(g.rig.k, g.actor, "pose"));
    koma_vec2 moved = game_play(&g, "knockback");
    assert_float_equal(moved.x, -36, 0.01);
    assert_float_equal(moved.y, 0, 0.01);
    g.velocity = koma_xy(-50, 0);
    rig_ticks(&g.rig, 2);
    assert_true(koma_actor_playing(g.rig.k, g.actor, "stride") &&
                koma_actor_inspect(g.rig.k, g.actor).flipped);
    assert_float_equal(game_play(&g, "knockback").x, 36, 0.01);
    rig_stop(&g.rig);
    assert_int_equal(koma_misuse_count(k), 0);
}

static int clean_up(void **unused) {
    koma_engine_destroy(k);
    koma_process_close(&server);
    return scratch_remove(unused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_walks_and_is_knocked_back_as_far_as_the_editor_showed),
    };
    return cmocka_run_group_tests(tests, scratch_create, clean_up);
}
