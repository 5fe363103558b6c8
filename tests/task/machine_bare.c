#include "board.h"
#include "machine.h"

static unsigned char memory[256 << 10];
static koma_arena arena;

koma_engine_desc machine_engine(void) {
    arena = (koma_arena){memory, sizeof memory, 0};
    return (koma_engine_desc){
        .allocator = koma_arena_allocator(&arena), .clock = board_clock(1000), .log = board_log};
}

void machine_print(const char *text) { board_print(text); }
void machine_interrupts(bool on) { board_clock(on ? 7 : 1000); }
size_t machine_memory_used(void) { return arena.used; }
