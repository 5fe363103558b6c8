// For benchmarks that open a window.
#ifndef BENCH_DISPLAY_H
#define BENCH_DISPLAY_H

#include <stdlib.h>
#include <unistd.h>

// With no display, starts the program again in a virtual one. It returns if that fails.
static inline void bench_need_display(char **argv) {
    enum { MOST_WORDS = 15, OWN_WORDS = 4 };
    if (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY")) return;
    char *command[MOST_WORDS + 1] = {"xvfb-run", "-a", "-s", "-screen 0 2560x1600x24"};
    for (int i = 0; argv[i] && OWN_WORDS + i < MOST_WORDS; i++) command[OWN_WORDS + i] = argv[i];
    execvp(command[0], command);
}

#endif
