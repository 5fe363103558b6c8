// Breakout's simulation on a board with no operating system and no heap. It plays a recording that
// was made on a desktop, and checks each of its hashes.
#include "board.h"
#include "simulation/simulation.h"

#include <koma/recording.h>
#include <koma/state.h>

#include <stdio.h>

extern const uint8_t recording_start[], recording_end[];
__asm__(".pushsection .rodata.recording\n"
        ".globl recording_start, recording_end\n"
        "recording_start: .incbin \"" RECORDING "\"\n"
        "recording_end:\n"
        ".popsection");

static unsigned char memory[128 << 10];

static bool play(koma_arena *arena, koma_error *error) {
    koma_recording recording;
    size_t size = (uintptr_t)recording_end - (uintptr_t)recording_start;
    if (!koma_recording_open(&recording, recording_start, size, error)) return false;

    koma_engine_desc desc = {.plugins = KOMA_PLUGINS(&breakout_simulation),
                             .find = koma_builtin_find,
                             .recorded = recording.settings,
                             .allocator = koma_arena_allocator(arena),
                             .clock = board_clock(1000),
                             .log = board_log};
    koma_engine *k = koma_engine_create(&desc, error);
    if (!k) return false;
    for (koma_place place = {0}; place.tick < recording.ticks;)
        if (!koma_recording_play(k, &recording, &place, KOMA_TICK_SILENT, error)) return false;

    if (koma_misuse_count(k)) return koma_error_set(error, "%s", koma_last_error(k));
    uint64_t hash = koma_state_hash(k);
    char line[96]; // the small C library prints no 64-bit numbers
    snprintf(line, sizeof line, "played %lu ticks in %lu bytes; the state hash is %08lx%08lx\n",
             (unsigned long)recording.ticks, (unsigned long)arena->used,
             (unsigned long)(hash >> 32), (unsigned long)(uint32_t)hash);
    board_print(line);
    return hash == recording.state_hash || koma_error_set(error, "that is not the recorded hash");
}

int main(void) {
    koma_arena arena = {.memory = memory, .size = sizeof memory};
    koma_error error;
    if (play(&arena, &error)) return 0;
    board_log(NULL, KOMA_LOG_ERROR, error.message);
    return 1;
}
