// While a window is dragged, resized or shows its menu, Windows runs a loop of its own and SDL's
// poll does not return. That loop still delivers timers, so one of them steps the engine.
#include "platform.h"

#include <windows.h>

// The timer belongs to the window and ends with it. Its id is the plugin's data.
static void CALLBACK step_while_held(HWND window, UINT message, UINT_PTR id, DWORD time) {
    (void)window, (void)message, (void)time;
    const koma_sdl *self = (const koma_sdl *)id;
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    if (GetGUIThreadInfo(GetCurrentThreadId(), &thread) &&
        thread.flags & (GUI_INMOVESIZE | GUI_INMENUMODE))
        koma_step(self->k);
}

void koma_sdl_system_window_opened(koma_sdl *self) {
    SetTimer(sdl_native_window(self->window), (UINT_PTR)self, USER_TIMER_MINIMUM, step_while_held);
}

void koma_sdl_system_display(koma_display *display) { (void)display; }
