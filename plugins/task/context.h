// All that differs between CPUs: one file of context/ defines these two functions.
//
// A suspended context lies on its own stack, below all that is live there, so a snapshot copies
// from it up to the top. The floating-point mode is the thread's, and is not switched.
#ifndef KOMA_TASK_CONTEXT_H
#define KOMA_TASK_CONTEXT_H

#include <koma/task.h>

// Makes a context that will call `entry(t)` on the stack from `low` to `top`, which is aligned to
// 16 (8 on a board). `entry` ends by switching away.
void *koma_context_make(void *top, void (*entry)(koma_task *t), koma_task *t, void *low);
// Stores the caller's context in `*save` and resumes `to`. Returns KOMA_DONE when it is resumed in
// turn, so that a wait can end in a jump here.
koma_outcome koma_context_switch(void **save, void *to);

#endif
