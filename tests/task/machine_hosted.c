#include "machine.h"

#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

koma_engine_desc machine_engine(void) { return (koma_engine_desc){0}; }
void machine_print(const char *text) { fputs(text, stdout); }
size_t machine_memory_used(void) { return 0; }

#if defined(_WIN32) || defined(__EMSCRIPTEN__)
void machine_interrupts(bool on) { (void)on; }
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
