// What abi.c needs of its target.
#ifndef TESTS_TASK_MACHINE_H
#define TESTS_TASK_MACHINE_H

#include <koma/engine.h>

koma_engine_desc machine_engine(void);
void machine_print(const char *text);
// Starts or stops frequent interrupts, on whichever stack is in use, where the target has them.
void machine_interrupts(bool on);
// Bytes handed out since machine_engine, where there is no MMU; 0 elsewhere.
size_t machine_memory_used(void);

#endif
