// A page does not own its loop: the browser asks for each frame, and shows it when it likes.
#include "platform.h"

void koma_sdl_system_window_opened(koma_sdl *self) { (void)self; }

void koma_sdl_system_display(koma_display *display) {
    display->calls_step = !display->hidden;
    display->vsync = false;
    display->refresh_hz = 0; // SDL's figure is a guess
}
