#include "machine.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

koma_engine_desc machine_engine(void) { return (koma_engine_desc){0}; }
void machine_print(const char *text) { fputs(text, stdout); }
size_t machine_memory_used(void) { return 0; }

#ifdef __EMSCRIPTEN__
// Nothing interrupts WebAssembly.
void machine_interrupts(bool on) { (void)on; }
#elif defined(_WIN32)
#include <windows.h>

enum { TRAP_FLAG = 0x100, FIRST_STEP = 0x20000001 };
static int steps_left;

// Windows has no signals, so an exception follows each instruction of the first few ticks.
static LONG CALLBACK scribble(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    if (code != FIRST_STEP && code != EXCEPTION_SINGLE_STEP) return EXCEPTION_CONTINUE_SEARCH;
    volatile char bytes[512];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)code;
    exception->ContextRecord->EFlags &= ~(DWORD)TRAP_FLAG;
    if (--steps_left) exception->ContextRecord->EFlags |= TRAP_FLAG;
    return EXCEPTION_CONTINUE_EXECUTION;
}

void machine_interrupts(bool on) {
    if (on) {
        steps_left = 20000;
        AddVectoredExceptionHandler(0, scribble);
        RaiseException(FIRST_STEP, 0, 0, NULL);
    } else if (steps_left) {
        fputs("FAILED to step through the switches\n", stdout);
        exit(1);
    }
}
#else
static void scribble(int number) {
    volatile char bytes[512];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)number;
}

void machine_interrupts(bool on) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = scribble, .sa_flags = SA_RESTART}, NULL);
    struct timeval period = {0, on ? 200 : 0};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}
#endif
