#include "platform.h"

void koma_sdl_system_window_opened(koma_sdl *self) { (void)self; }
void koma_sdl_system_display(koma_display *display) { (void)display; }
