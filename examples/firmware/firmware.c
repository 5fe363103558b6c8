// A pedestrian crossing on a Cortex-M, with no operating system and no heap: three tasks, paced on
// SysTick. Run it: qemu-system-arm -M mps2-an385 -semihosting -nic none -kernel firmware
#include "board.h"

#include <koma/pacer.h>
#include <koma/task.h>
#include <koma/tick.h>

static const koma_topic button = {.name = "button"};

typedef struct {
    const char *text;
    uint32_t period;
} blink_args;

static void blink(koma_task *t, const blink_args *a) {
    for (;;) {
        board_print(a->text);
        koma_wait(t, a->period);
    }
}

static void pedestrian(koma_task *t) {
    koma_wait(t, 30);
    board_print("press\n");
    koma_signal(koma_task_engine(t), button, NULL, 0);
}

static void lights(koma_task *t) {
    board_print("green\n");
    koma_await_signal(t, button, NULL, 0, KOMA_FOREVER);
    board_print("red\n");
    koma_spawn_child(t, blink, blink_args, {"beep\n", 20}, .stack_size = 16);
    koma_wait(t, 60);
    koma_quit(koma_task_engine(t));
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_spawn_plain(k, lights, .stack_size = 512);
    koma_spawn_plain(k, pedestrian, .stack_size = 256);
}

static const koma_plugin crossing = {KOMA_ABI, "crossing", .start = start};

int main(void) {
    static unsigned char memory[16 << 10];
    koma_arena arena = {memory, sizeof memory, 0};
    koma_engine_desc desc = {.plugins = KOMA_PLUGINS(koma_task_plugin(), &crossing),
                             .allocator = koma_arena_allocator(&arena),
                             .clock = board_clock(1000),
                             .log = board_log};
    koma_error error;
    koma_engine *k = koma_engine_create(&desc, &error);
    koma_pacer pacer;
    if (!k) board_print(error.message);
    if (!k || !koma_pacer_init_rate(&pacer, koma_tick_rate(k), desc.clock)) return 1;

    // With nothing to draw, the pacer and the ticks are the whole loop. koma_run works too,
    // and adds the logic of late draws to the flash.
    while (koma_running(k)) {
        koma_tick(k);
        koma_pacer_wait(&pacer);
    }
    return koma_exit_status(k);
}
