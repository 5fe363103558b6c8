// What stands in for draw.c on a target that cannot draw.
#include "internal.h"

void koma_scene_drawing_start(koma_engine *k, scene_host *host) { (void)k, (void)host; }
