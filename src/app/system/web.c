// A page may not block, so Asyncify sets the stack aside between frames.
#include <koma/launch.h>
#include <koma/loop.h>

// In cmake/web/runtime.js. False when the page is closing, and will run nothing later.
bool koma_web_await_frame(void);

char **koma_launch_arguments(char **argv) { return argv; }

int koma_launch_loop(koma_engine *k) {
    while (koma_running(k) && koma_web_await_frame()) koma_step(k);
    return koma_finish(k);
}
