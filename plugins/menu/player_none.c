// What stands in for player.c and draw.c on a target with no settings to keep and no screen.
#include "internal.h"

void koma_menu_player_start(koma_engine *k, menu_host *host) { (void)k, (void)host; }
void koma_menu_draw(koma_engine *k, const void *user) { (void)k, (void)user; }
