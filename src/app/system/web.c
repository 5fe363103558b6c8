// A page may not block, so Asyncify sets the stack aside between frames. See page/koma.js.
#include <koma/launch.h>
#include <koma/loop.h>

#include <emscripten.h>

// clang-format off
// False when the page is closing, and will run nothing later.
EM_JS(bool, koma_await_frame, (void), {
    return Asyncify.handleSleep(Module.awaitFrame);
})

EM_JS(void, koma_page_finished, (int status), { Module.finished(status); })
// clang-format on

char **koma_launch_arguments(char **argv) { return argv; }

int koma_launch_loop(koma_engine *k) {
    while (koma_running(k) && koma_await_frame()) koma_step(k);
    int status = koma_finish(k);
    koma_page_finished(status);
    return status;
}
