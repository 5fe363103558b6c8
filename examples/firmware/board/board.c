#include "board.h"

#include <string.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define COPROCESSOR_ACCESS REGISTER(0xE000ED88)

enum {
    CYCLES_PER_US = 25,
    WRITE_TEXT = 0x04,
    EXIT = 0x18,
    EXIT_OK = 0x20026,
    EXIT_ERROR = 0x20023
};

extern char board_data[], board_data_end[], board_data_image[], board_bss_end[], board_stack_top[];
int main(void);
void board_reset(void);
void *_sbrk(ptrdiff_t size); // NOLINT(bugprone-reserved-identifier,cert-dcl*): newlib's name

static volatile int64_t time_ns;
static uint32_t period_ns;

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char *text) { semihost(WRITE_TEXT, (uintptr_t)text); }

void board_log(void *user, koma_log_level level, const char *text) {
    (void)user, (void)level;
    board_print(text);
    board_print("\n");
}

static void on_systick(void) { time_ns += period_ns; }
static void on_fault(void) { semihost(EXIT, EXIT_ERROR); }

static int64_t now_ns(void *user) {
    (void)user;
    __asm__ volatile("cpsid i" ::: "memory");
    int64_t now = time_ns;
    __asm__ volatile("cpsie i" ::: "memory");
    return now;
}

static void sleep_until(void *user, int64_t deadline_ns) {
    while (now_ns(user) < deadline_ns) __asm__ volatile("wfi");
}

koma_clock board_clock(uint32_t period_us) {
    period_ns = period_us * 1000;
    SYSTICK_RELOAD = period_us * CYCLES_PER_US - 1;
    SYSTICK_CONTROL = 7; // on, with interrupts, from the CPU's clock
    return (koma_clock){now_ns, sleep_until, NULL};
}

// There is no heap. newlib's snprintf refers to one, but never uses it.
__attribute__((used)) void *_sbrk(ptrdiff_t size) {
    (void)size;
    return (void *)-1;
}

void board_reset(void) {
#ifdef __ARM_FP
    COPROCESSOR_ACCESS |= 0xFu << 20;
    __asm__ volatile("dsb; isb" ::: "memory");
#endif
    memcpy(board_data, board_data_image, (uintptr_t)board_data_end - (uintptr_t)board_data);
    memset(board_data_end, 0, (uintptr_t)board_bss_end - (uintptr_t)board_data_end);
    __asm__ volatile("" ::: "memory");
    int (*volatile run)(void) = main; // not inlined: its prologue may need the FPU
    semihost(EXIT, run() == 0 ? EXIT_OK : EXIT_ERROR);
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*handlers[15])(void);
} vectors = {board_stack_top, {board_reset, on_fault, on_fault, [14] = on_systick}};
