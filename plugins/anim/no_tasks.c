// What stands in for await.c on a target that the task plugin does not run on.
#include "actors.h"

void koma_anim_wake_waiter(koma_engine *k, const anim_notice *notice) { (void)k, (void)notice; }
void koma_anim_cancel_tasks(koma_engine *k, koma_actor actor) { (void)k, (void)actor; }
