// An MPS2 board: start-up, a clock on SysTick, and text and exit through the debugger.
#ifndef BOARD_H
#define BOARD_H

#include <koma/engine.h>

// Starts SysTick, interrupting every `period_us`. Sleeping waits for an interrupt.
koma_clock board_clock(uint32_t period_us);
void board_print(const char *text);
// For koma_engine_desc.
void board_log(void *user, koma_log_level level, const char *text);

#endif
