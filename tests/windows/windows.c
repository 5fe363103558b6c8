// What only Windows does: its own loop during a drag, its timers, and its UTF-16 names.
#include "rig.h"
#include "scratch.h"

#include <koma/hook.h>
#include <koma/launch.h>
#include <koma/pacer.h>
#include <koma/window.h>

#include <windows.h>

enum { HELD_TICKS = 20 };

typedef struct {
    HWND window;
    int held_ticks;
} drag;

static bool is_dragging(void) {
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    return GetGUIThreadInfo(GetCurrentThreadId(), &thread) && thread.flags & GUI_INMOVESIZE;
}

// Only ticks can end the drag, so without them this test never ends.
static void count_and_let_go(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    drag *d = user;
    if (is_dragging() && ++d->held_ticks == HELD_TICKS)
        PostMessageW(d->window, WM_KEYDOWN, VK_RETURN, 0);
}

TEST(ticks_go_on_while_the_window_is_dragged) {
    test_rig rig = {0};
    koma_engine *k =
        rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_sdl_plugin()),
                                           .settings = KOMA_NAMES(
                                               "window.title=Dragged", "window.scale=1",
                                               "window.renderer=software", "loop.realtime=false")});
    drag d = {.window = FindWindowW(NULL, L"Dragged")};
    assert_non_null(d.window);
    koma_hook_add(k, KOMA_ON_TICK, count_and_let_go, &d, 0);
    PostMessageW(d.window, WM_SYSCOMMAND, SC_MOVE, 0);
    while (!d.held_ticks && koma_loop_measure(k).frames < 100) koma_step(k);
    assert_true(d.held_ticks >= HELD_TICKS);
    assert_false(is_dragging());
    assert_string_equal(rig.log, "");
    rig_stop(&rig);
}

TEST(the_pacer_sleeps_on_a_timer_and_never_wakes_early) {
    koma_pacer pacer;
    assert_true(koma_pacer_init(&pacer, 100));
    for (int i = 0; i < 10; i++) {
        int64_t deadline_ns = koma_system_now_ns() + 3 * KOMA_MS;
        koma_pacer_wait_until(&pacer, deadline_ns);
        assert_true(koma_system_now_ns() >= deadline_ns);
    }
    koma_pacer_close(&pacer);
}

// Runs koma.exe in the scratch folder, and returns its exit status.
static DWORD run_koma(const wchar_t *arguments) {
    wchar_t line[512], folder[MAX_PATH], program[MAX_PATH];
    swprintf(line, KOMA_COUNT(line), L"koma %ls", arguments);
    MultiByteToWideChar(CP_UTF8, 0, scratch_folder.text, -1, folder, MAX_PATH);
    MultiByteToWideChar(CP_UTF8, 0, koma_install_path("bin/koma.exe").text, -1, program, MAX_PATH);
    PROCESS_INFORMATION process;
    assert_true(CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, folder,
                               &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, &process));
    WaitForSingleObject(process.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return status;
}

TEST(a_plugin_and_its_outputs_may_have_any_name) {
    koma_bytes library;
    assert_true(koma_file_read(NULL, koma_install_path("lib/koma/hello.dll").text, SIZE_MAX / 2,
                               &library, NULL));
    assert_true(
        koma_file_write(scratch_path("こま é/игра.dll").text, library.data, library.size, NULL));
    koma_free(NULL, library.data);
    assert_int_equal(run_koma(L"run \"こま é\\игра.dll\" --headless --ticks 3 --record 🎮.krec"), 0);
    assert_true(koma_file_stat(scratch_path("🎮.krec").text).size > 0);
    assert_int_equal(run_koma(L"replay \"こま é/игра.dll\" 🎮.krec --verify"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_go_on_while_the_window_is_dragged),
        cmocka_unit_test(the_pacer_sleeps_on_a_timer_and_never_wakes_early),
        cmocka_unit_test(a_plugin_and_its_outputs_may_have_any_name),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
