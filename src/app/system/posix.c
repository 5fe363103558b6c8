#include <koma/hook.h>
#include <koma/launch.h>
#include <koma/loop.h>

#include <signal.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2, SIGNAL_STATUS = 128 };

// A signal handler can reach nothing but a global.
static volatile sig_atomic_t interrupted;

char **koma_launch_arguments(char **argv) { return argv; }

// The alarm ends a game that is stuck, and so never reaches its next step.
static void on_interrupt(int number) {
    if (!interrupted) alarm(PATIENCE_SECONDS);
    interrupted = number;
}

static void on_poll(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    if (!interrupted) return;
    alarm(0);
    koma_quit(k);
}

// Ctrl+C finishes the run, so that it writes what it owes. With a window, SDL already sees to that.
int koma_launch_loop(koma_engine *k) {
    struct sigaction usual;
    if (sigaction(SIGINT, NULL, &usual) != 0 || usual.sa_handler != SIG_DFL ||
        !koma_hook_add(k, KOMA_ON_POLL, on_poll, NULL, 0))
        return koma_run(k);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
              NULL);
    int status = koma_run(k);
    sigaction(SIGINT, &usual, NULL);
    return interrupted && !status ? SIGNAL_STATUS + interrupted : status;
}
